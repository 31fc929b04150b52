"""Targets: category rows, custom rows, opponents and the minimum."""

import pytest

from headlong.views.sheet import build_sheet_view
from tests.support.chase_driver import ChaseDriver, compile_house_rules, create_prey, create_pursuer


def compute_prey_target(prey=None, pursuer=None, **scene):
    return ChaseDriver(create_prey(**prey or {}), create_pursuer(**pursuer or {}), **scene)["Fox"]["target"]


@pytest.mark.parametrize(
    ("trait", "prey", "pursuer", "expected"),
    [
        ("speed", 10, 10, 5),
        ("speed", 10, 9, 5),
        ("speed", 10, 11, 6),
        ("speed", 10, 19, 6),
        ("speed", 10, 20, 8),
        ("speed", 10, 99, 8),
        ("speed", 10, 100, 10),
        ("speed", 0, 0, 5),
        ("speed", 0, 1, 10),
        ("initiative", 4, 5, 5),
        ("initiative", 5, 4, 4),
        ("initiative", 8, 4, 3),
        ("initiative", 12, 4, 2),
        ("initiative", 0, 0, 5),
        ("size", 4, 5, 4),
        ("size", 6, 5, 5),
        ("parkour", 3, 1, 2),
        ("relentless", 0, True, 7),
        ("relentless", 1, 0, 5),
    ],
)
def test_trait_rows(trait, prey, pursuer, expected):
    assert compute_prey_target({"traits": {trait: prey}}, {"traits": {trait: pursuer}}) == expected


@pytest.mark.parametrize(
    ("prey", "pursuer", "expected"),
    [
        ({"territory": "known"}, {}, 4),
        ({"territory": "intimate"}, {}, 2),
        ({}, {"tireless": True}, 7),
        ({}, {"lead": 1}, 6),
        ({}, {"lead": 2}, 7),
        ({"lead": 2, "tireless": True}, {"territory": "known"}, 5),
    ],
)
def test_circumstance_rows(prey, pursuer, expected):
    assert compute_prey_target({"circumstances": prey}, {"circumstances": pursuer}) == expected


def test_danger_raises_every_target():
    driver = ChaseDriver(circumstances={"danger": 3})
    assert (driver["Fox"]["target"], driver["Hound"]["target"]) == (8, 8)


def test_an_explicit_value_overrides_a_derived_trait():
    traits = {"strength": 3, "dexterity": 4, "composure": 1, "stamina": 3, "resolve": 5, "fleet_of_foot": 2}
    driver = ChaseDriver(create_prey(traits=traits), create_pursuer(traits=traits | {"speed": 7, "size": 3}))
    trait_names = ("size", "speed", "initiative", "health", "willpower", "wits", "occult")
    assert [build_sheet_view(driver.step, "Fox")["values"][name] for name in trait_names] == [5, 14, 5, 8, 6, 2, 0]
    assert [build_sheet_view(driver.step, "Hound")["values"][name] for name in trait_names] == [3, 7, 5, 6, 6, 2, 0]


def test_prey_faces_the_hardest_pursuer_still_running_and_a_pursuer_their_mark():
    driver = ChaseDriver(
        create_prey(),
        create_prey("Hare", traits={"speed": 30}),
        create_pursuer(),
        create_pursuer("Rider", traits={"speed": 20}),
    )
    assert [driver[name]["target"] for name in ("Fox", "Hare", "Hound", "Rider")] == [8, 5, 5, 6]
    assert driver.send_command("give_up", "Rider")["Fox"]["target"] == 5


def test_a_trait_edit_changes_targets_but_not_totals():
    driver = ChaseDriver().declare_turn().roll_successes("Fox", 2).send_command("set", "Hound", traits={"speed": 18})
    assert (driver["Fox"]["total"], driver["Fox"]["target"]) == (2, 8)
    assert driver.send_command("set", "Hound", unset=["speed"])["Fox"]["target"] == 5


def test_one_off_rows_compete_within_a_category_and_the_plus_wins_a_tie():
    driver = ChaseDriver(create_prey(circumstances={"territory": "known"}), create_pursuer())
    assert driver.send_command("row", "Fox", category="Territory", label="Roadworks", amount=1)["Fox"]["target"] == 6
    assert driver.send_command("row", category="Weather", label="Fog", amount=2)["Hound"]["target"] == 7
    assert driver.send_command("row", category="weather", label="Hail", amount=-3)["Hound"]["target"] == 2
    assert (
        driver.send_command("row", label="Luck", amount=1).send_command("row", label="Luck", amount=1)["Hound"][
            "target"
        ]
        == 4
    )
    assert driver.send_command("drop_row", row=2)["Hound"]["target"] == 9


def test_reasons_show_outranked_rows_and_add_up():
    fox = ChaseDriver(create_prey(traits={"parkour": 9}), create_pursuer(traits={"speed": 18})).get_view()["runners"][0]
    assert [(reason["amount"], reason["counts"]) for reason in fox["reasons"]] == [
        (5, True), (3, True), (1, False), (-9, True), (2, True),
    ]  # fmt: skip
    assert fox["target"] == 1


def test_a_category_may_read_the_turn_and_totals():
    driver = ChaseDriver(
        rules=compile_house_rules('category tiring "Tiring"\n +turn "Turns"\n +opponent.total "Pressure"')
    )
    assert driver.play_turn({"Fox": 1, "Hound": 3})["Fox"]["target"] == 8
    assert driver["Hound"]["target"] == 6


def test_the_ruleset_sets_the_base_and_minimum_target():
    assert compute_prey_target(rules=compile_house_rules("target 9")) == 9
    assert compute_prey_target(rules=compile_house_rules("target 2\ntarget at least 4")) == 4


@pytest.mark.parametrize(("edge", "expected"), [(None, 5), ("Fox", 4), ("Hound", 7)])
def test_while_nobody_has_the_edge_neither_side_does(edge, expected):
    rules = compile_house_rules("category edge\n-1 if self has the edge\n+2 if opponent has the edge")
    assert compute_prey_target(rules=rules, edge=edge) == expected
