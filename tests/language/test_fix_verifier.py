"""Every suggested edit removes its error, and natural phrasing gets a suggestion."""

import random
import re
from pathlib import Path

import pytest

from headlong.language.loader import RulesetLoader
from headlong.play.examples import run_checks
from tests.language.random_rulesets import generate_house_rules, mutate_ruleset
from tests.language.support import BUNDLED_NAMES, check_text, expect_diagnostics
from tests.support.iterations import ITERATION_FACTOR

SAMPLE_FILES = sorted((Path(__file__).parent / "diagnostics").glob("*.chase"))
CONCRETE_FIX = re.compile(r'Did you mean "|\b[Ww]rite[: ] ?["\w(+-]|" to the end of the file|Add "remove')


def find_errors(text):
    report = check_text(text)
    return [] if report.ruleset else [diagnostic for diagnostic in report.diagnostics if not diagnostic.is_warning]


def assert_fixes_compile(text):
    """Apply each suggestion for `text` and assert that it removes its error. Return the number applied."""
    errors, applied_count = find_errors(text), 0
    for error in errors:
        assert error.suggestions or not CONCRETE_FIX.search(error.fix.replace("Write it out", "")), str(error)
        for edit, _ in error.suggestions if error.file == "mine.chase" else ():
            lines = text.split("\n")
            lines[error.line - 1] = edit.apply_to_line(error.source_line)
            assert all(line in error.fix for line in edit.declaration.splitlines())
            assert edit.text.strip() in error.fix or edit.text == error.source_line
            other_causes = [other.cause for other in errors if other[:2] == error[:2]]
            other_causes.remove(error.cause)
            remaining_errors = [
                other for other in find_errors("\n".join([*lines, edit.declaration])) if other[:2] == error[:2]
            ]
            assert {other.cause for other in remaining_errors} <= set(other_causes), f"{error}\n{remaining_errors[0]}"
            applied_count += 1
    return applied_count


@pytest.mark.slow
def test_fixes_for_the_snapshot_files_compile():
    assert sum(assert_fixes_compile(file.read_text(encoding="utf-8")) for file in SAMPLE_FILES) > 50


@pytest.mark.slow
def test_fixes_for_random_edits_compile():
    applied_count = 0
    for seed in range(120 * ITERATION_FACTOR):
        rng = random.Random(seed)
        text = generate_house_rules(rng) if seed % 2 else mutate_ruleset(rng.choice(BUNDLED_NAMES), rng)
        words = list(re.finditer(r"[a-z_]{4,}", text))
        index = rng.choice(words).end() - rng.randint(1, 3)
        applied_count += assert_fixes_compile(text[:index] + text[index + 1 :])
    assert applied_count > 40


PREAMBLE = """extends physical
circumstance footing: firm | slick | crumbling
consequence long_fall "A long fall"
  lose 2
"""
ROW, EFFECT, ADJUSTMENT, CONDITION = "category c\n", "consequence c\n", "modifier c\n", "condition c\n"
COMPLICATION = "complication c\npool wits + athletics\n"


@pytest.mark.parametrize(
    ("header", "line", "expected"),
    [
        (ROW, "+1 if self.footing is slick or crumbling", "+1 if self.footing is slick or self.footing is crumbling"),
        (
            ROW,
            "+1 if self.footing is not firm or slick",
            "+1 if self.footing is not firm and self.footing is not slick",
        ),
        (ROW, "+1 when footing is slick", "+1 if self.footing is slick"),
        (ROW, "+1 if my speed is less than the opponent's speed", "+1 if self.speed < opponent.speed"),
        (ROW, "+2 if opponent's size is 7 or more", "+2 if opponent.size >= 7"),
        (ROW, "-1 unless self is blinded", "-1 if not (self has blinded)"),
        (ROW, "+1 if self.size is between 3 and 5", "+1 if self.size >= 3 and self.size <= 5"),
        (ROW, "+1 if self doesn't have the edge", "+1 if not self has the edge"),
        (ROW, "+1 if self has blinded or stunned", "+1 if self has blinded or self has stunned"),
        (ROW, "+1 if self has knocked down", "+1 if self has knocked_down"),
        (ROW, "+1 if self.sise", "+1 if self.size > 0"),
        (ROW, '+1 "Two when wet" when self.size > 3  # two', '+1 "Two when wet" if self.size > 3  # two'),
        (ROW, "if self.size > 3 then +1", "+1 if self.size > 3"),
        (EFFECT, "lose two successes", "lose 2 successes"),
        (EFFECT, "lose a success", "lose 1 success"),
        (EFFECT, "lose all successes", "lose self.total"),
        (EFFECT, "set successes to 3", "set total to 3"),
        (EFFECT, "add 1 to total", "gain 1"),
        (EFFECT, "spend a point of willpower", "take 1 willpower_spent"),
        (EFFECT, "regain 1 willpower", "add -1 to willpower_spent"),
        (EFFECT, "gain a beat", "add 1 to beats"),
        (EFFECT, "take two points of lethal damage", "take 2 lethal"),
        (EFFECT, "deal 1 lethal to the opponent", "opponent takes 1 lethal"),
        (EFFECT, "heal 1 bashing", "add -1 to bashing"),
        (EFFECT, "become blinded", "get blinded"),
        (EFFECT, "gain the shaken condition", "get shaken"),
        (EFFECT, 'get "Knocked Down"', "get knocked_down"),
        (EFFECT, "the prey escapes", "prey wins"),
        (EFFECT, "increase danger by 1", "add 1 to scene.danger"),
        (ADJUSTMENT, "lose 2 dice", "-2 dice"),
        (ADJUSTMENT, "+2 dice to athletics", "+2 dice if pool has athletics"),
        (ADJUSTMENT, "9-again", "again on 9"),
        (ADJUSTMENT, "half speed", "speed is halved"),
        (CONDITION, "lasts for two rounds", "lasts 2 turns"),
        (CONDITION, "lose a turn", "skips the next roll"),
        (COMPLICATION, 'risks "A long fall"', "risks long_fall"),
        (COMPLICATION, 'risks "Lose a success"', "risks lose_success"),
        ("", "at the end of each round", "at end of turn"),
        ("", "target: seven", "target 7"),
        ("", "circumstance wind: 0-3", "circumstance wind: 0 to 3"),
        ("", "consequence long drop", 'consequence long_drop "Long drop"'),
        ("", "choice c before a roll if turn > 1, up to 2 times", "choice c before a roll, up to 2 times if turn > 1"),
    ],
)
def test_everyday_phrasing_is_translated(header, line, expected):
    (error,) = find_errors(PREAMBLE + header + line)
    assert error.fix.partition("Write: ")[2] == expected
    assert find_errors(PREAMBLE + header + expected) == []


