"""Compiles `dice` blocks, the dice of checks, and the `reroll` lines of choices."""

from collections.abc import Iterator, Mapping

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.analysis import scopes
from headlong.language.analysis.references import NON_NEGATIVE
from headlong.language.analysis.scopes import Scope
from headlong.language.analysis.symbols import Declaration
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.roll_lines import RollLineCompiler, resolve_group_names
from headlong.language.model.dice_declaration import Dice, Reroll
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Predicate
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.parser import Node

_EXTRA_SUCCESSES_SCOPE = Scope('"extra successes"', scopes.DICE.attributes | {"roll"})


def compile_all_dice(compiler: Compiler) -> dict[str, Dice]:
    """Also sets `ReferenceResolver.face_interval`, so call it before compiling any formula that reads the roll."""
    compiler.resolver.face_interval = NON_NEGATIVE
    dice_by_name = {
        declaration.name: dice
        for declaration in compiler.symbols.get_declarations("dice")
        if (dice := _compile_dice(compiler, declaration))
    }
    all_dice = dice_by_name.values()
    if all_dice and not any(dice.adds_up for dice in all_dice) and not _has_check_that_reads_faces(compiler):
        # `roll.highest` is 0 if no die is rolled: for too small a pool, or after a choice that sets the outcome.
        can_skip_dice = any(map(_can_lack_dice, all_dice)) or any(
            choice.get_lines("counts_as") for choice in compiler.symbols.get_declarations("choice")
        )
        compiler.resolver.face_interval = 0 if can_skip_dice else 1, max(dice.sides for dice in all_dice)
    return dice_by_name


def compile_check_dice(compiler: Compiler, line: Line, node: Node, scope: Scope, has_pool: bool) -> Dice | None:
    """Compile the `dice_roll` tree of a check or an action. Without a pool, `roll d20` throws one die."""
    return RollLineCompiler(compiler, line, scope, None).compile_roll(node, has_pool=has_pool)


def check_deck(compiler: Compiler, line: Line, dice: Dice) -> None:
    """Report `dice`, which are "without repeats", unless they are one plain die."""
    is_one_die = [term.dice_count for term in dice.terms] == [1] and isinstance(dice.terms[0].sides, int)
    if not is_one_die or dice.again is not None or dice.drops_dice or dice.rerolls_failures:
        cause = Message("Only one die of a fixed size, thrown once, can be drawn without repeats.")
        compiler.report_error(line, None, cause, Message('Write it like "roll 1 d20, without repeats".'))


def compile_reroll(compiler: Compiler, line: Line, guard: Predicate) -> Reroll:
    selection, group_names = line.children
    excluded_groups = resolve_group_names(compiler, line, group_names, compiler.resolver.dice_groups)
    if selection.data != "picked":
        return Reroll("failures" if selection.data == "failures" else "all", None, excluded_groups)
    max_count = compiler.compile_number(line, selection.children[0], scopes.AFTER_ROLL, guard)
    if compiler.intervals.compute_interval(max_count.expression)[1] < 1:
        compiler.report_error(
            line, selection.children[0], Message("This lets no die be picked."), Message("Give 1 or more.")
        )
    return Reroll("picked", max_count, excluded_groups)


def check_dice_can_succeed(compiler: Compiler, dice_by_name: Mapping[str, Dice]) -> None:
    """Warn if a formula compiled so far reads `roll.successes`, and the ordinary dice have no `succeed` face."""
    declaration, dice = compiler.symbols.namespaces["dice"].get(""), dice_by_name.get("")
    if not declaration or declaration.is_inherited or not dice:
        return
    if not dice.can_succeed and "roll.successes" in compiler.dependencies:
        cause = Message("The rules count successes, and no face of these dice is one.")
        fix = Message(t'Add ", succeed on {dice.sides}" to the line under this.')
        compiler.diagnostics.add_warning(declaration.header.locate(), cause, fix)


def _compile_dice(compiler: Compiler, declaration: Declaration) -> Dice | None:
    guard = compiler.compile_guard(declaration.header, declaration.arguments[0], scopes.DICE)
    line = compiler.get_single_line(declaration, "dice_roll")
    if line is None:
        compiler.report_missing_line(declaration, Message("what is rolled"), "roll d10, succeed on 8, again on 10")
        return None
    dice = RollLineCompiler(compiler, line, scopes.DICE_VALUE, guard).compile_roll(line.tree)
    if dice and not dice.has_repeats:
        compiler.report_error(
            line, None, Message("Only a check can draw without repeats."), Message("Move this line to a check.")
        )
    extra_successes = None
    if extra_line := compiler.get_single_line(declaration, "extra_successes"):
        extra_successes = compiler.compile_number(extra_line, extra_line.children[0], _EXTRA_SUCCESSES_SCOPE, guard)
    return dice and dice._replace(
        name=declaration.name,
        label=declaration.label,
        when=guard,
        extra_successes=extra_successes,
        about=compiler.compile_about(declaration),
    )


def _can_lack_dice(dice: Dice) -> bool:
    """Return whether a roll, or a group that it names, can have no counted die."""
    counts = (dice.keep_count, *(term.dice_count for term in dice.terms))
    return any(term.name for term in dice.terms) or not all(isinstance(count, int) for count in counts)


def _has_check_that_reads_faces(compiler: Compiler) -> bool:
    """Return whether a check has its own dice, and reads their faces or selects an outcome."""
    for declaration in compiler.symbols:
        if declaration.kind in ("check", "action"):
            trees = [line.tree for line in (declaration.header, *declaration.block.lines)]
            words = set(_iterate_words(trees))
            if "dice_roll" in words and not words.isdisjoint(("highest", "lowest", "count_of", "outcome")):
                return True
    return False


def _iterate_words(trees: list[Node]) -> Iterator[str]:
    """Yield the normalized tokens of `trees`, and the grammar aliases of their nodes."""
    for tree in trees:
        yield from (node.data for node in tree.iter_subtrees())
        yield from map(normalize_name, tree.scan_values(lambda child: isinstance(child, Token)))
