"""Activations: the parts of a turn that belong to one runner, or to a team for which one member rolls.

A `queued_id` is an item of `Turn.queue`. Several activations are open at once if a team's members, or teams that
tie in the rolling order, act in any order.
"""

from collections.abc import Sequence
from itertools import takewhile

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.queries import iterate_effects
from headlong.language.model.ruleset import Condition, Ruleset, Trigger
from headlong.play.mechanics.conditions import clear_condition
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.effective_values import clamp_number
from headlong.play.mechanics.effects import apply_rule, check_end_conditions, list_rules
from headlong.play.mechanics.rolling_order import (
    compute_order_rank,
    get_activation_id,
    get_team_rollers,
    has_live_roller_predicate,
    satisfies_roller_predicate,
)
from headlong.play.mechanics.teams import get_aid_holder, get_leader, group_by_team, list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import create_label


@cache_per_ruleset(maxsize=1)
def tracks_activations(ruleset: Ruleset) -> bool:
    """Return whether `ruleset` can observe the start or end of an activation, or its number of actions.

    If not, an activation is started only when it takes an action, so that a plain roll changes no other state.
    """
    return (
        ruleset.actions_each_turn is not None
        or "actions_left" in ruleset.dependencies
        or any(rule.trigger in ("start of activation", "end of activation") for rule in ruleset.rules.values())
        or any(effect.kind in ("gain actions", "lose actions") for effect in iterate_effects(ruleset))
    )


def get_actions_left(state: WorkingState, runner_id: int) -> int:
    """Return the number of actions that the runner can spend in an open activation."""
    is_started = state.turn is not None and get_activation_id(state, runner_id) in state.turn.started
    return state.runners[runner_id].actions_left if is_started or tracks_activations(state.ruleset) else 1


def list_open_activations(state: WorkingState) -> Sequence[int]:
    """Return the items of the turn's queue that may act now, in any order. The first item is always one of them."""
    turn = state.turn
    if turn is None or turn.stage != "activations" or not turn.queue:
        return ()
    if not state.ruleset.has_unordered_ties:
        return _list_team_activations(state, turn.queue)
    first_rank = compute_order_rank(state, turn.queue[0])
    team_queues = group_by_team(state, turn.queue)
    tied_queues = takewhile(lambda queue: compute_order_rank(state, queue[0]) == first_rank, team_queues)
    return [queued_id for queue in tied_queues for queued_id in _list_team_activations(state, queue)]


def _list_team_activations(state: WorkingState, queue: Sequence[int]) -> Sequence[int]:
    """Return the prefix of `queue` that the style of its first team lets act in any order."""
    rollers = get_team_rollers(state, queue[0])
    if rollers not in ("every", "leader"):
        return queue[:1]
    leader_id = get_leader(state, queue[0])
    member_ids = [
        member_id for member_id in list_members(state, leader_id) if rollers == "every" or member_id != leader_id
    ]
    return tuple(takewhile(member_ids.__contains__, queue)) or queue[:1]


def list_participants(state: WorkingState, queued_id: int) -> list[int]:
    """Return the ids of the runners who share the activation, starting with `queued_id`."""
    if get_team_rollers(state, queued_id) != "one":
        return [queued_id]
    return [queued_id, *(member_id for member_id in list_members(state, queued_id) if member_id != queued_id)]


def list_active_runners(state: WorkingState) -> list[int]:
    """Return the ids of the participants of the open activations."""
    return [
        runner_id for queued_id in list_open_activations(state) for runner_id in list_participants(state, queued_id)
    ]


def is_roller(state: WorkingState, runner_id: int) -> bool:
    """Return whether the runner makes a turn roll or a helper's roll in their activation."""
    if not state.ruleset.has_turn_roll or (state.turn is not None and runner_id in state.turn.non_rollers):
        return False
    if has_live_roller_predicate(state.ruleset) and not satisfies_roller_predicate(state, runner_id):
        return False
    return get_team_rollers(state, runner_id) != "leader" or get_leader(state, runner_id) == runner_id


def is_helper(state: WorkingState, runner_id: int) -> bool:
    return get_team_rollers(state, runner_id) == "helpers" and get_leader(state, runner_id) != runner_id


def has_roll(state: WorkingState, queued_id: int) -> bool:
    return any(is_roller(state, runner_id) for runner_id in list_participants(state, queued_id))


def start_activation(state: WorkingState, queued_id: int) -> None:
    """Set `actions_left` of each participant, then apply the start-of-activation rules for each."""
    assert state.turn is not None
    state.turn = state.turn._replace(started=state.turn.started | {queued_id})
    runner_ids, formula = list_participants(state, queued_id), state.ruleset.actions_each_turn
    for runner_id in runner_ids:
        state.deadline.check()
        action_count = 1 if formula is None else clamp_number(formula.evaluate(RunnerContext(state, runner_id)))
        state.update_runner(runner_id, actions_left=action_count)
    for runner_id in runner_ids:
        _apply_activation_rules(state, runner_id, "start of activation")


def end_activation(state: WorkingState, queued_id: int, *, has_rolled: bool = False) -> None:
    """Dequeue the activation. `apply_end_rules` follows once no task is pending."""
    turn = state.turn
    assert turn is not None
    index = turn.queue.index(queued_id)
    turn = turn._replace(queue=turn.queue[:index] + turn.queue[index + 1 :], has_rolled=has_rolled or turn.has_rolled)
    if queued_id in turn.started:
        ending = (*turn.ending, *list_participants(state, queued_id))
        turn = turn._replace(started=turn.started - {queued_id}, ending=ending)
    state.turn = turn


def apply_end_rules(state: WorkingState) -> None:
    """Apply the end-of-activation rules for the first runner in `Turn.ending`."""
    assert state.turn is not None
    runner_id = state.turn.ending[0]
    state.turn = state.turn._replace(ending=state.turn.ending[1:])
    _apply_activation_rules(state, runner_id, "end of activation")


def _apply_activation_rules(state: WorkingState, runner_id: int, trigger: Trigger) -> None:
    for rule in list_rules(state.ruleset, trigger):
        if state.runners[runner_id].status == "running":
            apply_rule(RunnerContext(state, runner_id), rule)
            check_end_conditions(state)


def find_skip_condition(state: WorkingState, queued_id: int) -> tuple[int, Condition] | None:
    """Return the first participant who has a condition that skips their next roll, and that condition."""
    for runner_id in list_participants(state, queued_id):
        if state.runners[runner_id].conditions:
            state.deadline.check()
            for condition in state.get_values(runner_id).conditions:
                if condition.skips_roll:
                    return runner_id, condition
    return None


def skip_activation(state: WorkingState, queued_id: int, runner_id: int, cause: Condition) -> None:
    """End the activation because `runner_id` has the condition `cause`, and clear every such condition."""
    state.emit_event("note_skips", runner_id, "track", condition=create_label(cause.label))
    for participant_id in list_participants(state, queued_id):
        for condition in state.get_values(participant_id).conditions:
            if condition.skips_roll:
                clear_condition(state, participant_id, condition.name)
    if has_roll(state, queued_id) and not is_helper(state, queued_id):
        clear_aid(state, queued_id)
    end_activation(state, queued_id)


def clear_aid(state: WorkingState, runner_id: int) -> None:
    holder_id = get_aid_holder(state, runner_id)
    if state.runners[holder_id].aid:
        state.update_runner(holder_id, aid=())
