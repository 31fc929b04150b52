"""Drops the inherited teams, actions, checks and `usually` lines that do not compile in the extending ruleset.

A ruleset may remove or redeclare anything that such a block uses. It then loads without the block, and with a warning,
so that a parent can gain these blocks without breaking the rulesets that extend it.
"""

from collections.abc import Mapping

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.analysis.symbols import Declaration, SymbolTable, get_namespace
from headlong.language.compiler.actions import collect_offered_names, compile_action, compile_usually_line
from headlong.language.compiler.checks import compile_check
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.dice import compile_all_dice
from headlong.language.compiler.teams import compile_team_style
from headlong.language.model.diagnostics import SourceLocation
from headlong.language.model.dice_declaration import Dice
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Field


def drop_invalid_inherited_blocks(
    symbols: SymbolTable, fields: Mapping[str, Mapping[str, Field]], warning_location: SourceLocation
) -> None:
    """Remove such blocks from `symbols`, and then the inherited ones that depend on them."""
    declarations = [block for block in symbols.get_declarations("team", "check", "usually") if block.is_inherited]
    names_by_id = {id(declaration): _collect_names(declaration) for declaration in declarations}
    offered_names, candidates = collect_offered_names(symbols), declarations
    while candidates:
        # A separate compiler, so that the trials count toward no limit and add no dependency.
        compiler, dropped_names = Compiler(symbols, fields), set[str]()
        with symbols.diagnostics.capture_errors():
            dice_by_name = compile_all_dice(compiler)
        for declaration in candidates:
            with symbols.diagnostics.capture_errors() as diagnostics:
                _compile_block(compiler, declaration, dice_by_name, offered_names)
            if error := next((diagnostic for diagnostic in diagnostics if not diagnostic.is_warning), None):
                _drop_block(symbols, declaration, error.cause, warning_location)
                dropped_names.add(declaration.name)
        candidates = [
            declaration
            for declaration in symbols.get_declarations("team", "check", "usually")
            if declaration.is_inherited and not dropped_names.isdisjoint(names_by_id[id(declaration)])
        ]


def _collect_names(declaration: Declaration) -> set[str]:
    lines = (declaration.header, *declaration.block.lines)
    tokens = (token for line in lines for token in line.tree.scan_values(lambda child: isinstance(child, Token)))
    return set(map(normalize_name, tokens))


def _compile_block(
    compiler: Compiler, declaration: Declaration, dice_by_name: Mapping[str, Dice], offered_names: set[str]
) -> None:
    if declaration.kind == "team":
        compile_team_style(compiler, declaration)
    elif declaration.kind == "usually":
        for line in (declaration.header, *declaration.block.lines):
            compile_usually_line(compiler, declaration, line)
    else:
        compile_action(compiler, declaration, offered_names)
        compile_check(compiler, declaration, dice_by_name)


def _drop_block(symbols: SymbolTable, declaration: Declaration, error_cause: str, location: SourceLocation) -> None:
    kind, name = declaration.kind, declaration.name
    del symbols.namespaces[get_namespace(kind, "")][name]
    cause = Message(t'The inherited "{kind} {name}" does not fit this ruleset, so it is left out. {error_cause}')
    fix = Message(t'Add "remove {kind} {name}" to confirm that, or write your own "{kind} {name}".')
    symbols.diagnostics.add_warning(location, cause, fix)
