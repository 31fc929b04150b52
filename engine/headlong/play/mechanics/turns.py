"""The stages of a turn, and the steps between two inputs that need no decision and no dice.

A turn has start rules, secret actions, activations and end rules. Pending tasks suspend it at any point.
"""

from headlong.language.model.formula import RollResult
from headlong.play.mechanics import activations
from headlong.play.mechanics.actions import list_actions, list_offered_actions
from headlong.play.mechanics.conditions import expire_conditions
from headlong.play.mechanics.context import CONTEST_PURPOSE, RunnerContext
from headlong.play.mechanics.counters import reset_turn_counters
from headlong.play.mechanics.edge import ContestResult, advance_contest
from headlong.play.mechanics.effects import apply_rule, apply_rules, check_end_conditions, list_rules
from headlong.play.mechanics.guesses import resolve_guesses, select_guess_option
from headlong.play.mechanics.opaque import crowd_procedure
from headlong.play.mechanics.pending import get_task_owner, is_task_declared
from headlong.play.mechanics.rolling_order import compute_rolling_order, list_rollers, repair_queue
from headlong.play.mechanics.routes import enter_turn_location, list_location_checks, reveal_occupied_locations
from headlong.play.mechanics.secret_actions import has_secret_actions, list_pending_pickers, reveal_picks
from headlong.play.mechanics.teams import copy_leader_values
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import PendingTask, Turn, TurnDeclaration


def start_turn(state: WorkingState, declaration: TurnDeclaration) -> None:
    state.turn_count += 1
    state.turn, state.last_declaration = Turn(declaration, (), stage="start"), declaration
    state.proposal = state.veto_reason = None
    for runner_id, runner in enumerate(state.runners):
        if runner.chosen:
            state.update_runner(runner_id, chosen=())
    reset_turn_counters(state)
    enter_turn_location(state)
    apply_rules(state, "start of turn")
    advance_to_next_input(state)


@crowd_procedure
def complete_command(state: WorkingState) -> None:
    """Run the steps that end every command: check the end conditions, then advance to the next required input."""
    check_end_conditions(state)
    advance_to_next_input(state)
    if state.turn is not None:
        repair_queue(state)


def complete_live_command(state: WorkingState) -> None:
    """Call `complete_command` after a command that may have edited runners or the route directly."""
    copy_leader_values(state)
    reveal_occupied_locations(state)
    complete_command(state)


def advance_to_next_input(state: WorkingState) -> None:
    """Run the steps that need no input, until play waits for one. Runners who have left may remain queued."""
    while True:
        state.called_count = 0
        if state.pending:
            state.pending = tuple(task for task in state.pending if can_resolve_task(state, task))
            if state.pending:
                return
        if state.turn is not None:
            if not _advance_turn(state, state.turn):
                return
        elif state.contest is not None and (result := advance_contest(state, state.contest)):
            _apply_contest_rules(state, result)
        else:
            return


def migrate_turn(state: WorkingState) -> None:
    """After a ruleset swap, discard the tasks, draws, guesses and picks that `state.ruleset` cannot continue."""
    ruleset = state.ruleset
    state.pending = tuple(task for task in state.pending if is_task_declared(ruleset, task))
    state.drawn = tuple(draw for draw in state.drawn if draw[0] in ruleset.checks)
    if (turn := state.turn) is None:
        return
    if turn.guess_option not in [name for name, option in ruleset.options.items() if option.guess]:
        turn = turn._replace(guess_option=None, guesses=(), correct_guessers=())
    secret_names = [name for name, action in ruleset.actions.items() if action.timing == "secret"]
    state.turn = turn._replace(picks=tuple(pick for pick in turn.picks if pick.action in (None, *secret_names)))


