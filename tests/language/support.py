"""Helpers that compile a ruleset from a few lines."""

import pytest

from headlong.language.model.diagnostics import RulesetError
from headlong.play.examples import run_checks
from tests.support.chase_driver import LOADER

BUNDLED_NAMES = sorted(LOADER.list_names())


def compile_rules(text, extends="physical"):
    return LOADER.load_text("mine", f"extends {extends}\n{text}")


def check_text(text, name="mine"):
    """Return the report of `headlong check` for a whole file."""
    return run_checks(lambda: LOADER.load_text(name, text))


def expect_diagnostics(text, extends="physical"):
    """Assert that `text` does not compile, and return its diagnostics."""
    with pytest.raises(RulesetError) as error:
        compile_rules(text, extends)
    return error.value.diagnostics


def assert_examples_pass(text, extends="physical"):
    """Assert that `text` has examples and no diagnostics, and return the ruleset."""
    report = run_checks(lambda: compile_rules(text, extends))
    assert [str(diagnostic) for diagnostic in report.diagnostics] == []
    assert report.examples
    return report.ruleset
