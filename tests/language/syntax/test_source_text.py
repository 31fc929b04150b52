"""Typographic characters, whitespace, encodings and letter case do not change what a file means."""

import pytest

from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import RulesetError
from headlong.views.reference.sections import build_rules_reference
from tests.language.support import assert_examples_pass, check_text, compile_rules, expect_diagnostics
from tests.support.chase_driver import LOADER

PLAIN_TEXT = """\
ruleset "Rooftops"
extends physical
circumstance footing "Footing": firm | slick
category footing "Footing"  # a comment
  -1 "Firm tiles" if self.footing is firm and self.size * 2 <= 10
  +2 "Slick tiles" if self.footing != firm or self.speed / 2 >= 9
example "Firm"
  expect target = 4
"""


def describe_ruleset(ruleset):
    return build_rules_reference(ruleset, "en")


@pytest.mark.parametrize(
    "pasted",
    [
        PLAIN_TEXT.replace(' "', " “").replace('"', "”"),
        PLAIN_TEXT.replace(' "', " „").replace('"', "“"),
        PLAIN_TEXT.replace(' "', " «").replace('"', "»"),
        PLAIN_TEXT.replace(' "', " “"),
        PLAIN_TEXT.replace("-", "−"),
        PLAIN_TEXT.replace("-", "–"),
        PLAIN_TEXT.replace(" ", "\u00a0"),
        PLAIN_TEXT.replace("  ", "\t"),
        PLAIN_TEXT.replace("  ", "").replace("#", " #"),
        PLAIN_TEXT.replace(" if", "\u200b if"),
        PLAIN_TEXT.replace("*", "×").replace("/", "÷").replace("<=", "≤").replace(">=", "≥").replace("!=", "≠"),
        PLAIN_TEXT.replace("\n", " \r\n\r\n"),
        PLAIN_TEXT.replace("\n", "\r"),
        "\ufeff" + PLAIN_TEXT.rstrip(),
        PLAIN_TEXT.replace("category", "CATEGORY").replace(" if ", " If ").replace("self.footing", "Self.FOOTING"),
        PLAIN_TEXT.replace("extends physical", "Extends Physical.chase"),
    ],
)
def test_pasted_text_means_the_same(pasted):
    report = check_text(pasted)
    assert report.diagnostics == []
    assert describe_ruleset(report.ruleset) == describe_ruleset(LOADER.load_text("mine", PLAIN_TEXT))


def test_file_with_bom_and_crlf_loads(tmp_path):
    (tmp_path / "Mine.CHASE").write_bytes(PLAIN_TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    assert describe_ruleset(RulesetLoader(tmp_path).load("mine")) == describe_ruleset(
        LOADER.load_text("mine", PLAIN_TEXT)
    )


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1251"])
def test_other_encoding_is_rejected_with_advice(tmp_path, encoding):
    (tmp_path / "mine.chase").write_bytes(PLAIN_TEXT.replace("Rooftops", "Крыши").encode(encoding))
    with pytest.raises(RulesetError, match=r'(?s)mine.chase:1:1: .*not UTF-8.*"Save As"'):
        RulesetLoader(tmp_path).load("mine")


def test_text_keeps_its_own_punctuation():
    ruleset = compile_rules('category a "The “big” one — #1, it\'s - so"\ncategory b «Say "go"»')
    assert [ruleset.categories[name].label for name in "ab"] == ["The “big” one — #1, it's - so", 'Say "go"']


@pytest.mark.parametrize(
    "name", ["ёмкость", "速度", "गति", "μέγεθος", "größe", "roll", "dice", "category", "gain", "at"]
)
def test_names_may_use_any_script_or_soft_keyword(name):
    assert_examples_pass(f"""
        trait {name} = 3
        counter {name}_2
        define {name} = self.{name}
        condition {name}
          {name} changes by 1
        category {name}
          +{name} if not self has {name}
        example "It is read"
          expect target = 8
    """)


def test_each_syntax_error_is_reported_once_in_one_run():
    diagnostics = expect_diagnostics("""
        circumstance footing "Footing" firm | slick
        categroy footing "Footing"
          +1 "Slick" if self.footing is slick
          +2 "Worse" if
        outcome grand "Grand
          gain 3
    """)
    assert [diagnostic.line for diagnostic in diagnostics] == [3, 4, 6, 7]


def test_diagnostic_text_has_no_control_codes():
    (diagnostic,) = expect_diagnostics('category a "\x1b[2J" \x1b[31m')
    assert "\x1b" not in str(diagnostic)
    assert "U+001B" in diagnostic.cause
