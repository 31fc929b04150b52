"""The bundled `social` ruleset."""

import pytest

from tests.rulesets.scene_driver import get_statuses, get_targets, get_totals, start_duel
from tests.support.chase_driver import LOADER


@pytest.mark.parametrize(
    ("fox", "expected"),
    [
        ({}, (5, 5)),
        ({"standing": 2}, (5, 6)),
        ({"standing": 3}, (5, 8)),
        ({"composure": 3}, (4, 5)),
        ({"composure": 4}, (3, 5)),
        ({"circle": "known"}, (4, 5)),
        ({"circle": "intimate"}, (2, 5)),
        ({"leverage": "favour"}, (5, 6)),
        ({"leverage": "secret"}, (5, 7)),
        ({"strength": 5, "dexterity": 5}, (5, 5)),
    ],
)
def test_targets_come_from_social_categories(fox, expected):
    assert get_targets(start_duel("social", fox)) == expected


def test_dice_edge_and_outcomes_are_the_usual_ones():
    driver = start_duel("social")
    driver.declare_turn("presence + composure")
    assert driver.roll_dice("Fox", 10, 8, 2, 2, 9) == 5
    assert driver.roll_dice("Hound", 10, pool="wits + resolve") == 3
    assert get_totals(driver) == (3, 1)


def test_nothing_can_cost_health():
    ruleset = LOADER.load("social")
    assert list(ruleset.tracks) == ["willpower"]
    assert not {"health", "speed", "size", "bashing", "lethal"} & {*ruleset.fields, *ruleset.consequences}


def test_strain_costs_willpower_and_then_successes():
    driver = start_duel("social", {"willpower": 1})
    driver.play_duel_turn(fox=[8, 8])
    driver.play_duel_turn(consequence="strain")
    assert (driver["Fox"]["total"], driver["Fox"]["counters"]["willpower_spent"]) == (2, 1)
    driver.play_duel_turn(consequence="strain")
    assert (driver["Fox"]["total"], driver["Fox"]["counters"]["willpower_spent"]) == (1, 1)


def test_leveraged_raises_the_target():
    driver = start_duel("social")
    driver.play_duel_turn(hound=[8], consequence="leveraged")
    assert get_targets(driver) == (7, 5)


@pytest.mark.parametrize(("condition", "social", "mental"), [("notoriety", 2, 4), ("swooned", 2, 2)])
def test_social_conditions_cost_dice(condition, social, mental):
    driver = start_duel("social")
    driver.play_duel_turn(hound=[8], consequence=condition)
    assert driver.play_duel_turn("presence + composure") == (social, 4)
    assert driver.play_duel_turn("wits + resolve") == (mental, 4)


def test_prey_wins_at_the_deadline():
    driver = start_duel("social", deadline=2)
    driver.play_duel_turn(hound=[8, 8])
    assert get_statuses(driver) == ("running", "running")
    driver.play_duel_turn(hound=[8, 8])
    assert get_statuses(driver) == ("won", "stopped")


def test_the_last_roll_before_the_deadline_can_still_win():
    driver = start_duel("social", hound={"circle": "intimate"}, deadline=1)
    driver.play_duel_turn(hound=[8, 8])
    assert get_statuses(driver) == ("lost", "won")


def test_there_is_no_deadline_unless_one_is_set():
    driver = start_duel("social")
    for _ in range(25):
        driver.play_duel_turn()
    assert get_statuses(driver) == ("running", "running")
