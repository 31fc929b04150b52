"""Lists the actions that a runner can take, and applies one. An action's roll is queued as a pending check."""

from typing import NamedTuple

from headlong import limits
from headlong.language.model.ruleset import Action, Ruleset
from headlong.play.mechanics.activations import (
    end_activation,
    get_actions_left,
    has_roll,
    list_active_runners,
    list_open_activations,
    list_participants,
    start_activation,
    tracks_activations,
)
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.effects import apply_effects, check_end_conditions
from headlong.play.mechanics.guesses import list_pending_guessers
from headlong.play.mechanics.pending import add_task, find_task, remove_task
from headlong.play.mechanics.rolling_order import get_activation_id
from headlong.play.mechanics.routes import list_location_checks
from headlong.play.mechanics.teams import get_leader, list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import create_label
from headlong.play.model.state import PendingTask


class AvailableAction(NamedTuple):
    action: Action
    victim_ids: tuple[int, ...]  # the default is first; empty if the action has no victim


def list_available_actions(state: WorkingState, runner_id: int) -> list[AvailableAction]:
    """Return every action that `act` accepts for the runner now."""
    if not state.ruleset.actions or state.runners[runner_id].status != "running":
        return []
    due_actions: list[AvailableAction] = []
    if task := find_task(state, runner_id):
        due_actions = list_offered_actions(state, task)
    elif is_picking(state):
        due_actions = list_actions(state, runner_id, "secret")
    elif is_active(state, runner_id):
        due_actions = list_actions(state, runner_id, "activation")
    return due_actions + list_actions(state, runner_id, "any time")


def list_actions(state: WorkingState, runner_id: int, timing: str) -> list[AvailableAction]:
    """Return the actions with `timing` whose requirements the runner meets, whether or not that time has come."""
    actions = (action for action in state.ruleset.actions.values() if action.timing == timing)
    return [available for action in actions if (available := _evaluate_action(state, runner_id, action))]


def list_offered_actions(state: WorkingState, task: PendingTask) -> list[AvailableAction]:
    actions = (state.ruleset.actions[name] for name in task.actions)
    return [
        available
        for action in actions
        if (available := _evaluate_action(state, task.runner_id, action, task.victim_id))
    ]


def is_picking(state: WorkingState) -> bool:
    """Return whether play is waiting for secret actions."""
    return state.turn is not None and state.turn.stage == "secrets" and not state.pending


def is_active(state: WorkingState, runner_id: int) -> bool:
    """Return whether the runner's activation is open, and neither a task nor a guess must come first."""
    return not state.pending and runner_id in list_active_runners(state) and not list_pending_guessers(state)


def can_pass(state: WorkingState, runner_id: int) -> bool:
    """Return whether the runner may decline a secret action, or end an activation that has no roll."""
    if is_picking(state):
        return bool(list_actions(state, runner_id, "secret"))
    return is_active(state, runner_id) and not has_roll(state, get_activation_id(state, runner_id))


def rolls_at_once(ruleset: Ruleset, action: Action) -> bool:
    """Return whether the `act` command that takes `action` also makes its roll."""
    return action.has_check and action.timing != "secret" and not ruleset.checks[action.name].opposing_pool


def _evaluate_action(
    state: WorkingState, runner_id: int, action: Action, default_victim_id: int | None = None
) -> AvailableAction | None:
    if not _meets_requirements(state, runner_id, action):
        return None
    context = RunnerContext(state, runner_id)
    context.purpose = action.name

    def is_allowed(victim_id: int | None) -> bool:
        state.deadline.check()
        context.victim_id = victim_id
        return action.when is None or action.when.evaluate(context)

    if action.victims is None:
        return AvailableAction(action, ()) if is_allowed(default_victim_id) else None
    victim_ids = tuple(filter(is_allowed, _list_candidates(state, runner_id, action.victims)))
    return AvailableAction(action, victim_ids) if victim_ids else None


