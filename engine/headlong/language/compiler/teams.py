"""Compiles `team` blocks, which declare team styles."""

from typing import Any

from headlong.language.analysis import scopes
from headlong.language.analysis.symbols import Declaration
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.effects import compile_effects
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import TeamStyle

_ROLLERS_BY_LINE_KIND = frozendict(one_rolls="one", leader_rolls="leader", helpers_roll="helpers", every_rolls="every")


def compile_team_style(compiler: Compiler, declaration: Declaration) -> TeamStyle:
    """Without a line that says who rolls, one member does."""
    rollers_line = compiler.get_single_line(declaration, *_ROLLERS_BY_LINE_KIND)
    rollers: Any = _ROLLERS_BY_LINE_KIND[rollers_line.kind] if rollers_line else "one"
    return TeamStyle(
        declaration.name,
        declaration.label,
        rollers,
        is_leader_only=compiler.get_single_line(declaration, "leader_only") is not None,
        shared_fields=_resolve_shared_fields(compiler, declaration),
        helper_effects=compile_effects(compiler, declaration, scopes.HELPER),
        about=compiler.compile_about(declaration),
    )


def _resolve_shared_fields(compiler: Compiler, declaration: Declaration) -> tuple[str, ...]:
    """An inherited style stops sharing a field that was removed."""
    fields = (
        compiler.resolver.resolve_field(line, None, name)
        for line in declaration.get_lines("shares")
        for name in line.children
        if not declaration.is_inherited or normalize_name(name) in compiler.fields["field"]
    )
    return tuple(dict.fromkeys(field.name for field in fields if field))
