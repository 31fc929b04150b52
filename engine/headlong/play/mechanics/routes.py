"""Positions, gaps, and the locations of a scene's route.

If a ruleset's movement is "route", a position is a location's index, or the route's length past its end. Under any
other ruleset each turn takes the next location.
"""

from collections.abc import Mapping

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import Value
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.lookup import is_valid_pool
from headlong.play.mechanics.effective_values import clamp_number, get_location_values
from headlong.play.mechanics.teams import list_members, update_team
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, MessageParameter, Visibility, create_label
from headlong.play.model.state import Location, LocationCheck, TurnDeclaration


def get_position(state: WorkingState, runner_id: int) -> int:
    return state.runners[runner_id].position or 0


def compute_gap(state: WorkingState, runner_id: int) -> int:
    """Return how far prey is ahead of the foremost pursuer, or how far anyone else is behind their opponent."""
    lead = get_position(state, runner_id) - get_position(state, state.get_opponent(runner_id))
    return lead if state.runners[runner_id].side == "prey" else -lead


def validate_position(state: WorkingState, position: int) -> None:
    """Raise CommandError unless a runner can be put at `position`."""
    if state.ruleset.movement == "none":
        raise CommandError("no_positions_here")
    if state.ruleset.movement == "route":
        validate_location_index(state, position)


def validate_location_index(state: WorkingState, index: int) -> None:
    """The index after the last location is valid: it is the end of the route."""
    if not 0 <= index <= len(state.route.locations):
        raise CommandError("position_off_route", position=index, count=len(state.route.locations))


def require_route(state: WorkingState) -> None:
    if state.ruleset.movement == "route" and not state.route.locations:
        raise CommandError("route_needed")


def clamp_position(state: WorkingState, position: int) -> int:
    if state.ruleset.movement == "route":
        return max(0, min(len(state.route.locations), position))
    return clamp_number(position)


def assign_start_position(state: WorkingState, runner_id: int, position: int | None) -> None:
    """Put one runner at `position` or, for None, where the ruleset starts them. Without movement, keep `position`."""
    if state.ruleset.movement != "none":
        if position is None:
            formula = state.ruleset.start_position
            position = formula.evaluate(state.get_values(runner_id).context) if formula else 0
        position = clamp_position(state, position)
    state.update_runner(runner_id, position=position)


def move_team(state: WorkingState, runner_id: int, position: int, *, reveals_passed: bool = True) -> bool:
    """Move the runner's team to `position`, clamped to the route. Return whether that is a change.

    The location there is revealed and, with `reveals_passed`, so is each one on the way.
    """
    old_position, position = get_position(state, runner_id), clamp_position(state, position)
    if position == old_position:
        return False
    update_team(state, runner_id, position=position)
    if state.ruleset.movement == "line":
        key = "note_moves" if position > old_position else "note_moves_back"
        amount, unit = abs(position - old_position), create_label(state.ruleset.unit)
        state.emit_team_event(key, runner_id, amount=amount, unit=unit, position=position)
        return True
    if any(state.runners[member_id].profile.hidden != "all" for member_id in list_members(state, runner_id)):
        start = old_position if reveals_passed else position
        for passed_location in state.route.locations[min(start, position) : max(start, position) + 1]:
            reveal_location(state, passed_location)
    if (location := get_location(state, runner_id)) is None:
        state.emit_team_event("note_route_cleared", runner_id)
    else:
        log_location_event(state, "note_arrives", location, runner_id)
    return True


def log_location_event(
    state: WorkingState, key: str, location: Location, runner_id: int | None = None, **parameters: MessageParameter
) -> None:
    """Emit an event that names `location`. Views use `location_id` to withhold it if the location is hidden later."""
    visibility: Visibility = "gm" if location.is_hidden else "all" if runner_id is None else "track"
    parameters |= {"location": location.name, "location_id": location.id}
    if runner_id is None:
        state.emit_event(key, None, visibility, **parameters)
    else:
        state.emit_team_event(key, runner_id, visibility, **parameters)


def reveal_location(state: WorkingState, location: Location) -> None:
    if location.is_hidden:
        replace_location(state, location._replace(is_hidden=False))


def reveal_occupied_locations(state: WorkingState) -> None:
    """Reveal each location that has a running runner on it, unless that runner is wholly hidden."""
    if state.ruleset.movement == "route":
        for runner_id in state.list_running():
            if state.runners[runner_id].profile.hidden != "all" and (location := get_location(state, runner_id)):
                reveal_location(state, location)


