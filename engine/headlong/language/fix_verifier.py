"""Selects the fix to show for each error, by compiling the ruleset with each candidate edit applied."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from time import thread_time
from typing import NamedTuple

from headlong.i18n.source_messages import Message, join_messages
from headlong.language.analysis.extends_chain import FindParent, ParseFile, resolve_chain
from headlong.language.compiler.ruleset import compile_chain
from headlong.language.model.diagnostics import Diagnostic, Edit, RulesetError, Suggestion, join_alternatives
from headlong.language.syntax.blocks import Line, split_lines
from headlong.language.syntax.rewrites import find_hint, rewrite_line
from headlong.language.syntax.source_files import SourceFile

_MAX_EDITS_PER_LINE = 4
_MAX_CANDIDATES_PER_ERROR = 40
_CPU_BUDGET_SECONDS = 2  # for all the errors of a ruleset; the remaining ones get their fallback advice

# `recompile_with_edit` with its first three arguments bound.
type Recompile = Callable[[Diagnostic, str, str], Sequence[Diagnostic]]


def verify_fixes(diagnostics: Sequence[Diagnostic], recompile: Recompile) -> list[Diagnostic]:
    """Return `diagnostics` with each error's `fix` and `suggestions` limited to edits that compile."""
    deadline = thread_time() + _CPU_BUDGET_SECONDS
    return [
        diagnostic if diagnostic.is_warning else _FixSearch(diagnostic, diagnostics, recompile, deadline).run()
        for diagnostic in diagnostics
    ]


def recompile_with_edit(
    first_file: SourceFile,
    find_parent: FindParent,
    parse_file: ParseFile,
    error: Diagnostic,
    replacement: str,
    declaration: str,
) -> list[Diagnostic]:
    """Compile with `replacement` for the line of `error` and `declaration` appended. Return the new lines' errors."""
    new_line_numbers = set(range(error.line, error.line + replacement.count("\n") + 1))

    def apply_edit(file: SourceFile) -> SourceFile:
        if file.display_name != error.file:
            return file
        lines = split_lines(file.source.text)
        if lines[error.line - 1] != error.source_line:  # a line over the length limit is reported truncated
            raise RulesetError([error])
        lines[error.line - 1 : error.line] = replacement.split("\n")
        appended_lines = declaration.splitlines()
        new_line_numbers.update(range(len(lines) + 1, len(lines) + len(appended_lines) + 1))
        return file._replace(source=file.source._replace(text="\n".join(lines + appended_lines)))

    def find_edited_parent(line: Line, chain: Sequence[SourceFile]) -> SourceFile:
        return apply_edit(find_parent(line, chain))

    def select_new_errors(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
        return [
            diagnostic
            for diagnostic in diagnostics
            if diagnostic.file == error.file and diagnostic.line in new_line_numbers and not diagnostic.is_warning
        ]

    try:
        chain = [parse_file(file) for file in resolve_chain(apply_edit(first_file), find_edited_parent, parse_file)]
        if syntax_errors := select_new_errors([diagnostic for file in chain for diagnostic in file.diagnostics]):
            return syntax_errors
        compile_chain(chain)
    except RulesetError as failure:
        return select_new_errors(failure.diagnostics)
    return []


class _Candidate(NamedTuple):
    """The result of a sequence of edits to the line of one error."""

    source_line: str
    declaration: str  # lines to append to the file
    explanations: tuple[str, ...]
    edit_count: int
    suggestion: Suggestion | None = None  # set if the candidate is exactly one of the original error's suggestions
    is_speculative: bool = False  # see `Rewrite.is_speculative`

    @property
    def key(self) -> tuple[str, str]:
        return self.source_line, self.declaration


class _FixSearch:
    """A breadth-first search for the fewest edits that remove `error` and add no other error to its line."""

    def __init__(
        self, error: Diagnostic, diagnostics: Sequence[Diagnostic], recompile: Recompile, deadline: float
    ) -> None:
        self._error, self._recompile, self._deadline = error, recompile, deadline
        causes = [other.cause for other in diagnostics if (other.file, other.line) == (error.file, error.line)]
        self._other_causes = set(causes) - {error.cause}
        # The same error may be on the line twice, and one edit corrects only one occurrence.
        self._repeat_count = causes.count(error.cause) - 1

    def run(self) -> Diagnostic:
        original = _Candidate(self._error.source_line, "", (), 0)
        queue, visited = deque(_expand_candidate(original, self._error)), {original.key}
        while queue and len(visited) <= _MAX_CANDIDATES_PER_ERROR and thread_time() < self._deadline:
            candidate = queue.popleft()
            if candidate.key in visited:
                continue
            visited.add(candidate.key)
            errors = self._find_errors(candidate)
            if not errors:
                return self._accept_candidate(candidate, queue)
            if candidate.edit_count < _MAX_EDITS_PER_LINE:
                queue += _expand_candidate(candidate, errors[0])
        return self._error._replace(fix=find_hint(self._error.source_line) or self._error.fix, suggestions=())

    def _find_errors(self, candidate: _Candidate) -> list[Diagnostic]:
        errors = list(self._recompile(self._error, candidate.source_line, candidate.declaration))
        if candidate.suggestion is None:  # It is shown as a whole line, so the whole line must compile.
            return errors
        errors = [error for error in errors if error.cause not in self._other_causes]
        only_repeats = len(errors) <= self._repeat_count and all(error.cause == self._error.cause for error in errors)
        return [] if only_repeats else errors

    def _accept_candidate(self, candidate: _Candidate, untried_candidates: deque[_Candidate]) -> Diagnostic:
        if candidate.suggestion is None:
            suggestion = self._create_line_suggestion(candidate)
        elif candidate.suggestion.message:
            suggestion = candidate.suggestion
        else:
            alternatives = [candidate.suggestion] + [
                other.suggestion
                for other in untried_candidates
                if other.suggestion and not other.suggestion.message and not self._find_errors(other)
            ]
            texts = join_alternatives(f'"{alternative.edit.text}"' for alternative in alternatives)
            fix = Message(t"Write {texts}.")
            return self._error._replace(fix=fix, suggestions=tuple(alternatives))
        return self._error._replace(fix=suggestion.message, suggestions=(suggestion,))

    def _create_line_suggestion(self, candidate: _Candidate) -> Suggestion:
        sentences = list(dict.fromkeys(filter(None, candidate.explanations)))
        sentences += [Message(t'Add "{line}" to the end of the file.') for line in candidate.declaration.splitlines()]
        if candidate.source_line != self._error.source_line:
            sentences.append(Message(t"Write: {candidate.source_line.strip()}"))
        edit = Edit(0, len(self._error.source_line), candidate.source_line, candidate.declaration)
        return Suggestion(edit, join_messages(" ", sentences))


def _expand_candidate(parent: _Candidate, error: Diagnostic) -> Iterator[_Candidate]:
    """Yield `parent` with one more edit: each rewrite, then each suggestion of `error`, its first remaining error."""
    child = parent._replace(edit_count=parent.edit_count + 1, suggestion=None)
    for rewrite, source_line in rewrite_line(parent.source_line):
        yield child._replace(
            source_line=source_line,
            explanations=(*parent.explanations, rewrite.explanation),
            is_speculative=parent.is_speculative or rewrite.is_speculative,
        )
    if parent.is_speculative or error.source_line != parent.source_line:
        return
    for suggestion in error.suggestions:
        yield child._replace(
            source_line=suggestion.edit.apply_to_line(parent.source_line),
            declaration="\n".join(filter(None, (parent.declaration, suggestion.edit.declaration))),
            suggestion=None if parent.edit_count else suggestion,
        )
