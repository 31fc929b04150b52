"""Routes the result of a roll to the mechanic that it is for. Live play and forecasts share this entry point."""

from collections.abc import Sequence

from headlong.language.model.ruleset import Choice
from headlong.play.mechanics.checks import resolve_task_roll
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.edge import record_contest_roll
from headlong.play.mechanics.resolution import RollResolution, resolve_helper_roll, resolve_turn_roll
from headlong.play.mechanics.roll_requests import RollRequest
from headlong.play.model.rolls import DiceSpec


def apply_roll_result(
    context: RunnerContext,
    request: RollRequest,
    spec: DiceSpec,
    choices: Sequence[Choice] = (),
    impose: int | bool = True,
) -> RollResolution:
    """Apply the roll of a context from `create_result_context`. The caller must then advance to the next input.

    `choices` and `impose` are those of `resolve_turn_roll`.
    """
    state, runner_id = context.state, context.runner_id
    if request.task is not None:
        return resolve_task_roll(context, request, spec, choices)
    if state.runners[runner_id].bonus is not None:
        state.update_runner(runner_id, bonus=None)
    if request.kind == "turn":
        return resolve_turn_roll(context, spec, choices, impose)
    if request.kind == "helper":
        resolve_helper_roll(context)
    else:
        record_contest_roll(state, runner_id, context.roll)
    return RollResolution(None, context.roll)