@pytest.mark.parametrize(
    ("header", "line", "expected"),
    [
        (EFFECT, "add 1 to target", "cannot change a target"),
        (EFFECT, "become dizzy", 'Declare it with "condition"'),
        (EFFECT, "reduce speed by 2", 'under a "modifier" or "condition"'),
        (EFFECT, "take random bashing", "take 1d6 hurt"),
        (ADJUSTMENT, "spend 1 vitae", 'belongs under a "choice"'),
        (ROW, "otherwise +1", 'its own "if"'),
        (COMPLICATION, 'risks "A broken leg"', 'Declare it with "consequence"'),
    ],
)
def test_phrasing_with_no_one_line_translation_gets_a_hint(header, line, expected):
    (error,) = find_errors(PREAMBLE + header + line)
    assert expected in error.fix
    assert not error.suggestions


@pytest.mark.parametrize("line", ["extend 4", "targt 4", "remve category nothing", "optoin size"])
def test_a_guessed_keyword_causes_no_second_error(line):
    errors = find_errors(f"extends d20\ncomplication gate\n{line}\npool might\ntarget 3\n")
    assert [error.line for error in errors] == [3]


def test_spending_an_undeclared_resource_suggests_its_counter():
    (error,) = find_errors(PREAMBLE + EFFECT + "spend 1 vitae")
    assert error.fix.endswith('Add "counter vitae_spent" to the end of the file. Write: take 1 vitae_spent')
    assert assert_fixes_compile(PREAMBLE + EFFECT + "spend 1 vitae") == 1


def test_each_of_two_misspellings_on_a_line_gets_its_suggestion():
    errors = find_errors(PREAMBLE + ROW + "+1 if self.sise > self.sise + opponent.sped")
    assert [error.fix for error in errors] == ['Did you mean "size"?'] * 2 + ['Did you mean "speed"?']


def test_fix_in_an_extended_file_is_verified_there(tmp_path):
    (tmp_path / "house.chase").write_text(PREAMBLE + EFFECT + "lose two successes")
    (error,) = run_checks(lambda: RulesetLoader(tmp_path).load_text("mine", "extends house")).diagnostics
    assert (error.file, error.fix.partition("Write: ")[2]) == ("house.chase", "lose 2 successes")


def test_an_undeclared_consequence_is_not_suggested_for_a_complication_without_a_pool():
    errors = find_errors('extends physical\ncomplication gap "A gap"\n  risks "A long fall"\n')
    assert [error.suggestions for error in errors if error.line == 3] == [()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("target abs(self.speed - 3)", "Write: target max(self.speed - 3, -(self.speed - 3))"),
        ("check fate\nroll 4dF\n1: gain 1", "Write: roll 4 d3 plus -2 * 4"),
        ("check table roll 1 d6\n2, 3: gain 1", "Write: 2 to 3: gain 1"),
        ("at end of turn for each team\ngain 1", "Write: at end of turn for each runner"),
        ("dice\nroll 1 d20 against 10", 'Compare roll.total with it in the "if" of an outcome.'),
    ],
)
def test_habits_from_other_games_get_a_fix(text, expected):
    assert expect_diagnostics(text)[0].fix.endswith(expected)
