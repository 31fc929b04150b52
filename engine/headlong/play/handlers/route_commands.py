"""Builds a scene's route, and handles the commands that add, edit, move and remove its locations."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from headlong import limits
from headlong.language.model.formula import Value
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Ruleset
from headlong.play.input import structure_commands as commands
from headlong.play.input.lookup import (
    create_pool_label,
    create_unknown_name_error,
    get_name_index,
    resolve_name,
    resolve_pool,
    resolve_values,
)
from headlong.play.input.scene import LocationSpec
from headlong.play.mechanics.routes import log_location_event, replace_location
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.play.model.state import Location, LocationCheck, Route, merge_values

# The `Location` field of each input field that is stored as it is sent.
_PLAIN_FIELDS = frozendict(
    name="name", about="about", gm_notes="gm_notes", hidden="is_hidden", modifier="modifier", story="story"
)


def create_route(ruleset: Ruleset, specs: Sequence[LocationSpec]) -> Route:
    locations = (_apply_fields(ruleset, Location(index, spec.name), spec) for index, spec in enumerate(specs))
    return Route(tuple(locations), next_id=len(specs))


def _apply_fields(ruleset: Ruleset, location: Location, spec: LocationSpec | commands.EditLocation) -> Location:
    """Return `location` with the fields that `spec` sets. A CommandError names the location."""
    sent_fields = spec.model_fields_set
    fields: dict[str, Any] = {
        field: value
        for key, field in _PLAIN_FIELDS.items()
        if key in sent_fields and (value := getattr(spec, key)) is not None
    }
    try:
        if "image" in sent_fields:
            fields["image"] = spec.image or None
        if "pool" in sent_fields:
            fields["pool"] = resolve_pool(ruleset, spec.pool) if spec.pool else ()
        if "consequence" in sent_fields:
            fields["consequence"] = spec.consequence and resolve_name(ruleset, "consequence", spec.consequence)
        if "checks" in sent_fields:
            fields["checks"] = _resolve_checks(ruleset, spec.checks or {})
        values, turn_values = _resolve_circumstances(ruleset, spec.circumstances)
    except CommandError as error:
        error.add_context("in_location", location=location.name)
        raise
    return location._replace(
        **fields,
        values=merge_values(location.values, values),
        turn_values=merge_values(location.turn_values, turn_values),
    )


def _resolve_checks(ruleset: Ruleset, difficulties: Mapping[str, int]) -> tuple[LocationCheck, ...]:
    checks: dict[frozenset[str], LocationCheck] = {}
    for raw_pool, difficulty in difficulties.items():
        pool = resolve_pool(ruleset, raw_pool)
        if frozenset(pool) in checks:
            raise CommandError("given_twice", name=create_pool_label(ruleset, pool))
        checks[frozenset(pool)] = LocationCheck(pool, difficulty)
    return tuple(checks.values())


def _resolve_circumstances(
    ruleset: Ruleset, raw_values: Mapping[str, Value]
) -> tuple[dict[str, Value], dict[str, Value]]:
    """Return the location circumstances and the turn circumstances among `raw_values`."""
    location_names = get_name_index(ruleset, "location_circumstance")
    turn_names = get_name_index(ruleset, "turn_circumstance")
    turn_values = {
        name: value
        for name, value in raw_values.items()
        if not location_names or (normalize_name(name) in turn_names and normalize_name(name) not in location_names)
    }
    location_values = {name: value for name, value in raw_values.items() if name not in turn_values}
    return (
        resolve_values(ruleset, "location_circumstance", location_values),
        resolve_values(ruleset, "turn_circumstance", turn_values),
    )


def _resolve_location(state: WorkingState, id_or_name: int | str) -> Location:
    locations = state.route.locations
    if isinstance(id_or_name, int):
        matches = [location for location in locations if location.id == id_or_name]
    else:
        matches = [location for location in locations if normalize_name(location.name) == normalize_name(id_or_name)]
        if not matches and locations:
            raise create_unknown_name_error("location", id_or_name, [location.name for location in locations])
    if len(matches) > 1:
        raise CommandError("location_ambiguous", typed=id_or_name, ids=", ".join(str(match.id) for match in matches))
    if not matches:
        raise CommandError("location_gone")
    return matches[0]


def _insert_location(state: WorkingState, location: Location, before: int | str | None) -> None:
    """Put `location`, which may already be on the route, in front of the location `before`, or else last."""
    following = None if before is None else _resolve_location(state, before)
    if following != location:
        locations = [other for other in state.route.locations if other != location]
        locations.insert(locations.index(following) if following else len(locations), location)
        if tuple(locations) != state.route.locations:
            _replace_locations(state, locations, location.id)


def _replace_locations(state: WorkingState, locations: list[Location], moved_id: int | None = None) -> None:
    """Replace the route's order. Runners stay at their locations.

    The next turn takes the location after the last played one. The location `moved_id` counts as not played.
    """
    old_locations, indices = state.route.locations, {location.id: index for index, location in enumerate(locations)}

    def get_new_index(old_index: int) -> int:
        following = (indices[location.id] for location in old_locations[old_index:] if location.id in indices)
        return next(following, len(locations) - (old_index < len(old_locations)))

    if state.ruleset.movement == "route":
        for runner_id, runner in enumerate(state.runners):
            if runner.position is not None:
                state.update_runner(runner_id, position=get_new_index(runner.position))
    played_ids = {location.id for location in old_locations[: state.route.next_index]} - {moved_id}
    next_index = max((indices[location_id] + 1 for location_id in played_ids if location_id in indices), default=0)
    state.route = state.route._replace(locations=tuple(locations), next_index=next_index)
    state.changed_ids.update(range(len(state.runners)))


def handle_add_location(state: WorkingState, command: commands.AddLocation) -> None:
    if len(state.route.locations) >= limits.MAX_LOCATIONS:
        raise CommandError("location_limit", limit=limits.MAX_LOCATIONS)
    location = _apply_fields(state.ruleset, Location(state.route.next_id, command.name), command)
    state.route = state.route._replace(next_id=location.id + 1)
    _insert_location(state, location, command.before)
    log_location_event(state, "note_location_added", location)


def handle_edit_location(state: WorkingState, command: commands.EditLocation) -> None:
    old = _resolve_location(state, command.location)
    new = _apply_fields(state.ruleset, old, command)
    if new == old:
        return
    if new.is_hidden and not old.is_hidden and _is_occupied(state, old):
        raise CommandError("location_occupied", location=old.name)
    replace_location(state, new)
    if old.is_hidden and not new.is_hidden:
        log_location_event(state, "note_location_revealed", new)
    else:
        # That the notes have changed is the GM's own business.
        is_public = new._replace(gm_notes="") != old._replace(gm_notes="")
        log_location_event(state, "note_location_edited", new if is_public else new._replace(is_hidden=True))


def _is_occupied(state: WorkingState, location: Location) -> bool:
    """Return whether a runner whom players can see is at `location`."""
    if state.ruleset.movement != "route":
        return state.turn is not None and state.turn.location_id == location.id
    index = state.route.locations.index(location)
    runners = (state.runners[runner_id] for runner_id in state.list_running())
    return any(runner.position == index and runner.profile.hidden != "all" for runner in runners)


def handle_move_location(state: WorkingState, command: commands.MoveLocation) -> None:
    location, old_locations = _resolve_location(state, command.location), state.route.locations
    _insert_location(state, location, command.before)
    if state.route.locations != old_locations:
        log_location_event(state, "note_location_moved", location, number=state.route.locations.index(location) + 1)


def handle_remove_location(state: WorkingState, command: commands.RemoveLocation) -> None:
    location = _resolve_location(state, command.location)
    if state.ruleset.movement == "route" and len(state.route.locations) == 1:
        raise CommandError("route_needed")
    log_location_event(state, "note_location_removed", location)
    _replace_locations(state, [other for other in state.route.locations if other != location])


HANDLERS: Mapping[str, Callable[[WorkingState, Any], None]] = frozendict(
    add_location=handle_add_location,
    edit_location=handle_edit_location,
    move_location=handle_move_location,
    remove_location=handle_remove_location,
)
