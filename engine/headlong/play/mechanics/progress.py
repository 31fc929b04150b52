"""Totals, the win test, the ways in which a runner leaves a chase, and the reassignments that follow.

After any function here that ends a run, `reassign_after_exit` must run once for all the runners who left together.
`effects.check_end_conditions` calls it.
"""

from headlong import limits
from headlong.language.model.ruleset import Side
from headlong.play.mechanics.edge import assign_edge
from headlong.play.mechanics.opaque import crowd_procedure
from headlong.play.mechanics.targets import compute_target, has_target
from headlong.play.mechanics.teams import (
    get_leader,
    group_by_team,
    list_members,
    replace_lost_leaders,
    update_team,
)
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import TEAM_SUBJECT, LogEvent, create_event, create_label
from headlong.play.model.state import Fate, Status, TargetBreakdown


def add_to_total(state: WorkingState, runner_id: int, amount: int) -> None:
    """Add `amount` to the total of the runner's team, within 0..MAX_NUMBER.

    A `blocks_gains` condition of that runner or of the scene cancels a gain. A teammate's does not.
    """
    old_total, is_gain = state.runners[runner_id].total, amount > 0
    if is_gain:
        for condition in (*state.get_values(runner_id).conditions, *state.scene_values.conditions):
            if condition.blocks_gains:
                state.emit_event("note_no_gain", runner_id, "track", condition=create_label(condition.label))
                return
        state.gained_ids.append(runner_id)
    total = min(old_total + amount, limits.MAX_NUMBER) if is_gain else max(old_total + amount, 0)
    if total != old_total:
        update_team(state, runner_id, total=total)
        key = "note_gains" if is_gain else "note_loses"
        state.emit_team_event(key, runner_id, amount=abs(total - old_total), total=total)
    elif amount < 0:
        state.emit_team_event("note_nothing_to_lose", runner_id)


def set_total(state: WorkingState, runner_id: int, total: int) -> None:
    """Set the total of the runner's team, within 0..MAX_NUMBER. A reset to 0 is bookkeeping, and is not logged."""
    old_total, total = state.runners[runner_id].total, max(0, min(total, limits.MAX_NUMBER))
    if total != old_total:
        update_team(state, runner_id, total=total)
        if total > old_total:
            state.gained_ids.append(runner_id)
        if total:
            state.emit_team_event("note_total", runner_id, total=total)


def has_reached_target(state: WorkingState, runner_id: int) -> bool:
    """Return whether the runner's total is at least their target. This is the only statement of the win test."""
    return has_target(state, runner_id) and state.runners[runner_id].total >= compute_target(state, runner_id).target


def win_chase(state: WorkingState, runner_id: int) -> None:
    """Make the team of a running runner escape, or catch their mark. A neutral runner only stops."""
    runner, member_ids = state.runners[runner_id], list_members(state, runner_id)
    if runner.side == "neutral":
        _end_run(state, member_ids, "stopped", "stopped")
    elif runner.mark is None:
        _end_run(state, member_ids, "won", "escaped")
    else:
        prey_ids = list_members(state, runner.mark)
        _end_run(state, member_ids, "won", "catches")
        _record_catch(state, runner_id, prey_ids)
        _end_run(state, prey_ids, "lost", "caught")


def catch_prey(state: WorkingState, prey_id: int, pursuer_id: int) -> None:
    """Make `pursuer_id` catch the team of `prey_id`. The pursuer's team wins if no prey is left, or else goes on."""
    prey_ids = list_members(state, prey_id)
    if len(prey_ids) == len(state.list_running("prey")):
        _end_run(state, list_members(state, pursuer_id), "won", "catches")
    if state.runners[pursuer_id].side == "pursuer":
        _record_catch(state, pursuer_id, prey_ids)
    _end_run(state, prey_ids, "lost", "caught")


def declare_winning_side(state: WorkingState, side: Side) -> None:
    """Make every running runner of `side` win, regardless of totals."""
    if side == "pursuer":
        for member_ids in group_by_team(state, state.list_running("pursuer")):
            _end_run(state, member_ids, "won", "catches")
            _record_catch(state, member_ids[0], list_members(state, state.get_opponent(member_ids[0])))
    for member_ids in group_by_team(state, state.list_running("prey")):
        if side == "prey":
            _end_run(state, member_ids, "won", "escaped")
        else:
            _end_run(state, member_ids, "lost", "caught")


def drop_runner(state: WorkingState, runner_id: int, fate: Fate) -> None:
    """End one runner's run without a win: prey loses, and anyone else stops. Their team goes on."""
    _end_run(state, [runner_id], "lost" if state.runners[runner_id].side == "prey" else "stopped", fate)


