"""Compares random expressions with Python, for every combination of the values that they can read."""

import itertools
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from headlong import limits
from headlong.language.model.diagnostics import RulesetError
from tests.language.support import compile_rules
from tests.support.chase_driver import LOADER

PREAMBLE = """\
ruleset "Sums"
  only for extending
scene circumstance a: -2 to 3
scene circumstance b: 0 to 4
scene circumstance c: yes or no
scene circumstance d: low | mid | high
"""
SCENES = [
    dict(zip("abcd", values, strict=True))
    for values in itertools.product(range(-2, 4), range(5), (False, True), ("low", "mid", "high"))
]
SEEDED_SETTINGS = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def combine_pairs(chase_template, python_template, *operands):
    """Fill both templates. Each of `operands` generates a pair: `.chase` text, and the equivalent Python."""
    return st.tuples(*operands).map(
        lambda pairs: (
            chase_template.format(*(pair[0] for pair in pairs)),
            python_template.format(*(pair[1] for pair in pairs)),
        )
    )


def sample_identical_pairs(*texts):
    return st.sampled_from([(text, text) for text in texts])


@st.composite
def numbers(draw, depth=3):
    leaves = sample_identical_pairs("0", "1", "2", "5") | st.sampled_from([("scene.a", "a"), ("scene.b", "b")])
    if not depth:
        return draw(leaves)
    inner = numbers(depth - 1)
    return draw(
        leaves
        | combine_pairs("({} {} {})", "({} {} {})", inner, sample_identical_pairs("+", "-", "*"), inner)
        | combine_pairs("({} / {})", "({} // {})", inner, inner)
        | combine_pairs("(-{})", "(-{})", inner)
        | combine_pairs("{}({}, {})", "{}({}, {})", sample_identical_pairs("min", "max"), inner, inner)
        | combine_pairs("(if {} then {} else {})", "({1} if {0} else {2})", predicates(depth - 1), inner, inner)
    )


@st.composite
def predicates(draw, depth=3):
    leaves = [("scene.c", "c"), ("scene.d is mid", "d == 'mid'"), ("scene.d is not low", "d != 'low'"), ("yes", "True")]
    if not depth:
        return draw(st.sampled_from(leaves))
    number, inner = numbers(depth - 1), predicates(depth - 1)
    return draw(
        st.sampled_from(leaves)
        | combine_pairs(
            "{} {} {}",
            "{} {} {}",
            number,
            sample_identical_pairs("<", "<=", ">", ">=", "!=") | st.just(("=", "==")),
            number,
        )
        | combine_pairs("({} {} {})", "({} {} {})", inner, sample_identical_pairs("and", "or"), inner)
        | combine_pairs("(not {})", "(not {})", inner)
    )


def try_compile(text):
    try:
        return LOADER.load_text("sums", PREAMBLE + text), []
    except RulesetError as error:
        return None, [diagnostic.cause for diagnostic in error.diagnostics if not diagnostic.is_warning]


@pytest.mark.slow
@SEEDED_SETTINGS
@given(numbers(), predicates())
def test_valid_row_matches_python_and_never_divides_by_zero(amount, predicate):
    ruleset, causes = try_compile(f"category sums\n+{amount[0]} if {predicate[0]}")
    if ruleset is None:
        assert all("may divide by zero" in cause for cause in causes)
        return
    (row,) = ruleset.categories["sums"].rows
    has_nonzero_amount = False
    for scene in SCENES:
        context = SimpleNamespace(scene=scene)
        assert row.when.evaluate(context) == eval(predicate[1], {}, scene)
        if row.when.evaluate(context):
            assert row.amount.evaluate(context) == max(
                -limits.MAX_NUMBER, min(limits.MAX_NUMBER, eval(amount[1], {}, scene))
            )
            has_nonzero_amount |= row.amount.evaluate(context) != 0
    assert not (has_nonzero_amount and ruleset.warnings), "a row with a nonzero amount got a warning"


@pytest.mark.slow
@SEEDED_SETTINGS
@given(st.lists(predicates(2), min_size=1, max_size=4))
def test_valid_outcomes_cover_every_scene(guards):
    complement = [f"not {guards[0][0]}"] * (len(guards) % 2)
    ruleset, causes = try_compile(
        "".join(
            f"outcome o{index} if {text}\n" for index, text in enumerate([*(pair[0] for pair in guards), *complement])
        )
    )
    if ruleset is None:
        assert all("divide" in cause or (not complement and "no outcome" in cause) for cause in causes)
        return
    for scene in SCENES:
        assert any(outcome.when.evaluate(SimpleNamespace(scene=scene)) for outcome in ruleset.outcomes.values())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("7 / 2", 3),
        ("-7 / 2", -3),
        ("(-7) / 2", -4),
        ("2 * -3", -6),
        ("max(1, 5, 3)", 5),
        ("if not 1 > 2 and no or yes then 1 else 2", 1),
        ("9999 * 9999", limits.MAX_NUMBER),
    ],
)
def test_precedence_and_rounding(text, value):
    assert compile_rules(f"target {text}").target.evaluate(None) == value


@pytest.mark.parametrize(
    "guarded",
    [
        "target 10 / max(1, self.speed)",
        "target 10 / (scene.danger + 1)",
        "target if self.speed = 0 then 0 else 10 / self.speed",
        "category c\n+opponent.speed / self.speed if self.speed > 0",
        "category c\n+1 if self.speed > 0 and opponent.speed / self.speed > 2",
        "modifier m if self.size > self.speed\n+6 / (self.size - self.speed) dice",
    ],
)
def test_a_guard_allows_a_division(guarded):
    assert compile_rules(guarded).warnings == ()


def test_two_choices_are_compared_by_name_whatever_their_order():
    text = """
        circumstance near: left | right
        circumstance far: right | left
        outcome same if self.near is self.far
    """
    compile_rules(f"remove every outcome\nremove every choice\n{text}outcome other if self.near is not self.far")
    crossed = "category c\n+1 if self.near is self.far and self.near is left and self.far is left"
    assert compile_rules(text + crossed).warnings == ()


def test_outcomes_may_cover_every_roll_between_them():
    text = """
        remove every outcome
        outcome under if roll.total < turn.difficulty
        outcome over if turn.difficulty <= roll.total
    """
    assert all(outcome.when for outcome in compile_rules(text, extends="d20").outcomes.values())
