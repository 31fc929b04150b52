"""The tracks and values that a card shows for a runner, and those that it shows once for their team."""

from typing import NamedTuple

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.effective_values import RunnerValues
from headlong.play.mechanics.teams import get_leader, get_style, has_one_roll
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import RollBonus
from headlong.protocol.common_view_types import ValueView
from headlong.protocol.view_types import MarksView, TrackView
from headlong.views.disclosure import NO_DISCLOSURE, analyze_disclosures
from headlong.views.localization import Localizer
from headlong.views.redaction import find_hidden_traits
from headlong.views.values import build_value_views, format_signed_number


class ShownValues(NamedTuple):
    tracks: list[TrackView]
    values: list[ValueView]


def build_own_values(state: WorkingState, localizer: Localizer, runner_id: int) -> ShownValues:
    """Return the runner's tracks and values, without those of `build_shared_values` while they are with their team."""
    runner, style = state.runners[runner_id], get_style(state, runner_id)
    is_with_team = style is not None and runner.status == state.runners[get_leader(state, runner_id)].status
    shared_names = style.shared_fields if style and is_with_team else ()
    tracks, values = _build_field_views(state.ruleset, localizer, state.get_values(runner_id), shared_names, False)
    if runner.bonus:
        text = _format_bonus(localizer, runner.bonus)
        values = [*values, {"name": "", "label": localizer.translate("boon"), "text": text}]
    if runner.aid and not has_one_roll(state, runner_id):
        values = values + _build_aid_views(state, localizer, runner_id)
    return ShownValues(tracks, values)


def build_shared_values(state: WorkingState, localizer: Localizer, member_id: int) -> ShownValues:
    """Return the fields that the team of `member_id` shares, as that member has them, and the aid for its roll."""
    style = get_style(state, member_id)
    assert style is not None
    tracks, values = _build_field_views(
        state.ruleset, localizer, state.get_values(member_id), style.shared_fields, True
    )
    if has_one_roll(state, member_id):
        values = values + _build_aid_views(state, localizer, get_leader(state, member_id))
    return ShownValues(tracks, values)


@cache_per_ruleset(maxsize=2048)
def _build_field_views(
    ruleset: Ruleset, localizer: Localizer, values: RunnerValues, shared_names: tuple[str, ...], is_for_team: bool
) -> ShownValues:
    """Return the tracks that have boxes and the other fields: the shared ones if `is_for_team`, else the rest."""
    track_views: list[TrackView] = []
    for track in ruleset.tracks.values():
        is_shared = all(name in shared_names for name in track.counters)
        if is_shared == is_for_team and (box_count := track.boxes.evaluate(values.context)) > 0:
            marks: list[MarksView] = [
                {"name": name, "label": localizer.translate_label(ruleset.fields[name].label), "count": values[name]}
                for name in track.counters
            ]
            label = localizer.translate_label(track.label)
            track_views.append({"name": track.name, "label": label, "boxes": box_count, "marks": marks})
    track_counters = {name for track in ruleset.tracks.values() for name in track.counters}
    fields = [
        field
        for name, field in ruleset.fields.items()
        if (name in shared_names) == is_for_team and name not in track_counters
        if field.kind != "trait" or field.display == "always"
    ]
    return ShownValues(track_views, build_value_views(localizer, fields, values))


def _build_aid_views(state: WorkingState, localizer: Localizer, holder_id: int) -> list[ValueView]:
    """Return the dice that effects have given to the next roll, except those that disclose hidden traits."""
    hidden_traits, reasons = find_hidden_traits(state, localizer, holder_id), analyze_disclosures(state.ruleset).reasons
    return [
        {"name": "", "label": localizer.translate_label(label), "text": format_signed_number(dice_count)}
        for label, dice_count in state.runners[holder_id].aid
        if dice_count and not hidden_traits.is_disclosed_in(reasons.get(label, NO_DISCLOSURE))
    ]


def _format_bonus(localizer: Localizer, bonus: RollBonus) -> str:
    parts = [
        format_signed_number(bonus.modifier) if bonus.modifier else "",
        localizer.translate("dice_again", face=bonus.again) if bonus.again else "",
        localizer.translate("dice_rote") if bonus.rote else "",
    ]
    return "; ".join(filter(None, parts))
