"""Mark the parts of targets and plans that would disclose a hidden runner or a hidden trait to players.

Redaction uses the ruleset and the current state each time something is sent. It therefore also covers entries that
were stored before a runner was hidden, or by a release that flagged less.
"""

from typing import NamedTuple

from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import RollPlan
from headlong.play.model.state import Reason
from headlong.views.concealment import has_hidden_total
from headlong.views.disclosure import NO_DISCLOSURE, Disclosure, analyze_disclosures
from headlong.views.localization import Localizer


class HiddenTraits(NamedTuple):
    """Whether a runner's traits, and those of any of their opponents, are hidden from the audience."""

    own: bool
    opponent: bool
    others: bool = False  # some runner is hidden, and the formulas in question can read any runner

    def is_disclosed_by(self, reads_own: bool, reads_opponent: bool) -> bool:
        """Return whether something that reads these parties' traits must be withheld. Reading others sets both."""
        return (
            (self.own and reads_own)
            or (self.opponent and reads_opponent)
            or (self.others and reads_own and reads_opponent)
        )

    def is_disclosed_in(self, disclosure: Disclosure) -> bool:
        return self.is_disclosed_by(disclosure.own, disclosure.opponent)


NO_HIDDEN_TRAITS = HiddenTraits(False, False)


class RedactedPlan(NamedTuple):
    plan: RollPlan  # every reason is flagged with whose traits it discloses
    hides_dice: bool  # the kind of dice may not be named or described
    hides_again: bool  # the again face and rote may not be mentioned


def find_hidden_traits(state: WorkingState, localizer: Localizer, runner_id: int) -> HiddenTraits:
    """Return what is hidden among the runners that a roll plan of `runner_id` can read."""
    if localizer.is_gm:
        return NO_HIDDEN_TRAITS
    return _find_among(state, runner_id, (runner_id,), analyze_disclosures(state.ruleset).plans)


def find_hidden_target_traits(state: WorkingState, localizer: Localizer, runner_id: int) -> HiddenTraits:
    """Return what is hidden among the runners that a target can read. Any member of a team can set its target."""
    if localizer.is_gm:
        return NO_HIDDEN_TRAITS
    return _find_among(state, runner_id, _list_team(state, runner_id), analyze_disclosures(state.ruleset).targets)


def has_other_secrets(state: WorkingState, localizer: Localizer, runner_id: int) -> bool:
    """Return whether the traits or the total of any runner but `runner_id` are hidden from the audience."""
    return not localizer.is_gm and any(
        other_id != runner_id and (state.runners[other_id].profile.hidden != "no" or has_hidden_total(state, other_id))
        for other_id in state.list_running()
    )


def _find_among(state: WorkingState, runner_id: int, own_ids: tuple[int, ...], disclosure: Disclosure) -> HiddenTraits:
    """For prey every pursuer counts as an opponent, since which one sets the target can depend on a hidden trait."""
    hidden_runners = {other_id: other for other_id, other in enumerate(state.runners) if other.profile.hidden != "no"}
    if not hidden_runners:
        return NO_HIDDEN_TRAITS
    runner = state.runners[runner_id]
    if runner.mark is not None:
        has_hidden_opponent = not hidden_runners.keys().isdisjoint(_list_team(state, runner.mark))
    else:
        # A final target may have been set by an opponent who has since left or been removed.
        has_hidden_opponent = any(
            other.side not in (runner.side, "neutral") and (other.status == "running" or runner.status != "running")
            for other in hidden_runners.values()
        )
    has_hidden_member = not hidden_runners.keys().isdisjoint(own_ids)
    return HiddenTraits(has_hidden_member, has_hidden_opponent, disclosure.others)


def _list_team(state: WorkingState, runner_id: int) -> tuple[int, ...]:
    team = state.find_team(runner_id)
    return team.members if team else (runner_id,)


def redact_plan(ruleset: Ruleset, plan: RollPlan, hidden_traits: HiddenTraits) -> RedactedPlan:
    if hidden_traits == NO_HIDDEN_TRAITS:
        return RedactedPlan(plan, False, False)
    disclosures = analyze_disclosures(ruleset)

    def flag_reason(reason: Reason) -> Reason:
        if reason.is_message_key:
            return reason._replace(reveals_runner=reason.reveals_runner or reason.label == "reason_boon")
        disclosure = disclosures.reasons.get(reason.label, NO_DISCLOSURE)
        return reason._replace(
            reveals_runner=reason.reveals_runner or disclosure.own,
            reveals_opponent=reason.reveals_opponent or disclosure.opponent,
        )

    hides_dice = hidden_traits.is_disclosed_in(disclosures.dice)
    plan = plan._replace(label="" if hides_dice else plan.label, reasons=tuple(map(flag_reason, plan.reasons)))
    return RedactedPlan(plan, hides_dice, hidden_traits.is_disclosed_in(disclosures.again))
