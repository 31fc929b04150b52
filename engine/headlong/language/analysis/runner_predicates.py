"""Resolves the predicates about teams and actions, such as `self is the leader` and `opponent chose hide`."""

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.analysis.references import RUNNER_OWNERS, ReferenceResolver
from headlong.language.analysis.typed_expressions import INVALID, TypedExpression, create_constant, create_operation
from headlong.language.model.formula import Expression
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Line, join_keywords
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_name

_BUILT_IN_PURPOSES = ("the turn", "a contest")


def resolve_team_predicate(resolver: ReferenceResolver, line: Line, node: Node) -> TypedExpression:
    """Resolve `RUNNER is [not] the leader` or `RUNNER is [not] in a team [STYLE]`."""
    runner_node, negation = node.children[:2]
    runner = normalize_name(line.get_text(runner_node))
    if runner not in RUNNER_OWNERS:
        cause = Message(t'"{line.get_text(runner_node)}" is not a runner, so it has no team.')
        resolver.symbols.diagnostics.add_error(
            line.locate(runner_node), cause, Message("A runner is self, opponent or victim.")
        )
        return INVALID
    if node.data == "is_leader":
        predicate = resolver.apply_relation(runner, resolver.create_fact("is_leader", "boolean"))
    else:
        predicate = _resolve_style(resolver, line, runner, node.children[2])
    return create_operation("not", "boolean", [predicate]) if negation else predicate


def resolve_chose(resolver: ReferenceResolver, line: Line, runner_token: Token, name: Token) -> TypedExpression:
    """Resolve `RUNNER chose ACTION`."""
    symbols, runner = resolver.symbols, normalize_name(runner_token)
    if runner not in RUNNER_OWNERS:
        fix = suggest_name(runner_token, RUNNER_OWNERS)
        symbols.diagnostics.add_error(line.locate(runner_token), Message("Only a runner can choose an action."), fix)
        return INVALID
    symbols.resolve_check("action", line, name)
    if (action := symbols.namespaces["check"].get(normalize_name(name))) is None:
        return INVALID
    chose = TypedExpression(Expression("chose", (action.name,)), "boolean", frozenset({"chosen"}))
    return resolver.apply_relation(runner, chose)


def resolve_purpose(resolver: ReferenceResolver, line: Line, purpose_node: Node) -> TypedExpression:
    """Resolve `rolling for PURPOSE`."""
    symbols, purpose = resolver.symbols, join_keywords(purpose_node)
    purposes = (*_BUILT_IN_PURPOSES, *symbols.namespaces["check"])
    if purpose not in purposes:
        name = purpose_node.children[0]
        fix = suggest_name(name, purposes, names_by_label={"turn": "the turn", "contest": "a contest"})
        symbols.report_missing(["check"], line, name, Message("action or check"), fix)
        return INVALID
    return create_operation("=", "boolean", [resolver.create_fact("purpose", purposes), create_constant(purpose)])


def _resolve_style(resolver: ReferenceResolver, line: Line, runner: str, name: Token | None) -> TypedExpression:
    if name and not resolver.symbols.resolve("team", line, name, Message("style of team")):
        return INVALID
    style = resolver.apply_relation(runner, resolver.create_fact("style", ("", *resolver.symbols.namespaces["team"])))
    return create_operation("=" if name else "!=", "boolean", [style, create_constant(normalize_name(name or ""))])
