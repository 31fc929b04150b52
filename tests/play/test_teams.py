"""What a team shares, and how teams are formed and changed."""

import pytest

from headlong.play.model.events import CommandError
from tests.support.chase_driver import ChaseDriver, compile_house_rules, create_prey, create_pursuer


def start_gang(*others, style="together", ann=None, bo=None, **scene):
    members = create_prey("Ann", team="Gang", **ann or {}), create_prey("Bo", team="Gang", **bo or {})
    teams = [{"name": "Gang", "style": style}, *scene.pop("team", ())]
    return ChaseDriver(*members, *others or [create_pursuer()], team=teams, **scene)


def get_column(driver, key, *names):
    return [driver[name][key] for name in names]


def test_a_team_moves_at_the_pace_of_its_slowest_member():
    pack = [create_pursuer(name, team="Pack", traits={"speed": speed}) for name, speed in (("Fast", 30), ("Slow", 10))]
    driver = start_gang(*pack, ann={"traits": {"speed": 12}}, bo={"traits": {"speed": 9}}, team=[{"name": "Pack"}])
    assert get_column(driver, "target", "Ann", "Bo", "Fast", "Slow") == [6, 6, 5, 5]
    assert get_column(driver.send_command("give_up", "Slow"), "target", "Ann", "Fast") == [8, 5]


@pytest.mark.parametrize(("bo_dots", "expected_count"), [(0, 3), (1, 2), (3, 1)])
def test_a_marks_fleet_of_foot_is_its_lowest(bo_dots, expected_count):
    driver = start_gang(ann={"traits": {"fleet_of_foot": 2}}, bo={"traits": {"fleet_of_foot": bo_dots}})
    assert driver.declare_turn().count_dice("Hound") == expected_count


def test_a_catch_takes_the_whole_team_and_undo_returns_it():
    driver = start_gang().play_turn({"Bo": 1, "Hound": 5})
    assert get_column(driver, "status", "Ann", "Bo", "Hound") == ["lost", "lost", "won"]
    assert driver.step.entry.catches == ((2, 0), (2, 1))
    assert get_column(driver.send_command("undo"), "total", "Ann", "Bo") == [1, 1]


def test_resuming_one_member_resumes_those_who_shared_their_fate():
    driver = start_gang().play_turn({"Bo": 1, "Hound": 5}).send_command("set", "Bo", status="running")
    assert get_column(driver, "status", "Ann", "Bo", "Hound") == ["running"] * 3


def test_a_member_drops_out_alone_and_the_highest_initiative_leads():
    quick = create_prey("Cy", team="Gang", traits={"dexterity": 4})
    driver = start_gang(quick, create_pursuer()).send_command("give_up", "Ann")
    assert (driver.state.teams[0].leader, driver["Hound"]["mark"], driver.edge) == (2, "Cy", "Cy")
    assert get_column(driver, "status", "Bo", "Cy") == ["running", "running"]


def test_default_marks_pair_teams_in_the_order_of_their_first_members():
    pack = [create_pursuer(name, team="Pack") for name in ("Rex", "Fang")]
    driver = start_gang(create_prey("Cy"), pack[0], create_pursuer(), pack[1], team=[{"name": "Pack"}])
    assert get_column(driver, "mark", "Rex", "Fang", "Hound") == ["Ann", "Ann", "Cy"]
    assert get_column(driver.send_command("mark", "Fang", prey="Cy"), "mark", "Rex", "Fang") == ["Cy", "Cy"]


def test_the_consequence_falls_once_a_turn_and_wounds_stay_personal():
    driver = start_gang(circumstances={"danger": 3}).play_turn({"Bo": 0, "Hound": 5}, consequence="bashing")
    assert [driver[name]["counters"]["bashing"] for name in ("Ann", "Bo")] == [0, 2]


def test_the_count_of_other_pools_is_shared():
    driver = start_gang(edge="Hound").declare_turn().roll_successes("Hound", 1)
    driver.roll_successes("Ann", 1, pool="wits + stamina").declare_turn().roll_successes("Hound", 1)
    assert driver.count_dice("Bo", pool="wits + stamina") == 2


def test_splitting_keeps_the_total_and_joining_takes_the_lower():
    driver = start_gang().play_turn({"Ann": 2, "Hound": 1}).send_command("split", "Bo")
    driver.play_turn({"Ann": 2, "Bo": 1, "Hound": 1})
    assert (get_column(driver, "total", "Ann", "Bo"), driver["Bo"]["team"]) == ([4, 3], None)
    assert get_column(driver.send_command("join", "Bo", team="gang"), "total", "Ann", "Bo") == [3, 3]
    driver.declare_turn().expect_error("teams_change_between_turns", "split", "Bo")


