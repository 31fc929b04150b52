"""Compiles the blocks that adjust targets, rolls and traits: categories, modifiers and conditions."""

from collections.abc import Mapping
from typing import Any

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.analysis import scopes
from headlong.language.analysis.literals import parse_integer
from headlong.language.analysis.symbols import Declaration
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.roll_lines import check_again_face
from headlong.language.model.dice_declaration import Dice
from headlong.language.model.formula import Formula
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Adjustment, Category, Condition, Modifier, Predicate, Row
from headlong.language.syntax.blocks import Line, unquote_text
from headlong.language.syntax.parser import Node

# `Adjustment.kind`, where it differs from the grammar alias.
_KINDS_BY_ALIAS = frozendict(dice_change="dice", no_again="no again")


def compile_category(compiler: Compiler, declaration: Declaration) -> Category:
    rows = []
    for line in declaration.get_lines("row"):
        amount_node, label_token, guard_node = line.children
        guard = compiler.compile_guard(line, guard_node, scopes.TARGET)
        amount = compiler.compile_number(line, amount_node, scopes.TARGET, guard)
        rows.append(Row(_get_line_label(label_token, declaration), amount, guard))
    return Category(declaration.name, declaration.label, tuple(rows), compiler.compile_about(declaration))


def compile_modifier(compiler: Compiler, declaration: Declaration, dice_by_name: Mapping[str, Dice]) -> Modifier:
    lines = declaration.get_lines("adjustment")
    scope = scopes.TRAIT_ADJUSTMENT if any(map(is_trait_adjustment, lines)) else scopes.BEFORE_ROLL
    guard = compiler.compile_guard(declaration.header, declaration.arguments[0], scope)
    adjustments = tuple(compile_adjustment(compiler, declaration, line, dice_by_name, guard) for line in lines)
    return Modifier(declaration.name, declaration.label, adjustments, compiler.compile_about(declaration), guard)


def compile_condition(compiler: Compiler, declaration: Declaration, dice_by_name: Mapping[str, Dice]) -> Condition:
    duration_line = compiler.get_single_line(declaration, "lasts")
    if duration_line is None and declaration.kind == "tilt":
        duration_line = compiler.symbols.get_setting_line("tilts last")
    ends_line = compiler.get_single_line(declaration, "ends")
    skips_line = compiler.get_single_line(declaration, "skips")
    for line in (ends_line, skips_line):
        if line and declaration.owner:
            cause = Message(t"A scene {declaration.kind} falls on everyone, so one runner's roll cannot end it.")
            compiler.report_error(line, None, cause, Message('Remove this line, or the word "scene" above it.'))
    duration = None
    if duration_line and (duration_node := duration_line.children[0]).data == "turns":
        duration = parse_integer(duration_line, duration_node.children[0], compiler.diagnostics)
    lines = declaration.get_lines("adjustment")
    return Condition(
        declaration.name,
        declaration.label,
        kind="tilt" if declaration.kind == "tilt" else "condition",
        is_scene_wide=bool(declaration.owner),
        duration=duration,
        adjustments=tuple(compile_adjustment(compiler, declaration, line, dice_by_name) for line in lines),
        skips_roll=skips_line is not None,
        blocks_gains=compiler.get_single_line(declaration, "no_gains") is not None,
        end_predicate=ends_line and compiler.compile_guard(ends_line, ends_line.children[0], scopes.AFTER_ROLL),
        about=compiler.compile_about(declaration),
    )


def is_trait_adjustment(line: Line) -> bool:
    return line.children[0].data in ("becomes", "changes", "halved")


def compile_adjustment(
    compiler: Compiler,
    declaration: Declaration,
    line: Line,
    dice_by_name: Mapping[str, Dice],
    block_guard: Predicate = None,
) -> Adjustment:
    body, label_token, guard_node = line.children
    scope = scopes.TRAIT_ADJUSTMENT if is_trait_adjustment(line) else scopes.BEFORE_ROLL
    guard = compiler.compile_guard(line, guard_node, scope, block_guard)
    arguments, trait = body.children, None
    if is_trait_adjustment(line):
        compiler.symbols.resolve_field("trait", line, arguments[0])
        trait, arguments = normalize_name(arguments[0]), arguments[1:]
    amount: Formula[int] | None = None
    if body.data == "again":
        if declaration.kind not in ("check", "action"):  # these may have dice of their own
            _check_again_adjustment(compiler, declaration, line, arguments[0], dice_by_name)
        amount = compiler.compile_number(line, Node("number", body.children, body.meta), scope)
    elif arguments:
        amount = compiler.compile_number(line, arguments[0], scope, guard)
    kind: Any = _KINDS_BY_ALIAS.get(body.data, body.data)
    return Adjustment(kind, _get_line_label(label_token, declaration), amount, trait, guard)


def _check_again_adjustment(
    compiler: Compiler, declaration: Declaration, line: Line, face: Token, dice_by_name: Mapping[str, Dice]
) -> None:
    """Check `face` against the largest die that `again` can apply to."""
    sides = max((dice.sides for dice in dice_by_name.values() if dice.can_add_dice), default=0)
    fixed_sides = (
        term.sides
        for dice in dice_by_name.values()
        if dice.can_add_dice
        for term in dice.terms
        if isinstance(term.sides, int)
    )
    check_again_face(compiler, line, face, int(face), max(fixed_sides, default=0))
    if 0 < sides < int(face) and not declaration.is_inherited:
        compiler.report_error(line, face, Message(t"A d{sides} never shows {face}."), Message("Give a lower face."))


def _get_line_label(label_token: Token | None, declaration: Declaration) -> str:
    return (label_token and unquote_text(label_token)) or declaration.label
