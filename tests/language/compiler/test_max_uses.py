"""A choice with "up to N times"."""

import pytest

from headlong.play.examples import run_checks
from headlong.views.reference.sections import build_rules_reference
from tests.language.support import assert_examples_pass, compile_rules, expect_diagnostics

ROLL = "self.athletics = 1, pool = dexterity + athletics"


def test_each_specialty_adds_a_die():
    assert_examples_pass(
        f'example "Two"\ngiven {ROLL}, pool.specialties = 2, use = specialty, use = specialty\nexpect dice = 5'
    )


@pytest.mark.parametrize("uses", ["use = specialty, use = specialty", "use = willpower, use = willpower"])
def test_use_over_the_limit_is_rejected(uses):
    report = run_checks(
        lambda: compile_rules(f'example "Two"\ngiven {ROLL}, pool.specialties = 1, {uses}\nexpect dice = 4')
    )
    assert "cannot be played" in report.diagnostics[0].cause


@pytest.mark.parametrize(
    ("limit", "expected"),
    [("0", "can never be used"), ("21", "limit of 20"), ("roll.successes", "cannot depend on the roll")],
)
def test_invalid_limit_is_an_error(limit, expected):
    (diagnostic,) = expect_diagnostics(f"choice c before a roll, up to {limit} times\n+1 die")
    assert expected in diagnostic.cause


def test_keywords_of_the_limit_are_still_valid_names():
    assert_examples_pass(
        'counter times\ncounter up\nconsequence c\ntake 2 times\nadd 1 to up\nexample "A"\nexpect self.times = 0'
    )


@pytest.mark.parametrize(
    ("language", "expected"), [("en", "up to the number of your specialties"), ("ru", "число ваших специализаций")]
)
def test_rules_reference_states_the_limit(language, expected):
    assert expected in str(build_rules_reference(compile_rules(""), language))
