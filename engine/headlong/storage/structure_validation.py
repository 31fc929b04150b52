"""Validate the teams, route and positions of an imported state."""

from headlong import limits
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Ruleset
from headlong.play.model.state import ChaseState, Location, Team
from headlong.storage.invariants import are_distinct, are_in_range, check_field


def check_teams(state: ChaseState) -> None:
    member_ids = [member_id for team in state.teams for member_id in team.members]
    check_field(are_distinct(member_ids) and set(member_ids) <= set(range(len(state.runners))), "teams")
    check_field(are_distinct([normalize_name(team.name) for team in state.teams]), "teams")
    for team in state.teams:
        _check_team(state, team)


def _check_team(state: ChaseState, team: Team) -> None:
    check_field(0 < len(team.name) <= limits.MAX_NAME_LENGTH and team.leader in team.members, "teams")
    members = [state.runners[member_id] for member_id in team.members]
    check_field(len({member.side for member in members}) == 1, "teams")
    is_running = any(member.status == "running" for member in members)
    check_field(state.runners[team.leader].status == "running" or not is_running, "leader")


def check_route(ruleset: Ruleset, state: ChaseState, valid_locations: tuple[Location, ...]) -> None:
    """If the route has exactly `valid_locations`, they are not checked again."""
    route = state.route
    check_field(len(route.locations) <= limits.MAX_LOCATIONS and 0 <= route.next_index <= len(route.locations), "route")
    location_ids = [location.id for location in route.locations]
    check_field(are_distinct(location_ids) and all(0 <= index < route.next_id for index in location_ids), "route")
    for location in () if route.locations == valid_locations else route.locations:
        _check_location(location)
    positions = [runner.position for runner in state.runners if runner.status != "removed"]
    check_field(are_in_range(positions) and (ruleset.movement == "none" or None not in positions), "position")
    if ruleset.movement == "route":
        check_field(route.locations and set(positions) <= set(range(len(route.locations) + 1)), "position")


def _check_location(location: Location) -> None:
    check_field(0 < len(location.name) <= limits.MAX_NAME_LENGTH, "locations")
    check_field(len(location.checks) <= limits.MAX_LOCATION_CHECKS, "checks")
    check_field(are_in_range([location.modifier, *(check.difficulty for check in location.checks)]), "locations")
    for values in location.values, location.turn_values:
        check_field(are_distinct([name for name, _ in values]) and are_in_range(value for _, value in values), "values")
