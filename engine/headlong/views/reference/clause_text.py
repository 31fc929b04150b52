"""Format a ruleset's blocks as clauses, and clauses as lines of the rules reference."""

import re
from collections.abc import Iterable, Iterator

from headlong.language.model.dice_declaration import Dice
from headlong.language.model.formula import Formula
from headlong.language.model.ruleset import (
    Action,
    Adjustment,
    Check,
    Choice,
    Condition,
    Consequence,
    Outcome,
    Predicate,
    TeamStyle,
)
from headlong.views.reference.dice_text import format_dice_adjustment, format_reroll, iterate_dice_clauses
from headlong.views.reference.effect_text import append_predicate, iterate_effect_clauses
from headlong.views.reference.formula_text import FormulaFormatter
from headlong.views.reference.simplification import get_subtracted_amount, is_intricate

type DescribedBlock = Condition | Consequence | Choice | Outcome | Action | Check | TeamStyle

_ENDED_SENTENCE = re.compile(r"[.!?][”»]?$")


def join_clauses(clauses: Iterable[str]) -> str:
    """Return `clauses` as one capitalized sentence, or "" if there are none."""
    text = "; ".join(clauses)
    return text and f"{text[0].upper()}{text[1:]}."


def format_sentence(text: str) -> str:
    """Capitalize `text`, and end it with a full stop unless it ends with a quoted sentence."""
    return text[:1].upper() + text[1:] + ("" if _ENDED_SENTENCE.search(text) else ".")


def format_entry(formatter: FormulaFormatter, heading: str, text: str) -> str:
    """Return a line that gives one fact. Both arguments are already translated."""
    return format_sentence(formatter.translate("entry", label=heading, text=text))


def format_line(
    formatter: FormulaFormatter,
    heading: str,
    clauses: Iterable[str],
    about: str = "",
    predicate: Predicate = None,
    *,
    moment: str = "",
    block: object = None,
) -> str:
    """Return a block's line: its heading, `about`, and its clauses under `moment` and `predicate`.

    `heading` and `moment` are already translated, and `about` is not. `about` stands alone if `block` is intricate.
    `clauses` is then not iterated, so a generator adds nothing to the terms that the reference defines.
    """
    sentences = [formatter.translate_label(about)] if about else []
    if not (about and is_intricate(formatter.ruleset, block)):
        clauses = list(clauses) or ([] if about else [formatter.translate("nothing")])
        test = formatter.translate("if", test=formatter.format_formula(predicate)) if predicate else ""
        if lead := ", ".join(filter(None, (moment, test))):
            text = formatter.translate("entry", label=lead, text="; ".join(clauses)) if clauses else lead
            sentences.append(format_sentence(text))
        else:
            sentences += map(format_sentence, clauses)
    text = " ".join(sentences)
    return formatter.translate("described", label=heading[:1].upper() + heading[1:], text=text) if heading else text


def format_offer(formatter: FormulaFormatter, heading: str, block: Action | Choice) -> str:
    """Return the line of something that a player may pick, with a sentence that says when they may."""
    ruleset = formatter.ruleset
    check = ruleset.checks.get(block.name) if isinstance(block, Action) else None

    def iterate_clauses() -> Iterator[str]:
        if block.when and not (block.about and is_intricate(ruleset, block.when)):
            yield formatter.translate("only_if", test=formatter.format_formula(block.when))
        if not (block.about and is_intricate(ruleset, (block._replace(when=None), check))):
            yield from list_clauses(formatter, block, has_table_rows=False)
        elif isinstance(block, Action):
            yield from _iterate_action_details(formatter, block)
            if check and not is_intricate(ruleset, roll := check._replace(effects=(), adjustments=())):
                yield from _iterate_check_clauses(formatter, roll, has_table_rows=False)

    return format_line(formatter, heading, iterate_clauses(), block.about)


def iterate_clauses_lazily(formatter: FormulaFormatter, block: DescribedBlock) -> Iterator[str]:
    """Like `list_clauses`, for a line of the reference, which lists a table's rows in a section of their own."""
    yield from list_clauses(formatter, block, has_table_rows=False)


def list_clauses(formatter: FormulaFormatter, block: DescribedBlock, *, has_table_rows: bool = True) -> list[str]:
    """Return a clause for each thing that `block` does."""
    if isinstance(block, Condition):
        return list(_iterate_condition_clauses(formatter, block))
    if isinstance(block, TeamStyle):
        return list(_iterate_team_clauses(formatter, block))
    if isinstance(block, Action):
        return list(_iterate_action_clauses(formatter, block, has_table_rows))
    if isinstance(block, Check):
        return list(_iterate_check_clauses(formatter, block, has_table_rows))
    clauses = []
    if isinstance(block, Choice):
        clauses += [format_adjustment(formatter, adjustment) for adjustment in block.adjustments]
        if block.reroll:
            clauses.append(format_reroll(formatter, block.reroll))
        if block.counts_as:
            clauses.append(formatter.translate("counts_as", outcome=formatter.format_value(block.counts_as)))
        if block.successes:
            clauses.append(formatter.translate("counts_successes", amount=formatter.format_formula(block.successes)))
    clauses += iterate_effect_clauses(formatter, block.effects)
    clauses = clauses or [formatter.translate("nothing")]
    if isinstance(block, Choice) and block.max_uses:
        clauses.append(formatter.translate("max_uses", amount=formatter.format_formula(block.max_uses)))
    return clauses


