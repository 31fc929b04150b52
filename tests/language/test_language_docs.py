"""docs/language.md matches the implementation, and documents every keyword."""

import re
from pathlib import Path

import pytest

from headlong import limits
from headlong.language.syntax.parser import get_terminal_spellings
from headlong.views.reference.sections import build_rules_reference
from tests.language.support import check_text

PAGE = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")
SNIPPETS = re.findall(r"```chase\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("snippet", SNIPPETS, ids=lambda snippet: snippet[:30])
def test_a_snippet_loads_and_its_examples_pass(snippet):
    text = snippet if re.search("^ruleset", snippet, re.MULTILINE) else f"extends physical\n{snippet}"
    report = check_text(text, "snippet")
    assert [str(diagnostic) for diagnostic in report.diagnostics] == []
    assert all(build_rules_reference(report.ruleset, language)["sections"] for language in ("en", "ru"))


def test_every_keyword_is_documented():
    documented = set(re.findall(r"\w+", " ".join([*SNIPPETS, *re.findall(r"`([^`\n]+)`", PAGE)]).lower()))
    assert {word for word in get_terminal_spellings().values() if word.isalpha()} - documented == set()


def test_documented_error_matches_its_snapshot():
    (documented,) = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)
    snapshot = (Path(__file__).parent / "diagnostics" / documented.partition(":")[0]).read_text(encoding="utf-8")
    assert documented in snapshot.replace("#> ", "")


def test_documented_limits_match_the_constants():
    expected = [
        limits.MAX_RULESET_LENGTH,
        limits.MAX_RULESET_LINES,
        limits.MAX_LINE_LENGTH,
        limits.MAX_NAME_LENGTH,
        limits.MAX_TEXT_LENGTH,
        limits.MAX_INHERITANCE_DEPTH,
        limits.MAX_DECLARATIONS,
        limits.MAX_EFFECTS,
        limits.MAX_EXPRESSION_DEPTH,
        limits.MAX_EXPRESSION_NODES,
        limits.MAX_RULESET_NODES,
        limits.MAX_TRAIT_DEPENDENCY_DEPTH,
        limits.MAX_NUMBER,
        limits.MAX_POOL_TRAITS,
        limits.MAX_POOL_SIZE,
        limits.MAX_DIE_SIDES,
        limits.MAX_DIAGNOSTICS,
    ]
    documented = re.findall(r"\| ([\d,]+) \|\n", PAGE.partition("\n## Limits")[2])
    assert documented == [f"{limit:,}" for limit in expected]
