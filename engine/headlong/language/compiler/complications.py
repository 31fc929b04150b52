"""Compiles `complication` blocks.

A complication is only a suggestion to the GM, so an inherited one tolerates removals. It is dropped if its pool, or all
of its checks or terrains, are no longer valid, and it loses anything else that no longer exists.
"""

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.literals import parse_field_value, parse_integer
from headlong.language.analysis.references import FIELD_NAMESPACES
from headlong.language.analysis.symbols import Declaration, suggest_declaration
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.pools import compile_pool, format_sample_pool
from headlong.language.compiler.settings import has_turn_roll, parse_movement
from headlong.language.model.dice import PoolShape, is_valid_pool_shape
from headlong.language.model.formula import Value
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Complication
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.suggestions import suggest_text


def compile_complication(
    compiler: Compiler, declaration: Declaration, shapes: tuple[PoolShape, ...]
) -> Complication | None:
    pool_line = compiler.get_single_line(declaration, "pool")
    risks_line = compiler.get_single_line(declaration, "risks")
    # Resolved before any early return, so that a missing `pool` line does not mask an error in `risks`.
    consequence = risks_line and _resolve_consequence(compiler, declaration, risks_line)
    checks, terrains = _compile_checks(compiler, declaration, shapes), _resolve_terrains(compiler, declaration)
    values: dict[str, dict[str, Value]] = {"turn": {}, "here": {}}
    for line in declaration.get_lines("sets"):
        _compile_circumstance(compiler, declaration, line, values)
    is_location = checks or terrains or values["here"] or parse_movement(compiler.symbols)[0] == "route"
    if pool_line and _is_stale_pool(compiler, declaration, pool_line, shapes):
        return None
    pool = compile_pool(compiler, pool_line, pool_line.children[0], shapes) if pool_line else ()
    for line_kind, remaining_items in (("location_check", checks or pool), ("terrains", terrains)):
        if declaration.get_lines(line_kind) and not remaining_items:
            return None
    if not pool and not is_location and has_turn_roll(compiler.symbols):
        if not declaration.is_inherited or not declaration.get_lines("sets"):
            sample_line = f"pool {format_sample_pool(compiler, shapes)}"
            compiler.report_missing_line(declaration, Message("which pool is rolled"), sample_line)
        return None
    about = compiler.compile_about(declaration)
    return Complication(
        declaration.name, declaration.label, pool, consequence, values["turn"], about, terrains, checks, values["here"]
    )


def _is_stale_pool(compiler: Compiler, declaration: Declaration, line: Line, shapes: tuple[PoolShape, ...]) -> bool:
    """Return whether `line` is inherited, and its pool is no longer valid."""
    traits = tuple(map(normalize_name, line.children[0].children))
    return declaration.is_inherited and not is_valid_pool_shape(traits, compiler.fields["field"], shapes)


def _compile_checks(
    compiler: Compiler, declaration: Declaration, shapes: tuple[PoolShape, ...]
) -> tuple[tuple[tuple[str, ...], int], ...]:
    checks, line_numbers = [], dict[frozenset[str], int]()
    for index, line in enumerate(declaration.get_lines("location_check")):
        if index == limits.MAX_LOCATION_CHECKS:
            cause = Message(t"This is over the limit of {limits.MAX_LOCATION_CHECKS} checks at a location.")
            compiler.report_error(line, None, cause, Message("Remove some of them."))
            break
        if _is_stale_pool(compiler, declaration, line, shapes):
            continue
        pool = compile_pool(compiler, line, line.children[0], shapes)
        if (first_number := line_numbers.setdefault(frozenset(pool), line.number)) != line.number:
            cause = Message(t"Line {first_number} already gives this pool a difficulty.")
            compiler.report_error(line, None, cause, Message("Keep only one of the two."))
        checks.append((pool, parse_integer(line, line.children[1], compiler.diagnostics)))
    return tuple(checks)


def _resolve_terrains(compiler: Compiler, declaration: Declaration) -> tuple[str, ...]:
    symbols = compiler.symbols
    terrains = (
        symbols.resolve("terrain", line, name, "terrain")
        for line in declaration.get_lines("terrains")
        for name in line.children
        if not declaration.is_inherited or normalize_name(name) in symbols.namespaces["terrain"]
    )
    return tuple(dict.fromkeys(terrain.name for terrain in terrains if terrain))


def _resolve_consequence(compiler: Compiler, declaration: Declaration, line: Line) -> str | None:
    symbols, name, namespaces = compiler.symbols, line.children[0], ("consequence", "condition")
    if any(normalize_name(name) in symbols.namespaces[namespace] for namespace in namespaces):
        return normalize_name(name)
    if not declaration.is_inherited:
        fallback = Message('Declare it with "consequence", or check its spelling.')
        fix = suggest_declaration(name, symbols.get_declarations(*namespaces), fallback)
        symbols.report_missing(namespaces, line, name, Message("consequence or condition"), fix)
    return None


def _compile_circumstance(
    compiler: Compiler, declaration: Declaration, line: Line, values: dict[str, dict[str, Value]]
) -> None:
    """Add the value of a `sets` line to `values`, by its owner ("turn" or "here") and its name."""
    field_node, value_node = line.children
    owner_token, name = field_node.children
    owner = normalize_name(owner_token) if owner_token else "turn"
    if owner not in values:
        fix = suggest_text(field_node, name, Message('Name one that is declared with "turn circumstance".'))
        cause = Message("A complication sets only the circumstances of the turn and of the location.")
        compiler.report_error(line, owner_token, cause, fix)
        return
    if declaration.is_inherited and normalize_name(name) not in compiler.fields[FIELD_NAMESPACES[owner]]:
        return
    if field := compiler.resolver.resolve_field(line, owner_token, name, "turn"):
        values[owner][field.name] = parse_field_value(field, line, value_node, compiler.diagnostics)
