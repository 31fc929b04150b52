"""Shares the results of play's read-only queries among the views of one step, which differ in audience and language."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate

from headlong.play.mechanics.working_state import WorkingState

type QueryResults = dict[Hashable, Any]


def share_results[**P, R](
    query: Callable[Concatenate[WorkingState, P], R],
) -> Callable[Concatenate[WorkingState, P], R]:
    """Memoize `query` in `state.query_results`. Its other arguments must be hashable and passed by position."""

    @wraps(query)
    def call_shared(state: WorkingState, /, *arguments: P.args, **keywords: P.kwargs) -> R:
        if state.query_results is None:
            return query(state, *arguments, **keywords)
        key = query, arguments
        if key not in state.query_results:
            state.query_results[key] = query(state, *arguments, **keywords)
        result: R = state.query_results[key]
        return result

    return call_shared
