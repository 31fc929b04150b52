"""The order in which choices take effect, and how often each can be used."""

import pytest

from headlong.play.examples import run_checks
from tests.support.chase_driver import ChaseDriver, compile_house_rules, create_prey, create_pursuer

HASTE = """
condition hasted "Hasted"
  lasts 0 turns
  +3 dice
choice burst "Burst of speed" before a roll
  get hasted
"""
CONDITION_BEFORE_ROLL = f"""{HASTE}
example "A condition gained before a roll counts for that roll"
  given self.athletics = 1, pool = dexterity + athletics, use = burst
  expect dice = 6
"""
CHOICE_AFTER_OUTCOME = """
choice resist "Resist" after a roll if outcome is bad
  opponent loses 1
example "A choice after a roll acts on what the outcome did"
  given pool = dash, faces = 1 1, use = resist
  expect opponent.total = 1
"""
TWO_SPECIALTIES = """
example "Each Specialty adds a die"
  given self.athletics = 1, pool = dexterity + athletics, pool.specialties = 2, use = specialty, use = specialty
  expect dice = 5
"""


@pytest.mark.parametrize(
    ("text", "parent"),
    [(CONDITION_BEFORE_ROLL, "physical"), (CHOICE_AFTER_OUTCOME, "clocks"), (TWO_SPECIALTIES, "physical")],
    ids=["condition before the roll", "choice after the outcome", "repeated choice"],
)
def test_examples_follow_the_order_of_live_play(text, parent):
    report = run_checks(lambda: compile_house_rules(text, parent))
    assert (report.diagnostics, [result.passed for result in report.examples]) == ([], [True])


def test_a_condition_gained_before_a_roll_counts_in_the_preview_and_the_roll():
    driver = ChaseDriver(rules=compile_house_rules(HASTE)).declare_turn()
    assert (driver.count_dice("Fox", use=["burst"]), driver["Fox"]["conditions"]) == (6, [])
    assert driver.roll_faces("Fox", 8, 8, 2, 2, 2, 2, use=["burst"])["Fox"]["conditions"] == ["hasted"]


def test_a_condition_gained_before_a_contest_roll_counts():
    driver = ChaseDriver(rules=compile_house_rules(HASTE)).send_command("contest")
    assert driver.count_dice("Fox", use=["burst"]) == 6
    driver.roll_faces("Fox", 8, 2, 2, 2, 2, 2, 2, 2, 2, use=["burst", "willpower"])
    assert driver["Fox"]["counters"]["willpower_spent"] == 1


def test_a_trait_changed_before_a_roll_counts():
    rules = compile_house_rules("condition keen\n wits becomes 5\nchoice focus before a roll\n get keen")
    assert ChaseDriver(rules=rules).declare_turn().count_dice("Fox", use=["focus"]) == 6


@pytest.mark.parametrize(
    ("lines", "expected_dice"),
    [(" +self.beats dice\n set beats to 0", 5), (" add 2 to beats\n +self.beats dice", 7)],
)
def test_the_lines_of_a_choice_run_in_source_order(lines, expected_dice):
    driver = ChaseDriver(
        create_prey(counters={"beats": 2}),
        create_pursuer(),
        rules=compile_house_rules(f"choice surge before a roll\n{lines}"),
    )
    assert driver.declare_turn().count_dice("Fox", use=["surge"]) == expected_dice


def test_the_last_willpower_point_is_spent_once_even_if_the_roll_is_replayed():
    driver = (
        ChaseDriver(create_prey(counters={"willpower_spent": 3}), create_pursuer())
        .declare_turn()
        .roll_successes("Fox", 0, use=["willpower"])
    )
    driver.send_command("choose", "Fox", use=["dramatic"])
    assert (len(driver.step.entry.roll.dice), driver.outcome) == (6, "dramatic_failure")
    assert (driver["Fox"]["counters"]["willpower_spent"], driver["Fox"]["counters"]["beats"]) == (4, 1)


@pytest.mark.parametrize("timing", ["before", "after"])
def test_one_point_cannot_pay_for_two_choices(timing):
    cost = "a roll if self.willpower_spent < self.willpower\n take 1 willpower_spent"
    rules = compile_house_rules(f"choice first before {cost}\nchoice second {timing} {cost}")
    driver = ChaseDriver(create_prey(counters={"willpower_spent": 3}), create_pursuer(), rules=rules).declare_turn()
    if timing == "before":
        driver.expect_error("choice_closed", "roll", "Fox", use=["first", "second"])
    else:
        driver.roll_successes("Fox", 0, use=["first"]).expect_error("choice_closed", "choose", "Fox", use=["second"])


def test_each_specialty_counts_and_a_further_use_is_refused():
    driver = ChaseDriver(
        create_prey(specialties={"athletics": ["Climbing", "Jumping"]}), create_pursuer()
    ).declare_turn()
    max_uses = {choice["name"]: choice["max_uses"] for choice in driver.get_plan("Fox")["choices"]}
    assert max_uses == {"willpower": 1, "specialty": 2}
    assert "2 times on this roll, not 3" in driver.expect_error("choice_repeated", "roll", "Fox", use=["specialty"] * 3)
    assert len(driver.roll_successes("Fox", 1, use=["specialty", "specialty"]).step.entry.roll.dice) == 5


def test_a_choice_after_a_roll_is_offered_again_up_to_its_limit():
    driver = (
        ChaseDriver(rules=compile_house_rules('choice push "Push" after a roll, up to 2 times\n gain 1'))
        .declare_turn()
        .roll_successes("Fox", 1)
    )
    for expected_label, expected_total in ("Push", 2), ("Push ×2", 3):
        (answer,) = driver.list_prompts("choose")[0]["answers"]
        assert (answer["label"], driver.send_dict(answer["command"])["Fox"]["total"]) == (
            expected_label,
            expected_total,
        )
    assert driver.list_prompts("choose") == []
    driver.expect_error("choice_repeated", "choose", "Fox", use=["push"] * 3)
