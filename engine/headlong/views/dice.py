"""Views of thrown dice and of their result."""

from collections.abc import Sequence

from headlong.language.model.formula import Formula, RollResult
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.dice_scoring import compute_values, find_replaced_dice, select_score_field
from headlong.play.model.rolls import DiceSpec, Die, RollPlan
from headlong.protocol.dice_view_types import DieView
from headlong.views.localization import Localizer
from headlong.views.redaction import HiddenTraits, redact_plan


def build_die_views(
    ruleset: Ruleset, localizer: Localizer, plan: RollPlan, dice: Sequence[Die], hidden_traits: HiddenTraits
) -> list[DieView]:
    spec, hides_dice = plan.spec, redact_plan(ruleset, plan, hidden_traits).hides_dice
    groups, replaced, values = spec.list_groups(), find_replaced_dice(spec, dice), compute_values(spec, dice)
    return [
        {
            "face": die.face,
            "origin": die.origin,
            "counts": die.is_counted,
            "success": die.is_success,
            "fumble": die.is_fumble,
            "adds": die.explodes,
            "sides": groups[die.group].sides,
            "group": "" if hides_dice else groups[die.group].name,
            "group_label": "" if hides_dice else localizer.translate_label(groups[die.group].label),
            "group_index": 0 if hides_dice else die.group,
            "rerolled": index in replaced,
            "total": values.get(index) if spec.adds_up and die.explodes else None,
            "source": die.source,
            "throw": die.throw,
        }
        for index, die in enumerate(dice)
    ]


def describe_result(
    ruleset: Ruleset, localizer: Localizer, plan: RollPlan, result: RollResult, difficulty: int | None = None
) -> tuple[str, int]:
    """Return a text such as "3 successes", "Total 17" or "23 against 45", and the first number in it."""
    spec = plan.spec
    if spec.under is not None:
        # The score is the limit less the total, so a difficulty lowers the limit, unless the dice already count it.
        limits = (dice.under for dice in ruleset.dice.values())
        is_counted = any(isinstance(limit, Formula) and "difficulty" in limit.dependencies for limit in limits)
        limit = spec.under - (0 if is_counted else difficulty or 0)
        return localizer.translate("result_against", value=result.total, limit=_format_number(limit)), result.total
    if difficulty is not None:
        key = "result_successes_against" if select_score_field(spec) == "successes" else "result_against"
        value = result.score if key == "result_successes_against" else _format_number(result.score)
        return localizer.translate(key, value=value, limit=_format_number(difficulty)), result.score
    # Dice that have no pool belong to a table or an amount, which reads their score.
    is_pool_roll = bool(plan.pool.traits or plan.reasons)
    field = _select_result_field(ruleset, spec) if is_pool_roll else select_score_field(spec)
    return localizer.translate(f"result_{field}", **result._asdict()), getattr(result, field)


def format_marked_dice(dice: Sequence[DieView]) -> str:
    """Mark an added die as "+7", a success as "9*", and a die that does not count as "(3)". Groups are labelled."""
    texts_by_group: dict[tuple[int, str], list[str]] = {}
    for die in dice:
        text = f"{'+' if die['origin'] == 'added' else ''}{die['face']}"
        text += f"{'' if die['total'] is None else f'→{die["total"]}'}{'*' if die['success'] else ''}"
        texts = texts_by_group.setdefault((die["group_index"], die["group_label"]), [])
        texts.append(text if die["counts"] else f"({text})")
    return " | ".join(" ".join([label, *texts]).strip() for (_, label), texts in texts_by_group.items())


def _format_number(number: int) -> str:
    return str(number).replace("-", "−")


def _select_result_field(ruleset: Ruleset, spec: DiceSpec) -> str:
    """Return the `RollResult` field to display: successes if the dice count them, else one that `ruleset` reads."""
    if spec.plus is None and (spec.extra_successes or (spec.succeed is not None and spec.succeed < spec.sides)):
        return "successes"
    read_fields = (name for name in ("total", "sum", "highest", "lowest") if f"roll.{name}" in ruleset.dependencies)
    return next(read_fields, "total" if spec.succeed is None else "successes")
