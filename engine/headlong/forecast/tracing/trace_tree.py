"""`TraceTree`: the compiled traces of one function.

Traces that start alike share their first guards, so they form a tree. Each *segment* of it is a compiled function that
runs from one guard's *exit* to the end of a trace. A guard that fails looks up the segment for the value that it found,
and calls it with the variables so far.

An exit without a segment is a *miss*: the state is restored, and the function itself runs. Recording costs as much as
many such runs, so a trace is recorded only for an exit that has missed several times.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from types import CodeType, FunctionType
from typing import Any

from headlong.forecast.tracing.symbols import create_symbol, get_source, get_value
from headlong.forecast.tracing.trace import Guard, Trace, get_variable_name
from headlong.forecast.tracing.traced_state import TracedState
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState

type Segment = Callable[..., Any]  # takes the state, the saved state or None, the argument, and the variables

_MISSES_BEFORE_RECORDING = 6
_MISS_COUNTS_PER_SEGMENT = 50  # that take about the same memory
_BUILTINS = {"abs": abs, "len": len, "list": list, "new": tuple.__new__, "set": set, "tuple": tuple}


class TraceBudget:
    """Bounds the memory of a group of trees. Once it is spent, their misses are neither counted nor recorded."""

    def __init__(self, max_segment_count: int) -> None:
        self.segment_count = self.miss_count = 0
        self._max_segment_count = max_segment_count

    @property
    def is_spent(self) -> bool:
        return self.used_count >= self._max_segment_count

    @property
    def used_count(self) -> int:
        return self.segment_count + self.miss_count // _MISS_COUNTS_PER_SEGMENT


class TraceTree[T]:
    """`run(state, None, argument)` has the effect and the result of `function(state, argument)`.

    `function` must depend only on its arguments. The states must have one ruleset and one number of runners, and
    record no events. `argument` must be immutable, and always of the same type. For `is_crowd`, see
    `Opaque.only_in_crowds`.
    """

    def __init__(self, function: Callable[[WorkingState, Any], T], budget: TraceBudget, *, is_crowd: bool) -> None:
        self._function, self._budget, self._is_crowd = function, budget, is_crowd
        self._untraced_run_count = 0
        self.run: Callable[[WorkingState, None, Any], T] = self._start_tree

    def _start_tree(self, state: WorkingState, _: None, argument: Any) -> T:
        _reset_state(state, None)
        self._untraced_run_count += 1
        if self._untraced_run_count < _MISSES_BEFORE_RECORDING or self._budget.is_spent:
            return self._function(state, argument)
        trace, result = self._record_trace(state, argument)
        self.run = self._compile_segment(trace, 0, 0)
        return result

    def handle_miss(
        self, exits: _Exits, value: Hashable, state: WorkingState, saved: tuple[Any, ...] | None, argument: Any, *_: Any
    ) -> T:
        _reset_state(state, saved)
        if self._budget.is_spent:
            return self._function(state, argument)
        exits.miss_counts[value] = miss_count = exits.miss_counts.get(value, 0) + 1
        self._budget.miss_count += miss_count == 1
        if miss_count != _MISSES_BEFORE_RECORDING:
            return self._function(state, argument)
        trace, result = self._record_trace(state, argument)
        guard = trace.lines[exits.line_index] if exits.line_index < len(trace.lines) else None
        # A pinned `EffectiveValues` compares by identity, and restoring the state may have replaced it.
        if isinstance(guard, Guard) and guard.source == exits.guard_source:
            exits[guard.expected] = self._compile_segment(trace, exits.line_index + 1, guard.variable_count)
        return result

    def _record_trace(self, state: WorkingState, argument: Any) -> tuple[Trace, T]:
        """Run the function on `state`, and return its trace and its result."""
        trace = Trace()
        traced_state = TracedState(trace, state, is_crowd=self._is_crowd)
        symbol = None if argument is None else create_symbol(trace, "argument", argument)
        result = self._function(traced_state, symbol)
        traced_state.store_changes(is_final=True)
        trace.lines.append(f"return {get_source(trace, result)}")
        return trace, get_value(result)

    def _compile_segment(self, trace: Trace, start_index: int, variable_count: int) -> Segment:
        """Compile the lines from `start_index` on, which are passed the first `variable_count` variables."""
        self._budget.segment_count += 1
        namespace = _BUILTINS | trace.constants
        # A guard that fails breaks out of the loop. One call for all exits takes much less time to compile.
        new_variables = [get_variable_name(index) for index in range(variable_count, trace.variable_count)]
        lines = [f"def run_segment({_format_arguments(variable_count)}, *_):"]
        lines += [f" {' = '.join(['found', *new_variables])} = None", " while True:"]
        for index, line in enumerate(trace.lines[start_index:], start_index):
            if isinstance(line, Guard):
                namespace[exits_name := f"e{index - start_index}"] = _Exits(self, index, line.source)
                line = _format_guard(line, exits_name)
            lines.append(f"  {line}")
        lines.append(f" return segment({_format_arguments(trace.variable_count)})")
        # Each copy of the code specializes to its own namespace.
        return FunctionType(_compile_function("\n".join(lines)).replace(), namespace)


class _Exits(dict[Hashable, Segment]):
    """The segments that follow one guard, by the value that failed it."""

    __slots__ = ("guard_source", "line_index", "miss_counts", "tree")

    def __init__(self, tree: TraceTree[Any], line_index: int, guard_source: str) -> None:
        self.tree, self.line_index, self.guard_source = tree, line_index, guard_source
        self.miss_counts: dict[Hashable, int] = {}

    def __missing__(self, value: Hashable) -> Segment:
        return partial(self.tree.handle_miss, self, value)


def _format_guard(guard: Guard, exits_name: str) -> str:
    if guard.expected_name is None:
        test = f"not ({guard.source})" if guard.expected else guard.source
        return f"if {test}: segment = {exits_name}[{not guard.expected}]; break"
    test = f"(found := {guard.source}) is not {guard.expected_name} and found != {guard.expected_name}"
    return f"if {test}: segment = {exits_name}[found]; break"


def _format_arguments(variable_count: int) -> str:
    return ", ".join(["state", "saved", "argument", *map(get_variable_name, range(variable_count))])


@lru_cache(maxsize=2048)
def _compile_function(source: str) -> CodeType:
    """Return the code of the function that `source` defines. Traces that differ only in constants share a source."""
    return next(constant for constant in compile(source, "<trace>", "exec").co_consts if type(constant) is CodeType)


def _reset_state(state: WorkingState, saved: tuple[Any, ...] | None) -> None:
    """Empty the scratch fields of `state`, and restore its other fields from `saved` if they have been changed."""
    WorkingState.__init__(state, state.ruleset, ChaseState(*saved) if saved else state.to_state())
