"""Checks that every roll has an outcome."""

from collections.abc import Mapping

from headlong.i18n.source_messages import Message, join_messages
from headlong.language.analysis.intervals import IntervalAnalyzer
from headlong.language.analysis.symbols import SymbolTable
from headlong.language.model.formula import Expression
from headlong.language.model.ruleset import Outcome

_OWNERS_BY_ATTRIBUTE = frozendict(me="self", terms="turn")


def check_outcome_coverage(symbols: SymbolTable, intervals: IntervalAnalyzer, outcomes: Mapping[str, Outcome]) -> None:
    """Report an error, with sample values, if every outcome has an `if` and all of them can be false."""
    predicates = tuple(outcome.when.expression for outcome in outcomes.values() if outcome.when)
    if len(predicates) < len(outcomes) or not predicates:
        return
    uncovered_cases = intervals.narrow(Expression("or", predicates), False)
    if not uncovered_cases:
        return
    sample_values = intervals.iter_sample_values(uncovered_cases[0])
    clauses = [
        Message(t"{reference} is {value}") for atom, value in sample_values if (reference := _format_reference(atom))
    ]
    suffix = Message(t", as when {join_messages(Message(' and '), clauses)}") if clauses else ""
    nearest = min(symbols.get_declarations("outcome"), key=lambda declaration: declaration.depth)
    removal = next((location for (namespace, _), location in symbols.removals.items() if namespace == "outcome"), None)
    location = removal if removal and nearest.is_inherited else nearest.header.locate()
    fix = Message('Add an outcome with no "if": it takes every roll that the others leave.')
    symbols.diagnostics.add_error(location, Message(t"Some rolls have no outcome{suffix}."), fix)


def _format_reference(atom: Expression) -> str | None:
    """Return `atom` as source text, if it is a field or a value of the roll."""
    match atom:
        case "fact", [str(path)] if path.startswith("roll."):
            return path
        case "read", [attribute, key] if " " not in key:
            return f"{_OWNERS_BY_ATTRIBUTE.get(attribute, attribute)}.{key}"
    return None
