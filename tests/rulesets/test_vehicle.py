"""The bundled `vehicle` ruleset."""

import pytest

from tests.rulesets.scene_driver import get_statuses, get_targets, get_totals, start_duel, start_ready_scene

# Handling, Size, Structure, Speed
VEHICLES = {
    "motorcycle": (-1, 7, 9, 100),
    "compact_car": (-2, 8, 11, 90),
    "family_car": (-3, 12, 15, 80),
    "sports_car": (-1, 10, 12, 140),
    "van": (-3, 18, 21, 80),
    "pickup": (-2, 15, 19, 80),
    "motorboat": (-2, 10, 12, 60),
}
BUS = {"vehicle": "other", "vehicle_handling": -4, "vehicle_size": 21, "vehicle_structure": 24, "vehicle_speed": 50}
VEHICLE_CASES = [({"vehicle": name}, statistics) for name, statistics in VEHICLES.items()] + [(BUS, (-4, 21, 24, 50))]
MERITS = {"fleet_of_foot": 2, "parkour": 2, "greyhound": 1}


def get_size_speed_health(driver):
    return [driver.get_trait("Fox", name) for name in ("size", "speed", "health")]


@pytest.mark.parametrize(("vehicle", "statistics"), VEHICLE_CASES)
def test_vehicle_statistics_replace_the_runners(vehicle, statistics):
    handling, size, structure, speed = statistics
    driver = start_duel("vehicle", {**vehicle, "drive": 5, "speed": 11, "size": 4}, {"drive": 5, "health": 50})
    assert get_size_speed_health(driver) == [size, speed, 6]
    assert driver.play_duel_turn("wits + drive") == (7 + handling, 7)
    assert driver.play_duel_turn("wits + stamina") == (4, 4)

    driver.send_command("set", runner="Fox", counters={"structure_damage": structure - 2})
    driver.play_duel_turn(consequence="lethal")
    assert get_statuses(driver) == ("running", "running")
    driver.declare_turn("wits + stamina", consequence="lethal")
    driver.roll_dice("Fox")
    assert get_statuses(driver) == ("lost", "stopped")


def test_handling_also_adjusts_a_flat_pool():
    assert start_duel("vehicle", {"vehicle": "van", "pool": 6}, {"pool": 6}).play_duel_turn("wits + drive") == (3, 6)


@pytest.mark.parametrize(
    ("vehicle", "consequence", "expected"),
    [
        ("van", "bashing", {"structure_damage": 2}),
        ("van", "lethal", {"structure_damage": 1}),
        ("horse", "bashing", {"bashing": 2}),
        ("on_foot", "bashing", {"bashing": 2}),
        ("on_foot", "lethal", {"lethal": 1}),
    ],
)
def test_damage_goes_to_structure_if_there_is_one(vehicle, consequence, expected):
    driver = start_duel("vehicle", {"vehicle": vehicle})
    driver.play_duel_turn(consequence=consequence)
    assert {name: count for name, count in driver["Fox"]["counters"].items() if count} == expected


@pytest.mark.parametrize(("drive", "animal_ken", "dice"), [(0, 3, 5), (4, 1, 3), (4, 0, 1), (0, 0, 1)])
def test_a_horse_is_ridden_with_animal_ken(drive, animal_ken, dice):
    driver = start_duel("vehicle", {"vehicle": "horse", "drive": drive, "animal_ken": animal_ken})
    assert get_size_speed_health(driver) == [7, 19, 7]
    assert driver.play_duel_turn("wits + drive")[0] == driver.play_duel_turn("wits + animal_ken")[0] == dice


@pytest.mark.parametrize("vehicle", ["van", "horse"])
def test_on_foot_merits_are_off(vehicle):
    driver = start_duel("vehicle", {"vehicle": vehicle, **MERITS}, {"vehicle": vehicle})
    assert get_targets(driver) == (5, 5)
    driver.send_command("set", runner="Hound", total=2)
    assert driver.play_duel_turn(fox=[8, 8, 8], hound=[8]) == (4, 4)
    assert get_totals(driver) == (3, 3)


def test_runners_on_foot_keep_their_merits():
    driver = start_duel("vehicle", MERITS, {"vehicle": "horse"})
    assert get_size_speed_health(driver) == [5, 11, 7]
    assert get_targets(driver) == (5 + 1 - 1 - 2, 5)
    assert driver.play_duel_turn() == (4, 2)


def test_relentless_applies_in_a_vehicle():
    assert get_targets(start_duel("vehicle", {"vehicle": "van"}, {"vehicle": "van", "relentless": 1})) == (7, 5)


@pytest.mark.parametrize(
    ("vehicle", "runner", "condition", "speed"),
    [
        ("van", None, "ice", 40),
        ("van", "Fox", "leg_wrack", 80),
        ("van", "Fox", "crippled", 40),
        ("on_foot", "Fox", "leg_wrack", 4),
        ("on_foot", "Fox", "crippled", 9),
    ],
)
def test_conditions_that_halve_speed(vehicle, runner, condition, speed):
    driver = start_duel("vehicle", {"vehicle": vehicle})
    driver.send_command("suffer", runner=runner, consequence=condition)
    assert driver.get_trait("Fox", "speed") == speed


def test_stealing_a_car_in_a_foot_chase_keeps_totals_and_wounds():
    driver = start_duel("physical")
    driver.play_duel_turn(hound=[8, 8], consequence="bashing")
    driver.send_command(
        "swap", ruleset="vehicle", runners=[{"runner": "Fox", "circumstances": {"vehicle": "compact_car"}}]
    )
    assert (get_targets(driver), get_totals(driver)) == ((5, 5 + 5 - 1), (0, 2))
    assert driver["Fox"]["counters"]["bashing"] == 2


def test_a_passenger_is_offered_one_way_to_do_nothing():
    driver = start_ready_scene("bread_van").declare_turn("dexterity + drive")
    offers = [([action["name"] for action in p["actions"]], p["pass_option"]) for p in driver.list_prompts("act")]
    assert offers == [(["navigate", "shoot", "hold_on"], None)] * 2
    driver.send_command("act", "Ilya", action="hold_on").send_command("act", "Maud", action=None)
    assert [prompt["runner"] for prompt in driver.list_prompts("roll")] == [0]
