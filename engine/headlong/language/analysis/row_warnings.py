"""Warns of category rows that can never change a target."""

from collections.abc import Mapping

from headlong.i18n.source_messages import Message
from headlong.language.analysis.intervals import Cases, IntervalAnalyzer
from headlong.language.analysis.symbols import SymbolTable
from headlong.language.model.ruleset import Category, Row

_MAX_COMPARED_ROWS = 50  # for each row, so that the time is linear in the size of a category


def check_rows(symbols: SymbolTable, intervals: IntervalAnalyzer, categories: Mapping[str, Category]) -> None:
    for declaration in symbols.get_declarations("category"):
        if declaration.is_inherited:
            continue
        rows = categories[declaration.name].rows
        for row, line in zip(rows, declaration.get_lines("row"), strict=True):
            cases = intervals.narrow_by_guard(row.when)
            if not cases:
                reason, fix = (
                    Message('its "if" can never hold'),
                    Message("Check the comparison against the values that are possible."),
                )
            elif intervals.is_always_zero(row.amount.expression, cases):
                reason, fix = Message("it always comes to 0"), Message("Give it another number, or remove it.")
            elif _is_always_outranked(intervals, row, rows, cases):
                reason = Message("a larger row of its category always applies too")
                fix = Message(
                    "Only the largest row of a category counts. To add them up, give this one a category of its own."
                )
            else:
                continue
            symbols.diagnostics.add_warning(line.locate(), Message(t"This row can never count: {reason}."), fix)


def _is_always_outranked(intervals: IntervalAnalyzer, row: Row, rows: tuple[Row, ...], cases: Cases) -> bool:
    """Return whether, in all of `cases`, one of `rows` applies whose amount is constant and outranks `row`."""
    ends = [end for constraints in cases for end in intervals.compute_interval(row.amount.expression, constraints)]
    highest_rank = max((abs(end), end) for end in ends)
    for other_row in rows[:_MAX_COMPARED_ROWS]:
        amount = other_row.amount.expression
        if amount.operator == "constant" and (abs(amount.operands[0]), amount.operands[0]) > highest_rank:
            cases = intervals.narrow(other_row.when.expression, False, cases) if other_row.when else ()
    return not cases