def _iterate_team_clauses(formatter: FormulaFormatter, style: TeamStyle) -> Iterator[str]:
    ruleset = formatter.ruleset
    yield formatter.translate(f"team.{style.rollers}" if ruleset.has_turn_roll else "team.no_roll")
    if helper_clauses := list(iterate_effect_clauses(formatter, style.helper_effects)):
        yield formatter.translate("team.helper_effects", text="; ".join(helper_clauses))
    if style.is_leader_only and ruleset.has_target:
        yield formatter.translate("team.leader_only")
    if style.shared_fields:
        labels = (formatter.format_field_label(ruleset.fields[name]) for name in style.shared_fields)
        yield formatter.translate("team.shares", labels=formatter.join_list("and", labels))


def _iterate_action_clauses(formatter: FormulaFormatter, action: Action, has_table_rows: bool) -> Iterator[str]:
    yield from _iterate_action_details(formatter, action)
    yield from iterate_effect_clauses(formatter, action.effects)
    if action.has_check:
        yield from _iterate_check_clauses(formatter, formatter.ruleset.checks[action.name], has_table_rows)


def _iterate_action_details(formatter: FormulaFormatter, action: Action) -> Iterator[str]:
    translate = formatter.translate
    if action.timing != "activation":
        yield translate(f"action.{action.timing.replace(' ', '_')}")
    elif action.cost != 1:
        yield translate("action.cost" if action.cost else "action.free", n=action.cost)
    if action.replaces_roll:
        yield translate("action.replaces_roll" if formatter.ruleset.has_turn_roll else "action.ends_turn")
    if action.is_once_a_turn:
        yield translate("action.once")
    if action.victims:
        yield translate(f"action.at_{action.victims}")


def _iterate_check_clauses(formatter: FormulaFormatter, check: Check, has_table_rows: bool) -> Iterator[str]:
    translate = formatter.translate
    if check.uses_location_pool:
        yield translate("check.location_pool")
    elif check.uses_turn_pool:
        yield translate("check.turn_pool")
    elif check.pool and check.difficulty and not check.dice:
        difficulty = formatter.format_formula(check.difficulty)
        yield translate("check.pool_against", pool=format_pool(formatter, check.pool), value=difficulty)
        check = check._replace(difficulty=None)
    elif check.pool:
        yield translate("check.own_pool" if check.dice else "check.pool", pool=format_pool(formatter, check.pool))
    if check.dice:
        yield from iterate_dice_clauses(formatter, check.dice)
    if check.opposing_pool:
        yield translate("check.opposed", pool=format_pool(formatter, check.opposing_pool))
    elif check.difficulty:
        yield translate("check.difficulty", value=formatter.format_formula(check.difficulty))
    yield from (format_adjustment(formatter, adjustment, check.dice) for adjustment in check.adjustments)
    if not has_table_rows and any(effect.row for effect in check.effects):
        yield translate("check.table")
    yield from iterate_effect_clauses(
        formatter, (effect for effect in check.effects if has_table_rows or not effect.row)
    )


def format_pool(formatter: FormulaFormatter, traits: tuple[str, ...]) -> str:
    return " + ".join(formatter.format_field_label(formatter.ruleset.fields[name]) for name in traits)


def _iterate_condition_clauses(formatter: FormulaFormatter, condition: Condition) -> Iterator[str]:
    yield from (format_adjustment(formatter, adjustment) for adjustment in condition.adjustments)
    for key, applies in (
        ("skips", condition.skips_roll),
        ("no_gains", condition.blocks_gains),
        ("whole_scene", condition.is_scene_wide),
    ):
        if applies:
            yield formatter.translate(key)
    if condition.end_predicate:
        yield formatter.translate("ends", test=formatter.format_formula(condition.end_predicate))
    if condition.duration is not None:
        key = {0: "lasts.now", 1: "lasts.next"}.get(condition.duration, "lasts.turns")
        yield formatter.translate(key, n=condition.duration)
    elif not condition.end_predicate and not condition.skips_roll:
        yield formatter.translate("lasts.cleared")


def format_adjustment(formatter: FormulaFormatter, adjustment: Adjustment, dice: Dice | None = None) -> str:
    """`dice` are those that the adjustment applies to, if they are not the ordinary dice."""
    if adjustment.kind == "dice" and adjustment.amount:
        clause = _format_pool_change(formatter, adjustment.amount, dice or formatter.ruleset.dice.get(""))
    elif adjustment.kind == "succeed":
        clause = format_dice_adjustment(formatter, adjustment)
    elif adjustment.kind == "changes" and adjustment.amount and adjustment.trait:
        label = formatter.format_field_label(formatter.ruleset.fields[adjustment.trait])
        clause = _format_trait_change(formatter, label, adjustment.amount)
    else:
        clause = formatter.translate(
            f"tweak.{adjustment.kind.replace(' ', '_')}",
            amount=adjustment.amount and formatter.format_formula(adjustment.amount),
            label=adjustment.trait and formatter.format_field_label(formatter.ruleset.fields[adjustment.trait]),
        )
    return append_predicate(formatter, clause, adjustment.when)


def _format_trait_change(formatter: FormulaFormatter, label: str, amount: Formula[int]) -> str:
    if magnitude := get_subtracted_amount(amount.expression):
        return formatter.translate("tweak.falls", label=label, amount=formatter.format_expression(magnitude))
    return formatter.translate("tweak.changes", label=label, amount=formatter.format_formula(amount))


def _format_pool_change(formatter: FormulaFormatter, amount: Formula[int], dice: Dice | None) -> str:
    operator, operands = amount.expression
    if dice and (dice.plus_pool or dice.under == "pool"):
        return formatter.translate("tweak.bonus", amount=formatter.format_signed_formula(amount))
    if operator == "constant":
        return formatter.translate("tweak.dice", amount=formatter.format_signed_formula(amount), n=operands[0])
    if operator == "negative":
        return formatter.translate("tweak.fewer", amount=formatter.format_expression(operands[0]))
    return formatter.translate("tweak.more", amount=formatter.format_formula(amount))
