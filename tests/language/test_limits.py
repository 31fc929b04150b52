"""A ruleset over a limit gets an error that states the limit. A ruleset at the limit plays."""

import pytest

from headlong import limits
from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import RulesetError
from headlong.views.reference.sections import build_rules_reference
from tests.language.support import assert_examples_pass, expect_diagnostics


def repeat_template(length, template):
    return "\n".join(template.format(n=index + 1, previous=index) for index in range(length))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * limits.MAX_RULESET_LENGTH, limits.MAX_RULESET_LENGTH),
        ("\n" * limits.MAX_RULESET_LINES, limits.MAX_RULESET_LINES),
        ("target 1" + " + 1" * limits.MAX_LINE_LENGTH, limits.MAX_LINE_LENGTH),
        ("target " + "-(" * 300 + "self.size" + ")" * 300, limits.MAX_EXPRESSION_DEPTH),
        ("target 1" + "+1" * 400, limits.MAX_EXPRESSION_DEPTH),
        ("modifier m if " + "not " * 200 + "yes", limits.MAX_EXPRESSION_DEPTH),
        ("define d0 = 1\n" + repeat_template(900, "define d{n} = d{previous}"), limits.MAX_EXPRESSION_DEPTH),
        (repeat_template(900, "define d{previous} = d{n}") + "\ndefine d900 = 1", limits.MAX_EXPRESSION_DEPTH),
        (
            "define d0 = 1\n" + repeat_template(60, "define d{n} = d{previous} * d{previous}"),
            limits.MAX_EXPRESSION_NODES,
        ),
        (
            "define d0 = turn\n"
            + repeat_template(6, "define d{n} = d{previous} + d{previous}")
            + "\ncategory c"
            + "\n+d6" * 900,
            limits.MAX_RULESET_NODES,
        ),
        ("trait t0 = 1\n" + repeat_template(900, "trait t{n} = self.t{previous}"), limits.MAX_TRAIT_DEPENDENCY_DEPTH),
        (
            repeat_template(20, "trait t{previous}")
            + "\nmodifier m\n"
            + repeat_template(19, "t{n} becomes self.t{previous}"),
            limits.MAX_TRAIT_DEPENDENCY_DEPTH,
        ),
        (repeat_template(2000, "group g{n}"), limits.MAX_DECLARATIONS),
        ("consequence c" + "\nfreeze the target" * 600, limits.MAX_EFFECTS),
        ("category c" + f'\nabout "{"x" * 900}"' * 3, limits.MAX_TEXT_LENGTH),
        ("target " + "9" * 900, limits.MAX_NUMBER),
        ("dice\nroll d1000", limits.MAX_DIE_SIDES),
        ("dice\nroll 1000 d6", limits.MAX_POOL_SIZE),
        (f"trait {'x' * 100}", limits.MAX_NAME_LENGTH),
        ("?\n" * 5000, limits.MAX_DIAGNOSTICS),
        ("pools " + " + ".join(["skill"] * 20), limits.MAX_POOL_TRAITS),
        (
            repeat_template(20, "included {previous}\nextends {n}").replace("included 0", "included physical"),
            limits.MAX_INHERITANCE_DEPTH,
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_error_states_the_exceeded_limit(text, limit):
    messages = [f"{diagnostic.cause} {diagnostic.fix}" for diagnostic in expect_diagnostics(text)]
    assert any("limit" in message and f"{limit:,}" in message for message in messages), messages[:3]


def test_chain_of_files_over_the_depth_limit_is_rejected(tmp_path):
    for index in range(limits.MAX_INHERITANCE_DEPTH + 1):
        (tmp_path / f"r{index}.chase").write_text(f"extends r{index + 1}")
    with pytest.raises(RulesetError, match=f"limit of {limits.MAX_INHERITANCE_DEPTH}"):
        RulesetLoader(tmp_path).load("r0")


def test_the_deepest_ruleset_allowed_plays_and_stays_within_bounds():
    levels = limits.MAX_EXPRESSION_DEPTH - 2
    nested_expression = "max(2, " * (levels - 1) + "self.t{previous} * 3" + ")" * (levels - 1)
    ruleset = assert_examples_pass(f"""
        trait t0 = 2
        {repeat_template(limits.MAX_TRAIT_DEPENDENCY_DEPTH, "trait t{n} = " + nested_expression)}
        example "The last of the chain"
          expect self.t{limits.MAX_TRAIT_DEPENDENCY_DEPTH} = {limits.MAX_NUMBER}
    """)
    assert build_rules_reference(ruleset, "en")


@pytest.mark.parametrize("text", ["dice\nroll d10, again on 5", "dice\nroll d3, again on 2", "modifier m\nagain on 1"])
def test_no_more_than_half_the_faces_add_a_die(text):
    assert "might never end" in expect_diagnostics(text)[0].cause
