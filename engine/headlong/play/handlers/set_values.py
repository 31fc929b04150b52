"""The `set` command, with which the GM edits a runner or the scene."""

from collections.abc import Mapping

from headlong.language.model.formula import Value
from headlong.play.handlers.change_events import log_previous_value, log_profile_changes, to_logged_value
from headlong.play.handlers.setup import (
    resolve_options,
    validate_flat_pool,
    validate_unique_name,
)
from headlong.play.handlers.sheets import parse_profile_fields
from headlong.play.input import commands
from headlong.play.input.lookup import NameKind, get_fields, resolve_name, resolve_runner, resolve_values
from headlong.play.mechanics.counters import set_value
from headlong.play.mechanics.progress import drop_runner, win_chase
from headlong.play.mechanics.routes import log_location_event, move_team, validate_location_index, validate_position
from headlong.play.mechanics.teams import merge_members, replace_lost_leaders, update_team
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, create_label
from headlong.play.model.state import Status, merge_values

_RUNNER_ONLY_FIELDS = frozenset(
    {"traits", "unset", "total", "status", "hidden", "pool", "players", "portrait", "specialties", "rote", "again"}
)
_SCENE_ONLY_FIELDS = frozenset({"options", "real_dice", "share_odds"})


def handle_set(state: WorkingState, command: commands.SetValues) -> None:
    sent_fields = command.model_fields_set - {"do", "runner"}
    if not sent_fields:
        raise CommandError("nothing_to_set")
    if command.runner is None:
        if invalid_fields := sent_fields & _RUNNER_ONLY_FIELDS:
            raise CommandError("runner_needed", name=min(invalid_fields))
        _edit_scene(state, command)
    else:
        if invalid_fields := sent_fields & _SCENE_ONLY_FIELDS:
            raise CommandError("scene_only", name=min(invalid_fields))
        _edit_runner(state, resolve_runner(state, command.runner), command)


def _edit_scene(state: WorkingState, command: commands.SetValues) -> None:
    _set_field_values(state, None, "scene_circumstance", command.circumstances)
    _set_field_values(state, None, "scene_counter", command.counters)
    if command.name is not None and command.name != (old_name := state.scene.name):
        state.update_scene(name=command.name)
        state.emit_event("note_scene_named", name=command.name)
        log_previous_value(state, old_name)
    if command.position is not None and command.position != state.route.next_index:
        _set_next_location(state, command.position)
    if command.options is not None:
        _set_options(state, resolve_options(state.ruleset, command.options))
    if command.real_dice is not None and command.real_dice != state.scene.real_dice:
        state.update_scene(real_dice=command.real_dice)
        state.emit_event("note_real_dice_on" if command.real_dice else "note_real_dice_off")
    if command.share_odds is not None and command.share_odds != state.scene.share_odds:
        state.update_scene(share_odds=command.share_odds)
        state.emit_event("note_share_odds_on" if command.share_odds else "note_share_odds_off")


def _set_next_location(state: WorkingState, index: int) -> None:
    if state.ruleset.movement == "route":
        raise CommandError("runner_needed", name="position")
    validate_location_index(state, index)
    state.route = state.route._replace(next_index=index)
    if index < len(state.route.locations):
        log_location_event(state, "note_next_location", state.route.locations[index])
    else:
        state.emit_event("note_no_next_location")


def _set_options(state: WorkingState, names: tuple[str, ...]) -> None:
    """Enable exactly `names` among the ruleset's options. Options of other rulesets are preserved."""
    old_names, options = state.scene.options, state.ruleset.options
    state.update_scene(options=names + tuple(name for name in old_names if name not in options))
    for name, option in options.items():
        if (name in old_names) != (name in names):
            key = "note_option_on" if name in names else "note_option_off"
            state.emit_event(key, option=create_label(option.label))


def _edit_runner(state: WorkingState, runner_id: int, command: commands.SetValues) -> None:
    _edit_profile(state, runner_id, command)
    for raw_name in command.unset:
        _unset_trait(state, runner_id, resolve_name(state.ruleset, "trait", raw_name))
    _set_field_values(state, runner_id, "trait", command.traits)
    _set_field_values(state, runner_id, "circumstance", command.circumstances)
    _set_field_values(state, runner_id, "counter", command.counters)
    if command.total is not None and command.total != (old_total := state.runners[runner_id].total):
        update_team(state, runner_id, total=command.total)
        state.emit_team_event("note_total", runner_id, total=command.total)
        log_previous_value(state, old_total)
    if command.position is not None:
        validate_position(state, command.position)
        move_team(state, runner_id, command.position, reveals_passed=False)
    if command.status is not None and command.status != state.runners[runner_id].status:
        _set_status(state, runner_id, command.status)


