"""Adds, clears and expires conditions. An `owner_id` is a runner's id, or None for the scene."""

from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import create_label


def add_condition(state: WorkingState, owner_id: int | None, name: str) -> None:
    """Add the condition or restart its duration. A scene-wide condition goes to the scene regardless of `owner_id`."""
    state.deadline.check()
    condition = state.ruleset.conditions[name]
    owner_id = None if condition.is_scene_wide else owner_id
    # The turn in progress, if any, does not count toward the duration.
    remaining_turns = None if condition.duration is None else max(condition.duration + (state.turn is not None), 1)
    conditions = dict(state.get_owner(owner_id).conditions)
    is_permanent = conditions.get(name, 0) is None and _is_on_linked_sheet(state, owner_id, name)
    if not is_permanent:
        conditions[name] = remaining_turns
    state.update_owner(owner_id, conditions=tuple(sorted(conditions.items())))
    key = "note_scene_gets" if owner_id is None else "note_gets"
    state.emit_event(key, owner_id, "track", condition=create_label(condition.label))


def clear_condition(state: WorkingState, owner_id: int | None, name: str, *, is_deliberate: bool = False) -> None:
    """End the condition, if it is active.

    A linked sheet loses its own copy of the condition only if `is_deliberate`: the GM or a player's choice cleared it.
    """
    condition = state.ruleset.conditions[name]
    owner_id = None if condition.is_scene_wide else owner_id
    conditions = dict(state.get_owner(owner_id).conditions)
    if name not in conditions:
        return
    state.deadline.check()
    del conditions[name]
    state.update_owner(owner_id, conditions=tuple(conditions.items()))
    if owner_id is not None and _is_on_linked_sheet(state, owner_id, name):
        lapsed_names = set(state.runners[owner_id].lapsed_conditions)
        lapsed_names = lapsed_names - {name} if is_deliberate else lapsed_names | {name}
        state.update_runner(owner_id, lapsed_conditions=tuple(sorted(lapsed_names)))
    key = "note_scene_clear" if owner_id is None else "note_clear"
    state.emit_event(key, owner_id, "track", condition=create_label(condition.label))


def expire_conditions(state: WorkingState, owner_id: int | None) -> None:
    """Decrement each duration at the end of a turn. Conditions that the ruleset does not declare are unchanged."""
    for name, remaining_turns in state.get_owner(owner_id).conditions:
        if remaining_turns is None or name not in state.ruleset.conditions:
            continue
        if remaining_turns <= 1:
            clear_condition(state, owner_id, name)
        else:
            state.deadline.check()
            conditions = dict(state.get_owner(owner_id).conditions) | {name: remaining_turns - 1}
            state.update_owner(owner_id, conditions=tuple(conditions.items()))


def _is_on_linked_sheet(state: WorkingState, owner_id: int | None, name: str) -> bool:
    if owner_id is None:
        return False
    profile = state.runners[owner_id].profile
    return name in profile.sheet_conditions and profile.link is not None
