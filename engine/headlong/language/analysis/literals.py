"""Parses and range-checks literals: integers, and the values of fields."""

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import list_names
from headlong.language.model.formula import Value
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Field
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.collector import DiagnosticCollector
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_name

BOOLEANS = frozendict(yes=True, no=False)


def parse_integer(line: Line, node: Node | Token, diagnostics: DiagnosticCollector) -> int:
    """Return the value of a NUMBER token or an `integer` node. One beyond `MAX_NUMBER` is reported and clamped."""
    sign, digits = (None, node) if isinstance(node, Token) else node.children
    magnitude = int(digits)
    if magnitude > limits.MAX_NUMBER:
        cause = Message(t"This number is over the limit of {limits.MAX_NUMBER:,}.")
        diagnostics.add_error(line.locate(node), cause, Message("Use a smaller one."))
        magnitude = limits.MAX_NUMBER
    return -magnitude if sign is not None and sign != "+" else magnitude


def parse_field_value(field: Field, line: Line, node: Node | Token, diagnostics: DiagnosticCollector) -> Value:
    """Return the value of a NAME token or an `integer` node. If `field` cannot hold it, report an error."""
    text = line.get_text(node)
    cause = Message(t'{field.name} cannot be "{text}".')
    if field.choices or isinstance(field.default, bool):
        values: dict[str, Value] = {name: name for name in field.choices} if field.choices else dict(BOOLEANS)
        if normalize_name(text) in values:
            return values[normalize_name(text)]
        fix = suggest_name(node, values) if isinstance(node, Token) else list_names(values)
        diagnostics.add_error(line.locate(node), cause, fix)
        return field.default
    low, high = field.bounds or (
        0 if field.kind == "counter" and not field.may_be_negative else -limits.MAX_NUMBER,
        limits.MAX_NUMBER,
    )
    if isinstance(node, Token) or not low <= (number := parse_integer(line, node, diagnostics)) <= high:
        diagnostics.add_error(line.locate(node), cause, Message(t"Give a number from {low} to {high}."))
        return field.default
    return number