def _get_base_value(state: WorkingState, owner_id: int | None, name: str) -> Value:
    """Return the value of the field `name` before adjustments."""
    state.deadline.check()  # each edit invalidates the derived values
    value: Value = state.scene_values[name] if owner_id is None else state.get_values(owner_id)[f"unchanged {name}"]
    return value


def _set_field_values(
    state: WorkingState, owner_id: int | None, kind: NameKind, raw_values: Mapping[str, Value]
) -> None:
    for name, value in resolve_values(state.ruleset, kind, raw_values).items():
        field, old_value = get_fields(state.ruleset, kind)[name], _get_base_value(state, owner_id, name)
        if old_value != value:
            set_value(state, owner_id, field, value, is_gm_edit=True)
            log_previous_value(state, to_logged_value(field, old_value))
        elif field.formula and owner_id is not None and name not in dict(state.runners[owner_id].values):
            # The value is equal, but it stops following its formula, so the edit is logged.
            set_value(state, owner_id, field, value, is_gm_edit=True)
        else:
            state.update_owner(owner_id, values=merge_values(state.get_owner(owner_id).values, {name: value}))


def _unset_trait(state: WorkingState, runner_id: int, name: str) -> None:
    old_value = _get_base_value(state, runner_id, name)
    values = frozenset((key, value) for key, value in state.runners[runner_id].values if key != name)
    state.update_runner(runner_id, values=values)
    new_value = _get_base_value(state, runner_id, name)
    label = create_label(state.ruleset.fields[name].label)
    state.emit_event("note_value", runner_id, "traits", name=label, value=new_value)
    if old_value != new_value:
        log_previous_value(state, old_value)


def _edit_profile(state: WorkingState, runner_id: int, command: commands.SetValues) -> None:
    old = state.runners[runner_id].profile
    if command.name is not None:
        validate_unique_name(state, command.name, excluded_id=runner_id)
    new = old._replace(name=command.name or old.name, **parse_profile_fields(state.ruleset, command))
    if new.pool != old.pool:
        validate_flat_pool(state.ruleset, new.name, new.pool)
    if new != old:
        state.update_runner(runner_id, profile=new)
        if old.hidden == "all" and new.hidden != "all":
            state.emit_event("note_revealed", runner_id, "track")
        has_new_players = new.players and new.players != old.players
        state.emit_event("note_played" if has_new_players else "note_edited", runner_id, "gm")
        log_profile_changes(state, old, new)


def _set_status(state: WorkingState, runner_id: int, status: Status) -> None:
    """End or resume one runner's run. `complete_command` then reassigns the marks and the Edge."""
    state.update_runner(runner_id, status="running", fate="running")
    if status == "running":
        _resume_run(state, runner_id)
    elif status == "won":
        win_chase(state, runner_id)
    else:
        drop_runner(state, runner_id, "dropped")


def _resume_run(state: WorkingState, runner_id: int) -> None:
    state.update_runner(runner_id, final_target=None)
    if state.runners[runner_id].side == "neutral" and not state.list_opponents(runner_id):
        raise CommandError("over")
    resumed_ids = [runner_id]
    if team := state.find_team(runner_id):
        # A team shares its fate, so those who were caught or got away with the runner come back too.
        resumed_ids += [i for i in team.members if state.runners[i].fate in ("escaped", "caught", "catches", "stopped")]
    if not state.list_opponents(runner_id):
        # The chase was over. Resume the other side too, or the chase would end again immediately.
        for other_id, other in enumerate(state.runners):
            if other.side != state.runners[runner_id].side and other.fate != "dropped":
                resumed_ids.append(other_id)
    for resumed_id in set(resumed_ids).intersection(state.list_present()):
        state.update_runner(resumed_id, status="running", fate="running", final_target=None)
    if team and (leader := state.runners[team.leader]).status == "running":
        state.update_runner(runner_id, total=leader.total, position=leader.position)
    replace_lost_leaders(state)
    merge_members(state, runner_id)
    state.emit_event("note_back", runner_id)
