"""The status and the hint of a chase: which input play is waiting for, and what that input means."""

from headlong.play.mechanics.activations import is_helper
from headlong.play.mechanics.phases import PendingInput
from headlong.play.mechanics.routes import list_location_checks
from headlong.play.mechanics.teams import get_style
from headlong.play.mechanics.working_state import WorkingState
from headlong.views.localization import Localizer


def format_status(state: WorkingState, localizer: Localizer, pending: PendingInput) -> str:
    key = f"status_{_get_phase_key(pending)}"
    if pending.phase in ("roll", "act") and len(pending.runner_ids) > 1:
        key += "_any"
    return localizer.translate(key, runners=localizer.redact_names(map(state.create_reference, pending.runner_ids)))


def format_hint(state: WorkingState, localizer: Localizer, pending: PendingInput) -> str:
    ruleset, key = state.ruleset, f"hint_{_get_phase_key(pending)}"
    if pending.phase == "roll" and pending.runner_ids:
        runner_id = pending.runner_ids[0]
        # A hint about a wholly hidden runner must not describe their team or their location.
        if localizer.can_see_runner_part(state.runners[runner_id].profile.hidden, "track"):
            if is_helper(state, runner_id):
                return localizer.translate("hint_roll_helper")
            if len(pending.runner_ids) > 1 and (style := get_style(state, runner_id)) and style.rollers == "one":
                return localizer.translate("hint_roll_team")
            if (
                ruleset.movement == "route"
                and not localizer.is_overridden(key)
                and list_location_checks(state, runner_id)
            ):
                return localizer.translate("hint_roll_route")
        if ruleset.uses_edge and not state.has_edge(runner_id):
            key = "hint_roll_following"
    if pending.phase == "contest" and any(
        state.find_team(runner_id) and localizer.can_see_runner_part(state.runners[runner_id].profile.hidden, "track")
        for runner_id in pending.runner_ids
    ):
        return f"{localizer.translate(key)} {localizer.translate('hint_roll_team')}"
    is_race = ruleset.has_target and ruleset.movement == "none"  # the ordinary hints describe a race to a target
    if not is_race and pending.phase in ("declare", "roll", "over") and not localizer.is_overridden(key):
        key = f"hint_{pending.phase}_plain"
    return localizer.translate(key)


def _get_phase_key(pending: PendingInput) -> str:
    """Return the suffix of the status and hint messages. "declare_open" is for rulesets without an Edge."""
    return "declare_open" if pending.phase == "declare" and not pending.runner_ids else pending.phase
