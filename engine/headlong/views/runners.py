"""The view of one runner on the chase card."""

from headlong.play.handlers.permissions import get_controlling_players
from headlong.play.mechanics.progress import get_shown_target
from headlong.play.mechanics.rolling_order import get_activation_id, satisfies_roller_predicate
from headlong.play.mechanics.routes import get_location, get_position
from headlong.play.mechanics.targets import has_target
from headlong.play.mechanics.teams import get_leader, list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import SecretPick
from headlong.protocol.view_types import RunnerView
from headlong.views.concealment import has_hidden_total
from headlong.views.disclosure import analyze_disclosures
from headlong.views.localization import Localizer
from headlong.views.prompt_access import is_runner_visible
from headlong.views.reasons import build_reason_views
from headlong.views.redaction import find_hidden_target_traits
from headlong.views.route import compute_visible_gap, format_position
from headlong.views.runner_values import build_own_values
from headlong.views.shared_queries import share_results
from headlong.views.sheet import build_sheet_changes
from headlong.views.values import build_condition_views

_get_shown_target = share_results(get_shown_target)


def build_runner_view(state: WorkingState, localizer: Localizer, runner_id: int, *, is_awaited: bool) -> RunnerView:
    state.deadline.check()
    ruleset, runner = state.ruleset, state.runners[runner_id]
    profile = runner.profile
    # Start from what everyone may see, and add each part that the audience is allowed.
    view: RunnerView = {
        "id": runner_id,
        "name": "",
        "side": runner.side,
        "status": "stopped" if runner.status == "removed" else runner.status,
        "status_label": localizer.translate(f"fate_{runner.fate}"),
        "hidden": profile.hidden,
        "portrait": None,
        "players": list(profile.players if localizer.is_gm else get_controlling_players(runner)),
        "total": None,
        "target": None,
        "reasons": [],
        "mark": None,
        "edge": runner.status == "running" and runner_id == state.edge_holder,
        "waiting": is_awaited,
        "guess": _format_guess(state, localizer, runner_id),
        "tracks": [],
        "conditions": [],
        "values": [],
        "changes": build_sheet_changes(state, localizer, runner_id) if localizer.is_gm and profile.link else None,
        "hides_total": False,
        "team": None,
        "position": None,
        "position_label": "",
        "gap": None,
        "actions_left": None,
        "pick": _format_pick(state, localizer, runner_id),
    }
    if not localizer.can_see_runner_part(profile.hidden, "track"):
        view["name"] = localizer.redact_name(state.create_reference(runner_id))
        return view
    view["name"], view["portrait"] = profile.name, profile.portrait
    view["mark"] = runner.mark
    if team := state.find_team(runner_id):
        view["team"] = team.name
    if ruleset.has_target and not _is_track_unused(state, runner_id):
        _add_progress(view, state, localizer)
    if ruleset.movement != "none":
        view["position"] = position = get_position(state, runner_id)
        view["position_label"] = format_position(state, localizer, position)
        view["gap"] = compute_visible_gap(state, localizer, runner_id)
    if runner.conditions:
        view["conditions"] = build_condition_views(ruleset, localizer, runner.conditions)
    if localizer.can_see_runner_part(profile.hidden, "traits"):
        view["tracks"], view["values"] = build_own_values(state, localizer, runner_id)
        view["actions_left"] = get_shown_actions(state, runner_id)
    return view


def get_shown_actions(state: WorkingState, runner_id: int) -> int | None:
    """Return the runner's remaining actions during their activation, or their debt, if actions are counted."""
    runner = state.runners[runner_id]
    if runner.status != "running" or not state.ruleset.actions or state.ruleset.actions_each_turn is None:
        return None
    is_active = state.turn is not None and get_activation_id(state, runner_id) in state.turn.started
    return runner.actions_left if is_active or runner.actions_left < 0 else None


def _is_track_unused(state: WorkingState, runner_id: int) -> bool:
    """Return whether the runner's team is on a route with a total of 0, and the ruleset lets no member roll there."""
    runner = state.runners[runner_id]
    if state.ruleset.movement != "route" or not state.ruleset.has_turn_roll or runner.total:
        return False
    return not any(satisfies_roller_predicate(state, member_id) for member_id in list_members(state, runner_id))


def _add_progress(view: RunnerView, state: WorkingState, localizer: Localizer) -> None:
    """Set the total, the target and its reasons in `view`, unless the audience may not see them."""
    runner_id = view["id"]
    view["hides_total"] = has_hidden_total(state, runner_id)
    if view["hides_total"] and not localizer.is_gm:
        return
    location = None if localizer.is_gm else get_location(state, runner_id)
    if location and location.is_hidden and analyze_disclosures(state.ruleset).targets.location:
        return
    view["total"] = state.runners[runner_id].total
    if has_target(state, runner_id):
        is_running = state.runners[runner_id].status == "running"  # running members share a target
        view["target"], reasons = _get_shown_target(state, get_leader(state, runner_id) if is_running else runner_id)
        hidden_traits = find_hidden_target_traits(state, localizer, runner_id)
        view["reasons"] = build_reason_views(state.ruleset, localizer, reasons, hidden_traits)


def _format_pick(state: WorkingState, localizer: Localizer, runner_id: int) -> str | None:
    """Players learn only that a secret action has been picked."""
    pick = find_pick(state, runner_id)
    if pick is None:
        return None
    if not localizer.is_gm:
        return localizer.translate("pick_in")
    action = state.ruleset.actions.get(pick.action or "")
    return localizer.translate_label(action.label) if action else localizer.translate("pick_passed")


def find_pick(state: WorkingState, runner_id: int) -> SecretPick | None:
    return next((pick for pick in state.turn.picks if pick.runner_id == runner_id), None) if state.turn else None


def _format_guess(state: WorkingState, localizer: Localizer, runner_id: int) -> str | None:
    """Players learn only that a guess has been made."""
    for guesser_id, guess in state.turn.guesses if state.turn else ():
        if guesser_id == runner_id or (
            is_runner_visible(state, localizer, runner_id) and guesser_id == get_leader(state, runner_id)
        ):
            if not localizer.is_gm:
                return localizer.translate("guess_in")
            return localizer.translate("guess_passed" if guess is None else "guess_made", guess=guess)
    return None
