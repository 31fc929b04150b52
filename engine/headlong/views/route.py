"""The view of a chase's route, and the positions and gaps of runners on it."""

from headlong.play.mechanics.routes import get_position
from headlong.play.mechanics.teams import list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.protocol.route_view_types import RouteView
from headlong.protocol.view_types import RunnerView
from headlong.views.localization import Localizer
from headlong.views.locations import build_location_views, format_location_name


def build_route_view(state: WorkingState, localizer: Localizer, runners: list[RunnerView]) -> RouteView | None:
    """Positions are read from `runners`, which have only those that the audience may see."""
    ruleset, locations = state.ruleset, state.route.locations
    if ruleset.movement == "none" and not locations:
        return None
    gaps = [runner["gap"] for runner in runners if runner["gap"] is not None]
    unit = localizer.translate_label(ruleset.unit)
    return {
        "movement": ruleset.movement,
        "unit": unit,
        "locations": build_location_views(ruleset, localizer, locations),
        "current": _find_current_index(state, runners),
        "gap_label": localizer.translate(f"gap_on_{ruleset.movement}", gap=min(gaps), unit=unit) if gaps else "",
    }


def _find_current_index(state: WorkingState, runners: list[RunnerView]) -> int | None:
    locations = state.route.locations
    if state.ruleset.movement != "route":
        if state.turn is not None:
            location_id = state.turn.location_id
            return next((index for index, location in enumerate(locations) if location.id == location_id), None)
        return state.route.next_index if state.route.next_index < len(locations) and state.list_running() else None
    candidates = [
        (
            runner["waiting"] and state.turn is not None,
            runner["status"] == "running",
            runner["side"] == "prey",
            position,
        )
        for runner in runners
        if (position := runner["position"]) is not None
    ]
    return min(max(candidates)[-1], len(locations) - 1) if candidates and locations else None


def format_position(state: WorkingState, localizer: Localizer, position: int) -> str:
    if state.ruleset.movement == "line":
        unit = localizer.translate_label(state.ruleset.unit)
        return localizer.translate("position_on_line", position=position, unit=unit)
    if 0 <= position < len(state.route.locations):
        return format_location_name(localizer, state.route.locations[position])
    return localizer.translate("position_at_end")


def compute_visible_gap(state: WorkingState, localizer: Localizer, runner_id: int) -> int | None:
    """Return the runner's `gap` as if wholly hidden opponents did not exist, or None if that leaves no opponent."""
    runner = state.runners[runner_id]
    if runner.status != "running" or runner.side == "neutral":
        return None
    opponent_ids = state.list_opponents(runner_id) if runner.mark is None else list_members(state, runner.mark)
    positions = [
        get_position(state, opponent_id)
        for opponent_id in opponent_ids
        if localizer.can_see_runner_part(state.runners[opponent_id].profile.hidden, "track")
    ]
    if not positions:
        return None
    lead = get_position(state, runner_id) - max(positions)
    return lead if runner.side == "prey" else -lead
