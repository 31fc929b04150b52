"""A scene's route: the turns that it suggests, positions on it, hidden locations, and the GM's edits."""

import pytest

from headlong import limits
from headlong.play.input.parsing import parse_scene
from headlong.play.model.events import CommandError
from tests.support.chase_driver import POOL, ChaseDriver, create_prey, create_pursuer

RACE_ROUTE = [
    {"name": "Market", "pool": POOL, "modifier": 1, "story": "Go!"},
    {"name": "Roof", "pool": "wits + stamina", "consequence": "bashing", "hidden": True},
    {"name": "Quay"},
]


def start_race(**scene):
    return ChaseDriver(create_prey(players=["ann"]), create_pursuer(), location=RACE_ROUTE, **scene)


def start_course(count=5, **ogre_fields):
    locations = [
        {"name": f"L{index}", "checks": {"athletics": 10}, "circumstances": {"points": 1}, "hidden": True}
        for index in range(count)
    ]
    ogre = create_pursuer(circumstances={"automatic": True}, **ogre_fields)
    return ChaseDriver(create_prey(position=2), ogre, ruleset="obstacles", edge=None, location=locations)


def play_location(driver):
    declaration = driver.send_command("declare").state.turn.declaration
    driver.roll_successes("Fox", 1).roll_successes("Hound", 1)
    return declaration


def list_names(driver, **fields):
    locations = driver.state.route.locations
    return [location.name for location in locations if all(getattr(location, k) == v for k, v in fields.items())]


def get_positions(driver):
    return driver["Fox"]["position"], driver["Hound"]["position"]


def test_each_location_suggests_the_next_turn_and_the_totals_decide():
    driver = start_race()
    assert [play_location(driver)[:4] for _ in range(3)] == [
        (("wits", "athletics"), "lose_success", 1, "Go!"),
        (("wits", "stamina"), "bashing", 0, ""),
        (("wits", "stamina"), "lose_success", 0, ""),
    ]
    assert not driver.state.is_over
    assert "pool" in driver.expect_error("key_needed", "declare")


def test_a_declaration_overrides_only_the_fields_that_it_sends():
    declaration = start_race().send_command("declare", pool="wits + stamina").state.turn.declaration
    assert declaration[:4] == (("wits", "stamina"), "lose_success", 1, "Go!")


def test_a_hidden_location_is_revealed_by_its_turn_and_never_fills_a_proposal():
    driver = start_race()
    play_location(driver)
    assert driver.send_command("declare", player="ann", pool=POOL).state.proposal.consequence == "lose_success"
    assert list_names(driver, is_hidden=True) == ["Roof"]
    assert list_names(driver.send_command("declare"), is_hidden=True) == []
    assert list_names(driver.send_command("undo"), is_hidden=True) == ["Roof"]


@pytest.mark.parametrize(
    ("command", "expected_name"),
    [
        ({"do": "add_location", "name": "Alley", "before": "Roof"}, "Alley"),
        ({"do": "add_location", "name": "Alley", "before": "Market"}, "Roof"),
        ({"do": "move_location", "location": "Quay", "before": "Roof"}, "Quay"),
        ({"do": "move_location", "location": "Market", "before": None}, "Roof"),
        ({"do": "remove_location", "location": "Market"}, "Roof"),
        ({"do": "remove_location", "location": "Roof"}, "Quay"),
        ({"do": "set", "position": 0}, "Market"),
    ],
)
def test_the_next_turn_follows_the_last_played_location_after_an_edit(command, expected_name):
    driver = start_race()
    play_location(driver)
    route = driver.send_dict(command).state.route
    assert route.locations[route.next_index].name == expected_name


def test_a_new_leg_starts_the_route_again():
    driver = start_course().send_command("set", "Fox", position=5).send_command("leg")
    assert get_positions(driver) == (2, 0)


def test_only_a_runner_whom_players_see_reveals_a_location():
    driver = start_course(hidden="all")
    assert list_names(driver, is_hidden=False) == ["L2"]
    assert list_names(driver.send_command("declare").roll_faces("Fox", 15), is_hidden=False) == ["L2", "L3"]
    assert list_names(driver.send_command("set", "Hound", hidden="no"), is_hidden=False) == ["L1", "L2", "L3"]
    driver.expect_error("location_occupied", "edit_location", location="L3", hidden=True)


@pytest.mark.parametrize(
    ("command", "expected_positions"),
    [
        ({"do": "add_location", "name": "Alley", "before": "L1"}, (3, 0)),
        ({"do": "move_location", "location": "L4", "before": "L0"}, (3, 1)),
        ({"do": "remove_location", "location": "L1"}, (1, 0)),
        ({"do": "remove_location", "location": "L2"}, (2, 0)),
    ],
)
def test_runners_stay_at_their_locations_when_the_route_changes(command, expected_positions):
    assert get_positions(start_course().send_dict(command)) == expected_positions


def test_removing_the_last_location_does_not_win_the_chase_for_those_on_it():
    driver = start_course(3).send_command("remove_location", location="L2")
    assert (get_positions(driver), driver["Fox"]["status"]) == ((1, 0), "running")


def test_an_edit_applies_to_the_turn_in_progress():
    driver = start_course().send_command("declare")
    driver.send_command("edit_location", location=2, checks={"stealth": 18}, circumstances={"points": 4})
    assert driver["Fox"]["target"] == 4
    assert driver.roll_faces("Fox", 17).outcome == "failure"


def test_a_location_that_is_gone_or_ambiguous_is_refused():
    driver = start_course().send_command("remove_location", location=4).send_command("add_location", name="l3")
    driver.expect_error("location_gone", "edit_location", location=4, about="")
    assert "3, 5" in driver.expect_error("location_ambiguous", "remove_location", location="L3")


def test_the_route_has_a_limit():
    start_course(limits.MAX_LOCATIONS).expect_error("location_limit", "add_location", name="One more")


def test_after_a_swap_from_a_route_the_next_turn_is_at_the_location_of_the_prey():
    driver = start_course().send_command("swap", ruleset="physical")
    assert driver.state.route.next_index == 2


def test_the_route_and_positions_survive_a_swap_and_back():
    driver = start_course().send_command("swap", ruleset="d20").send_command("swap", ruleset="obstacles")
    assert (get_positions(driver), driver["Fox"]["target"]) == ((2, 0), 1)
    assert get_positions(driver.send_command("swap", ruleset="distance")) == (60, 0)
    ChaseDriver().expect_error("route_needed", "swap", ruleset="obstacles")


@pytest.mark.parametrize(
    ("scene", "expected_text"),
    [
        ({"location": []}, "needs at least one location"),
        ({"location": [{"name": "Ford", "checks": {"atletics": 9}}]}, '"Ford": There is no trait "atletics"'),
        ({"location": [{"name": "Ford", "circumstances": {"pints": 2}}]}, 'The nearest is "points"'),
        ({"runner": [create_prey(position=7), create_pursuer()]}, "Position 7 is off the route, which has 1 location"),
    ],
)
def test_a_wrong_route_in_a_scene_is_refused_with_its_cause(scene, expected_text):
    with pytest.raises(CommandError, match=expected_text):
        ChaseDriver(**{"ruleset": "obstacles", "edge": None, "location": [{"name": "Ford"}]} | scene)


def test_a_mistyped_value_names_its_location():
    text = 'ruleset = "obstacles"\nrunner = []\n[[location]]\nname = "A"\n[[location]]\nname = "B"\nchecks = {a = "x"}'
    with pytest.raises(CommandError, match='"a" in "checks" in "location" number 2'):
        parse_scene(text)