def _meets_requirements(state: WorkingState, runner_id: int, action: Action) -> bool:
    runner = state.runners[runner_id]
    if len(runner.chosen) >= limits.MAX_ACTIONS_PER_TURN or (action.is_once_a_turn and action.name in runner.chosen):
        return False
    if action.timing == "activation" and action.cost and get_actions_left(state, runner_id) < action.cost:
        return False
    if action.timing == "any time" and action.replaces_roll:
        queued_id = get_activation_id(state, runner_id)
        if state.turn is None or queued_id not in state.turn.queue or not has_roll(state, queued_id):
            return False
    uses_location = action.has_check and state.ruleset.checks[action.name].uses_location_pool
    return not uses_location or bool(list_location_checks(state, runner_id))


def _list_candidates(state: WorkingState, runner_id: int, victims: str) -> list[int]:
    """Return the ids of the possible victims, starting with the runner's opponent or leader."""
    match victims:
        case "opponent":
            candidate_ids = state.list_opponents(runner_id)
        case "ally":
            candidate_ids = state.list_running(state.runners[runner_id].side)
        case "teammate":
            candidate_ids = list(list_members(state, runner_id))
        case _:
            candidate_ids = state.list_running()
    first_id = get_leader(state, runner_id) if victims in ("ally", "teammate") else state.get_opponent(runner_id)
    other_ids = (other_id for other_id in candidate_ids if other_id != runner_id)
    return sorted(other_ids, key=lambda other_id: other_id != first_id)


def take_action(state: WorkingState, runner_id: int, action: Action, victim_id: int | None) -> PendingTask | None:
    """Pay for an available action that is not secret, and apply it. Return the task of its roll, which is first."""
    state.called_count, queued_id = 0, get_activation_id(state, runner_id)
    has_cost = action.timing == "activation" and action.cost > 0
    if (has_cost or action.replaces_roll) and not tracks_activations(state.ruleset):
        _start_open_activation(state, queued_id)
    if has_cost:
        for payer_id in list_participants(state, queued_id):
            state.update_runner(payer_id, actions_left=state.runners[payer_id].actions_left - action.cost)
    if action.timing == "offered":
        task = find_task(state, runner_id)
        assert task is not None
        remove_task(state, task)
        victim_id = victim_id if action.victims else task.victim_id
    record_action(state, runner_id, action.name)
    check_task = apply_action(state, runner_id, action, victim_id)
    check_end_conditions(state)
    return check_task


def _start_open_activation(state: WorkingState, queued_id: int) -> None:
    if state.turn is not None and queued_id not in state.turn.started and queued_id in list_open_activations(state):
        start_activation(state, queued_id)


def record_action(state: WorkingState, runner_id: int, name: str) -> None:
    state.update_runner(runner_id, chosen=(*state.runners[runner_id].chosen, name))


def apply_action(state: WorkingState, runner_id: int, action: Action, victim_id: int | None) -> PendingTask | None:
    """Log `action`, queue its check and apply the effects above its roll. Return the check's task."""
    label = create_label(action.label)
    if action.victims and victim_id is not None:
        state.emit_event("note_acts_at", runner_id, "track", action=label, victim=state.create_reference(victim_id))
    else:
        state.emit_event("note_acts", runner_id, "track", action=label)
    if action.replaces_roll:
        _forfeit_roll(state, get_activation_id(state, runner_id))
    task = PendingTask(runner_id, action.name, victim_id=victim_id) if action.has_check else None
    if task is not None:
        add_task(state, task)
    context = RunnerContext(state, runner_id)
    context.purpose, context.victim_id = action.name, victim_id
    apply_effects(context, action.effects)
    return task


def _forfeit_roll(state: WorkingState, queued_id: int) -> None:
    """End the activation if it has started. Otherwise it will take place without a roll."""
    if (turn := state.turn) is None:
        return
    if queued_id in turn.started:
        end_activation(state, queued_id)
    else:
        state.turn = turn._replace(non_rollers=turn.non_rollers.union(list_participants(state, queued_id)))
