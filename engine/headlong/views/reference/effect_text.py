"""Format effects as clauses of a sentence."""

import copy
from collections.abc import Iterable, Iterator
from itertools import groupby

from headlong.language.model.queries import is_total_used
from headlong.language.model.ruleset import Effect, Field, Placeholder, Predicate, Ruleset
from headlong.views.reference.formula_text import FormulaFormatter
from headlong.views.reference.simplification import ZERO, get_subtracted_amount, has_redundant_predicate

# For a subject other than `self`, these have a message with the suffix ".other", which names the subject.
_KEYS_WITH_NAMED_SUBJECT = frozenset({
    "drop_out", "get_away", "be_caught", "leave_the_team", "make", "choose", "gain", "lose", "take", "get", "get_dice",
    "get_bonus", "get_dice_count", "lose_dice", "take_formula", "move", "move.route", "move_to",
})  # fmt: skip


def append_predicate(formatter: FormulaFormatter, clause: str, predicate: Predicate) -> str:
    return formatter.translate("when", text=clause, test=formatter.format_formula(predicate)) if predicate else clause


def iterate_effect_clauses(formatter: FormulaFormatter, effects: Iterable[Effect]) -> Iterator[str]:
    """Yield a clause for each effect, for consecutive effects with one predicate, or for each row of a table."""
    for row, row_effects in groupby(list_shown_effects(formatter.ruleset, effects), key=lambda effect: effect.row):
        if row is None:
            yield from _iterate_grouped_clauses(formatter, row_effects)
        else:
            text = ", ".join(_iterate_grouped_clauses(formatter, row_effects))
            yield formatter.translate("check.row", scores=_format_scores(formatter, row), text=text)


def iterate_table_rows(formatter: FormulaFormatter, effects: Iterable[Effect]) -> Iterator[tuple[str, list[str]]]:
    """Yield the scores and the clauses of each row of a check's table."""
    rows = (effect for effect in list_shown_effects(formatter.ruleset, effects) if effect.row)
    for row, row_effects in groupby(rows, key=lambda effect: effect.row or (0, 0)):
        yield _format_scores(formatter, row), list(_iterate_grouped_clauses(formatter, row_effects))


def list_shown_effects(ruleset: Ruleset, effects: Iterable[Effect]) -> list[Effect]:
    """Omit changes to a hidden value or an unused total, and notes beside other effects, except in a table."""
    has_total = is_total_used(ruleset)
    shown_effects = [
        effect._replace(when=None) if has_redundant_predicate(effect) else effect
        for effect in effects
        if (has_total or effect.kind not in ("gain", "lose", "set total"))
        and not ((field := _find_field(ruleset, effect)) and field.display == "hidden")
    ]
    return [effect for effect in shown_effects if effect.kind != "note" or effect.row] or shown_effects


def _format_scores(formatter: FormulaFormatter, row: tuple[int, int]) -> str:
    low, high = map(formatter.format_value, row)
    return low if low == high else formatter.translate("range", low=low, high=high)


def _iterate_grouped_clauses(formatter: FormulaFormatter, effects: Iterable[Effect]) -> Iterator[str]:
    for expression, group in groupby(effects, key=lambda effect: effect.when and effect.when.expression):
        clauses = [_format_effect(formatter, effect) for effect in group]
        if expression is None:
            yield from clauses
        else:
            key, text = "when" if len(clauses) == 1 else "when_all", formatter.join_list("and", clauses)
            yield formatter.translate(key, text=text, test=formatter.format_expression(expression))


