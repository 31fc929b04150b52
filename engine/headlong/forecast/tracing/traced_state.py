"""`TracedState`: a `WorkingState` of symbols, which records how a function reads and changes a real one.

A field is loaded from the real state when it is first read. Changes are stored in the real state as late as possible:
before a call of an opaque function (see `play/mechanics/opaque.py`), and at the end. Each load and store is both
performed and added to the trace, in whose source the real state is `state`.

The *scratch* fields are those of `WorkingState` that a `ChaseState` lacks. They have their defaults when a
function starts, as when a command does, so only opaque functions need them in the real state.
"""

from collections.abc import Callable, Iterator
from copy import copy, replace
from typing import Any, cast, override

from headlong.forecast.tracing.symbols import (
    Symbol,
    SymbolicContainer,
    SymbolicRecord,
    create_field_symbol,
    create_symbol,
    get_source,
    get_value,
)
from headlong.forecast.tracing.trace import Trace
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset, Side
from headlong.play.mechanics.effective_values import EffectiveValues, RunnerValues
from headlong.play.mechanics.opaque import Opaque, crowd_query
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import RunnerReference
from headlong.play.model.state import ChaseState, SceneState

_EMPTY_STATE = ChaseState(SceneState(""), ())
_CONSTANT_FIELDS = ("ruleset", "deadline", "events", "query_results")
_SCRATCH_FIELDS = tuple(
    name
    for name in WorkingState.__slots__
    if not name.startswith("_") and name not in (*ChaseState._fields, *_CONSTANT_FIELDS)
)
# The fields of a runner and of the scene from which `EffectiveValues` are computed.
_VALUE_FIELDS = frozenset({"values", "conditions", "side", "options"})
_SAVE_STATE = "saved = ({})".format(
    ", ".join("tuple(state.runners)" if name == "runners" else f"state.{name}" for name in ChaseState._fields)
)


