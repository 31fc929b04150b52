"""Team membership. A runner without a team is a team of one, and their own leader.

Each running member holds a copy of what the team shares: its total, position, mark, frozen target and shared fields.
"""

from collections.abc import Iterable, Mapping
from typing import Unpack

from headlong.language.model.formula import Value
from headlong.language.model.ruleset import TeamStyle
from headlong.play.mechanics.working_state import RunnerFields, WorkingState
from headlong.play.model.state import Team, merge_values


def get_style(state: WorkingState, runner_id: int) -> TeamStyle | None:
    """Return the style of the runner's team. A ruleset that does not declare it substitutes its first."""
    team, styles = state.find_team(runner_id), state.ruleset.team_styles
    return None if team is None else styles.get(team.style) or next(iter(styles.values()))


def get_leader(state: WorkingState, runner_id: int) -> int:
    team = state.find_team(runner_id)
    return runner_id if team is None else team.leader


def list_members(state: WorkingState, runner_id: int) -> list[int]:
    """Return the ids of the running members of the runner's team, or `[runner_id]` if there are none."""
    team = state.find_team(runner_id)
    if team is None:
        return [runner_id]
    return [member_id for member_id in team.members if state.runners[member_id].status == "running"] or [runner_id]


def group_by_team(state: WorkingState, runner_ids: Iterable[int]) -> list[list[int]]:
    """Partition `runner_ids` by team, in the order of each team's first id."""
    if not state.teams:
        return [[runner_id] for runner_id in runner_ids]
    groups: dict[int, list[int]] = {}
    for runner_id in runner_ids:
        groups.setdefault(get_leader(state, runner_id), []).append(runner_id)
    return list(groups.values())


def has_one_roll(state: WorkingState, runner_id: int) -> bool:
    """Return whether the runner is in a team for which only one roll counts in a turn."""
    style = get_style(state, runner_id)
    return style is not None and style.rollers != "every"


def get_aid_holder(state: WorkingState, runner_id: int) -> int:
    """Return the id of the runner whose `aid` applies to the turn roll of `runner_id`."""
    return get_leader(state, runner_id) if has_one_roll(state, runner_id) else runner_id


def is_shared_field(state: WorkingState, runner_id: int, name: str) -> bool:
    style = get_style(state, runner_id)
    return style is not None and name in style.shared_fields


def update_team(state: WorkingState, runner_id: int, **fields: Unpack[RunnerFields]) -> None:
    """Update every running member of the runner's team. A runner who has left the chase is updated alone."""
    is_running = state.runners[runner_id].status == "running"
    for member_id in list_members(state, runner_id) if state.teams and is_running else (runner_id,):
        state.update_runner(member_id, **fields)


def update_values(state: WorkingState, runner_id: int, changes: Mapping[str, Value]) -> None:
    """Merge `changes` into the runner's values, and those of shared fields into their teammates' too."""
    state.update_runner(runner_id, values=merge_values(state.runners[runner_id].values, changes))
    shared = state.teams and {name: value for name, value in changes.items() if is_shared_field(state, runner_id, name)}
    if shared and state.runners[runner_id].status == "running":
        for member_id in list_members(state, runner_id):
            state.update_runner(member_id, values=merge_values(state.runners[member_id].values, shared))


def replace_team(state: WorkingState, old: Team, new: Team | None) -> None:
    """Replace the team `old` or, for None, dissolve it."""
    state.teams = tuple(team for team in (new if other == old else other for other in state.teams) if team is not None)
    state.changed_ids.update(old.members, new.members if new else ())


def replace_lost_leaders(state: WorkingState) -> None:
    """Give each team whose leader has left the chase its running member with the highest initiative."""
    for team in state.teams:
        if state.runners[team.leader].status != "running":
            member_ids = [member_id for member_id in team.members if state.runners[member_id].status == "running"]
            if member_ids:
                leader_id = state.sort_by_initiative(member_ids)[0]
                set_leader(state, team, leader_id)
                if state.ruleset.team_styles and len(member_ids) > 1:
                    state.emit_event("note_leads", leader_id, "track")


def set_leader(state: WorkingState, team: Team, leader_id: int) -> None:
    """Make `leader_id` the leader, who takes over the dice that were given to the team's roll."""
    if has_one_roll(state, leader_id) and (aid := state.runners[team.leader].aid):
        state.update_runner(team.leader, aid=())
        state.update_runner(leader_id, aid=aid)
    replace_team(state, team, team._replace(leader=leader_id))


def leave_team(state: WorkingState, runner_id: int) -> None:
    """Take the runner out of their team. Of its shared fields they keep only the counters that fill no track."""
    team = next((team for team in state.teams if runner_id in team.members), None)
    if team is None:
        return
    teammate_ids = [member_id for member_id in list_members(state, runner_id) if member_id != runner_id]
    if teammate_ids and (style := get_style(state, runner_id)):
        ruleset = state.ruleset
        tracked_names = {name for track in ruleset.tracks.values() for name in track.counters}
        names = {
            name for name in style.shared_fields if ruleset.fields[name].kind != "counter" or name in tracked_names
        }
        values = frozenset((name, value) for name, value in state.runners[runner_id].values if name not in names)
        state.update_runner(runner_id, values=values)
    member_ids = tuple(member_id for member_id in team.members if member_id != runner_id)
    if team.leader == runner_id and member_ids:
        leader_id = (state.sort_by_initiative(teammate_ids) or member_ids)[0]
        turn = state.turn
        if turn and has_one_roll(state, runner_id) and runner_id in turn.queue and leader_id not in turn.queue:
            index = turn.queue.index(runner_id) + 1  # the team keeps its roll, which is queued under its leader
            state.turn = turn._replace(queue=(*turn.queue[:index], leader_id, *turn.queue[index:]))
        set_leader(state, team, leader_id)
        team = team._replace(leader=leader_id)
    replace_team(state, team, team._replace(members=member_ids) if member_ids else None)


def merge_members(state: WorkingState, runner_id: int) -> None:
    """Give the members of the runner's team the progress of its rearmost, and one value for all else that they share.

    That value is the leader's or, for a field that the leader has not set, the first member's who has.
    """
    if (style := get_style(state, runner_id)) is None:
        return
    leader_id = get_leader(state, runner_id)
    members = [state.runners[member_id] for member_id in list_members(state, runner_id)]
    leader, is_positioned = state.runners[leader_id], state.ruleset.movement != "none"
    rearmost = min(members, key=lambda member: (member.position or 0 if is_positioned else 0, member.total))
    update_team(state, leader_id, total=rearmost.total, mark=leader.mark, frozen_target=leader.frozen_target)
    if is_positioned:
        update_team(state, leader_id, position=rearmost.position)
    values = {name: value for member in (*reversed(members), leader) for name, value in member.values}
    update_values(state, leader_id, {name: values[name] for name in style.shared_fields if name in values})


def copy_leader_values(state: WorkingState) -> None:
    """Copy each leader's shared fields to their team. A sync or an `unset` changes only the runner that it names."""
    for team in state.teams:
        if (style := get_style(state, team.leader)) and not state.changed_ids.isdisjoint(team.members):
            shared = {item for item in state.runners[team.leader].values if item[0] in style.shared_fields}
            for member_id in list_members(state, team.leader):
                old_values = state.runners[member_id].values
                values = frozenset(item for item in old_values if item[0] not in style.shared_fields) | shared
                if values != old_values:
                    state.update_runner(member_id, values=values)
