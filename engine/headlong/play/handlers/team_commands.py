"""Forms a scene's teams, and handles the commands `team`, `split` and `join`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from headlong.language.model.names import normalize_name
from headlong.play.handlers.change_events import log_previous_value
from headlong.play.input import structure_commands as commands
from headlong.play.input.lookup import create_unknown_name_error, resolve_name, resolve_running_runner
from headlong.play.input.scene import Scene
from headlong.play.mechanics.routes import get_position
from headlong.play.mechanics.teams import (
    copy_leader_values,
    leave_team,
    list_members,
    merge_members,
    replace_team,
    set_leader,
)
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, create_label
from headlong.play.model.state import Team


def form_scene_teams(state: WorkingState, scene: Scene) -> None:
    """Add the teams of `scene`, whose runners are already in `state`. Their shared values are not yet merged."""
    names = {normalize_name(spec.name): spec.name for spec in scene.team}
    for runner in scene.runner:
        if runner.team is not None and normalize_name(runner.team) not in names:
            if not names:
                raise CommandError("team_undeclared", typed=runner.team)
            raise create_unknown_name_error("team", runner.team, names.values())
    for spec in scene.team:
        member_ids = [
            runner_id
            for runner_id, runner in enumerate(scene.runner)
            if runner.team is not None and normalize_name(runner.team) == normalize_name(spec.name)
        ]
        _add_team(state, spec.name, spec.style, spec.leader, member_ids)


def _add_team(
    state: WorkingState, name: str, raw_style: str | None, leader: int | str | None, member_ids: Sequence[int]
) -> Team:
    style = _resolve_style(state, raw_style)
    _validate_unique_name(state, name)
    if not member_ids:
        raise CommandError("team_empty", team=name)
    _validate_one_side(state, name, member_ids)
    leader_id = member_ids[0] if leader is None else _resolve_leader(state, name, leader, member_ids)
    team = Team(name, style, leader_id, tuple(sorted(member_ids)))
    state.teams += (team,)
    return team


def _resolve_style(state: WorkingState, raw_style: str | None) -> str:
    styles = state.ruleset.team_styles
    if not styles:
        raise CommandError("no_teams_here")
    return next(iter(styles)) if raw_style is None else resolve_name(state.ruleset, "style", raw_style)


def _resolve_leader(state: WorkingState, team_name: str, leader: int | str, member_ids: Sequence[int]) -> int:
    leader_id = resolve_running_runner(state, leader)
    if leader_id not in member_ids:
        raise CommandError("leader_not_member", runner=state.create_reference(leader_id), team=team_name)
    return leader_id


def _validate_unique_name(state: WorkingState, name: str) -> None:
    if _find_named_team(state, name):
        raise CommandError("team_name_taken", team=name)


def _validate_one_side(state: WorkingState, team_name: str, member_ids: Sequence[int]) -> None:
    side = state.runners[member_ids[0]].side
    for member_id in member_ids:
        if state.runners[member_id].side != side:
            raise CommandError("team_sides_differ", runner=state.create_reference(member_id), team=team_name)


def _find_named_team(state: WorkingState, name: str) -> Team | None:
    return next((team for team in state.teams if normalize_name(team.name) == normalize_name(name)), None)


def resolve_team(state: WorkingState, name: str, *, as_player: bool = False) -> Team:
    """Return the team `name`, which has a running member. To a player, a team of wholly hidden runners is unknown."""
    if not state.ruleset.team_styles:
        raise CommandError("no_teams_here")
    teams = [
        team
        for team in state.teams
        if not as_player or any(state.runners[member_id].profile.hidden != "all" for member_id in team.members)
    ]
    team = _find_named_team(state, name)
    if team is None or team not in teams:
        if not teams:
            raise CommandError("team_undeclared", typed=name)
        raise create_unknown_name_error("team", name, [team.name for team in teams])
    if state.runners[team.leader].status != "running":
        raise CommandError("team_not_running", team=team.name)
    return team


def _require_between_turns(state: WorkingState) -> None:
    if not state.list_running():
        raise CommandError("over")
    if state.turn is not None or state.contest is not None or state.pending:
        raise CommandError("teams_change_between_turns")


def handle_split(state: WorkingState, command: commands.Split) -> None:
    _require_between_turns(state)
    runner_id = resolve_running_runner(state, command.runner)
    if state.find_team(runner_id) is None:
        raise CommandError("not_in_team", runner=state.create_reference(runner_id))
    _split_runner(state, runner_id)


def _split_runner(state: WorkingState, runner_id: int) -> None:
    leave_team(state, runner_id)
    state.emit_event("note_splits", runner_id, "track")


def handle_join(state: WorkingState, command: commands.Join) -> None:
    _require_between_turns(state)
    runner_id, team = resolve_running_runner(state, command.runner), resolve_team(state, command.team)
    if runner_id in team.members:
        raise CommandError("already_in_team", runner=state.create_reference(runner_id), team=team.name)
    add_member(state, team, runner_id)


def add_member(state: WorkingState, team: Team, runner_id: int) -> None:
    """Move the runner into `team`, which takes the progress of whichever of the two is behind.

    The runner adopts the team's shared fields, including those at their default.
    """
    _validate_one_side(state, team.name, [team.leader, runner_id])
    leave_team(state, runner_id)
    replace_team(state, team, team._replace(members=tuple(sorted((*team.members, runner_id)))))
    copy_leader_values(state)
    state.emit_event("note_joins_team", runner_id, "track", team=team.name)
    _merge_and_log(state, team.leader)


def _merge_and_log(state: WorkingState, leader_id: int) -> None:
    before = {(state.runners[i].total, get_position(state, i)) for i in list_members(state, leader_id)}
    merge_members(state, leader_id)
    if len(before) > 1:
        state.emit_event("note_team_slows", leader_id, "track")


def handle_set_team(state: WorkingState, command: commands.SetTeam) -> None:
    _require_between_turns(state)
    member_ids = list(dict.fromkeys(resolve_running_runner(state, member) for member in command.members or ()))
    if _find_named_team(state, command.team) is None and command.members is not None:
        for member_id in member_ids:
            leave_team(state, member_id)
        team = _add_team(state, command.name or command.team, command.style, command.leader, member_ids)
        for member_id in member_ids:
            state.emit_event("note_joins_team", member_id, "track", team=team.name)
        _merge_and_log(state, team.leader)
        return
    team = resolve_team(state, command.team)
    if command.members is not None:
        _set_members(state, team.name, member_ids)
        if not member_ids:
            return
    _edit_team(state, resolve_team(state, team.name), command)


def _set_members(state: WorkingState, team_name: str, member_ids: list[int]) -> None:
    team = resolve_team(state, team_name)
    old_ids = list_members(state, team.leader)
    for member_id in member_ids:
        if member_id not in old_ids:
            add_member(state, resolve_team(state, team_name), member_id)
    # The leader leaves last, so that the leader of a dissolved team keeps its shared values.
    for member_id in sorted(old_ids, key=lambda member_id: member_id == team.leader):
        if member_id not in member_ids:
            _split_runner(state, member_id)
    if not member_ids and (remainder := _find_named_team(state, team_name)):
        replace_team(state, remainder, None)


def _edit_team(state: WorkingState, team: Team, command: commands.SetTeam) -> None:
    if command.leader is not None:
        leader_id = _resolve_leader(state, team.name, command.leader, team.members)
        if leader_id != team.leader:
            set_leader(state, team, leader_id)
            team = team._replace(leader=leader_id)
            state.emit_event("note_leads", leader_id, "track")
    if command.style is not None and (style := _resolve_style(state, command.style)) != team.style:
        replace_team(state, team, team := team._replace(style=style))
        merge_members(state, team.leader)
        label = create_label(state.ruleset.team_styles[style].label)
        state.emit_event("note_team_style", team.leader, "track", team=team.name, style=label)
    if command.name is not None and command.name != team.name:
        if normalize_name(command.name) != normalize_name(team.name):
            _validate_unique_name(state, command.name)
        replace_team(state, team, team._replace(name=command.name))
        state.emit_event("note_team_named", team.leader, "track", team=command.name)
        log_previous_value(state, team.name)


HANDLERS: Mapping[str, Callable[[WorkingState, Any], None]] = frozendict(
    team=handle_set_team, split=handle_split, join=handle_join
)
