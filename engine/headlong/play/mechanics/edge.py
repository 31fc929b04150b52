"""Assigns the Edge, directly or through a contest. In a contest, a team is listed under its leader's id."""

from collections.abc import Iterable
from typing import NamedTuple

from headlong.language.model.formula import RollResult
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.opaque import opaque_procedure
from headlong.play.mechanics.teams import get_leader
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import Contest


class ContestResult(NamedTuple):
    winner_id: int
    score: int
    runner_up_score: int


def assign_edge(state: WorkingState, runner_id: int) -> None:
    """Give the Edge to the runner, unless they are neutral."""
    if state.runners[runner_id].side == "neutral":
        return
    state.edge = runner_id
    if state.ruleset.uses_edge:
        state.emit_event("note_edge", runner_id)


def start_contest(state: WorkingState) -> None:
    """Start a contest among the running runners, unless the ruleset has no contests or one is already pending."""
    if state.ruleset.uses_edge and state.ruleset.contest is not None and state.contest is None:
        state.contest, state.proposal = Contest(_list_contestants(state, state.list_running())), None
        state.emit_event("note_contest")


@opaque_procedure
def record_contest_roll(state: WorkingState, runner_id: int, result: RollResult) -> None:
    contest, score_formula, leader_id = state.contest, state.ruleset.contest, get_leader(state, runner_id)
    assert contest is not None and score_formula is not None
    score = score_formula.evaluate(RunnerContext(state, runner_id, roll=result))
    waiting_ids = tuple(other_id for other_id in contest.waiting if other_id != leader_id)
    state.contest = Contest(waiting_ids, tuple(sorted([*contest.scores, (leader_id, score)])))


@opaque_procedure
def advance_contest(state: WorkingState, contest: Contest) -> ContestResult | None:
    """Once every contestant has rolled, assign the Edge to the highest score, or start a round among the tied.

    Return the result if the contest has ended.
    """
    scores = {
        leader_id: score for runner_id, score in contest.scores for leader_id in _list_contestants(state, [runner_id])
    }
    waiting_ids = tuple(runner_id for runner_id in _list_contestants(state, contest.waiting) if runner_id not in scores)
    if waiting_ids:
        state.contest = Contest(waiting_ids, tuple(sorted(scores.items())))
        return None
    highest_score = max(scores.values(), default=0)
    best_ids = tuple(sorted(runner_id for runner_id, score in scores.items() if score == highest_score))
    best_ids = best_ids or _list_contestants(state, state.list_running())
    if len(best_ids) != 1:
        state.contest = Contest(best_ids)
        state.emit_event("note_contest_tied", runners=list(map(state.create_reference, best_ids)))
        return None
    state.contest, winner_id = None, best_ids[0]
    assign_edge(state, winner_id)
    other_scores = (score for runner_id, score in scores.items() if runner_id != winner_id)
    return ContestResult(winner_id, highest_score, max(other_scores, default=highest_score))


def _list_contestants(state: WorkingState, runner_ids: Iterable[int]) -> tuple[int, ...]:
    """Return the ids of the running leaders of `runner_ids`, without duplicates and neutral runners."""
    leader_ids = dict.fromkeys(get_leader(state, runner_id) for runner_id in runner_ids)
    runners = state.runners
    return tuple(
        leader_id
        for leader_id in leader_ids
        if runners[leader_id].status == "running" and runners[leader_id].side != "neutral"
    )
