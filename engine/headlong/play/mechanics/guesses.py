"""Guesses of a turn roll's result, which can win the Edge. A team makes one guess, stored under its leader's id."""

from collections.abc import Mapping

from headlong.language.model.formula import RollResult
from headlong.play.mechanics.activations import find_skip_condition, has_roll
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.edge import assign_edge
from headlong.play.mechanics.opaque import opaque_procedure, opaque_query
from headlong.play.mechanics.teams import get_leader
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import Turn


def select_guess_option(state: WorkingState) -> str | None:
    """Return the name of the scene's first option that enables guessing."""
    options = state.ruleset.options
    return next((name for name in state.scene.options if name in options and options[name].guess), None)


def has_guessable_roll(state: WorkingState, runner_id: int) -> bool:
    """Return whether the runner leads a team, perhaps of one, that has yet to roll and can hold the Edge."""
    runner = state.runners[runner_id]
    if state.turn is None or runner_id not in state.turn.queue or runner.status != "running":
        return False
    return runner.side != "neutral" and get_leader(state, runner_id) == runner_id and has_roll(state, runner_id)


def is_guessing_open(state: WorkingState) -> bool:
    """Guessing closes at the turn's first roll, and waits for pending tasks."""
    turn = state.turn
    return turn is not None and turn.guess_option is not None and not turn.has_rolled and not state.pending


def can_guess(state: WorkingState, runner_id: int) -> bool:
    """Return whether the runner may make or change a guess while guessing is open."""
    return has_guessable_roll(state, runner_id) and not find_skip_condition(state, runner_id)


def list_guessers(state: WorkingState) -> list[int]:
    """Return the ids of the leaders who may make or change a guess now."""
    queue = state.turn.queue if state.turn and is_guessing_open(state) else ()
    return [runner_id for runner_id in queue if can_guess(state, runner_id)]


def list_pending_guessers(state: WorkingState) -> list[int]:
    guesses = dict(state.turn.guesses) if state.turn else {}
    return [runner_id for runner_id in list_guessers(state) if runner_id not in guesses]


def record_guesses(state: WorkingState, guesses: Mapping[int, int | None]) -> None:
    """Record `guesses`, which are keyed by the id of a leader. None is a pass."""
    assert state.turn is not None
    state.turn = state.turn._replace(guesses=tuple(sorted({**dict(state.turn.guesses), **guesses}.items())))


def score_guess(state: WorkingState, queued_id: int, result: RollResult) -> None:
    """Compare the guess of `queued_id`, if there is one, with the `result` of that activation's roll."""
    turn = state.turn
    assert turn is not None
    formula = None if turn.guess_option is None else state.ruleset.options[turn.guess_option].guess
    if formula is None:
        return
    if _get_guess(state, queued_id) == formula.evaluate(RunnerContext(state, queued_id, roll=result)):
        # Unpacking the tuple would tie a forecast's trace to its items.
        state.turn = turn._replace(correct_guessers=turn.correct_guessers + (queued_id,))  # noqa: RUF005


@opaque_query
def _get_guess(state: WorkingState, leader_id: int) -> int | None:
    return dict(state.turn.guesses).get(leader_id) if state.turn else None


@opaque_procedure
def resolve_guesses(state: WorkingState, turn: Turn) -> None:
    """Log the guesses. The first correct guesser takes the Edge, unless one on the holder's side was correct too."""
    correct_ids = [get_leader(state, runner_id) for runner_id in turn.correct_guessers]
    for runner_id, guess in turn.guesses:
        if guess is not None:
            key = "note_guessed_right" if runner_id in correct_ids else "note_guessed_wrong"
            state.emit_event(key, runner_id, "track", guess=guess)
    correct_ids = [runner_id for runner_id in correct_ids if state.runners[runner_id].status == "running"]
    if correct_ids and not any(map(state.has_edge, correct_ids)):
        assign_edge(state, correct_ids[0])
