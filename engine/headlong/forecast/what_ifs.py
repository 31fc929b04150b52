"""What-ifs: commands that the GM could give now to change the odds. A forecast shows the odds after each."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from headlong.language.model.ruleset import Field, Ruleset
from headlong.play.input import commands
from headlong.play.input.structure_commands import EditLocation
from headlong.play.mechanics.routes import clamp_position, compute_gap, get_here_values, get_location, get_position
from headlong.play.mechanics.targets import compute_target
from headlong.play.mechanics.teams import get_leader
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState

type WhatIfCommand = commands.GiveEdge | commands.SetValues | EditLocation

_GAP_DIVISOR = 4  # a line has no natural step, so prey is moved by this fraction of the gap


def list_what_ifs(ruleset: Ruleset, chase_state: ChaseState) -> list[WhatIfCommand]:
    """List small changes of the Edge, a position or a circumstance or, if the ruleset has none of those, of a total."""
    if chase_state.is_over:
        return []
    state = WorkingState(ruleset, chase_state)
    prey_id = get_leader(state, min(state.list_running("prey"), key=partial(get_position, state)))
    what_ifs: list[WhatIfCommand] = [*_iter_edge_changes(state), *_iter_moves(state, prey_id)]
    for name, value in _iter_neighboring_values(ruleset.scene_fields, state.scene_values):
        what_ifs.append(commands.SetValues(do="set", circumstances={name: value}))
    if location := get_location(state, prey_id):
        fields = {name: field for name, field in ruleset.location_fields.items() if name in dict(location.values)}
        for name, value in _iter_neighboring_values(fields, get_here_values(state, prey_id)):
            what_ifs.append(EditLocation(do="edit_location", location=location.id, circumstances={name: value}))
    return what_ifs or list(_iter_head_starts(state))


def _iter_edge_changes(state: WorkingState) -> Iterator[WhatIfCommand]:
    if state.ruleset.uses_edge and state.turn is None:
        for runner_ids in state.list_running("prey"), state.list_running("pursuer"):
            if not state.has_edge(runner_ids[0]):
                yield commands.GiveEdge(do="edge", runner=get_leader(state, state.sort_by_initiative(runner_ids)[0]))


def _iter_moves(state: WorkingState, prey_id: int) -> Iterator[WhatIfCommand]:
    """Yield a step back and a step ahead for the prey, unless it reaches a pursuer or the end of the route."""
    if state.ruleset.movement == "none":
        return
    gap = compute_gap(state, prey_id)
    step = 1 if state.ruleset.movement == "route" else max(abs(gap) // _GAP_DIVISOR, 1)
    for change in -step, step:
        position = get_position(state, prey_id) + change
        if gap + change > 0 and clamp_position(state, position + 1) == position + 1:
            yield commands.SetValues(do="set", runner=prey_id, position=position)


def _iter_neighboring_values(fields: Mapping[str, Field], values: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    """Yield (name, value) for each numeric circumstance in `fields`, with 1 less and 1 more than in `values`."""
    for name, field in fields.items():
        if field.kind == "circumstance" and field.bounds is not None:
            minimum, maximum = field.bounds
            yield from ((name, value) for value in (values[name] - 1, values[name] + 1) if minimum <= value <= maximum)


def _iter_head_starts(state: WorkingState) -> Iterator[WhatIfCommand]:
    """Yield 1 more for the total of the first runner of each side, unless that reaches their target."""
    for runner_ids in state.list_running("prey"), state.list_running("pursuer"):
        runner_id = get_leader(state, runner_ids[0])
        if (total := state.runners[runner_id].total + 1) < compute_target(state, runner_id).target:
            yield commands.SetValues(do="set", runner=runner_id, total=total)
