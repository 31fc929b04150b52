"""Secret actions, which every runner picks at the start of a turn and which are revealed together."""

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.actions import apply_action, is_picking, list_actions, record_action
from headlong.play.mechanics.activations import list_participants
from headlong.play.mechanics.effects import check_end_conditions
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import SecretPick


@cache_per_ruleset(maxsize=1)
def has_secret_actions(ruleset: Ruleset) -> bool:
    return any(action.timing == "secret" for action in ruleset.actions.values())


def list_pickers(state: WorkingState) -> list[int]:
    """Return the ids of the runners who may pick a secret action now, or change their pick."""
    if not is_picking(state):
        return []
    return [runner_id for runner_id in state.list_running() if list_actions(state, runner_id, "secret")]


def list_pending_pickers(state: WorkingState) -> list[int]:
    picker_ids = {pick.runner_id for pick in state.turn.picks} if state.turn else set()
    return [runner_id for runner_id in list_pickers(state) if runner_id not in picker_ids]


def record_pick(state: WorkingState, pick: SecretPick) -> None:
    assert state.turn is not None
    other_picks = (other for other in state.turn.picks if other.runner_id != pick.runner_id)
    state.turn = state.turn._replace(picks=tuple(sorted([*other_picks, pick])))
    state.emit_event("note_picked", pick.runner_id)


def reveal_picks(state: WorkingState) -> None:
    """Record every pick in `Runner.chosen`, then apply each in rolling order, and go on to the activations.

    A pick that has become unavailable since it was made counts as a pass.
    """
    turn = state.turn
    assert turn is not None
    order = [runner_id for queued_id in turn.queue for runner_id in list_participants(state, queued_id)]
    picks = sorted(
        (pick for pick in turn.picks if _is_available(state, pick)),
        key=lambda pick: order.index(pick.runner_id) if pick.runner_id in order else len(order),
    )
    state.turn, state.called_count = turn._replace(stage="activations", picks=()), 0
    for pick in picks:
        record_action(state, pick.runner_id, pick.action or "")
    for pick in picks:
        if state.runners[pick.runner_id].status == "running":
            apply_action(state, pick.runner_id, state.ruleset.actions[pick.action or ""], pick.victim_id)
    check_end_conditions(state)


def _is_available(state: WorkingState, pick: SecretPick) -> bool:
    return state.runners[pick.runner_id].status == "running" and any(
        action.name == pick.action and pick.victim_id in (victim_ids or [None])
        for action, victim_ids in list_actions(state, pick.runner_id, "secret")
    )
