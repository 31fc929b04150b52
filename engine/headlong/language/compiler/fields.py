"""Compiles fields: traits, circumstances and counters."""

from collections.abc import Sequence
from typing import Any

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis import scopes
from headlong.language.analysis.literals import parse_field_value, parse_integer
from headlong.language.analysis.symbols import Declaration, SymbolTable, get_label
from headlong.language.compiler.context import Compiler
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Field
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.collector import DiagnosticCollector
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_text

_BUILT_IN_NAMES = ("total", "target", "side")
# For each detail but `starts at`: the attribute of `Field` that it sets, and the value.
_DETAIL_ATTRIBUTES = frozendict(
    required=("required", True),
    resets=("resets_each_leg", True),
    resets_each_turn=("resets_each_turn", True),
    may_be_negative=("may_be_negative", True),
    hidden=("display", "hidden"),
    always_shown=("display", "always"),
)


def declare_fields(symbols: SymbolTable) -> dict[str, dict[str, Field]]:
    """Return every field, by namespace and name. Traits have no formulas yet, as checking those needs all fields."""
    for name in _BUILT_IN_NAMES:
        if declaration := symbols.namespaces["field"].get(name):
            cause, fix = (
                Message(t'Every runner already has a "{name}".'),
                Message(t"Give this {declaration.kind} another name."),
            )
            symbols.diagnostics.add_error(declaration.header.locate(), cause, fix)
    return {
        namespace: {
            name: _declare_field(symbols, declaration) for name, declaration in symbols.namespaces[namespace].items()
        }
        for namespace in ("field", "scene field", "turn field", "location field")
    }


def compile_runner_fields(compiler: Compiler) -> dict[str, Field]:
    """Return a runner's fields with the traits' formulas. A constant formula becomes the trait's default."""
    fields = dict(compiler.fields["field"])
    for declaration in compiler.symbols.get_declarations("field"):
        if declaration.kind == "trait" and (node := declaration.arguments[1]):
            formula, field = compiler.compile_number(declaration.header, node, scopes.TRAIT), fields[declaration.name]
            if formula.expression.operator == "constant":
                fields[field.name] = field._replace(default=formula.expression.operands[0])
            else:
                fields[field.name] = field._replace(formula=formula)
    return fields


def _declare_field(symbols: SymbolTable, declaration: Declaration) -> Field:
    name, label, arguments = declaration.name, declaration.label, declaration.arguments
    if declaration.kind == "trait":
        field, details = Field(name, label, "trait", 0, groups=_resolve_groups(symbols, declaration)), arguments[2:]
    elif declaration.kind == "counter":
        field, details = Field(name, label, "counter", 0), arguments
    else:
        field = _apply_domain(
            Field(name, label, "circumstance", 0), declaration.header, arguments[0], symbols.diagnostics
        )
        details = arguments[1:]
    return _apply_details(field, declaration, details, symbols.diagnostics)


def _apply_details(
    field: Field, declaration: Declaration, details: Sequence[Node], diagnostics: DiagnosticCollector
) -> Field:
    line = declaration.header
    # `starts at` is last, because its range depends on `may be negative`.
    for detail in sorted(details, key=lambda detail: detail.data == "starts_at"):
        if error := _find_detail_error(field, declaration, detail):
            diagnostics.add_error(line.locate(detail), *error)
        elif detail.data == "starts_at":
            bounds = (-limits.MAX_NUMBER, limits.MAX_NUMBER) if field.may_be_negative else field.bounds
            default = parse_field_value(field._replace(bounds=bounds), line, detail.children[0], diagnostics)
            field = field._replace(default=default)
        else:
            changes: dict[str, Any] = dict([_DETAIL_ATTRIBUTES[detail.data]])
            field = field._replace(**changes)
    return field


def _find_detail_error(field: Field, declaration: Declaration, detail: Node) -> tuple[str, str] | None:
    """Return the cause and the fix if `field` cannot have `detail`."""
    text = declaration.header.get_text(detail)
    match detail.data:
        case "starts_at" if field.kind == "trait":
            return Message(t'A trait cannot have "{text}".'), Message(
                'Give its usual value after "=", as in: trait size = 5'
            )
        case "required" if declaration.owner != "turn":
            return Message(t'Only a turn circumstance can have "{text}".'), Message("Remove it.")
        case "resets" | "resets_each_turn" | "may_be_negative" if field.kind != "counter":
            return Message(t'Only a counter can have "{text}".'), Message("Remove it.")
        case "hidden" | "always_shown" if field.display != "if changed":
            return Message('A value can be "hidden" or "always shown", once.'), Message("Keep only one of the two.")
    return None


def _resolve_groups(symbols: SymbolTable, trait: Declaration) -> tuple[str, ...]:
    """A trait that lists no groups keeps those of the trait that it replaces."""
    while trait.arguments[0] is None and trait.replaced and trait.replaced.kind == "trait":
        trait = trait.replaced
    names = trait.arguments[0].children if trait.arguments[0] else ()
    groups = [symbols.resolve("group", trait.header, name, "group") for name in names]
    return tuple(dict.fromkeys(group.name for group in groups if group))


def _apply_domain(field: Field, line: Line, domain: Node, diagnostics: DiagnosticCollector) -> Field:
    """Return the circumstance `field` with the type and default that `domain` declares."""
    if domain.data == "yes_or_no":
        return field._replace(default=False)
    if domain.data == "range":
        low, high = (parse_integer(line, bound, diagnostics) for bound in domain.children)
        if low > high:
            fix = suggest_text(domain, f"{high} to {low}", Message("Put the lower number first."))
            diagnostics.add_error(line.locate(domain), Message("This range runs backwards."), fix)
        return field._replace(default=low, bounds=(min(low, high), max(low, high)))
    choices: dict[str, str] = {}
    for name, label_token in (choice.children for choice in domain.children):
        if normalize_name(name) in choices:
            cause = Message(t'The choice "{name}" is listed twice.')
            diagnostics.add_error(line.locate(name), cause, Message("Rename or remove one of them."))
        choices[normalize_name(name)] = get_label(name, label_token)
    if set(choices) == {"yes", "no"}:
        fix = suggest_text(domain, "yes or no", Message("Use other names."))
        diagnostics.add_error(line.locate(domain), Message("A yes or no is not written as a list."), fix)
    return field._replace(default=next(iter(choices)), choices=choices)
