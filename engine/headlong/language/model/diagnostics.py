"""Errors and warnings in a ruleset, with their locations and suggested fixes."""

from collections.abc import Iterable
from typing import NamedTuple, override

from headlong.errors import HeadlongError
from headlong.i18n.messages import DEFAULT_LANGUAGE
from headlong.i18n.source_messages import Message, join_messages, localize_text
from headlong.language.model.names import find_closest_name

_MAX_LISTED_NAMES = 12


class Edit(NamedTuple):
    """Replaces `[start:end]` of a diagnostic's line with `text`, and appends `declaration` to the file."""

    start: int
    end: int
    text: str
    declaration: str = ""

    def apply_to_line(self, source_line: str) -> str:
        return source_line[: self.start] + self.text + source_line[self.end :]


class Suggestion(NamedTuple):
    edit: Edit
    message: str = ""  # if empty, 'Write "TEXT".', which also lists the other valid suggestions without a message


class Advice(NamedTuple):
    """Candidate fixes, best first. `fix_verifier` shows the first that compiles, and otherwise `fallback`."""

    fallback: str
    suggestions: tuple[Suggestion, ...] = ()

    def with_preferred(self, suggestions: Iterable[Suggestion]) -> Advice:
        """Return a copy in which `suggestions` come first."""
        return self._replace(suggestions=(*suggestions, *self.suggestions))

    def with_declaration(self, declaration: str) -> Advice:
        """Return a copy whose last suggestion appends `declaration` to the file."""
        message = Message(t'{self.fallback} To declare it, add "{declaration}" to the end of the file.')
        return self._replace(suggestions=(*self.suggestions, Suggestion(Edit(0, 0, "", declaration), message)))


class Diagnostic(NamedTuple):
    """An error or a warning. Diagnostics sort by location; `line` and `column` start at 1.

    `cause` and `fix` are English texts that `localize_text` can translate.
    """

    file: str
    line: int
    column: int
    source_line: str
    cause: str
    fix: str
    is_warning: bool = False
    suggestions: tuple[Suggestion, ...] = ()  # candidates while compiling; after loading, those that `fix` shows

    @override
    def __str__(self) -> str:
        return self.format_text(DEFAULT_LANGUAGE)

    def format_text(self, language: str) -> str:
        """Return the location and the cause, an excerpt with a caret, and the fix."""
        cause = Message(t"warning: {self.cause}") if self.is_warning else self.cause
        # The text of an untrusted file must not send control codes to the terminal.
        source_line, cause, fix = (
            _replace_unprintable(localize_text(text, language)) for text in (self.source_line, cause, self.fix)
        )
        header = f"{self.file}:{self.line}:{self.column}: {cause}"
        excerpt = f"\n    {source_line}\n    {' ' * (self.column - 1)}^" if source_line.strip() else ""
        return f"{header}{excerpt}\n  {fix}"


class RulesetError(HeadlongError):
    """A ruleset cannot be loaded. `diagnostics` may include warnings."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    @override
    def __str__(self) -> str:
        return self.format_text(DEFAULT_LANGUAGE)

    def format_text(self, language: str) -> str:
        return "\n\n".join(diagnostic.format_text(language) for diagnostic in self.diagnostics)


class SourceLocation(NamedTuple):
    file: str
    line: int = 1
    column: int = 1
    source_line: str = ""

    def create_diagnostic(self, cause: str, fix: str | Advice, *, is_warning: bool = False) -> Diagnostic:
        fallback, suggestions = Advice(fix) if isinstance(fix, str) else fix
        return Diagnostic(*self, cause, fallback, is_warning, suggestions)


def join_alternatives(words: Iterable[str]) -> str:
    """Return "a, b or c". `words` must not be empty."""
    *leading, last = words
    return Message(t"{join_messages(', ', leading)} or {last}") if leading else last


def format_name_hint(unknown_name: str, known_names: Iterable[str], fallback: str = "") -> str:
    """Suggest the known name closest to `unknown_name`. If none is close, return `list_names`."""
    known_names = list(known_names)
    if closest := find_closest_name(unknown_name, known_names):
        return Message(t'Did you mean "{closest}"?')
    return list_names(known_names, fallback)


def list_names(known_names: Iterable[str], fallback: str = "") -> str:
    """Return a sentence that lists `known_names`, unless there are too many, followed by `fallback`."""
    known_names = list(known_names)
    if 0 < len(known_names) <= _MAX_LISTED_NAMES:
        return join_messages(" ", (Message(t"It can be {join_alternatives(known_names)}."), fallback))
    return fallback or Message("Check its spelling.")


def _replace_unprintable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