def test_the_gm_forms_edits_and_dissolves_a_team():
    driver = ChaseDriver(create_prey("Ann"), create_prey("Bo"), create_pursuer()).send_command("set", "Bo", total=2)
    driver.expect_error("team_sides_differ", "team", team="Duo", members=["Ann", "Hound"])
    driver.send_command("team", team="Duo", members=["Ann", "Bo"])
    driver.send_command("team", team="Duo", name="Pair", style="teamwork", leader="Bo")
    assert (driver.state.teams, driver["Bo"]["total"]) == ((("Pair", "teamwork", 1, (0, 1)),), 0)
    assert driver.send_command("team", team="Pair", members=[]).state.teams == ()


def test_a_newcomer_does_not_slow_the_team_that_they_are_added_to():
    driver = start_gang().play_turn({"Ann": 2, "Hound": 1}).send_command("add", **create_prey("Cy", team="Gang"))
    assert get_column(driver, "total", "Ann", "Cy") == [2, 2]


def start_van(**scene):
    return start_gang(style="crew", ruleset="vehicle", ann={"circumstances": {"vehicle": "van"}}, **scene)


def test_a_wreck_stops_the_whole_crew():
    driver = start_van().send_command("set", "Bo", counters={"structure_damage": 21})
    assert get_column(driver, "status", "Ann", "Bo") == ["lost", "lost"]


def test_a_passenger_takes_over_the_van_and_one_who_splits_off_is_on_foot():
    assert start_van().send_command("give_up", "Ann")["Hound"]["target"] == 7
    driver = start_van().send_command("split", "Bo").send_command("mark", "Hound", prey="Bo")
    assert driver["Hound"]["target"] == 5


def test_a_team_survives_a_swap_to_rules_without_its_style_or_without_teams():
    driver = start_van().send_command("swap", ruleset="social").play_turn({"Bo": 2, "Hound": 1}, pool="wits + resolve")
    assert get_column(driver, "total", "Ann", "Bo") == [2, 2]
    assert driver.send_command("swap", ruleset="distance")["Bo"]["team"] is None
    driver.send_command("swap", ruleset="vehicle").declare_turn()
    assert (driver.order, driver["Bo"]["team"]) == (["Bo", "Ann", "Hound"], "Gang")


def test_a_hazard_rolls_but_is_nobodys_opponent_and_does_not_keep_the_chase_going():
    fire = create_prey("Fire", traits={"speed": 99}) | {"side": "neutral"}
    driver = ChaseDriver(create_prey(), create_pursuer(), fire).play_turn({"Fox": 1, "Hound": 1, "Fire": 4})
    assert (driver["Fox"]["target"], driver["Fire"]["target"], driver["Fire"]["total"]) == (5, None, 4)
    assert driver.send_command("give_up", "Hound").state.is_over


def test_a_shared_value_is_changed_once_by_an_effect_on_every_member():
    rules = compile_house_rules("at start of turn\n  every prey gains 1\n  every prey takes 1 bashing")
    driver = start_gang(rules=rules).declare_turn()
    assert [(driver[name]["total"], driver[name]["counters"]["bashing"]) for name in ("Ann", "Bo")] == [(1, 1), (1, 1)]


@pytest.mark.parametrize(
    ("scene", "expected_text"),
    [
        ({"team": []}, 'There is no team "Gang". A scene file declares one under'),
        ({"team": [{"name": "Gong"}]}, 'The nearest is "Gong"'),
        ({"team": [{"name": "Gang"}, {"name": "Pack"}]}, '"Pack" has no members'),
        ({"team": [{"name": "Gang"}, {"name": "gang"}]}, "Two teams cannot both be called"),
        ({"team": [{"name": "Gang", "style": "teemwork"}]}, 'The nearest is "teamwork"'),
        ({"team": [{"name": "Gang", "leader": "Hound"}]}, "Hound is not in the team"),
    ],
)
def test_a_wrong_team_in_a_scene_is_refused_with_its_cause(scene, expected_text):
    with pytest.raises(CommandError, match=expected_text):
        ChaseDriver(create_prey(team="Gang"), create_pursuer(), **scene)
