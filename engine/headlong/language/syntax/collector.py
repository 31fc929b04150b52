"""Accumulates the diagnostics of one compilation, so that they are reported together."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import Advice, Diagnostic, RulesetError, SourceLocation


class DiagnosticCollector:
    """Adding an error raises `RulesetError` once `MAX_DIAGNOSTICS` is reached."""

    def __init__(self) -> None:
        self._diagnostics: dict[Diagnostic, None] = {}  # an ordered set
        self._suppressed_count = 0
        self.has_errors = False
        # The words of the lines that did not parse. Such a line may declare one, so it is not reported as unknown.
        self.unparsed_words: set[str] = set()

    @property
    def can_add_warning(self) -> bool:
        return len(self._diagnostics) < limits.MAX_DIAGNOSTICS // 2

    def add_error(self, location: SourceLocation, cause: str, fix: str | Advice) -> None:
        self.has_errors = True
        if len(self._diagnostics) >= limits.MAX_DIAGNOSTICS:
            limit_cause = Message(t"Checking stopped here, at the limit of {limits.MAX_DIAGNOSTICS} problems.")
            self.abort(location, limit_cause, Message("Fix those above and check again."))
        if (diagnostic := location.create_diagnostic(cause, fix)) in self._diagnostics:
            self.count_suppressed_error()
        self._diagnostics[diagnostic] = None

    def add_warning(self, location: SourceLocation, cause: str, fix: str) -> None:
        if self.can_add_warning:
            self._diagnostics[location.create_diagnostic(cause, fix, is_warning=True)] = None

    @contextmanager
    def capture_errors(self) -> Iterator[list[Diagnostic]]:
        """Divert the diagnostics of the `with` block to the yielded list, which is filled when the block ends."""
        saved_state, captured = (self._diagnostics, self._suppressed_count, self.has_errors), list[Diagnostic]()
        self._diagnostics, self._suppressed_count = {}, 0
        try:
            yield captured
        finally:
            captured += self._diagnostics
            self._diagnostics, self._suppressed_count, self.has_errors = saved_state

    def count_suppressed_error(self) -> None:
        """Count an error that follows from a reported one. These are limited too, as each takes time to diagnose."""
        self._suppressed_count += 1
        if self._suppressed_count > limits.MAX_DIAGNOSTICS:
            self.raise_if_errors()

    def get_sorted(self) -> tuple[Diagnostic, ...]:
        return tuple(sorted(self._diagnostics))

    def raise_if_errors(self) -> None:
        if self.has_errors:
            raise RulesetError(self.get_sorted())

    def abort(self, location: SourceLocation, cause: str, fix: str) -> NoReturn:
        """Raise `RulesetError` with the diagnostics so far, followed by this one."""
        raise RulesetError([*self.get_sorted(), location.create_diagnostic(cause, fix)])
