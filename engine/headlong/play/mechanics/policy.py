"""The policy: the input that a runner usually gives, according to the ruleset's `usually` lines.

Prompts offer it as a command, and forecasts apply it. Guesses are not part of it.
"""

from typing import NamedTuple

from headlong.language.model.formula import RollResult
from headlong.language.model.ruleset import Action, UsualAction
from headlong.play.mechanics import actions, roll_requests
from headlong.play.mechanics.actions import AvailableAction
from headlong.play.mechanics.activations import end_activation, is_roller, list_participants
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.pending import find_task, get_task_owner
from headlong.play.mechanics.roll_requests import RollRequest
from headlong.play.mechanics.roll_results import apply_roll_result
from headlong.play.mechanics.rolling_order import get_activation_id
from headlong.play.mechanics.secret_actions import list_pending_pickers, record_pick
from headlong.play.mechanics.turns import advance_to_next_input, complete_command
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import RollPlan
from headlong.play.model.state import SecretPick


class UsualRoll(NamedTuple):
    request: RollRequest
    plan: RollPlan
    difficulty: int | None

    @property
    def runner_id(self) -> int:
        return self.request.runner_id


class _UsualAct(NamedTuple):
    runner_id: int
    action: Action | None  # None for a pass
    victim_id: int | None = None


def get_usual_command(state: WorkingState, runner_id: int) -> dict[str, object] | None:
    """Return the runner's usual `act` or `roll`. Return None if play waits for someone else, such as a teammate."""
    is_awaited = find_task(state, runner_id) or runner_id in list_pending_pickers(state)
    if (is_awaited or actions.is_active(state, runner_id)) and (act := _select_act(state, runner_id)):
        if act.runner_id != runner_id:
            return None
        command: dict[str, object] = {"do": "act", "runner": runner_id, "action": act.action and act.action.name}
        return command if act.victim_id is None else command | {"victim": act.victim_id}
    if (request := roll_requests.find_roll_request(state, runner_id)) is None:
        return None
    return {"do": "roll", "runner": runner_id} | ({"check": request.check.name} if request.check else {})


def apply_usual_input(state: WorkingState) -> bool:
    """Apply the next usual input if it needs no dice, and return whether there was one. No guess may be pending."""
    runner_id = _find_awaited_runner(state) if state.ruleset.actions else None
    if runner_id is None or (act := _select_act(state, runner_id)) is None:
        return False
    if actions.is_picking(state):
        record_pick(state, SecretPick(act.runner_id, act.action.name if act.action else None, act.victim_id))
    elif act.action is None:
        end_activation(state, get_activation_id(state, act.runner_id))
    else:
        actions.take_action(state, act.runner_id, act.action, act.victim_id)
    complete_command(state)
    return True


def plan_usual_roll(state: WorkingState) -> UsualRoll | None:
    """Plan the next roll, once `apply_usual_input` returns False. Return None if a turn must be declared first."""
    if (runner_id := _find_awaited_runner(state)) is None:
        return None
    if state.pending:
        request = roll_requests.create_task_request(state, runner_id, state.pending[0])
    elif state.turn is None:
        request = RollRequest(runner_id, "contest")
    else:
        request = roll_requests.create_turn_request(state, _select_roller(state, runner_id))
    context = roll_requests.create_roll_context(state, request)
    plan = roll_requests.plan_request(context, request)
    return UsualRoll(request, plan, roll_requests.find_difficulty(context, request))


def plan_usual_turn_roll(state: WorkingState, queued_id: int) -> RollPlan:
    """Plan the roll of an activation that need not be open yet."""
    request = roll_requests.create_turn_request(state, _select_roller(state, queued_id))
    return roll_requests.plan_request(roll_requests.create_roll_context(state, request), request)


def apply_usual_roll(state: WorkingState, roll: UsualRoll, result: RollResult) -> None:
    """Apply `result` with no choice and the default victim, and advance to the next input."""
    context = roll_requests.create_result_context(state, roll.request, roll.plan, roll.difficulty, result)
    apply_roll_result(context, roll.request, roll.plan.spec)
    if roll.request.kind == "turn":
        advance_to_next_input(state)
        if not state.changed_ids:  # `complete_command` would do nothing
            return
    complete_command(state)


def _find_awaited_runner(state: WorkingState) -> int | None:
    if state.pending:
        return get_task_owner(state, state.pending[0])
    if state.turn is not None:
        return list_pending_pickers(state)[0] if state.turn.stage == "secrets" else state.turn.queue[0]
    return None if state.contest is None else state.contest.waiting[0]


def _select_roller(state: WorkingState, queued_id: int) -> int:
    return next(
        (runner_id for runner_id in list_participants(state, queued_id) if is_roller(state, runner_id)), queued_id
    )


def _select_act(state: WorkingState, runner_id: int) -> _UsualAct | None:
    """Return the usual `act` of an awaited runner, or of a teammate in the same activation. None means a roll."""
    if task := find_task(state, runner_id):
        if not (offered := actions.list_offered_actions(state, task)):
            return None
        action, victim_ids = offered[0]
        return _match_usual_line(state, runner_id, offered) or _UsualAct(runner_id, action, *victim_ids[:1])
    if state.turn is None:
        return None
    if actions.is_picking(state):
        secret_actions = actions.list_actions(state, runner_id, "secret")
        return _match_usual_line(state, runner_id, secret_actions) or _UsualAct(runner_id, None)
    participant_ids = list_participants(state, get_activation_id(state, runner_id))
    for participant_id in participant_ids if state.ruleset.usual_actions else ():
        if act := _match_usual_line(state, participant_id, _list_activation_actions(state, participant_id)):
            return act
    has_roll = any(is_roller(state, participant_id) for participant_id in participant_ids)
    return None if has_roll else _UsualAct(runner_id, None)


def _list_activation_actions(state: WorkingState, runner_id: int) -> list[AvailableAction]:
    """Return what the policy may take in the runner's activation. It does not repeat an action that costs nothing."""
    chosen = state.runners[runner_id].chosen
    return [
        available
        for timing in ("activation", "any time")
        for available in actions.list_actions(state, runner_id, timing)
        if (timing == "activation" and available.action.cost) or available.action.name not in chosen
    ]


def _match_usual_line(state: WorkingState, runner_id: int, available: list[AvailableAction]) -> _UsualAct | None:
    """Return the act of the first `usually` line whose action is in `available` and whose predicate holds."""
    available_by_name = {option.action.name: option for option in available}
    for line in state.ruleset.usual_actions:
        if line.action in available_by_name:
            action, victim_ids = available_by_name[line.action]
            matches = [
                victim_id for victim_id in victim_ids or [None] if _matches_line(state, runner_id, line, victim_id)
            ]
            if matches:
                return _UsualAct(
                    runner_id, action, max(matches, key=lambda victim_id: _score_victim(state, line, victim_id))
                )
    return None


def _matches_line(state: WorkingState, runner_id: int, line: UsualAction, victim_id: int | None) -> bool:
    state.deadline.check()
    context = RunnerContext(state, runner_id)
    context.victim_id = victim_id
    return line.when is None or line.when.evaluate(context)


def _score_victim(state: WorkingState, line: UsualAction, victim_id: int | None) -> int:
    if line.victim_score is None or victim_id is None:
        return 0
    return line.victim_score.evaluate(RunnerContext(state, victim_id))
