"""Compiles the `{...}` placeholders of a `note`.

Braces that do not resolve stay text and get only a warning, so that any text is valid.
"""

from typing import Any

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.analysis.scopes import Scope, format_scope_fix
from headlong.language.analysis.text_warnings import BRACES
from headlong.language.compiler.context import Compiler
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Placeholder, Predicate
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.parser import PLACEHOLDER, ParseFailure, parse_line

MAX_PLACEHOLDERS = 10  # of one text
_SUBJECTS = ("self", "opponent", "victim", "leader")
_GENERAL_FIX = Message(
    "Between braces, write self, opponent, victim or leader for a name, or a number such as self.total."
)


def compile_placeholders(
    compiler: Compiler, line: Line, text: Token, scope: Scope, guard: Predicate, *, is_inherited: bool
) -> tuple[Placeholder, ...]:
    placeholders: dict[str, Placeholder] = {}
    for index, match in enumerate(BRACES.finditer(text)):
        source = _collapse_whitespace(match[0])[1:-1]
        if index < MAX_PLACEHOLDERS:
            result = _compile_placeholder(compiler, line, source, scope, guard)
        else:
            result = Message(t"The limit is {MAX_PLACEHOLDERS} pairs of braces in a text. Split it into two notes.")
        if isinstance(result, Placeholder):
            placeholders[source] = result
        elif not is_inherited and index <= MAX_PLACEHOLDERS:
            cause = Message(t"{match[0]} is shown exactly as typed.")
            compiler.diagnostics.add_warning(line.locate(text, match.start()), cause, result)
    return tuple(placeholders.values())


def _collapse_whitespace(text: str) -> str:
    """Match `unquote_text`, so that `Placeholder.source` occurs in `Effect.text`."""
    return " ".join(text.split())


def _compile_placeholder(
    compiler: Compiler, line: Line, source: str, scope: Scope, guard: Predicate
) -> Placeholder | str:
    """Return the placeholder, or else the fix that its warning gives."""
    subject: Any = normalize_name(source.strip())
    if subject in _SUBJECTS:
        return Placeholder(source, subject, None) if "me" in scope.attributes else format_scope_fix(scope, "me")
    node = parse_line(source, PLACEHOLDER)
    if isinstance(node, ParseFailure):
        return _GENERAL_FIX
    with compiler.diagnostics.capture_errors() as errors:
        formula = compiler.compile_number(line._replace(text=source, tree=node), node, scope, guard)
    return Message(t"{errors[0].cause} {_GENERAL_FIX}") if errors else Placeholder(source, None, formula)
