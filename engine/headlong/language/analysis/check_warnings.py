"""Warns of likely mistakes in checks and actions: unused checks, margins without a difficulty, and faulty tables."""

from headlong.i18n.source_messages import Message
from headlong.language.analysis.intervals import Interval
from headlong.language.analysis.symbols import Declaration, SymbolTable
from headlong.language.model.queries import iterate_effects, iterate_formulas
from headlong.language.model.ruleset import Check, Effect, Ruleset
from headlong.language.syntax.blocks import Line


def check_named_rolls(symbols: SymbolTable, ruleset: Ruleset) -> None:
    made_names = {effect.name for effect in iterate_effects(ruleset) if effect.kind == "make"}
    for declaration in symbols.get_declarations("check"):
        check = ruleset.checks.get(declaration.name)
        if check is None or declaration.is_inherited:
            continue
        if declaration.kind == "check" and ruleset.playable and check.name not in made_names:
            fix = Message(t'Add "make {check.name}" under a rule, an outcome or an action.')
            cause = Message("This check does nothing: no line makes it.")
            symbols.diagnostics.add_warning(declaration.header.locate(), cause, fix)
        effect_lines = _pair_effects_with_lines(declaration, check)
        _check_difficulty_exists(symbols, check, effect_lines)
        _check_table(symbols, check, [(effect.row, line) for effect, line in effect_lines if effect.row])


def _pair_effects_with_lines(declaration: Declaration, check: Check) -> list[tuple[Effect, Line]]:
    """The effects of `check` are the block's last, after an action's costs."""
    lines = declaration.get_lines("effect", "table_row")
    return list(zip(check.effects, lines[len(lines) - len(check.effects) :], strict=True))


def _check_difficulty_exists(symbols: SymbolTable, check: Check, effect_lines: list[tuple[Effect, Line]]) -> None:
    if check.difficulty or check.opposing_pool or check.uses_location_pool or (check.dice and check.dice.under):
        return
    for effect, line in effect_lines:
        if any("difficulty" in formula.dependencies for formula in iterate_formulas([effect])):
            cause = Message("This line depends on the difficulty, which is always 0 for this roll.")
            fix = Message('Add a difficulty such as "against 10" to the roll, or read "roll.score".')
            symbols.diagnostics.add_warning(line.locate(), cause, fix)
            return


def _check_table(symbols: SymbolTable, check: Check, rows: list[tuple[Interval, Line]]) -> None:
    """Warn of rows that no roll selects, and of gaps between rows. A table may omit its lowest and highest scores."""
    score_interval, covered_end = _compute_score_interval(check), None
    for (low, high), line in sorted(rows, key=lambda row: row[0]):
        if score_interval and (high < score_interval[0] or low > score_interval[1]):
            cause = Message(t"This row does nothing: the roll is always {_format_range(*score_interval)}.")
            symbols.diagnostics.add_warning(line.locate(), cause, Message("Change its numbers, or the dice."))
            continue
        if covered_end is not None and low > covered_end + 1:
            gap = _format_range(covered_end + 1, low - 1)
            fix = Message(t'Widen a row. If nothing happens then, add the row: {gap}: note "Nothing happens"')
            symbols.diagnostics.add_warning(line.locate(), Message(t"The table has no row for {gap}."), fix)
        covered_end = high if covered_end is None else max(covered_end, high)


def _format_range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def _compute_score_interval(check: Check) -> Interval | None:
    """Return the range of `roll.score`, or None unless the check rolls a fixed set of dice that nothing adjusts."""
    dice = check.dice
    if dice is None or check.has_pool or check.adjustments or dice.list_formulas():
        return None
    if dice.again or dice.is_again_on_highest or dice.under or dice.bonus_dice:
        return None
    sizes = [
        term.sides
        for term in dice.terms
        if not term.is_subset and isinstance(term.sides, int) and isinstance(term.dice_count, int)
        for _ in range(term.dice_count)
    ]
    if dice.keep != "all" and isinstance(dice.keep_count, int):
        sizes = sorted(sizes, reverse=dice.keep == "highest")[: dice.keep_count]
    if dice.succeed:
        return 0, len(sizes)
    offset = dice.plus if isinstance(dice.plus, int) else 0
    return len(sizes) + offset, sum(sizes) + offset
