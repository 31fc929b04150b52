"""The bundled `clocks` ruleset."""

import pytest

from headlong.play.model.events import CommandError
from tests.rulesets.scene_driver import get_statuses, get_targets, get_totals, start_duel


def declare_and_roll(driver, runner, *faces, stakes="risky", **fields):
    driver.declare_turn("dash", circumstances={"stakes": stakes})
    return driver.roll_dice(runner, *faces, **fields)


@pytest.mark.parametrize(
    ("faces", "stakes", "expected_totals"),
    [
        ((1, 1, 1), "safe", (0, 1)),
        ((3, 3, 3), "risky", (0, 2)),
        ((1, 2, 3), "dire", (0, 3)),
        ((1, 4, 3), "safe", (1, 1)),
        ((5, 5, 5), "risky", (1, 1)),
        ((1, 1, 5), "dire", (1, 2)),
        ((6, 5, 1), "dire", (2, 0)),
        ((6, 1, 6), "dire", (3, 0)),
    ],
)
@pytest.mark.parametrize("fox", [{"dash": 3}, {"pool": 3}])
def test_the_highest_die_fills_one_clock_or_both(fox, faces, stakes, expected_totals):
    driver = start_duel("clocks", fox)
    assert declare_and_roll(driver, "Fox", *faces, stakes=stakes) == 3
    assert get_totals(driver) == expected_totals


@pytest.mark.parametrize(("faces", "expected_totals"), [((6, 3), (0, 2)), ((6, 6), (2, 0))])
def test_with_no_dice_the_lower_of_two_counts_and_is_never_critical(faces, expected_totals):
    driver = start_duel("clocks", {"dash": 0})
    assert declare_and_roll(driver, "Fox", *faces) == 2
    assert get_totals(driver) == expected_totals


@pytest.mark.parametrize(
    ("hunt", "roller", "other", "expected_statuses"),
    [(False, "Fox", "Hound", ("lost", "won")), (True, "Hound", "Fox", ("won", "stopped"))],
)
def test_only_one_side_rolls_and_its_failures_advance_the_other(hunt, roller, other, expected_statuses):
    driver = start_duel("clocks", hunt=hunt)
    declare_and_roll(driver, roller, stakes="dire")
    with pytest.raises(CommandError):
        driver.roll_dice(other)
    declare_and_roll(driver, roller, stakes="dire")
    assert get_statuses(driver) == expected_statuses


def test_the_roller_wins_when_one_roll_fills_both_clocks():
    driver = start_duel("clocks")
    for runner in "Fox", "Hound":
        driver.send_command("set", runner=runner, total=5)
    declare_and_roll(driver, "Fox", 4)
    assert get_statuses(driver) == ("won", "stopped")


def test_starting_position_sets_the_clock_size():
    assert get_targets(start_duel("clocks", {"footing": "ahead"}, {"footing": "behind"})) == (4, 8)


def test_three_pushes_add_a_die_each():
    driver = start_duel("clocks")
    assert [declare_and_roll(driver, "Fox", stakes="safe", use=["push"]) for _ in range(3)] == [3, 3, 3]
    with pytest.raises(CommandError, match="Push yourself"):
        declare_and_roll(driver, "Fox", use=["push"])


def test_another_approach_costs_nothing():
    assert declare_and_roll(start_duel("clocks", {"trick": 4}), "Fox", pool="trick") == 4
