"""Sets counters and other field values, and fills the boxes of tracks."""

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import Value
from headlong.language.model.ruleset import Field, Ruleset
from headlong.play.mechanics.effective_values import clamp_number
from headlong.play.mechanics.opaque import opaque_procedure
from headlong.play.mechanics.routes import log_location_event, replace_location
from headlong.play.mechanics.teams import update_values
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import MessageParameter, Visibility, create_label
from headlong.play.model.state import Location, merge_values


@opaque_procedure
def set_value(
    state: WorkingState, owner_id: int | None, field: Field, value: Value, *, is_gm_edit: bool = False
) -> None:
    """Set `field` of a runner, or of the scene for None. A hidden field is logged only for `is_gm_edit`, to the GM."""
    value = _clamp_value(field, value)
    if owner_id is None:
        state.update_scene(values=merge_values(state.scene.values, {field.name: value}))
    else:
        update_values(state, owner_id, {field.name: value})
    if state.events is not None and (field.display != "hidden" or is_gm_edit):
        key, logged_value = _describe_value("note_scene_value" if owner_id is None else "note_value", field, value)
        visibility: Visibility = "gm" if field.display == "hidden" else "traits"
        state.emit_event(key, owner_id, visibility, name=create_label(field.label), value=logged_value)


def set_location_value(state: WorkingState, location: Location, field: Field, value: Value) -> None:
    value = _clamp_value(field, value)
    replace_location(state, location._replace(values=merge_values(location.values, {field.name: value})))
    if field.display != "hidden":
        key, logged_value = _describe_value("note_location_value", field, value)
        log_location_event(state, key, location, name=create_label(field.label), value=logged_value)


def _clamp_value(field: Field, value: Value) -> Value:
    if isinstance(value, bool | str):
        return value
    is_unsigned = field.kind == "counter" and not field.may_be_negative
    minimum, maximum = field.bounds or (0 if is_unsigned else value, value)
    return int(clamp_number(max(minimum, min(maximum, value))))


def _describe_value(key: str, field: Field, value: Value) -> tuple[str, MessageParameter]:
    """Return the variant of the message `key` for the type of `value`, and `value` as its parameter."""
    if isinstance(value, bool):
        key += "_yes" if value else "_no"
    return key, create_label(field.choices[str(value)]) if field.choices else int(value)


@opaque_procedure
def reset_turn_counters(state: WorkingState) -> None:
    """Return each counter that `resets each turn` to its default."""
    if names := _list_turn_counters(state.ruleset):
        for owner_id in (None, *state.list_running()):
            values = state.get_owner(owner_id).values
            if any(name in names[owner_id is None] for name, _ in values):
                kept_values = frozenset(item for item in values if item[0] not in names[owner_id is None])
                state.update_owner(owner_id, values=kept_values)


@cache_per_ruleset(maxsize=1)
def _list_turn_counters(ruleset: Ruleset) -> tuple[frozenset[str], ...]:
    """Return the names of a runner's and of the scene's counters that reset each turn, or () if there are none."""
    names = tuple(
        frozenset(name for name, field in fields.items() if field.resets_each_turn)
        for fields in (ruleset.fields, ruleset.scene_fields)
    )
    return names if any(names) else ()


@opaque_procedure
def fill_track(state: WorkingState, runner_id: int, counter: str, points: int) -> None:
    """Add `points` to `counter`, up to the free boxes of its track, and apply the track's overflow to the excess.

    A counter that belongs to no track has no limit.
    """
    if points <= 0:
        return
    values, ruleset = state.get_values(runner_id), state.ruleset
    track = next((track for track in ruleset.tracks.values() if counter in track.counters), None)
    counts = {name: values[name] for name in (track.counters if track else (counter,))}
    free_boxes = max(track.boxes.evaluate(values.context) - sum(counts.values()), 0) if track else points
    counts[counter] = clamp_number(counts[counter] + min(points, free_boxes))
    excess_points = max(points - free_boxes, 0)
    for source_counter, destination_counter in track.overflow if track else ():
        converted_boxes = min(excess_points, counts[source_counter])
        counts[source_counter] -= converted_boxes
        counts[destination_counter] += converted_boxes
        excess_points -= converted_boxes
    changes = {name: int(count) for name, count in counts.items() if count != values[name]}
    update_values(state, runner_id, changes)
    if (field := ruleset.fields[counter]).display != "hidden":
        state.emit_event("note_takes", runner_id, "track", amount=points, counter=create_label(field.label))
