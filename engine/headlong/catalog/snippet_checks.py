"""Finds out whether a snippet of rules, such as a recipe, can be added to a ruleset's text."""

import re
from collections import Counter

from headlong import limits
from headlong.deadline import Deadline
from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import Diagnostic
from headlong.play.examples import run_checks

# The start of the ancestors that an export appends, with the comment and the blank lines above it.
_INCLUDED_SECTION = re.compile(r"(?im)^(?:[ \t]*\n)*(?:#.*\n)?[ \t]*included\b")


class SnippetChecker:
    def __init__(self, loader: RulesetLoader, name: str, text: str) -> None:
        self._loader, self._name = loader, name
        included = _INCLUDED_SECTION.search(text)
        offset = included.start() if included else len(text)
        # A snippet goes between these two, at the end of the ruleset's own lines.
        self.own_text, self._included_text = text[:offset], text[offset:]
        self._cause_counts = Counter(diagnostic.cause for diagnostic in self._list_diagnostics(""))

    def find_new_diagnostic(self, snippet: str) -> Diagnostic | None:
        """Return the first error or warning that adding `snippet` causes."""
        counts = self._cause_counts.copy()
        for diagnostic in self._list_diagnostics(snippet):
            counts[diagnostic.cause] -= 1
            if counts[diagnostic.cause] < 0:
                return diagnostic
        return None

    def _list_diagnostics(self, snippet: str) -> list[Diagnostic]:
        text = f"{self.own_text}\n{snippet}\n{self._included_text}"
        deadline = Deadline(limits.JOB_TIMEOUT_SECONDS)
        return run_checks(lambda: self._loader.load_text(self._name, text, verifies_fixes=False), deadline).diagnostics
