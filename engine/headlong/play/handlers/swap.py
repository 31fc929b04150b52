"""The `swap` command, which moves a chase to another ruleset.

Values and conditions that the new ruleset does not declare stay in the state, inactive, for a later swap back.
"""

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.language.model.ruleset import Ruleset
from headlong.play.handlers.setup import check_playable
from headlong.play.handlers.sheets import get_sheet_counters, parse_values
from headlong.play.input import commands
from headlong.play.input.lookup import is_valid_pool, resolve_runner, resolve_values
from headlong.play.mechanics.effective_values import is_valid_value
from headlong.play.mechanics.routes import assign_start_position, get_position, is_pool_optional, require_route
from headlong.play.mechanics.teams import merge_members
from headlong.play.mechanics.turns import migrate_turn
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, create_label
from headlong.play.model.state import ChaseState, TurnDeclaration, merge_values


def swap_ruleset(
    old_ruleset: Ruleset,
    chase_state: ChaseState,
    new_ruleset: Ruleset,
    command: commands.Swap,
    deadline: Deadline = NO_DEADLINE,
) -> WorkingState:
    """Return `chase_state` under `new_ruleset`, with the values of `command`. End conditions are not yet checked."""
    check_playable(new_ruleset)
    title, is_same_ruleset = create_label(new_ruleset.title), new_ruleset.name == old_ruleset.name
    if command.digest not in (None, new_ruleset.digest):
        raise CommandError("preview_outdated", ruleset=title)
    state = WorkingState(new_ruleset, chase_state, record_events=True, deadline=deadline)
    state.emit_event("note_rules_updated" if is_same_ruleset else "note_swapped", ruleset=title)
    _apply_command_values(state, command)
    require_route(state)
    _migrate_runners(state)
    _migrate_positions(state, old_ruleset)
    for team in state.teams:
        if state.runners[team.leader].status == "running":
            merge_members(state, team.leader)
    state.proposal = filter_playable_declaration(new_ruleset, state.proposal)
    # A declaration made under a different ruleset is not a useful default, even if it is valid.
    last_declaration = state.last_declaration if is_same_ruleset else None
    state.last_declaration = filter_playable_declaration(new_ruleset, last_declaration)
    if not new_ruleset.uses_edge or new_ruleset.contest is None:
        state.contest = None
    _migrate_turn(state)
    return state


def _apply_command_values(state: WorkingState, command: commands.Swap) -> None:
    scene_values = resolve_values(state.ruleset, "scene_circumstance", command.circumstances)
    state.update_scene(values=merge_values(state.scene.values, scene_values))
    for runner_values in command.runners:
        state.deadline.check()
        runner_id = resolve_runner(state, runner_values.runner)
        values = merge_values(state.runners[runner_id].values, parse_values(state.ruleset, runner_values))
        state.update_runner(runner_id, values=values)


def _migrate_runners(state: WorkingState) -> None:
    """Add the new counters to each baseline, and unfreeze the targets unless the new ruleset freezes them too."""
    ruleset = state.ruleset
    has_freeze_rule = any(effect.kind == "freeze" for rule in ruleset.rules.values() for effect in rule.effects)
    for runner_id in state.list_present():
        runner = state.runners[runner_id]
        profile = runner.profile._replace(sheet_counters=frozenset(get_sheet_counters(ruleset, runner.profile).items()))
        state.update_runner(runner_id, profile=profile, frozen_target=runner.frozen_target if has_freeze_rule else None)


def _migrate_positions(state: WorkingState, old_ruleset: Ruleset) -> None:
    """Keep each position, unless the swap is between a route and a line, where it would mean something else.

    If runners no longer move along the route, the next turn is played at the location of the foremost prey.
    """
    if old_ruleset.movement == "route" and state.ruleset.movement != "route":
        next_index = max((get_position(state, runner_id) for runner_id in state.list_running("prey")), default=0)
        state.route = state.route._replace(next_index=next_index)
    is_comparable = {old_ruleset.movement, state.ruleset.movement} != {"route", "line"}
    for runner_id in state.list_present():
        assign_start_position(state, runner_id, state.runners[runner_id].position if is_comparable else None)


def _migrate_turn(state: WorkingState) -> None:
    """Cancel the turn in progress, or only the parts of it that the new ruleset cannot continue."""
    turn, ruleset = state.turn, state.ruleset
    needs_edge = ruleset.uses_edge and state.edge is None
    if turn is not None and (filter_playable_declaration(ruleset, turn.declaration) is None or needs_edge):
        state.turn = None
        state.emit_event("note_turn_cut")
    migrate_turn(state)


def filter_playable_declaration(ruleset: Ruleset, declaration: TurnDeclaration | None) -> TurnDeclaration | None:
    """Return `declaration` if its pool, consequence and required values are valid under `ruleset`, or else None."""
    if declaration is None:
        return None
    if not (is_valid_pool(ruleset, declaration.pool) if declaration.pool else is_pool_optional(ruleset)):
        return None
    if declaration.consequence not in {None, *ruleset.consequences, *ruleset.conditions}:
        return None
    values = dict(declaration.values)
    required_fields = [field for field in ruleset.turn_fields.values() if field.required]
    is_complete = all(field.name in values and is_valid_value(field, values[field.name]) for field in required_fields)
    return declaration if is_complete else None
