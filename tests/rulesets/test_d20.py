"""The bundled `d20` ruleset."""

import pytest

from headlong.play.model.events import CommandError
from tests.rulesets.scene_driver import get_targets, get_totals, start_duel


def play_obstacle(driver, difficulty, fox, hound, **declaration):
    return driver.play_duel_turn("might", [fox], [hound], circumstances={"difficulty": difficulty}, **declaration)


@pytest.mark.parametrize(
    ("difficulty", "face", "expected_gain"),
    [(15, 2, -1), (15, 3, 0), (15, 11, 0), (15, 12, 1), (10, 16, 1), (10, 17, 2), (30, 20, 1), (23, 20, 2), (5, 1, -1)],
)
@pytest.mark.parametrize("fox", [{"might": 3}, {"pool": 3}])
def test_four_degrees_of_success(fox, difficulty, face, expected_gain):
    driver = start_duel("d20", fox)
    driver.send_command("set", runner="Fox", total=1)
    assert play_obstacle(driver, difficulty, face, 10) == (1, 1)
    assert driver["Fox"]["total"] == 1 + expected_gain


def test_no_turn_starts_without_a_difficulty():
    with pytest.raises(CommandError, match="Difficulty"):
        start_duel("d20").declare_turn("might")


def test_pace_and_a_head_start_raise_the_other_target():
    assert get_targets(start_duel("d20", {"pace": 35, "lead": 2})) == (4, 7)
    assert get_targets(start_duel("d20", hound={"pace": 60})) == (6, 4)


def test_the_more_agile_rolls_first():
    driver = start_duel("d20", hound={"agility": 5})
    driver.declare_turn("might", circumstances={"difficulty": 10})
    with pytest.raises(CommandError, match="Hound is next"):
        driver.roll_dice("Fox")


def test_another_ability_costs_nothing():
    driver = start_duel("d20", hound={"charm": 5})
    driver.declare_turn("might", circumstances={"difficulty": 15})
    driver.roll_dice("Fox", 10)
    driver.roll_dice("Hound", 10, pool="charm")
    assert get_totals(driver) == (0, 1)


def test_winded_takes_two_off_for_two_turns():
    driver = start_duel("d20")
    play_obstacle(driver, 15, 2, 10, consequence="winded")
    totals = []
    for _ in range(3):
        play_obstacle(driver, 15, 14, 10)
        totals.append(driver["Fox"]["total"])
    assert totals == [0, 0, 1]
