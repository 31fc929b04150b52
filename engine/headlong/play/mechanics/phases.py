"""The phase of a chase: which input play is waiting for, and from which runners."""

from typing import Literal, NamedTuple

from headlong.play.mechanics.activations import is_roller, list_active_runners
from headlong.play.mechanics.guesses import list_pending_guessers
from headlong.play.mechanics.pending import list_task_owners
from headlong.play.mechanics.rolling_order import list_rollers
from headlong.play.mechanics.secret_actions import list_pending_pickers
from headlong.play.mechanics.teams import list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.steps import RevisableRoll

Phase = Literal["edge", "contest", "declare", "approve", "pick", "guess", "act", "roll", "check", "choose", "over"]


class PendingInput(NamedTuple):
    phase: Phase
    runner_ids: list[int]  # empty if the input is not expected from particular runners


def get_pending_input(state: WorkingState, revisable_roll: RevisableRoll | None) -> PendingInput:
    """Return the next required input. Pass None for `revisable_roll` to get the input that follows a pending choice."""
    if revisable_roll is not None and revisable_roll.blocks_play:
        return PendingInput("choose", [revisable_roll.runner_id])
    if state.pending:
        return PendingInput("act" if state.pending[0].actions else "check", list_task_owners(state))
    if state.turn is not None:
        return _get_turn_input(state)
    if not state.list_running():
        return PendingInput("over", [])
    if state.contest is not None:
        leader_ids = state.contest.waiting
        member_ids = [
            member_id for leader_id in leader_ids for member_id in (leader_id, *list_members(state, leader_id))
        ]
        return PendingInput("contest", list(dict.fromkeys(member_ids)))
    if state.ruleset.uses_edge and state.edge is None:
        return PendingInput("edge", [])
    if state.proposal is not None:
        return PendingInput("approve", [])
    return PendingInput("declare", [] if state.edge_holder is None else [state.edge_holder])


def _get_turn_input(state: WorkingState) -> PendingInput:
    if picker_ids := list_pending_pickers(state):
        return PendingInput("pick", picker_ids)
    if guesser_ids := list_pending_guessers(state):
        return PendingInput("guess", guesser_ids)
    runner_ids = list_active_runners(state)
    return PendingInput("roll" if any(is_roller(state, runner_id) for runner_id in runner_ids) else "act", runner_ids)


def list_declarers(state: WorkingState) -> list[int]:
    """Return the ids of the runners whose players may propose a turn."""
    if state.ruleset.uses_edge:
        return [runner_id for runner_id in state.list_running() if state.has_edge(runner_id)]
    return list_rollers(state)
