"""Compiles `check` blocks, and the roll of an `action` block."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.analysis import scopes
from headlong.language.analysis.literals import parse_integer
from headlong.language.analysis.symbols import Declaration
from headlong.language.compiler.adjustments import compile_adjustment, is_trait_adjustment
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.dice import check_deck, compile_check_dice
from headlong.language.compiler.effects import compile_effects
from headlong.language.compiler.pools import compile_check_pool
from headlong.language.compiler.settings import has_turn_roll
from headlong.language.model.dice_declaration import Dice
from headlong.language.model.names import normalize_name
from headlong.language.model.queries import iterate_formulas
from headlong.language.model.ruleset import Adjustment, Check, Effect
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_text

_POOL_KINDS = ("check_pool", "location_pool", "turn_pool")


class RollLines(NamedTuple):
    """For a part of a check's header, the line's `tree` is that part."""

    pool: Line | None
    dice: Line | None


def list_roll_lines(declaration: Declaration) -> list[Line]:
    """Return the parts of the header and the body lines that say what is rolled, in source order."""
    header_nodes = declaration.arguments if declaration.kind == "check" else ()
    header_parts = [declaration.header._replace(tree=node) for node in header_nodes if node]
    return header_parts + declaration.get_lines(*_POOL_KINDS, "check_dice")


def list_cost_lines(declaration: Declaration) -> list[Line]:
    """Return the effect lines of an action that are above its roll. A check has none."""
    roll_lines = list_roll_lines(declaration)
    lines = declaration.get_lines("effect") if declaration.kind == "action" else []
    return [line for line in lines if not roll_lines or line.number < roll_lines[0].number]


def compile_check(compiler: Compiler, declaration: Declaration, dice_by_name: Mapping[str, Dice]) -> Check | None:
    """Return None for an action that has no roll."""
    lines = _select_roll_lines(compiler, declaration)
    if lines.pool is None and lines.dice is None:
        if declaration.kind == "check" or declaration.get_lines("adjustment", "table_row"):
            compiler.report_missing_line(declaration, Message("what is rolled"), "roll 1 d6")
        return None
    check = Check(declaration.name, declaration.label, about=compiler.compile_about(declaration))
    if lines.pool and lines.pool.kind == "location_pool":
        check = check._replace(uses_location_pool=True)
    elif lines.pool and lines.pool.kind == "turn_pool":
        check = check._replace(uses_turn_pool=True)
        if not has_turn_roll(compiler.symbols):
            cause = Message('With "no roll each turn", a turn has no pool.')
            compiler.report_error(lines.pool, None, cause, Message('Name the traits after "pool".'))
    elif lines.pool:
        check = check._replace(pool=compile_check_pool(compiler, lines.pool, lines.pool.children[0].children))
    if lines.dice:
        node = lines.dice.children[0]
        dice = compile_check_dice(compiler, lines.dice, node, scopes.DICE, has_pool=lines.pool is not None)
        check = check._replace(dice=dice, has_repeats=not any(node.find_data("without_repeats")))
        if dice and not check.has_repeats:
            check_deck(compiler, lines.dice, dice)
    check = _compile_difficulty(compiler, check, lines)
    effects = _compile_results(compiler, declaration)
    return check._replace(
        adjustments=_compile_adjustments(compiler, declaration, {"": check.dice} if check.dice else dice_by_name),
        effects=effects,
        has_outcome=any("outcome" in formula.dependencies for formula in iterate_formulas(effects)),
    )


def _select_roll_lines(compiler: Compiler, declaration: Declaration) -> RollLines:
    """Return the first pool line and the first dice line, and report any further ones."""
    lines_by_part: dict[str, Line] = {}
    for line in list_roll_lines(declaration):
        first_line = lines_by_part.setdefault("pool" if line.kind in _POOL_KINDS else "dice", line)
        if first_line is not line:
            cause = Message(t"Line {first_line.number} already settles this.")
            compiler.report_error(
                line, None, cause, Message('Keep only one of the two. For a second roll, "make" a check.')
            )
    return RollLines(lines_by_part.get("pool"), lines_by_part.get("dice"))


def _compile_difficulty(compiler: Compiler, check: Check, lines: RollLines) -> Check:
    """Return `check` with the difficulty or the opposing pool of its `against`."""
    against_lines = [line for line in lines if line and line.kind != "location_pool" and line.children[-1]]
    if not against_lines:
        return check
    line, node = against_lines[-1], against_lines[-1].children[-1]
    if check.uses_location_pool or len(against_lines) > 1:
        source = Message("The location") if check.uses_location_pool else Message('Another "against"')
        compiler.report_error(
            line, node, Message(t"{source} already gives the difficulty."), Message('Remove this "against".')
        )
    names = _list_bare_names(node)
    fields = [compiler.fields["field"].get(normalize_name(name)) for name in names]
    if not any(field and field.kind == "trait" for field in fields):
        return check._replace(difficulty=compiler.compile_number(line, node, scopes.DIFFICULTY))
    if lines.pool is None or not check.has_repeats:
        roll = Message("without repeats" if lines.pool else "that has no pool")
        cause = Message(t"A roll {roll} cannot be opposed by a pool.")
        fix = suggest_text(
            node, " + ".join(f"victim.{name}" for name in names), Message("Give a number as the difficulty.")
        )
        compiler.report_error(line, node, cause, fix)
    return check._replace(opposing_pool=compile_check_pool(compiler, line, names))


def _list_bare_names(node: Node) -> list[Token]:
    """Return the names of an expression such as `wits + composure`, or [] for an expression of any other form."""
    names = []
    while node.data == "arithmetic" and node.children[1].type == "PLUS" and node.children[2].data == "identifier":
        names.append(node.children[2].children[0])
        node = node.children[0]
    return [node.children[0], *reversed(names)] if node.data == "identifier" else []


def _compile_adjustments(
    compiler: Compiler, declaration: Declaration, dice_by_name: Mapping[str, Dice]
) -> tuple[Adjustment, ...]:
    lines = declaration.get_lines("adjustment")
    for line in filter(is_trait_adjustment, lines):
        cause = Message(t"The lines of this {declaration.kind} bend one roll, so they cannot change a trait.")
        compiler.report_error(line, None, cause, Message('Make a condition with this line, and "get" that here.'))
    return tuple(compile_adjustment(compiler, declaration, line, dice_by_name) for line in lines)


def _compile_results(compiler: Compiler, declaration: Declaration) -> tuple[Effect, ...]:
    """Compile the effects that follow the roll, each with its table row."""
    cost_count = len(cost_lines := list_cost_lines(declaration))
    row_lines = declaration.get_lines("table_row")
    if cost_lines and row_lines and row_lines[0].number < cost_lines[-1].number:
        fix = Message("Move it below the line that says what is rolled.")
        compiler.report_error(row_lines[0], None, Message("This row comes before the roll that selects it."), fix)
        return ()
    rows_by_line = {line.number: _parse_row(compiler, line) for line in row_lines}
    lines: Sequence[Line] = declaration.get_effect_lines()[cost_count:]
    effects = compile_effects(compiler, declaration, scopes.AFTER_ROLL, lines=lines)
    return tuple(
        effect._replace(row=rows_by_line.get(line.number)) for effect, line in zip(effects, lines, strict=True)
    )


def _parse_row(compiler: Compiler, line: Line) -> tuple[int, int]:
    low_node, high_node, _ = line.children
    low, high = (parse_integer(line, node, compiler.diagnostics) for node in (low_node, high_node or low_node))
    if low > high:
        compiler.report_error(
            line, low_node, Message("This range runs backwards."), Message(t'Write "{high} to {low}".')
        )
    return low, high