class TracedState(WorkingState):
    def __init__(self, trace: Trace, real_state: WorkingState, *, is_crowd: bool) -> None:
        empty_state = WorkingState(_copy_ruleset(real_state.ruleset), _EMPTY_STATE)
        self._trace, self._real_state, self._is_saved = trace, real_state, False
        self._is_crowd = is_crowd
        self._stored: dict[str, Any] = {}  # the value that each loaded field has in the real state
        self._runners = _TracedRunners(trace, real_state, self._select_runner)
        self._query_results: dict[str, Any] = {}  # by source, until the next store
        self._runner_values, self._scene_values = {}, None
        self._fields = {name: getattr(empty_state, name) for name in _SCRATCH_FIELDS}
        for name in _CONSTANT_FIELDS:
            object.__setattr__(self, name, getattr(empty_state, name))

    @override
    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            object.__setattr__(self, name, value)
        else:
            self._fields[name] = value

    def __getattr__(self, name: str) -> Any:
        if name == "runners":
            return self._runners
        if name not in self._fields:
            self._fields[name] = self._stored[name] = self._load_field(name)
        return self._fields[name]

    def _select_runner(self, runner_id: Any) -> Any:
        """Return the runner for an id that is a symbol. In a crowd, pinning it would multiply the traces."""
        if not self._is_crowd:
            return self._runners[int(runner_id)]
        self.store_changes()
        source = self._trace.add_variable(f"state.runners[{get_source(self._trace, runner_id)}]")
        return create_symbol(self._trace, source, self._real_state.runners[get_value(runner_id)])

    def _load_field(self, name: str) -> Any:
        value = getattr(self._real_state, name)
        if name not in _SCRATCH_FIELDS:
            return create_field_symbol(self._trace, self._trace.add_variable(f"state.{name}"), ChaseState, name, value)
        if type(value) not in (list, set):
            return self._trace.guard_value(self._trace.add_variable(f"state.{name}"), value)
        return SymbolicContainer(self._trace, self._trace.add_variable(f"tuple(state.{name})"), copy(value))

    @property
    @override
    def scene_values(self) -> EffectiveValues:
        if self._scene_values is None:
            self._store_scene()
            source = self._trace.add_variable("state.scene_values")
            self._scene_values = create_symbol(self._trace, source, self._real_state.scene_values)
        return self._scene_values

    @override
    def get_values(self, runner_id: int) -> RunnerValues:
        if self._is_crowd and _is_unpinned(runner_id):
            self.store_changes()
            source = self._trace.add_variable(f"state.get_values({get_source(self._trace, runner_id)})")
            return cast(
                RunnerValues, create_symbol(self._trace, source, self._real_state.get_values(get_value(runner_id)))
            )
        runner_id = int(runner_id)
        if runner_id not in self._runner_values:
            self._store_scene()
            if self._runners.has_new_values(runner_id):
                self.store_changes()
            source = self._trace.add_variable(f"state.get_values({self._trace.add_constant(runner_id)})")
            self._runner_values[runner_id] = create_symbol(self._trace, source, self._real_state.get_values(runner_id))
        return self._runner_values[runner_id]

    @override
    def list_running(self, side: Side | None = None) -> Any:
        return self.call_opaque(crowd_query, WorkingState.list_running, (side,), {})

    @override
    def get_opponent(self, runner_id: int) -> int:
        if self.runners[runner_id].mark is not None:
            return super().get_opponent(runner_id)
        return int(self.call_opaque(crowd_query, WorkingState.get_opponent, (runner_id,), {}))

    @override
    def create_reference(self, runner_id: int) -> RunnerReference:
        """No event is recorded, so the runner need not be read."""
        return RunnerReference(0, "", "no")

    def call_opaque(
        self, marker: Opaque, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> Any:
        """Call `function` on the real state and return the symbol of its result, unless `marker` lets it be traced."""
        if marker.only_in_crowds and not self._is_crowd:
            return function(self, *arguments, **keywords)
        trace = self._trace
        self.store_changes()
        sources = [get_source(trace, argument) for argument in arguments]
        sources += [f"{name}={get_source(trace, argument)}" for name, argument in keywords.items()]
        source = f"{trace.add_constant(function)}({', '.join(['state', *sources])})"
        if source in self._query_results:
            variable, result = self._query_results[source]
            return create_symbol(trace, variable, result, is_optional=True)
        if not marker.is_query:
            self._save_state()
            self._store_scratch_fields()
        keyword_values = {name: get_value(argument) for name, argument in keywords.items()}
        result = function(self._real_state, *get_value(arguments), **keyword_values)
        variable = trace.add_variable(source)
        if marker.is_query:
            self._query_results[source] = variable, result
        else:
            self._runners, self._scene_values = _TracedRunners(trace, self._real_state, self._select_runner), None
            for loaded in self._fields, self._stored, self._runner_values, self._query_results:
                loaded.clear()
        return create_symbol(trace, variable, result, is_optional=True)

    def store_changes(self, *, is_final: bool = False) -> None:
        """Store the changed fields, except the scratch fields. `is_final` says that no guard will follow."""
        self._is_saved |= is_final
        self._store_scene()
        for name in ChaseState._fields:
            if self._has_changed(name):
                self._store_field(name)
        if self._runners.list_changed_ids():
            self._save_state()
            self._query_results.clear()
            self._runners.store_changes()

    def _has_changed(self, name: str) -> bool:
        return name in self._fields and (name not in self._stored or self._fields[name] is not self._stored[name])

    def _store_scene(self) -> None:
        if self._has_changed("scene"):
            self._store_field("scene")
            self._trace.lines.append("state.update_scene()")  # discards the cached values
            self._real_state.update_scene()

    def _store_scratch_fields(self) -> None:
        for name in _SCRATCH_FIELDS:
            value = self._fields.get(name)
            if self._has_changed(name) or (isinstance(value, SymbolicContainer) and value.trace is None):
                self._store_field(name)

    def _store_field(self, name: str) -> None:
        self._save_state()
        self._query_results.clear()
        value = self._stored[name] = self._fields[name]
        self._trace.lines.append(f"state.{name} = {get_source(self._trace, value)}")
        real_value = get_value(value)
        setattr(self._real_state, name, copy(real_value) if name in _SCRATCH_FIELDS else real_value)

    def _save_state(self) -> None:
        """Before the first store, save the state for a guard that fails after it."""
        if not self._is_saved:
            self._is_saved = True
            self._trace.lines.append(_SAVE_STATE)


class _TracedRunners:
    """The list `WorkingState.runners`, whose items are loaded and stored one at a time. Its length is constant."""

    def __init__(self, trace: Trace, real_state: WorkingState, select_runner: Callable[[Any], Any]) -> None:
        self._trace, self._real_state, self._select_runner = trace, real_state, select_runner
        self._items: dict[int, Any] = {}
        self._stored: dict[int, Any] = {}

    def __len__(self) -> int:
        return len(self._real_state.runners)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, runner_id: Any) -> Any:
        if _is_unpinned(runner_id):
            return self._select_runner(runner_id)
        runner_id = int(runner_id)
        if runner_id not in self._items:
            source = self._trace.add_variable(f"state.runners[{self._trace.add_constant(runner_id)}]")
            runner = create_symbol(self._trace, source, self._real_state.runners[runner_id])
            self._items[runner_id] = self._stored[runner_id] = runner
        return self._items[runner_id]

    def __setitem__(self, runner_id: int, runner: Any) -> None:
        self[int(runner_id)]  # loads it, for `has_new_values`
        self._items[int(runner_id)] = runner

    def list_changed_ids(self) -> list[int]:
        return [runner_id for runner_id, runner in self._items.items() if runner is not self._stored[runner_id]]

    def has_new_values(self, runner_id: int) -> bool:
        """Return whether storing the runner may change their `EffectiveValues`."""
        runner, stored = self._items.get(runner_id), self._stored.get(runner_id)
        if runner is stored:
            return False
        if not (isinstance(runner, SymbolicRecord) and isinstance(stored, SymbolicRecord)):
            return True
        return runner.source != stored.source or any(
            runner.replacements.get(name) is not stored.replacements.get(name) for name in _VALUE_FIELDS
        )

    def store_changes(self) -> None:
        for runner_id in self.list_changed_ids():
            runner = self._items[runner_id]
            id_source, runner_source = self._trace.add_constant(runner_id), get_source(self._trace, runner)
            if self.has_new_values(runner_id):
                self._trace.lines.append(f"state.replace_runner({id_source}, {runner_source})")
                self._real_state.replace_runner(runner_id, get_value(runner))
            else:
                self._trace.lines.append(f"state.runners[{id_source}] = {runner_source}")
                self._real_state.runners[runner_id] = get_value(runner)
            self._stored[runner_id] = runner


def _is_unpinned(value: Any) -> bool:
    return isinstance(value, Symbol) and value.trace is not None


@cache_per_ruleset(maxsize=1)
def _copy_ruleset(ruleset: Ruleset) -> Ruleset:
    """Return `ruleset` with caches of its own, so that no symbol reaches a caller that is not traced."""
    return replace(ruleset, caches={})
