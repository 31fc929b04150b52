"""Applies a list of commands as the GM, without interactive input. `headlong play` uses it."""

import math
from collections.abc import Callable, Iterable, Iterator

from headlong.deadline import Deadline
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.commands import Act, Command, Roll
from headlong.play.input.lookup import resolve_name, resolve_runner
from headlong.play.mechanics.actions import can_pass, is_active, is_picking
from headlong.play.mechanics.dice import DieRoller
from headlong.play.mechanics.guesses import list_pending_guessers, record_guesses
from headlong.play.mechanics.secret_actions import list_pending_pickers
from headlong.play.mechanics.teams import get_leader, list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.steps import Step
from headlong.play.reducer import apply_command


def play_script(
    step: Step,
    commands: Iterable[Command],
    roll_die: DieRoller,
    load_ruleset: Callable[[str], Ruleset],
    timeout_seconds: float = math.inf,
) -> Iterator[Step]:
    """Yield one step for each command. `timeout_seconds` limits the CPU time of each.

    A secret pick or a guess that is missing at the turn's first roll or action counts as a pass. Each missing pick
    yields a step of its own, since the last one reveals them all. A member who has no roll, such as a passenger,
    likewise passes if their leader rolls before they have acted.
    """
    steps_by_revision = {step.revision: step}

    def apply_next(command: Command) -> Step:
        next_step = apply_command(
            step,
            command,
            player=None,
            seen=None,
            roll_die=roll_die,
            load_step=steps_by_revision.__getitem__,
            load_ruleset=load_ruleset,
            deadline=Deadline(timeout_seconds),
        )
        steps_by_revision[next_step.revision] = next_step
        return next_step

    for command in commands:
        if _needs_activation(step, command):
            for runner_id in list_pending_pickers(WorkingState(step.ruleset, step.state)):
                yield (step := apply_next(Act(do="act", runner=runner_id, action=None)))
            step = steps_by_revision[step.revision] = _pass_pending_guesses(step)
        while isinstance(command, Roll) and (member_id := _find_idle_teammate(step, command)) is not None:
            yield (step := apply_next(Act(do="act", runner=member_id, action=None)))
        yield (step := apply_next(command))


def _needs_activation(step: Step, command: Command) -> bool:
    """Return whether `command` is accepted only after the turn's picks and guesses."""
    if not isinstance(command, Act):
        return isinstance(command, Roll)
    if command.action is None:
        return not is_picking(WorkingState(step.ruleset, step.state))
    return step.ruleset.actions[resolve_name(step.ruleset, "action", command.action)].timing in (
        "activation",
        "offered",
    )


def _find_idle_teammate(step: Step, command: Roll) -> int | None:
    """Return the id of a member who has no roll, and whose open activation precedes the leader's `command`."""
    state = WorkingState(step.ruleset, step.state)
    if state.turn is None or not state.teams:
        return None
    runner_id = resolve_runner(state, command.runner)
    if runner_id != get_leader(state, runner_id) or runner_id not in state.turn.queue or is_active(state, runner_id):
        return None
    return next((member_id for member_id in list_members(state, runner_id) if can_pass(state, member_id)), None)


def _pass_pending_guesses(step: Step) -> Step:
    state = WorkingState(step.ruleset, step.state)
    for runner_id in list_pending_guessers(state):
        record_guesses(state, {runner_id: None})
    return step._replace(state=state.to_state())
