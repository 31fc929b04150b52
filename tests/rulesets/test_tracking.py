"""The bundled `tracking` ruleset."""

import pytest

from tests.rulesets.scene_driver import get_targets, start_duel


@pytest.mark.parametrize(
    ("fox", "scene", "expected"),
    [
        ({"speed": 17}, {}, (5, 5)),
        ({"speed": 18}, {}, (5, 6)),
        ({"speed": 200}, {}, (5, 6)),
        ({"initiative": 12, "size": 3}, {}, (5, 5)),
        ({"territory": "known"}, {}, (4, 5)),
        ({"territory": "intimate"}, {}, (2, 5)),
        ({}, {"trail": "stale"}, (5, 6)),
        ({}, {"trail": "cold"}, (5, 8)),
        ({}, {"crowd": "busy"}, (4, 5)),
        ({}, {"crowd": "packed"}, (3, 5)),
    ],
)
def test_the_trail_crowds_and_local_knowledge_count_for_more_than_speed(fox, scene, expected):
    assert get_targets(start_duel("tracking", fox, **scene)) == expected


def test_fleet_of_foot_costs_the_pursuer_no_dice():
    assert start_duel("tracking", {"fleet_of_foot": 3}).play_duel_turn() == (4, 4)


def test_spotted_costs_dice_until_a_roll_of_two_successes():
    driver = start_duel("tracking")
    driver.play_duel_turn(fox=[8], consequence="spotted")
    assert driver.play_duel_turn(fox=[8], hound=[8]) == (4, 2)
    assert driver.play_duel_turn(hound=[8, 8]) == (4, 2)
    assert driver.play_duel_turn() == (4, 4)
