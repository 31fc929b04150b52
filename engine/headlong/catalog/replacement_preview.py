"""Describes what replacing a ruleset's text would change: its lines, its rules reference and its descendants."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from headlong.catalog import ruleset_files
from headlong.catalog.ruleset_archive import list_descendants
from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import RulesetError
from headlong.language.model.ruleset import Ruleset, Source
from headlong.play.examples import run_checks
from headlong.protocol.results import DiffLine, ReplacementPreview
from headlong.views.reference.sections import build_rules_reference

_CONTEXT_LINE_COUNT = 2


def preview_replacement(loader: RulesetLoader, name: str, text: str, language: str) -> ReplacementPreview:
    """The result lists no scenes, as they are not files of `loader`."""
    old_text, new_text = loader.read_text(name), ruleset_files.normalize_text(text)
    old_ruleset, report = _try_load(loader, name), run_checks(lambda: loader.load_text(name, new_text))
    rules: list[DiffLine] = []
    if old_ruleset and report.ruleset:
        old_lines, new_lines = (_list_reference_lines(ruleset, language) for ruleset in (old_ruleset, report.ruleset))
        rules = [line for hunk in _iterate_hunks(old_lines, new_lines, 0) for line in hunk]
    descendants = list_descendants(loader.directory, name) if loader.directory else []
    replacement = Source(name, new_text)
    return {
        "version": ruleset_files.compute_text_version(old_text),
        "hunks": list(_iterate_hunks(old_text.split("\n"), new_text.split("\n"), _CONTEXT_LINE_COUNT)),
        "rules": rules,
        "error_count": sum(not diagnostic.is_warning for diagnostic in report.diagnostics),
        "broken": {
            "rulesets": [
                child for child in descendants if _try_load(loader, child) and not _try_load(loader, child, replacement)
            ],
            "scenes": [],
        },
    }


def _try_load(loader: RulesetLoader, name: str, replacement: Source | None = None) -> Ruleset | None:
    try:
        return loader.load_with_ancestor(name, replacement) if replacement else loader.load(name)
    except RulesetError:
        return None


def _list_reference_lines(ruleset: Ruleset, language: str) -> list[str]:
    return [line for section in build_rules_reference(ruleset, language)["sections"] for line in section["lines"]]


def _iterate_hunks(old_lines: list[str], new_lines: list[str], context_line_count: int) -> Iterator[list[DiffLine]]:
    for group in SequenceMatcher(None, old_lines, new_lines).get_grouped_opcodes(context_line_count):
        hunk: list[DiffLine] = []
        for tag, old_start, old_end, new_start, new_end in group:
            if tag == "equal":
                hunk += ({"change": "none", "text": line} for line in old_lines[old_start:old_end])
            else:
                hunk += ({"change": "removed", "text": line} for line in old_lines[old_start:old_end])
                hunk += ({"change": "added", "text": line} for line in new_lines[new_start:new_end])
        yield hunk
