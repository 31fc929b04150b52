"""A decorator that tells the forecast's tracer to record a call of a function instead of the steps inside it.

It never changes a result. It suits a function that takes a different path for almost every state, so that its steps
would multiply the number of traces (see `forecast/tracing`).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, cast

from headlong.play.mechanics.working_state import WorkingState

type StateFunction[**P, R] = Callable[Concatenate[WorkingState, P], R]


@dataclass(frozen=True)
class Opaque:
    """Decorates a function of a state and of immutable values."""

    is_query: bool = False  # it does not change the state
    only_in_crowds: bool = False  # its paths multiply only with the number of runners

    def __call__[**P, R](self, function: StateFunction[P, R]) -> StateFunction[P, R]:
        @wraps(function)
        def call_function(state: Any, /, *arguments: P.args, **keywords: P.kwargs) -> R:
            if type(state) is WorkingState:
                return function(state, *arguments, **keywords)
            return cast(R, state.call_opaque(self, function, arguments, keywords))

        return call_function


opaque_query = Opaque(is_query=True)
opaque_procedure = Opaque()
crowd_query = Opaque(is_query=True, only_in_crowds=True)
crowd_procedure = Opaque(only_in_crowds=True)
