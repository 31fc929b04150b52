"""Compiles and checks settings: the lines of which a ruleset has one, such as `target` and `contest by`."""

from typing import Literal

from headlong.i18n.source_messages import Message
from headlong.language.analysis import scopes
from headlong.language.analysis.literals import parse_integer
from headlong.language.analysis.scopes import Scope
from headlong.language.analysis.symbols import SymbolTable, suggest_declaration
from headlong.language.compiler.closures import compile_expression
from headlong.language.compiler.context import Compiler
from headlong.language.model.diagnostics import SourceLocation, join_alternatives
from headlong.language.model.formula import Expression, Formula
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Predicate
from headlong.language.syntax.blocks import unquote_text
from headlong.language.syntax.suggestions import suggest_text


def compile_number_setting(compiler: Compiler, name: str, scope: Scope) -> Formula[int] | None:
    line = compiler.symbols.get_setting_line(name)
    return compiler.compile_number(line, line.children[0], scope) if line and line.children else None


def compile_target(compiler: Compiler) -> Formula[int]:
    """The target is 0 under `no target`, and in a ruleset that is only for extending and has no `target` line."""
    return compile_number_setting(compiler, "target", scopes.TARGET) or _create_constant(0)


def _create_constant[Result](value: Result) -> Formula[Result]:
    expression = Expression("constant", (value,))
    return Formula(compile_expression(expression), frozenset(), expression)


def has_target(symbols: SymbolTable) -> bool:
    line = symbols.get_setting_line("target")
    return line is None or line.kind != "no_target"


def has_turn_roll(symbols: SymbolTable) -> bool:
    return symbols.get_setting_line("no roll each turn") is None


def has_unordered_ties(symbols: SymbolTable) -> bool:
    line = symbols.get_setting_line("order by")
    return line is not None and line.children[1] is not None


def compile_hidden_total(compiler: Compiler) -> Predicate:
    line = compiler.symbols.get_setting_line("hide the total")
    return line and (compiler.compile_guard(line, line.children[0], scopes.HIDDEN_TOTAL) or _create_constant(True))


def parse_movement(symbols: SymbolTable) -> tuple[Literal["none", "route", "line"], str]:
    """Return what positions are measured on, and the label of the unit."""
    line = symbols.get_setting_line("runners move")
    if line is None:
        return "none", ""
    if line.kind == "move_along_route":
        return "route", ""
    return "line", unquote_text(line.children[0]) if line.children[0] else ""


def parse_minimum_target(symbols: SymbolTable) -> int:
    line = symbols.get_setting_line("target at least")
    return parse_integer(line, line.children[0], symbols.diagnostics) if line else 1


def compile_roller_predicate(compiler: Compiler) -> Predicate:
    line = compiler.symbols.get_setting_line("a runner rolls")
    return line and compiler.compile_guard(line, line.children[0], scopes.ROLLER_PREDICATE)


def compile_contest(compiler: Compiler) -> Formula[int] | None:
    contest = compile_number_setting(compiler, "contest by", scopes.CONTEST)
    line = compiler.symbols.get_setting_line("contest by")
    if line and contest and not contest.dependencies and not compiler.diagnostics.has_errors:
        cause = Message("This does not depend on the roll, so every contest would be a tie.")
        fix = suggest_text(line.children[0], "roll.successes", Message("Give a value of the roll."))
        compiler.report_error(line, line.children[0], cause, fix)
    return contest


def is_edge_enabled(symbols: SymbolTable) -> bool:
    line = symbols.get_setting_line("edge")
    return line is None or line.kind != "no_edge"


def resolve_default_consequence(symbols: SymbolTable) -> str | None:
    """Without a `default consequence` line, the default is the first consequence."""
    line, namespaces = symbols.get_setting_line("default consequence"), ("consequence", "condition")
    candidates = symbols.get_declarations(*namespaces)
    if line is None:
        return next(iter(symbols.namespaces["consequence"]), None)
    if line.kind == "no_default_consequence":
        return None
    name = line.children[0]
    if normalize_name(name) not in (candidate.name for candidate in candidates):
        symbols.report_missing(namespaces, line, name, "consequence", suggest_declaration(name, candidates))
    return normalize_name(name)


def check_required_declarations(symbols: SymbolTable, location: SourceLocation, purpose: str) -> None:
    """Report what play needs and the ruleset lacks. `purpose` completes "This ruleset cannot"."""
    contest_line = symbols.get_setting_line("contest by")
    has_contests = is_edge_enabled(symbols) and contest_line is not None and contest_line.kind == "contest_by"
    needs_dice = has_turn_roll(symbols) or has_contests
    presence = {
        "target": symbols.get_setting_line("target"),
        "pools": symbols.get_setting_line("pools") or not needs_dice,
        "dice": "" in symbols.namespaces["dice"] or not needs_dice,
        "outcome": symbols.namespaces["outcome"] or not has_turn_roll(symbols),
    }
    if missing := [f'"{keyword}"' for keyword, is_present in presence.items() if not is_present]:
        cause = Message(t"This ruleset cannot {purpose}: it has no {join_alternatives(missing)} line.")
        fix = Message('Start from another ruleset with a line such as "extends physical", or declare what is missing.')
        symbols.diagnostics.add_error(location, cause, fix)
