"""Compiles `action` blocks, without their rolls, and the `usually` lines that select among them."""

from collections.abc import Collection, Mapping
from typing import Any

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis import scopes
from headlong.language.analysis.literals import parse_integer
from headlong.language.analysis.references import RUNNER_FACTS
from headlong.language.analysis.symbols import Declaration, SymbolTable
from headlong.language.analysis.type_checker import TypeChecker
from headlong.language.analysis.typed_expressions import create_operation
from headlong.language.compiler.checks import list_cost_lines, list_roll_lines
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.effects import compile_effects
from headlong.language.model.formula import Formula
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Action, UsualAction
from headlong.language.syntax.blocks import Line, join_keywords
from headlong.language.syntax.parser import Node

# Details that exclude each other share a key. Every other detail's key is its grammar alias.
_DETAIL_KEYS = frozendict(free="cost", costs="cost", at_any_time="timing", in_secret="timing")
_TIMINGS_BY_ALIAS = frozendict(at_any_time="any time", in_secret="secret")
_TIMING_DESCRIPTIONS = frozendict({
    "any time": Message('An action "at any time"'),
    "secret": Message('An action "in secret"'),
    "offered": Message('An action that "choose" offers'),
})  # fmt: skip


def collect_offered_names(symbols: SymbolTable) -> set[str]:
    """Return the names that any `choose` effect lists."""
    bodies = (line.children[0] for declaration in symbols for line in declaration.get_effect_lines())
    return {normalize_name(name) for body in bodies if body.data == "choose" for name in body.children[1:]}


def compile_action(compiler: Compiler, declaration: Declaration, offered_names: Collection[str]) -> Action | None:
    """Return None for a check, which shares the namespace."""
    if declaration.kind != "action":
        return None
    header, details = declaration.header, _index_details(compiler, declaration)
    timing: Any = "offered" if declaration.name in offered_names else "activation"
    if timing == "activation" and "timing" in details:
        timing = _TIMINGS_BY_ALIAS[details.pop("timing").data]
    if timing != "activation":
        _check_details_apply(compiler, header, details, timing)
    victims: Any = join_keywords(details["at_victim"].children[0]).split()[-1] if "at_victim" in details else None
    guard = compiler.compile_guard(header, declaration.arguments[1], scopes.ACTION)
    return Action(
        declaration.name,
        declaration.label,
        guard,
        victims,
        timing,
        cost=_parse_cost(compiler, header, details.get("cost")),
        replaces_roll="replaces_roll" in details,
        is_once_a_turn="once_a_turn" in details,
        effects=compile_effects(compiler, declaration, scopes.ACTION, guard, list_cost_lines(declaration)),
        has_check=bool(list_roll_lines(declaration)),
        about=compiler.compile_about(declaration),
    )


def _index_details(compiler: Compiler, declaration: Declaration) -> dict[str, Node]:
    details: dict[str, Node] = {}
    for node in declaration.arguments[0].children:
        previous = details.setdefault(_DETAIL_KEYS.get(node.data, node.data), node)
        if previous is not node:
            cause = Message(t'"{declaration.header.get_text(previous)}" already settles this.')
            compiler.report_error(declaration.header, node, cause, Message("Keep only one of the two."))
    return details


def _check_details_apply(compiler: Compiler, header: Line, details: Mapping[str, Node], timing: str) -> None:
    """Report a cost or a second timing, for an action whose `timing` is not the runner's activation."""
    fixes_by_alias = dict.fromkeys(
        _TIMINGS_BY_ALIAS, Message("Remove those words, or declare a second action for them.")
    )
    fixes_by_alias["costs"] = Message(
        'Remove those words. To charge for it, add a line such as "lose 1 action" under it.'
    )
    for node in details.values():
        if fix := fixes_by_alias.get(node.data):
            cause = Message(t'{_TIMING_DESCRIPTIONS[timing]} cannot also say "{header.get_text(node)}".')
            compiler.report_error(header, node, cause, fix)


def _parse_cost(compiler: Compiler, header: Line, node: Node | None) -> int:
    if node is None:
        return 1
    cost = parse_integer(header, node.children[0], compiler.diagnostics) if node.children else 0
    if cost > limits.MAX_ACTIONS_PER_TURN:
        cause = Message(t"This is over the limit of {limits.MAX_ACTIONS_PER_TURN} actions in a turn.")
        compiler.report_error(header, node, cause, Message("Give a smaller number."))
    return cost


def compile_usual_actions(compiler: Compiler) -> tuple[UsualAction, ...]:
    lines = compiler.symbols.list_usually_lines()
    return tuple(filter(None, (compile_usually_line(compiler, declaration, line) for declaration, line in lines)))


def compile_usually_line(compiler: Compiler, declaration: Declaration, line: Line) -> UsualAction | None:
    """An inherited line is dropped if its action no longer exists, and loses a victim that the action no longer has."""
    name, victim_node, guard_node = line.children
    if not declaration.is_inherited:
        compiler.symbols.resolve_check("action", line, name)
    action = compiler.symbols.namespaces["check"].get(declaration.name)
    if action is None or action.kind != "action":
        return None
    victim_score = None
    if victim_node and any(detail.data == "at_victim" for detail in action.arguments[0].children):
        victim_score = _compile_score(compiler, line, victim_node, scopes.USUAL_ACTION)
    elif victim_node and not declaration.is_inherited:
        fix = Message(t'Remove this part, or add "at an opponent" to the action {action.name}.')
        compiler.report_error(line, victim_node, Message(t'The action "{name}" has no victim to pick.'), fix)
    return UsualAction(action.name, compiler.compile_guard(line, guard_node, scopes.USUAL_ACTION), victim_score)


def compile_usual_pool_score(compiler: Compiler) -> Formula[int] | None:
    line = compiler.symbols.get_setting_line("usually roll")
    return line and _compile_score(compiler, line, line.tree, scopes.USUAL_POOL)


def _compile_score(compiler: Compiler, line: Line, node: Node, scope: scopes.Scope) -> Formula[int]:
    """Compile `the highest EXPRESSION` or `the lowest EXPRESSION` to a score of which the highest is selected."""
    extreme, expression_node = node.children
    if expression_node.data == "identifier" and _is_runner_value(compiler, name := expression_node.children[0]):
        expression_node = Node("member", [name.update(value="self"), name], expression_node.meta)
    score = TypeChecker(compiler.definitions, line, scope).check(expression_node, "number")
    if join_keywords(extreme) == "lowest":
        score = create_operation("negative", "number", [score])
    return compiler.compile_typed(line, expression_node, score, None, (-limits.MAX_NUMBER, limits.MAX_NUMBER))


def _is_runner_value(compiler: Compiler, name: Token) -> bool:
    """Return whether a bare `name` stands for `self.NAME`, as it does in `lowest NAME of everyone`."""
    key = normalize_name(name)
    return key in compiler.fields["field"] or (key in RUNNER_FACTS and key not in compiler.symbols.namespaces["define"])
