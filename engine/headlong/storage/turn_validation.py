"""Validates the turn, contest, pending tasks and revisable roll of an imported step."""

from collections.abc import Callable

from headlong import limits
from headlong.language.model.ruleset import Ruleset
from headlong.play.handlers.roll_revisions import restore_request
from headlong.play.mechanics.pending import is_task_declared
from headlong.play.mechanics.rolling_order import repair_queue
from headlong.play.mechanics.secret_actions import list_pending_pickers
from headlong.play.mechanics.turns import can_resolve_task
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState, Contest, PendingTask, Turn
from headlong.play.model.steps import RevisableRoll, Step
from headlong.storage.invariants import are_distinct, are_in_range, check_field


def check_turn_state(ruleset: Ruleset, chase_state: ChaseState) -> None:
    """The runners, teams and route of `chase_state` must already be valid."""
    state = WorkingState(ruleset, chase_state)
    check_field(len(state.pending) <= limits.MAX_PENDING_TASKS, "pending")
    for task in state.pending:
        _check_task(state, task)
    check_field(are_distinct(state.drawn) and all(name in ruleset.checks for name, _ in state.drawn), "drawn")
    check_field(all(1 <= face <= limits.MAX_DIE_SIDES for _, face in state.drawn), "drawn")
    if state.turn is not None:
        _check_turn(state, state.turn)
    if state.contest is not None:
        _check_contest(state, state.contest)


def _are_runner_ids(state: WorkingState | ChaseState, *runner_ids: int | None) -> bool:
    return all(runner_id is None or 0 <= runner_id < len(state.runners) for runner_id in runner_ids)


def _check_task(state: WorkingState, task: PendingTask) -> None:
    check_field([task.check is not None, task.amount is not None, bool(task.actions)].count(True) == 1, "pending")
    check_field(_are_runner_ids(state, task.runner_id, task.victim_id) and are_in_range([task.difficulty]), "pending")
    if amount := task.amount:
        check_field(_are_runner_ids(state, *amount.subject_ids) and are_distinct(amount.subject_ids), "amount")
        check_field(0 < amount.dice_count <= limits.MAX_POOL_SIZE and are_in_range([amount.plus]), "amount")
        check_field(0 < amount.sides <= limits.MAX_DIE_SIDES, "amount")
    check_field(is_task_declared(state.ruleset, task) and can_resolve_task(state, task), "pending")


def _check_turn(state: WorkingState, turn: Turn) -> None:
    ruleset = state.ruleset
    check_field(are_distinct(turn.queue) and set(turn.queue) <= set(state.list_running()), "queue")
    check_field(turn.queue or turn.stage == "secrets" or state.pending, "queue")
    referenced_ids = (*turn.suffered, *turn.correct_guessers, *dict(turn.guesses), *turn.non_rollers, *turn.ending)
    check_field(_are_runner_ids(state, *referenced_ids), "turn")
    check_field(turn.started <= set(turn.queue) and are_distinct(turn.ending), "turn")
    check_field(state.edge is not None or not ruleset.uses_edge, "edge")
    option = ruleset.options.get(turn.guess_option or "")
    check_field(turn.guess_option is None or (option and option.guess), "guessing")
    check_field(are_distinct([pick.runner_id for pick in turn.picks]), "picks")
    for pick in turn.picks:
        check_field(_are_runner_ids(state, pick.runner_id, pick.victim_id), "picks")
        check_field(turn.stage == "secrets" and pick.action in (None, *ruleset.actions), "picks")
    is_waiting = list_pending_pickers(state) or (turn.stage == "activations" and not turn.ending)
    check_field(is_waiting or state.pending, "stage")
    repair_queue(state)
    check_field(state.turn == turn, "queue")


def _check_contest(state: WorkingState, contest: Contest) -> None:
    contestant_ids = [*contest.waiting, *(runner_id for runner_id, _ in contest.scores)]
    check_field(state.ruleset.contest and state.ruleset.uses_edge and are_distinct(contestant_ids), "contest")
    check_field(_are_runner_ids(state, *contestant_ids), "contest")
    check_field(contest.waiting or state.pending, "contest")
    # A contest is updated only while it is the awaited input.
    check_field(state.turn or state.pending or set(contestant_ids) <= set(state.list_running()), "contest")


def check_revisable_roll(step: Step, roll: RevisableRoll, get_step: Callable[[int], Step]) -> None:
    """Check that `choose` can replay `roll` from the state before it."""
    ruleset, revisions = step.ruleset, range(step.revision + 1)
    check_field(roll.base_revision in revisions and roll.entry_revision in revisions, "latest")
    base_step, record = get_step(roll.base_revision), get_step(roll.entry_revision).entry.roll
    base_count = len(base_step.state.runners)
    check_field(base_step.ruleset.digest == ruleset.digest and base_count <= len(step.state.runners), "latest")
    # Undoing an `add` keeps a runner whom a sync has hidden, as removed.
    check_field(all(runner.status == "removed" for runner in step.state.runners[base_count:]), "latest")
    check_field(_are_runner_ids(step.state, roll.victim, *roll.victims), "latest")
    check_field(record and record.runner.id == roll.runner_id, "latest")
    assert record
    check_field(_are_runner_ids(base_step.state, roll.runner_id, record.victim.id if record.victim else None), "latest")
    reroll_names = (*roll.rerolls, *(option.choice for option in roll.reroll_options))
    names = (*roll.available_choices, *roll.choices, *record.choices, *reroll_names)
    check_field(all(name in ruleset.choices for name in names), "latest")
    check_field(all(ruleset.choices[name].reroll for name in reroll_names), "latest")
    check_field(roll.record == (record if roll.reroll_options else None), "latest")
    check_field(all(0 <= i < len(record.dice) for option in roll.reroll_options for i in option.indices), "latest")
    check_field(all(trait in ruleset.fields for trait in record.plan.pool.traits), "latest")
    check_field(restore_request(WorkingState(ruleset, base_step.state), record), "latest")