def _format_effect(formatter: FormulaFormatter, effect: Effect) -> str:
    """Return the clause of `effect`, without its predicate."""
    translate, key, text = formatter.translate, effect.kind.replace(" ", "_"), _format_text(formatter, effect)
    if effect.kind in ("prey wins", "pursuers win"):
        clause = translate("effect.wins", side=translate("side.prey" if effect.kind == "prey wins" else "side.pursuer"))
        return f"{clause} ({text})" if text else clause

    ruleset, field = formatter.ruleset, _find_field(formatter.ruleset, effect)
    is_bonus = (dice := ruleset.dice.get("")) is not None and dice.plus_pool
    constant = _get_constant_amount(effect)
    if effect.kind == "get dice" and (is_bonus or constant is not None):
        key = "get_bonus" if is_bonus else "get_dice_count"
    elif effect.kind == "take" and constant is None and not effect.dice:
        key = "take_formula"
    elif effect.kind in ("add", "get dice") and (negated_effect := _negate_if_subtracting(effect)):
        key, effect = "subtract" if effect.kind == "add" else "lose_dice", negated_effect
    elif effect.kind == "get" and effect.subject == "self":
        key = "get.self"
    label = _format_label(formatter, effect, field)
    amount = _format_amount(formatter, effect, field, is_signed=key in ("get_bonus", "get_dice_count"))
    tracks = [track for track in ruleset.tracks.values() if track.counters == (effect.name,)]
    if effect.kind == "take" and tracks and effect.subject == "self":
        key, label = "fill", formatter.translate_label(tracks[0].label)
    elif effect.kind in ("move", "move to") and ruleset.movement == "route":
        key = f"{key}.route"
    elif effect.kind in ("move", "move to") and ruleset.unit:
        amount = translate("effect.in_unit", amount=amount, unit=formatter.translate_label(ruleset.unit))
    parameters = {"label": label, "amount": amount, "text": text, "n": constant}
    subject_key = effect.subject.replace(" ", "_")
    if effect.subject in ("self", "scene"):
        return translate(f"effect.{key}", **parameters)
    if key in _KEYS_WITH_NAMED_SUBJECT:
        subject = translate(f"subject.{subject_key}")
        subject = translate("aggregate.here", group=subject) if effect.is_here_only else subject
        return translate(f"effect.{key}.other", subject=subject, **parameters)
    clause = translate(f"effect.on_{subject_key}", text=translate(f"effect.{key}", **parameters))
    return translate("effect.here_only", text=clause) if effect.is_here_only else clause


def _get_constant_amount(effect: Effect) -> object:
    """Return the amount of `effect` if it is a constant, and otherwise None."""
    if effect.amount is None or effect.dice or effect.amount.expression.operator != "constant":
        return None
    return effect.amount.expression.operands[0]


def _negate_if_subtracting(effect: Effect) -> Effect | None:
    """Return `effect` with the opposite amount, if its amount is written with a minus."""
    if effect.amount is None:
        return None
    if effect.dice and effect.dice.is_subtracted and effect.amount.expression == ZERO:
        return effect._replace(dice=effect.dice._replace(is_subtracted=False))
    if not effect.dice and (magnitude := get_subtracted_amount(effect.amount.expression)):
        return effect._replace(amount=copy.replace(effect.amount, expression=magnitude))
    return None


def _find_field(ruleset: Ruleset, effect: Effect) -> Field | None:
    if effect.name is None or effect.kind not in ("take", "add", "set"):
        return None
    fields_by_subject = {"scene": ruleset.scene_fields, "location": ruleset.location_fields}
    return fields_by_subject.get(effect.subject, ruleset.fields)[effect.name]


def _format_label(formatter: FormulaFormatter, effect: Effect, field: Field | None) -> str | None:
    """Return the label of the field, condition, check or actions that `effect` names."""
    ruleset = formatter.ruleset
    if field:
        return formatter.translate_label(field.label) if effect.kind == "take" else formatter.format_field_label(field)
    if effect.name and effect.kind == "make":
        return formatter.translate("quoted", text=formatter.format_check_label(ruleset.checks[effect.name]))
    if effect.name:
        return formatter.quote_label(ruleset.conditions[effect.name].label)
    labels = [formatter.quote_label(ruleset.actions[name].label) for name in effect.actions]
    return formatter.join_list("or", labels) if labels else None


def _format_amount(formatter: FormulaFormatter, effect: Effect, field: Field | None, *, is_signed: bool) -> str | None:
    amount, dice = effect.amount, effect.dice
    if amount is None:
        return None
    if dice is None:
        return formatter.format_signed_formula(amount) if is_signed else formatter.format_formula(amount, field)
    count = formatter.format_formula(dice.dice_count)
    if dice.dice_count.expression.operator != "constant":
        count = f"({count})"
    text = f"{'−' if dice.is_subtracted else '+' if is_signed else ''}{count}d{dice.sides}"
    return text if amount.expression == ZERO else f"{text} {formatter.format_signed_formula(amount)}"


def _format_text(formatter: FormulaFormatter, effect: Effect) -> str | None:
    """Return the quoted text of `effect`, with each placeholder described in square brackets."""
    if not effect.text:
        return None
    text = formatter.quote_label(effect.text)
    for placeholder in effect.placeholders:
        text = text.replace(f"{{{placeholder.source}}}", f"[{_describe_placeholder(formatter, placeholder)}]")
    return text


def _describe_placeholder(formatter: FormulaFormatter, placeholder: Placeholder) -> str:
    if placeholder.formula:
        return formatter.format_formula(placeholder.formula)
    return formatter.translate(f"subject.{placeholder.subject}")
