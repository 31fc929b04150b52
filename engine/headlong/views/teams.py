"""The views of teams, and the prompts to leave or join one."""

from headlong.language.model.ruleset import TeamStyle
from headlong.play.mechanics.teams import get_style
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import Team
from headlong.protocol.prompt_view_types import CommandOption
from headlong.protocol.view_types import TeamView
from headlong.views.labels import describe_block
from headlong.views.localization import Localizer
from headlong.views.prompt_access import has_hidden_traits
from headlong.views.runner_values import ShownValues, build_shared_values


def build_team_views(state: WorkingState, localizer: Localizer) -> list[TeamView]:
    """A team is omitted if the audience may see none of its members."""
    return [
        _build_team_view(state, localizer, team, style, member_ids)
        for team in state.teams
        if (style := get_style(state, team.leader)) and (member_ids := _list_visible_members(state, localizer, team))
    ]


def _build_team_view(
    state: WorkingState, localizer: Localizer, team: Team, style: TeamStyle, member_ids: list[int]
) -> TeamView:
    leader = state.runners[team.leader]
    # The leader, then the members who are still with the leader, then the rest.
    ranked_ids = sorted(
        member_ids, key=lambda member_id: (member_id != team.leader, state.runners[member_id].status != leader.status)
    )
    shared_values = (
        build_shared_values(state, localizer, member_id)
        for member_id in ranked_ids
        if state.runners[member_id].status == leader.status and not has_hidden_traits(state, localizer, member_id)
    )
    tracks, values = next(shared_values, ShownValues([], []))
    return {
        "name": team.name,
        "side": leader.side,
        "style": describe_block(state.ruleset, localizer, style),
        "leader": team.leader if team.leader in member_ids else None,
        "members": member_ids,
        "representative": ranked_ids[0],
        "tracks": tracks,
        "values": values,
    }


def list_team_options(state: WorkingState, localizer: Localizer, runner_id: int) -> list[CommandOption]:
    """Return the commands by which the runner can leave their team, or join another of their side."""
    options: list[CommandOption] = []
    for team in state.teams if state.ruleset.team_styles else ():
        if state.runners[team.leader].side != state.runners[runner_id].side:
            continue
        member_ids = _list_visible_members(state, localizer, team)
        if not any(other_id != runner_id and state.runners[other_id].status == "running" for other_id in member_ids):
            continue
        if runner_id in team.members:
            label, command = localizer.translate("answer_split", team=team.name), {"do": "split", "runner": runner_id}
        else:
            label = localizer.translate("answer_join", team=team.name)
            command = {"do": "join", "runner": runner_id, "team": team.name}
        options.append({"label": label, "command": command})
    return options


def _list_visible_members(state: WorkingState, localizer: Localizer, team: Team) -> list[int]:
    return [
        member_id
        for member_id in team.members
        if (member := state.runners[member_id]).status != "removed"
        and localizer.can_see_runner_part(member.profile.hidden, "track")
    ]
