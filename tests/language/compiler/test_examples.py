"""`example` blocks: what they can give and expect, and how failures are reported."""

import pytest

from headlong.play.examples import run_checks
from tests.language.support import assert_examples_pass, compile_rules
from tests.support.chase_driver import LOADER

ROLL = "self.athletics = 1, pool = wits + athletics"


@pytest.mark.parametrize(
    ("given", "true_fact", "false_fact"),
    [
        ("opponent.speed = 18", "target = 8", "target = 5"),
        ("opponent.size = 3", "opponent.target = 4", "self.target = 4"),
        ("scene has ice", "self.speed = 4", "opponent.speed = 9"),
        ("self is pursuer, opponent.fleet_of_foot = 2, " + ROLL, "dice = 1", "dice = 3"),
        (f"{ROLL}, modifier = -1, use = willpower", "dice = 5", "dice = 2"),
        (f"{ROLL}, declared = wits + drive, opponent has the edge", "dice = 2", "self has the edge"),
        (f"{ROLL}, faces = 1 2 3, consequence = blinded", "self has blinded", "not self has blinded"),
        (f"{ROLL}, faces = 1 2 3, consequence = ice", "scene has ice", "scene has heavy_rain"),
        (f"{ROLL}, faces = 1 2 3, use = dramatic", "self.beats = 1", "outcome = failure"),
        (f"{ROLL}, self has shaken, use = shaken", "not self has shaken", "outcome = success"),
        (f"{ROLL}, faces = 8 8 3, self.total = 3", "self.status = won", "opponent.status = running"),
        (f"{ROLL}, faces = 8 8 3, opponent has the edge", "self.total = 2", "opponent.total = 2"),
        (f"{ROLL}, faces = 8 8 3, self has stunned", "self.total = 0", "outcome = success"),
        (f"{ROLL}, self has blinded, the turn ends", "not self has blinded", "self has blinded"),
    ],
)
def test_true_expectation_passes_and_false_one_fails(given, true_fact, false_fact):
    text = f'example "True"\ngiven {given}\nexpect {true_fact}\nexample "False"\ngiven {given}\nexpect {false_fact}'
    report = run_checks(lambda: compile_rules(text))
    assert [(example.label, example.line, example.passed) for example in report.examples] == [
        ("True", 2, True),
        ("False", 5, False),
    ]
    assert [(diagnostic.line, diagnostic.column) for diagnostic in report.diagnostics] == [(7, 8)]


def test_rules_run_in_an_example():
    assert_examples_pass(f"""
        option wind
        scene counter gusts
        at start of chase if option.wind
          add 1 to scene.gusts
        at start of turn
          add turn to scene.gusts
        at end of turn
          add 100 to scene.gusts
        example "Each moment"
          given option.wind = yes, turn = 10, {ROLL}, the turn ends
          expect scene.gusts = 111
    """)


def test_unavailable_choice_and_missing_required_value_are_reported():
    unavailable = run_checks(lambda: compile_rules(f'example "A"\ngiven {ROLL}, use = specialty\nexpect dice = 4'))
    missing = run_checks(
        lambda: compile_rules('example "A"\ngiven pool = might, faces = 9\nexpect self.total = 0', "d20")
    )
    assert "Specialty" in unavailable.diagnostics[0].fix
    assert "Difficulty" in missing.diagnostics[0].fix


def test_load_failure_returns_a_report():
    report = run_checks(lambda: LOADER.load("phisical"))
    assert (report.ruleset, report.examples, report.diagnostics[0].fix) == (None, [], 'Did you mean "physical"?')