def can_resolve_task(state: WorkingState, task: PendingTask) -> bool:
    """Return False if a runner whom `task` needs has left, or it has no location check or action to offer."""
    state.deadline.check()
    if any(state.runners[runner_id].status != "running" for runner_id in (task.runner_id, get_task_owner(state, task))):
        return False
    if task.check is not None:
        uses_location = state.ruleset.checks[task.check].uses_location_pool
        return not uses_location or bool(list_location_checks(state, task.runner_id))
    return task.amount is not None or bool(list_offered_actions(state, task))


def _advance_turn(state: WorkingState, turn: Turn) -> bool:
    """Run the next step of `turn`. Return False, without a step, if it needs an input."""
    if turn.stage == "start":
        _queue_activations(state, turn)
    elif turn.stage == "end":
        _close_turn(state)
    elif turn.stage == "secrets":
        if list_pending_pickers(state):
            return False
        reveal_picks(state)
    elif turn.ending:
        activations.apply_end_rules(state)
    elif not turn.queue:
        end_turn(state)
    else:
        may_be_outdated = state.teams or state.runners[turn.queue[0]].status != "running"
        return bool(may_be_outdated and repair_queue(state)) or _advance_activations(state, turn)
    return True


def _queue_activations(state: WorkingState, turn: Turn) -> None:
    """Fix the turn's order, its rollers and whether it has guesses."""
    runner_ids = roller_ids = list_rollers(state)
    non_roller_ids = [] if state.ruleset.roller_predicate is None else sorted({*state.list_running()} - {*roller_ids})
    if non_roller_ids:
        is_tracked = activations.tracks_activations(state.ruleset)
        actor_ids = [runner_id for runner_id in non_roller_ids if is_tracked or _has_action(state, runner_id)]
        runner_ids, non_roller_ids = sorted(roller_ids + actor_ids), non_roller_ids if state.teams else actor_ids
    state.turn = turn._replace(
        queue=compute_rolling_order(state, runner_ids),
        guess_option=select_guess_option(state),
        stage="secrets" if has_secret_actions(state.ruleset) else "activations",
        non_rollers=frozenset(non_roller_ids),
    )


def _advance_activations(state: WorkingState, turn: Turn) -> bool:
    """Start, skip or end one of the open activations. Return False if they all need an input."""
    queued_ids = activations.list_open_activations(state)
    if activations.tracks_activations(state.ruleset):
        for queued_id in queued_ids:
            if queued_id not in turn.started:
                activations.start_activation(state, queued_id)
                return True
    for queued_id in queued_ids:
        if not activations.has_roll(state, queued_id) and not _has_action(state, queued_id):
            activations.end_activation(state, queued_id)
            return True
        if skip := activations.find_skip_condition(state, queued_id):
            activations.skip_activation(state, queued_id, *skip)
            return True
    return False


def _has_action(state: WorkingState, queued_id: int) -> bool:
    runner_ids = activations.list_participants(state, queued_id)
    return any(list_actions(state, runner_id, "activation") for runner_id in runner_ids)


@crowd_procedure
def end_turn(state: WorkingState) -> None:
    """Resolve the guesses and apply the end rules. The turn closes once the tasks of those rules are resolved."""
    assert state.turn is not None
    if state.turn.guess_option is not None:
        resolve_guesses(state, state.turn)
    apply_rules(state, "end of turn")
    if state.turn is not None and state.pending:
        state.turn = state.turn._replace(stage="end", queue=(), started=frozenset())
    else:
        _close_turn(state)


def _close_turn(state: WorkingState) -> None:
    state.turn = None
    for owner_id in (None, *state.list_running()):
        expire_conditions(state, owner_id)
    if state.changed_ids:
        check_end_conditions(state)


def _apply_contest_rules(state: WorkingState, result: ContestResult) -> None:
    """Apply the `after a contest` rules for the winner. `roll.margin` is their lead over the runner-up."""
    context = RunnerContext(state, result.winner_id, roll=RollResult(score=result.score))
    context.purpose, context.difficulty = CONTEST_PURPOSE, result.runner_up_score
    for rule in list_rules(state.ruleset, "after a contest"):
        apply_rule(context, rule)
        check_end_conditions(state)
