"""The clauses of the rules reference that describe dice and rerolls."""

from collections.abc import Iterator

from headlong.language.model.dice_declaration import Dice, DiceTerm, Quantity, Reroll
from headlong.language.model.formula import Formula
from headlong.language.model.ruleset import Adjustment
from headlong.views.reference.formula_text import FormulaFormatter


def iterate_dice_clauses(formatter: FormulaFormatter, dice: Dice) -> Iterator[str]:
    translate = formatter.translate
    for index, term in enumerate(dice.terms):
        yield _format_term(formatter, term, is_first=index == 0)
    if dice.adds_up:  # the sums are what is kept and compared
        yield from _iterate_again_clauses(formatter, dice)
    if dice.keep != "all":
        key = f"dice.{dice.keep}" if dice.keep_count == 1 else f"dice.{dice.keep}_count"
        yield translate(key, n=_format_quantity(formatter, dice.keep_count))
    if dice.bonus_dice is not None:
        is_percentile = dice.terms[0][:2] == (100, 1)
        yield translate(
            "dice.bonus_tens" if is_percentile else "dice.bonus", n=_format_quantity(formatter, dice.bonus_dice)
        )
    if dice.plus_pool:
        yield translate("dice.plus_pool")
    if isinstance(dice.plus, Formula) and dice.plus.expression.operator == "negative":
        yield translate("dice.minus", amount=formatter.format_expression(dice.plus.expression.operands[0]))
    elif dice.plus is not None:
        yield translate("dice.plus", amount=_format_quantity(formatter, dice.plus))
    if dice.under == "pool":
        yield translate("dice.under_pool")
    elif dice.under is not None:
        yield translate("dice.under", limit=_format_quantity(formatter, dice.under))
    yield from _iterate_face_clauses(formatter, dice)
    if not dice.adds_up:
        yield from _iterate_again_clauses(formatter, dice)
    if dice.rerolls_failures:
        yield translate("tweak.rote")
    if dice.extra_successes:
        yield translate("dice.extra_successes", amount=formatter.format_formula(dice.extra_successes))
    if not dice.has_repeats:
        yield translate("dice.without_repeats")


def format_reroll(formatter: FormulaFormatter, reroll: Reroll) -> str:
    max_count = reroll.max_count and formatter.format_formula(reroll.max_count)
    clause = formatter.translate(f"reroll.{reroll.selection}", n=max_count)
    ruleset = formatter.ruleset
    all_dice = (*ruleset.dice.values(), *(check.dice for check in ruleset.checks.values() if check.dice))
    labels = {term.name: term.label for dice in all_dice for term in dice.terms}
    return _append_exceptions(formatter, clause, [labels.get(name, name) for name in reroll.excluded_groups])


def format_dice_adjustment(formatter: FormulaFormatter, adjustment: Adjustment) -> str:
    """Format a "succeed" adjustment, without its predicate."""
    return formatter.translate("dice.succeed", face=adjustment.amount and formatter.format_formula(adjustment.amount))


def _format_quantity(formatter: FormulaFormatter, quantity: Quantity) -> int | str:
    return quantity if isinstance(quantity, int) else formatter.format_formula(quantity)


def _format_term(formatter: FormulaFormatter, term: DiceTerm, *, is_first: bool) -> str:
    sides = term.sides if isinstance(term.sides, int) else f"({formatter.format_formula(term.sides)})"
    label = formatter.quote_label(term.label)
    if term.dice_count is None:
        clause = formatter.translate("dice.pool", sides=sides)
    elif term.is_subset:
        key = "dice.subset_count" if isinstance(term.dice_count, int) else "dice.subset"
        return formatter.translate(key, label=label, n=_format_quantity(formatter, term.dice_count))
    elif isinstance(term.dice_count, int):
        clause = formatter.translate("dice.count" if is_first else "dice.more", n=term.dice_count, sides=sides)
    else:
        clause = formatter.translate("dice.variable", n=formatter.format_formula(term.dice_count), sides=sides)
    return formatter.translate("dice.named", dice=clause, label=label) if term.name else clause


def _iterate_face_clauses(formatter: FormulaFormatter, dice: Dice) -> Iterator[str]:
    if dice.succeed is not None:
        key = "dice.succeed_top" if dice.succeed == dice.sides and not dice.adds_up else "dice.succeed"
        yield formatter.translate(key, face=_format_quantity(formatter, dice.succeed))
    if dice.fumble is not None:
        key = "dice.fumble_bottom" if dice.fumble == 1 else "dice.fumble"
        clause = formatter.translate(key, face=_format_quantity(formatter, dice.fumble))
        yield _append_exceptions(formatter, clause, [term.label for term in dice.terms if not term.can_fumble])


def _iterate_again_clauses(formatter: FormulaFormatter, dice: Dice) -> Iterator[str]:
    translate = formatter.translate
    if dice.never_again:
        yield translate("tweak.no_again")
    elif dice.is_again_on_highest:
        yield translate("dice.again_highest_sum" if dice.adds_up else "dice.again_highest")
    elif dice.again is not None:
        face = _format_quantity(formatter, dice.again)
        if dice.adds_up:
            yield translate("dice.again_sum", face=face)
        else:
            yield (
                translate("dice.again_top", face=face) if face == dice.sides else translate("tweak.again", amount=face)
            )


def _append_exceptions(formatter: FormulaFormatter, clause: str, group_labels: list[str]) -> str:
    if not group_labels:
        return clause
    return formatter.translate("dice.except", text=clause, labels=", ".join(map(formatter.quote_label, group_labels)))
