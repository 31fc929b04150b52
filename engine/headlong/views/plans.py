"""The view of a roll plan: the pool, the dice that it yields and the reasons for their number."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.handlers.roll_commands import PreparedRoll
from headlong.play.mechanics.choices import OpenChoice
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import DiceSpec, RollPlan
from headlong.protocol.dice_view_types import DiceGroupView, PlanView
from headlong.views.labels import describe_block, format_pool
from headlong.views.localization import Localizer
from headlong.views.reasons import build_reason_views
from headlong.views.redaction import HiddenTraits, find_hidden_traits, redact_plan


def build_prepared_roll_view(state: WorkingState, localizer: Localizer, runner_id: int, roll: PreparedRoll) -> PlanView:
    hidden_traits = find_hidden_traits(state, localizer, runner_id)
    return build_plan_view(state.ruleset, localizer, roll.plan, hidden_traits, tuple(roll.open_choices))


@cache_per_ruleset(maxsize=1024)
def build_plan_view(
    ruleset: Ruleset,
    localizer: Localizer,
    plan: RollPlan,
    hidden_traits: HiddenTraits,
    open_choices: tuple[OpenChoice, ...] = (),
) -> PlanView:
    plan, hides_dice, hides_again = redact_plan(ruleset, plan, hidden_traits)
    groups: list[DiceGroupView] = [
        {
            "name": "" if hides_dice else group.name,
            "label": "" if hides_dice else localizer.translate_label(group.label),
            "count": group.dice_count,
            "sides": group.sides,
        }
        for group in plan.spec.list_groups()
        if group.dice_count
    ]
    if hides_dice:
        groups = _merge_groups(groups)
    return {
        "pool": " + ".join(plan.pool.traits),
        "pool_label": format_pool(ruleset, localizer, plan.pool.traits),
        "label": format_dice(localizer, plan),
        "count": plan.spec.dice_count,
        "sides": plan.spec.sides,
        "groups": groups,
        "faces_hint": _format_faces_hint(localizer, plan.spec, groups),
        "reasons": build_reason_views(ruleset, localizer, plan.reasons, hidden_traits),
        "notes": [] if hides_dice else _list_dice_notes(ruleset, localizer, plan, hides_again),
        "choices": [
            {**describe_block(ruleset, localizer, choice), "max_uses": max_uses} for choice, max_uses in open_choices
        ],
    }


def format_dice(localizer: Localizer, plan: RollPlan) -> str:
    """Return a label such as "6 dice", "Chance die", "d20 + 4", "d8, d6" or "d100 ≤ 45"."""
    spec = plan.spec
    if plan.label:
        return localizer.translate_label(plan.label)
    counts_by_sides: Counter[int] = Counter()
    for group in spec.list_groups():
        counts_by_sides[group.sides] += 1 if spec.shares_units else group.dice_count
    counts_by_sides = +counts_by_sides
    is_size_relevant = spec.adds_up or (spec.dice_count == 1 and spec.succeed is None)
    is_count_enough = len(counts_by_sides) == 1 and plan.reasons and not is_size_relevant
    if spec.plus is None and spec.under is None and (is_count_enough or not counts_by_sides):
        return localizer.translate("dice_count", count=spec.dice_count, sides=spec.sides)
    terms = [f"{count if count > 1 else ''}d{sides}" for sides, count in counts_by_sides.items()]
    text = (" + " if spec.keep == "all" else ", ").join(terms) or "0"
    if spec.plus or (spec.plus == 0 and plan.reasons):
        text += f" {'−' if spec.plus < 0 else '+'} {abs(spec.plus)}"
    return text if spec.under is None else f"{text} ≤ {spec.under}".replace("-", "−")


def _merge_groups(groups: list[DiceGroupView]) -> list[DiceGroupView]:
    """Merge adjacent groups of one size, since the way that they divide the dice may disclose a trait."""
    return [
        {"name": "", "label": "", "count": sum(group["count"] for group in run), "sides": sides}
        for sides, run in groupby(groups, key=lambda group: group["sides"])
    ]


def _format_faces_hint(localizer: Localizer, spec: DiceSpec, groups: list[DiceGroupView]) -> str:
    if spec.shares_units:
        return localizer.translate("dice_order_tens", count=spec.dice_count - 1)
    if len(groups) < 2:
        return ""
    terms = (f"{group['count']}d{group['sides']}{group['label'] and f' ({group["label"]})'}" for group in groups)
    return localizer.translate("dice_order" if spec.again is None else "dice_order_added", groups=", ".join(terms))


def _list_dice_notes(ruleset: Ruleset, localizer: Localizer, plan: RollPlan, hides_again: bool) -> list[str]:
    spec, translate = plan.spec, localizer.translate
    notes = [
        translate("dice_group", label=localizer.translate_label(group.label), count=group.dice_count, sides=group.sides)
        for group in spec.groups
        if group.name and group.dice_count
    ]
    again_face = None if hides_again or spec.adds_up or spec.is_again_on_highest else spec.again
    for key, face in ("dice_succeed", spec.succeed), ("dice_again", again_face), ("dice_fumble", spec.fumble):
        if face is not None:
            is_only_face = face == 1 if key == "dice_fumble" else face == spec.sides and not spec.adds_up
            notes.append(translate(f"{key}_only" if is_only_face else key, face=face))
    if not hides_again:
        notes += _iterate_again_notes(ruleset, localizer, plan)
    if spec.bonus_dice:
        notes.append(translate("dice_bonus" if spec.bonus_dice > 0 else "dice_penalty", count=abs(spec.bonus_dice)))
    elif spec.keep != "all":
        notes.append(
            translate(f"dice_keep_{spec.keep}{'' if spec.keep_count == 1 else '_count'}", count=spec.keep_count)
        )
    if spec.excluded_faces:
        notes.append(translate("dice_drawn", faces=", ".join(map(str, spec.excluded_faces))))
    return [note for note in notes if note]  # a ruleset suppresses a note by giving it an empty text


def _iterate_again_notes(ruleset: Ruleset, localizer: Localizer, plan: RollPlan) -> Iterator[str]:
    """Yield the notes on adding and rerolling dice that name no single threshold."""
    spec, default_dice = plan.spec, ruleset.dice.get("")
    if spec.again is None:
        if default_dice and default_dice.again is not None and plan.reasons:  # only a pool has reasons
            yield localizer.translate("dice_no_again")
    elif spec.is_again_on_highest and spec.again == spec.sides:
        yield localizer.translate("dice_again_highest_sum" if spec.adds_up else "dice_again_highest")
    elif spec.adds_up or spec.is_again_on_highest:
        yield localizer.translate("dice_again_sum" if spec.adds_up else "dice_again", face=spec.again)
    if spec.rote:
        yield localizer.translate("dice_rote")