def replace_location(state: WorkingState, location: Location) -> None:
    """Replace the location that has the id of `location`."""
    locations = tuple(location if other.id == location.id else other for other in state.route.locations)
    state.route = state.route._replace(locations=locations)
    state.changed_ids.update(range(len(state.runners)))


def find_location(state: WorkingState, location_id: int | None) -> Location | None:
    return next((location for location in state.route.locations if location.id == location_id), None)


def get_location(state: WorkingState, runner_id: int) -> Location | None:
    """Return the runner's location: their own on a route, or else the turn's, or between turns the next one."""
    if state.ruleset.movement == "route":
        return _get_location_at(state, get_position(state, runner_id)) if runner_id >= 0 else None
    if state.turn is not None:
        return find_location(state, state.turn.location_id)
    location = _get_location_at(state, state.route.next_index)
    return None if location is None or location.is_hidden else location  # nobody has reached it yet


def _get_location_at(state: WorkingState, index: int) -> Location | None:
    return state.route.locations[index] if index < len(state.route.locations) else None


def list_location_checks(state: WorkingState, runner_id: int) -> tuple[LocationCheck, ...]:
    """Return the checks on offer at the runner's location, without those whose pool belongs to another ruleset."""
    return _filter_playable_checks(state, get_location(state, runner_id))


def _filter_playable_checks(state: WorkingState, location: Location | None) -> tuple[LocationCheck, ...]:
    return _filter_checks(state.ruleset, location.checks) if location else ()


@cache_per_ruleset(maxsize=1024)
def _filter_checks(ruleset: Ruleset, checks: tuple[LocationCheck, ...]) -> tuple[LocationCheck, ...]:
    return tuple(check for check in checks if is_valid_pool(ruleset, check.pool))


def get_here_values(state: WorkingState, runner_id: int) -> Mapping[str, Value]:
    """Return `EvaluationContext.here`. Off the route, every circumstance has its default."""
    location = get_location(state, runner_id)
    has_checks = bool(_filter_playable_checks(state, location))
    return get_location_values(state.ruleset, location.values if location else frozenset(), has_checks)


def enter_turn_location(state: WorkingState) -> None:
    """Give the turn that has just started the next location, unless runners are positioned on the route."""
    assert state.turn is not None
    if state.ruleset.movement != "route" and (location := _get_location_at(state, state.route.next_index)):
        state.turn = state.turn._replace(location_id=location.id)
        state.route = state.route._replace(next_index=state.route.next_index + 1)
        reveal_location(state, location)
        log_location_event(state, "note_turn_location", location._replace(is_hidden=False))


def is_pool_optional(ruleset: Ruleset) -> bool:
    """Return whether a declaration may have no pool: nobody rolls one, or each runner's location offers them."""
    return not ruleset.has_turn_roll or ruleset.movement == "route"


def find_suggesting_location(state: WorkingState) -> Location | None:
    """Return the location that suggests the next declaration. On a route, that is the foremost prey's, if revealed."""
    if state.ruleset.movement != "route":
        return _get_location_at(state, state.route.next_index)
    location = _get_location_at(state, max((get_position(state, i) for i in state.list_running("prey")), default=0))
    return None if location is None or location.is_hidden else location


def suggest_declaration(state: WorkingState, *, is_for_players: bool = False) -> TurnDeclaration | None:
    """Return the declaration that the route suggests for the next turn, or None if it suggests none.

    A location without a pool repeats the last one. With `is_for_players`, a hidden location suggests nothing.
    """
    location, ruleset, last = find_suggesting_location(state), state.ruleset, state.last_declaration
    if location is None or (is_for_players and location.is_hidden):
        return None
    pool = location.pool if is_valid_pool(ruleset, location.pool) else ()
    if not pool and not is_pool_optional(ruleset):
        checks = _filter_playable_checks(state, location)
        pool = checks[0].pool if checks else last.pool if last else ()
        if not pool:
            return None
    # On a route, a location's consequence falls on the runners who are there, so it is not the whole turn's.
    consequence = None if ruleset.movement == "route" else get_location_consequence(state, location)
    consequence = consequence or ruleset.default_consequence
    return TurnDeclaration(pool, consequence, location.modifier, location.story, location.turn_values)


def get_location_consequence(state: WorkingState, location: Location | None) -> str | None:
    name = location and location.consequence
    return name if name in state.ruleset.consequences or name in state.ruleset.conditions else None