def _end_run(state: WorkingState, runner_ids: list[int], status: Status, fate: Fate) -> None:
    """End the run of `runner_ids`, who are members of one team."""
    first_id, first = runner_ids[0], state.runners[runner_ids[0]]
    if first.status != "running":
        return
    state.has_exits, final_target = True, first.final_target
    if final_target is None and state.events is not None:  # a forecast never reads `final_target`
        # Opponents who leave together with the runner still count.
        opponent_ids = _filter_opponents(state, first_id, state.list_running() + state.exiting_ids)
        final_target = compute_target(state, first_id, opponent_ids=opponent_ids)
        state.exiting_ids += runner_ids
    for runner_id in runner_ids:
        state.runners[runner_id] = state.runners[runner_id]._replace(
            status=status, fate=fate, final_target=final_target
        )
    if fate not in ("catches", "caught") and (fate != "stopped" or first.side != "neutral"):
        if len(runner_ids) == 1:
            state.emit_event(f"note_{fate}", first_id)
        else:
            state.emit_team_event(f"note_{fate}", first_id, "all", runner=list(map(state.create_reference, runner_ids)))


def _record_catch(state: WorkingState, pursuer_id: int, prey_ids: list[int]) -> None:
    state.catches += [(pursuer_id, prey_id) for prey_id in prey_ids]
    state.emit_event("note_catches", pursuer_id, prey=list(map(state.create_reference, prey_ids)))


def _filter_opponents(state: WorkingState, runner_id: int, candidate_ids: list[int]) -> list[int]:
    sides = (state.runners[runner_id].side, "neutral")
    return sorted(other_id for other_id in candidate_ids if state.runners[other_id].side not in sides)


@crowd_procedure
def reassign_after_exit(state: WorkingState) -> None:
    """End the chase if a side has no running runner. Otherwise replace each leader, mark and Edge holder who left."""
    state.has_exits = False
    prey_ids, pursuer_ids = state.list_running("prey"), state.list_running("pursuer")
    if not prey_ids or not pursuer_ids:
        declare_winning_side(state, "prey")
        for member_ids in group_by_team(state, state.list_running()):
            _end_run(state, member_ids, "stopped", "stopped")
        state.turn = state.contest = state.proposal = None
        state.pending = ()
        state.exiting_ids.clear()
        return
    state.exiting_ids.clear()
    replace_lost_leaders(state)
    for runner_id in pursuer_ids:
        mark_id = state.runners[runner_id].mark
        if mark_id is not None and mark_id not in prey_ids:
            _replace_mark(state, runner_id, mark_id, prey_ids)
    if state.edge is not None and state.runners[state.edge].status != "running":
        ally_ids = prey_ids if state.runners[state.edge].side == "prey" else pursuer_ids
        assign_edge(state, state.sort_by_initiative(ally_ids)[0])


def _replace_mark(state: WorkingState, runner_id: int, mark_id: int, prey_ids: list[int]) -> None:
    """Follow the rest of the old mark's team or, if it has all left, the next team in the order of first members."""
    new_mark_id = get_leader(state, mark_id)
    if new_mark_id not in prey_ids:
        old_first_id = team.members[0] if (team := state.find_team(mark_id)) else mark_id
        first_ids = [member_ids[0] for member_ids in group_by_team(state, prey_ids)]
        new_mark_id = get_leader(
            state, next((other_id for other_id in first_ids if other_id > old_first_id), first_ids[0])
        )
        state.emit_event("note_mark", runner_id, "track", prey=state.create_reference(new_mark_id))
    update_team(state, runner_id, mark=new_mark_id)


def get_shown_target(state: WorkingState, runner_id: int) -> TargetBreakdown:
    """Return the live target of a running runner, and otherwise the target that they left with."""
    runner = state.runners[runner_id]
    if runner.status == "running":
        return compute_target(state, runner_id)
    if runner.final_target is not None:
        return runner.final_target
    # Format 1 stored no `final_target`. Estimate it from the opponents who stayed to the end, or else from all.
    opponent_ids = _filter_opponents(state, runner_id, state.list_present())
    finisher_ids = [other_id for other_id in opponent_ids if state.runners[other_id].fate not in ("dropped", "gave_up")]
    return compute_target(state, runner_id, opponent_ids=finisher_ids or opponent_ids)


def _is_first_catcher(state: WorkingState, runner_id: int) -> bool:
    """A team's catch is reported once: for its leader or, if the leader did not share it, for each who did."""
    leader_id = get_leader(state, runner_id)
    return leader_id == runner_id or state.runners[leader_id].fate != "catches"


def list_ending_events(state: WorkingState) -> tuple[LogEvent, ...]:
    """Return an event with the fate of each runner if the chase is over, and otherwise no events.

    A team whose members all have the same fate has one event.
    """
    if state.list_running():
        return ()
    events = []
    runner_ids = [runner_id for runner_id in state.list_present() if state.runners[runner_id].side != "neutral"]
    for member_ids in group_by_team(state, runner_ids):
        references = list(map(state.create_reference, member_ids))
        fates = [state.runners[member_id].fate for member_id in member_ids]
        if len(member_ids) > 1 and len(set(fates)) == 1 and (team := state.find_team(member_ids[0])):
            events.append(create_event(f"ending_{fates[0]}", "all", {"runner": references, TEAM_SUBJECT: team.name}))
        else:
            events += (
                create_event(f"ending_{fate}", "all", {"runner": reference})
                for reference, fate in zip(references, fates, strict=True)
                if fate != "catches" or _is_first_catcher(state, reference.id)
            )
    return tuple(events)
