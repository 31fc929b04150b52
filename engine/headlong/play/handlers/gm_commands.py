"""The GM's commands that add or remove a consequence, a custom row, a roll bonus or a runner."""

from headlong import limits
from headlong.language.model.names import normalize_name
from headlong.play.handlers.change_events import log_bonus_changes, log_previous_value
from headlong.play.handlers.setup import add_runner, assign_initial_mark
from headlong.play.handlers.team_commands import add_member, resolve_team
from headlong.play.input import commands
from headlong.play.input.lookup import (
    get_name_index,
    resolve_condition,
    resolve_name,
    resolve_runner,
    resolve_running_runner,
    validate_again_face,
)
from headlong.play.mechanics.conditions import add_condition, clear_condition
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.effects import apply_consequence, apply_rule, list_rules
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, create_label
from headlong.play.model.state import CustomRow, RollBonus

_NO_BONUS = RollBonus(modifier=0, again=None, rote=False)


def handle_suffer(state: WorkingState, command: commands.Suffer) -> None:
    ruleset = state.ruleset
    name = resolve_name(ruleset, "consequence", command.consequence)
    if command.runner is not None:
        apply_consequence(state, resolve_runner(state, command.runner), name)
    elif name in ruleset.conditions:
        add_condition(state, None, resolve_condition(ruleset, name, is_scene_wide=True))
    else:
        raise CommandError("runner_needed", name=create_label(ruleset.consequences[name].label))


def handle_clear(state: WorkingState, command: commands.Clear) -> None:
    owner_id = None if command.runner is None else resolve_runner(state, command.runner)
    name = resolve_condition(state.ruleset, command.condition, is_scene_wide=owner_id is None)
    if name not in dict(state.get_owner(owner_id).conditions):
        raise CommandError("not_borne", condition=create_label(state.ruleset.conditions[name].label))
    clear_condition(state, owner_id, name, is_deliberate=True)


def handle_add_row(state: WorkingState, command: commands.AddRow) -> None:
    rows, category = state.scene.custom_rows, command.category
    if len(rows) >= limits.MAX_CUSTOM_ROWS:
        raise CommandError("row_limit", limit=limits.MAX_CUSTOM_ROWS)
    runner_id = None if command.runner is None else resolve_runner(state, command.runner)
    if category is not None:
        custom_categories = {normalize_name(row.category): row.category for row in rows if row.category}
        known_categories = {**custom_categories, **get_name_index(state.ruleset, "category")}
        category = known_categories.get(normalize_name(category), category)
    state.update_scene(custom_rows=(*rows, CustomRow(runner_id, category, command.label, command.amount)))
    key = "note_row_for_all" if runner_id is None else "note_row"
    state.emit_event(key, runner_id, "traits", label=command.label, amount=f"{command.amount:+}")


def handle_drop_row(state: WorkingState, command: commands.DropRow) -> None:
    rows = list(state.scene.custom_rows)
    if command.row >= len(rows):
        raise CommandError("no_such_row", count=len(rows))
    row = rows.pop(command.row)
    state.update_scene(custom_rows=tuple(rows))
    state.emit_event("note_row_dropped", row.runner_id, "traits", label=row.label)
    log_previous_value(state, f"{row.amount:+}")


def handle_bonus(state: WorkingState, command: commands.SetBonus) -> None:
    runner_id = resolve_running_runner(state, command.runner)
    again = None if command.again is None else validate_again_face(state.ruleset, command.again)
    old_bonus, new_bonus = state.runners[runner_id].bonus or _NO_BONUS, RollBonus(command.modifier, again, command.rote)
    if new_bonus != old_bonus:
        state.update_runner(runner_id, bonus=None if new_bonus == _NO_BONUS else new_bonus)
        state.emit_event("note_boon", runner_id, "traits")
        log_bonus_changes(state, old_bonus, new_bonus)


def handle_add_runner(state: WorkingState, command: commands.AddRunner) -> None:
    """Add a runner and apply the per-runner start rules to them. They do not roll in the turn in progress."""
    if not state.list_running():
        raise CommandError("over")
    events, state.events = state.events, None  # the runner's initial conditions are not logged
    runner_id = add_runner(state, command)
    state.events = events
    assign_initial_mark(state, runner_id, command.mark)
    state.emit_event("note_joins", runner_id)
    if command.team is not None:
        team = resolve_team(state, command.team)
        leader = state.runners[team.leader]
        position = leader.position if command.position is None else command.position
        state.update_runner(runner_id, total=leader.total, position=position)  # a newcomer does not slow the team
        add_member(state, team, runner_id)
    for rule in list_rules(state.ruleset, "start of chase"):
        if rule.for_each:
            apply_rule(RunnerContext(state, runner_id), rule)


def handle_remove_runner(state: WorkingState, command: commands.RemoveRunner) -> None:
    runner_id = resolve_runner(state, command.runner)
    runner = state.runners[runner_id]
    ally_count = sum(state.runners[other_id].side == runner.side for other_id in state.list_present())
    if ally_count == 1 and runner.side != "neutral":
        raise CommandError("last_of_side", runner=state.create_reference(runner_id))
    state.emit_event("note_removed", runner_id)
    if runner.status == "running":
        state.exiting_ids.append(runner_id)
    state.update_runner(runner_id, status="removed", fate="stopped")
    state.update_scene(custom_rows=tuple(row for row in state.scene.custom_rows if row.runner_id != runner_id))
