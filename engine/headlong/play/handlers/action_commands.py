"""The `act` command: an action with its roll, a secret pick, the answer to a choice between actions, or a pass."""

from headlong import limits
from headlong.language.model.ruleset import Action
from headlong.play.handlers.roll_commands import PreparedRoll, ResolvedRoll, make_roll, prepare_request
from headlong.play.handlers.turn_commands import create_waiting_error
from headlong.play.input import commands
from headlong.play.input.lookup import resolve_name, resolve_running_runner
from headlong.play.mechanics import actions
from headlong.play.mechanics.activations import end_activation, get_actions_left
from headlong.play.mechanics.dice import DieRoller
from headlong.play.mechanics.pending import find_task
from headlong.play.mechanics.roll_requests import RollRequest, create_task_request
from headlong.play.mechanics.rolling_order import get_activation_id
from headlong.play.mechanics.secret_actions import record_pick
from headlong.play.mechanics.turns import can_resolve_task
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, create_label
from headlong.play.model.state import SecretPick


def handle_act(
    state: WorkingState, command: commands.Act, roll_die: DieRoller, *, as_player: bool = False
) -> tuple[ResolvedRoll | None, int | None]:
    """Return the action's roll, if it made one, and the revision that offered the action, if any did."""
    runner_id = resolve_running_runner(state, command.runner)
    action = (
        None if command.action is None else state.ruleset.actions[resolve_name(state.ruleset, "action", command.action)]
    )
    has_roll_fields = command.pool is not None or command.use or command.faces
    if has_roll_fields and not (action and actions.rolls_at_once(state.ruleset, action)):
        raise CommandError("act_has_no_roll")
    if action is None:
        _pass(state, runner_id)
        return None, None
    raw_victim_id = None if command.victim is None else resolve_running_runner(state, command.victim)
    victim_id = _validate_action(state, runner_id, action, raw_victim_id, as_player=as_player)
    if action.timing == "secret":
        record_pick(state, SecretPick(runner_id, action.name, victim_id))
        return None, None
    task = find_task(state, runner_id) if action.timing == "offered" else None
    request = start_action(state, runner_id, action, victim_id)
    return request and make_roll(state, request, command, roll_die), task.cause_revision if task else None


def prepare_action_roll(
    state: WorkingState,
    runner_id: int,
    action_name: str,
    victim_id: int | None,
    raw_pool: str | None,
    choice_names: list[str],
    *,
    as_player: bool = False,
) -> PreparedRoll:
    """Plan the roll of an available action after its costs, without changing `state`."""
    action = state.ruleset.actions[resolve_name(state.ruleset, "action", action_name)]
    victim_id = _validate_action(state, runner_id, action, victim_id, as_player=as_player)
    trial_state = WorkingState(state.ruleset, state.to_state(), deadline=state.deadline)
    request = (
        start_action(trial_state, runner_id, action, victim_id)
        if actions.rolls_at_once(state.ruleset, action)
        else None
    )
    if request is None:
        raise CommandError("act_has_no_roll")
    return prepare_request(trial_state, request, raw_pool, choice_names)


def start_action(state: WorkingState, runner_id: int, action: Action, victim_id: int | None) -> RollRequest | None:
    """Take `action`, and return its roll if that is to be made in the same command."""
    task = actions.take_action(state, runner_id, action, victim_id)
    if task is None or task not in state.pending or not actions.rolls_at_once(state.ruleset, action):
        return None
    if not can_resolve_task(state, task):  # a cost has ended the run, or moved the runner away from any check
        return None
    return create_task_request(state, runner_id, task)._replace(kind="action")


def _validate_action(
    state: WorkingState, runner_id: int, action: Action, victim_id: int | None, *, as_player: bool
) -> int | None:
    """Return the victim's id, or its default for None. Raise CommandError if the runner cannot take `action`.

    With `as_player`, a wholly hidden runner is no victim, so that the result discloses nothing about them.
    """
    label, runner = create_label(action.label), state.create_reference(runner_id)
    victim_ids = dict(actions.list_available_actions(state, runner_id)).get(action)
    if as_player and victim_ids:
        victim_ids = (
            tuple(other_id for other_id in victim_ids if state.runners[other_id].profile.hidden != "all") or None
        )
    if victim_ids is None:
        is_early_pick = action.timing == "secret" and bool(state.pending)
        if is_early_pick or (action.timing == "activation" and not actions.is_active(state, runner_id)):
            raise create_waiting_error(state, runner_id, "act")
        if len(state.runners[runner_id].chosen) >= limits.MAX_ACTIONS_PER_TURN:
            raise CommandError("action_limit", runner=runner, limit=limits.MAX_ACTIONS_PER_TURN)
        actions_left = get_actions_left(state, runner_id)
        if action.timing == "activation" and action.cost and actions_left < action.cost:
            raise CommandError("action_too_costly", runner=runner, action=label, cost=action.cost, left=actions_left)
        raise CommandError("action_unavailable", runner=runner, action=label)
    if victim_id is None:
        return next(iter(victim_ids), None)
    if victim_id not in victim_ids:
        raise CommandError("not_a_victim", action=label, victim=state.create_reference(victim_id))
    return victim_id


def _pass(state: WorkingState, runner_id: int) -> None:
    if not actions.can_pass(state, runner_id):
        if actions.is_active(state, runner_id) or find_task(state, runner_id):
            raise CommandError("cannot_pass", runner=state.create_reference(runner_id))
        raise create_waiting_error(state, runner_id, "act")
    if actions.is_picking(state):
        record_pick(state, SecretPick(runner_id, None))
    else:
        state.emit_event("note_passes", runner_id, "track")
        end_activation(state, get_activation_id(state, runner_id))
