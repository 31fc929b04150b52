"""Views of reasons: the labelled amounts that add up to a target or a pool."""

from collections.abc import Iterable
from itertools import groupby

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.targets import rank_category
from headlong.play.model.state import Reason
from headlong.protocol import common_view_types
from headlong.views.localization import Localizer
from headlong.views.redaction import HiddenTraits


@cache_per_ruleset(maxsize=2048)
def build_reason_views(
    _ruleset: Ruleset, localizer: Localizer, reasons: tuple[Reason, ...], hidden_traits: HiddenTraits
) -> list[common_view_types.Reason]:
    """Reasons that disclose `hidden_traits` are merged into one row, since even their count or order is informative."""
    visible = [
        reason
        for reason in reasons
        if not hidden_traits.is_disclosed_by(reason.reveals_runner, reason.reveals_opponent)
    ]
    if len(visible) < len(reasons):
        visible = _rank_visible_reasons(visible)
    views = [_build_reason_view(localizer, reason) for reason in visible]
    if hidden_amount := _sum_counted(reasons) - _sum_counted(visible):
        # The merged row replaces the base if that is hidden, and otherwise comes last.
        index = 0 if hidden_traits.own and reasons[0].reveals_runner else len(views)
        views.insert(index, _build_reason_view(localizer, Reason("reason_hidden", hidden_amount, is_message_key=True)))
    return views


def _build_reason_view(localizer: Localizer, reason: Reason) -> common_view_types.Reason:
    translate = localizer.translate if reason.is_message_key else localizer.translate_label
    return {
        "label": translate(reason.label),
        "amount": reason.amount,
        "group": localizer.translate_label(reason.category_label),
        "counts": reason.is_counted,
    }


def _sum_counted(reasons: Iterable[Reason]) -> int:
    return sum(reason.amount for reason in reasons if reason.is_counted)


def _rank_visible_reasons(visible: list[Reason]) -> list[Reason]:
    """Rank each category as if its hidden rows did not exist, since an outranked row would disclose one."""
    ranked: list[Reason] = []
    for category_label, members in groupby(visible, key=lambda reason: reason.category_label):
        rows = list(members)
        ranked += rank_category(rows) if category_label and not any(row.is_counted for row in rows) else rows
    return ranked
