"""A worked example and the edge cases of each game besides Chronicles of Darkness, and that game's teamwork."""

import pytest

from tests.support.chase_driver import ChaseDriver, create_prey, create_pursuer


def create_runner(name, side, *, traits=None, **fields):
    return {"name": name, "side": side, "traits": traits or {}, **fields}


def start_game(ruleset, *runners, **scene):
    return ChaseDriver(*runners, ruleset=ruleset, edge=None, **scene)


def get_fields(driver, name, *keys):
    summary = driver[name] | driver[name]["counters"]
    return tuple(summary[key] for key in keys) if len(keys) > 1 else summary[keys[0]]


def test_teamwork_example():
    driver = ChaseDriver(
        create_prey("Lead", team="Gang", traits={"wits": 4}),
        create_prey("First", team="Gang", traits={"dexterity": 5}),
        create_prey("Second", team="Gang", traits={"wits": 1, "athletics": 0}),
        create_pursuer(),
        team=[{"name": "Gang", "style": "teamwork"}],
    ).declare_turn()
    driver.roll_faces("First", 8, 10, 3, 9).roll_faces("Second", 1).roll_faces("Lead", 8, 2, 10, 5, 4)
    assert [driver[name]["total"] for name in ("Lead", "First", "Second")] == [2, 2, 2]


# ---- obstacles


def start_obstacles(party_size=4, points=3, count=6, **party_fields):
    party = [
        create_runner(f"PC {index}", "prey", traits={"athletics": 7}, team="Party", position=2, **party_fields)
        for index in range(party_size)
    ]
    ogre = create_runner("Ogre", "pursuer", position=1, circumstances={"automatic": True})
    locations = [
        {"name": f"Obstacle {index}", "circumstances": {"points": points}, "checks": {"athletics": 15}}
        for index in range(count)
    ]
    return start_game("obstacles", *party, ogre, team=[{"name": "Party"}], location=locations).send_command("declare")


def test_obstacles_example():
    driver, progress = start_obstacles(), []
    for index, face in enumerate([1, 18, 19, 8]):
        driver.roll_faces(f"PC {index}", face, pool="athletics")
        progress.append(get_fields(driver, "PC 0", "position", "total"))
    assert progress == [(2, 0), (2, 2), (3, 0), (3, 1)]
    assert (driver["Ogre"]["position"], driver.state.turn) == (2, None)


def test_a_pursuer_does_not_run_past_prey_at_the_same_location():
    driver = start_obstacles(1).send_command("undo").send_command("set", "Ogre", position=2).send_command("declare")
    assert driver["PC 0"]["status"] == "running"
    driver.roll_faces("PC 0", 7)
    assert [get_fields(driver, name, "status", "position") for name in ("PC 0", "Ogre")] == [("lost", 2), ("won", 2)]


def test_an_automatic_advance_discards_the_points_of_the_last_location():
    driver = start_obstacles(1).send_command("undo").send_command("set", "PC 0", position=3).send_command("declare")
    driver.roll_faces("PC 0", 10).send_command("set", "PC 0", circumstances={"automatic": True})
    assert get_fields(driver.send_command("declare"), "PC 0", "position", "total") == (4, 0)


def test_the_teams_and_loners_of_a_side_act_in_any_order():
    prey = [create_runner(name, "prey", team=team) for name, team in [("A", "Pair"), ("B", "Pair"), ("C", None)]]
    pursuers = [create_runner(name, "pursuer") for name in "XY"]
    locations = [{"name": name, "checks": {"athletics": 15}} for name in ("Gate", "Wall")]
    driver = start_game("obstacles", *prey, *pursuers, team=[{"name": "Pair"}], location=locations)
    driver.send_command("declare").roll_faces("B", 15).roll_faces("C", 15).expect_error("out_of_order", "roll", "X")
    driver.roll_faces("A", 10).roll_faces("Y", 15).roll_faces("X", 10)
    assert ([driver[name]["total"] for name in "ABCXY"], driver.state.turn) == ([1, 1, 1, 0, 1], None)


def test_a_party_that_stands_still_is_caught_as_a_whole():
    driver = start_obstacles(2).roll_faces("PC 1", 7).send_command("act", "PC 0", action="pass")
    assert [driver[name]["status"] for name in ("PC 0", "PC 1", "Ogre")] == ["lost", "lost", "won"]


def test_a_party_escapes_by_leading_by_three_at_the_end_of_a_round():
    driver = start_obstacles(3, points=1, count=9).roll_faces("PC 0", 10).roll_faces("PC 1", 10)
    assert get_fields(driver, "PC 0", "position", "status") == (4, "running")
    assert get_fields(driver.roll_faces("PC 2", 10), "PC 0", "position", "status") == (5, "won")


def test_clearing_the_last_obstacle_wins_at_once():
    driver = start_obstacles(points=1, count=3).roll_faces("PC 3", 10)
    assert driver.state.is_over and driver["PC 0"]["status"] == "won"


@pytest.mark.parametrize(("face", "expected_statuses"), [(2, ("won", "stopped")), (15, ("lost", "won"))])
def test_automatic_prey_wins_only_at_the_end_of_the_route(face, expected_statuses):
    locations = [{"name": f"L{i}", "circumstances": {"points": 1}, "checks": {"athletics": 10}} for i in range(6)]
    hunters = [create_runner(name, "pursuer", team="Party") for name in ("Ann", "Bo")]
    thief = create_runner("Thief", "prey", circumstances={"automatic": True})
    driver = start_game("obstacles", thief, *hunters, team=[{"name": "Party"}], location=locations)
    while not driver.state.is_over:
        driver.send_command("declare")
        while driver.state.turn:
            driver.roll_faces(driver.order[0], face)
    assert (driver["Thief"]["status"], driver["Ann"]["status"]) == expected_statuses
    assert driver["Thief"]["position"] == (6 if face == 2 else 2)


# ---- distance


def start_distance(**scene):
    quarry = create_runner("Quarry", "prey", traits={"stealth": 4}, counters={"dashes": 3}, position=60)
    hunter = create_runner("Hunter", "pursuer", traits={"acrobatics": 2, "passive_perception": 13})
    return start_game("distance", quarry, hunter, **scene).send_command("declare")


def test_distance_example():
    driver = start_distance().send_command("act", "Quarry", action="dash").roll_faces("Quarry", 9)
    assert get_fields(driver, "Quarry", "position", "exhaustion") == (120, 1)
    driver.roll_faces("Quarry", 1).roll_faces("Hunter", 6)  # the table's DC 10 check that costs 10 feet
    driver.send_command("act", "Hunter", action="dash").roll_faces("Hunter", 15).roll_faces("Quarry", 17, 9)
    assert (driver["Hunter"]["position"], driver["Quarry"]["status"], driver.state.turn) == (50, "running", None)


def test_the_revised_rules_subtract_for_exhaustion_instead_of_giving_disadvantage():
    driver = start_distance(options=["revised"]).send_command("act", "Quarry", action="dash").roll_faces("Quarry", 9)
    driver.roll_faces("Quarry", 12).send_command("act", "Hunter", action="run").roll_faces("Hunter", 7)
    driver.roll_faces("Quarry", 11)  # 11 + 4 - 2 only equals the passive Perception
    driver.send_command("declare").send_command("act", "Quarry", action="run")
    assert get_fields(driver, "Quarry", "position", "status") == (145, "running")
    driver.roll_faces("Quarry", 12).send_command("act", "Hunter", action="run").roll_faces("Hunter", 7)
    assert driver.roll_faces("Quarry", 12)["Quarry"]["status"] == "won"


def test_a_pursuer_stops_at_the_quarry_and_catches_them():
    driver = start_distance().send_command("set", "Hunter", position=50).send_command("act", "Quarry", action="run")
    driver.roll_faces("Quarry", 20).send_command("act", "Hunter", action="dash")
    assert (get_fields(driver, "Hunter", "position", "status"), driver["Quarry"]["status"]) == ((90, "won"), "lost")


# ---- locations


def start_locations(obstacle, **quarry_traits):
    locations = [{"name": f"L{index}"} | (obstacle if index == 2 else {}) for index in range(6)]
    quarry = create_runner("Quarry", "prey", traits={"jump": 40, **quarry_traits})
    return start_game("locations", quarry, create_runner("Hunter", "pursuer", traits={"jump": 40}), location=locations)


def test_locations_example():
    driver = start_locations({"checks": {"jump": 1}}).roll_faces("Quarry", 72).roll_faces("Hunter", 40)
    driver.send_command("declare").send_command("act", "Quarry", action="cross", faces=[65]).roll_faces("Quarry", 2)
    driver.send_command("act", "Hunter", action="advance").send_command("act", "Hunter", action="advance")
    assert [(runner.position, runner.actions_left) for runner in driver.state.runners] == [(3, -2), (2, 0)]
    driver.send_command("declare").send_command("act", "Hunter", action="take_care")
    driver.send_command("act", "Hunter", action="cross", faces=[75, 20])
    assert driver.get_log()[-1]["roll"]["result"] == "25 against 40"
    assert [(runner.position, runner.actions_left) for runner in driver.state.runners] == [(3, -1), (3, 0)]
    assert not driver.state.is_over


def test_a_barrier_stops_a_failure_until_it_is_broken():
    driver = start_locations({"checks": {"jump": 1}, "circumstances": {"barrier": 2}})
    driver.roll_faces("Quarry", 40).roll_faces("Hunter", 40).send_command("declare")
    assert driver.send_command("act", "Quarry", action="get_past", faces=[41])["Quarry"]["position"] == 2
    driver.send_command("act", "Hunter", action="advance").send_command("declare")
    driver.send_command("act", "Quarry", action="smash").roll_faces("Quarry", 3)
    driver.send_command("act", "Hunter", action="advance").send_command("declare")
    assert driver.send_command("act", "Quarry", action="cross", faces=[40])["Quarry"]["position"] == 3


def test_quarry_who_is_faster_than_every_pursuer_escapes_before_the_first_round():
    driver = start_locations({}).roll_faces("Quarry", 10).roll_faces("Hunter", 40).send_command("declare")
    assert driver["Quarry"]["status"] == "won"


# ---- hunger


def start_hunger():
    quarry = create_runner("Quarry", "prey", traits={"dexterity": 3, "athletics": 3, "hunger": 2})
    hunter = create_runner("Hunter", "pursuer", traits={"athletics": 3})
    return start_game("hunger", quarry, hunter).declare_turn("dexterity + athletics")


def test_hunger_example():
    driver = start_hunger().roll_faces("Quarry", 10, 7, 3, 2, 10, 1)
    assert driver["Quarry"]["total"] == 5
    driver.send_command("choose", "Quarry", use=["willpower"], dice=[2, 3], faces=[6, 4])
    assert get_fields(driver, "Quarry", "total", "status") == (6, "running")
    driver.roll_faces("Hunter", 8, 6, 6, 4, 1)
    fields = get_fields(driver, "Quarry", "status", "messy_criticals", "bestial_failures", "willpower_superficial")
    assert fields == ("won", 1, 0, 1)


@pytest.mark.parametrize(
    ("hunter_faces", "expected"),
    [((10, 10, 6, 6, 1), ("won", 1, 0)), ((10, 10, 6, 6, 6), ("lost", 0, 1))],
    ids=["a tie goes to the quarry", "the higher total wins"],
)
def test_both_sides_reach_the_target_in_one_round(hunter_faces, expected):
    driver = start_hunger().roll_faces("Quarry", 10, 7, 6, 2, 10, 1).roll_faces("Hunter", *hunter_faces)
    assert get_fields(driver, "Quarry", "status", "messy_criticals", "bestial_failures") == expected


# ---- pursuit


def play_pursuit_round():
    quarries = [
        create_runner("A", "prey", traits={"athletics": 45}, team="Band"),
        create_runner("B", "prey", traits={"athletics": 38, "move": 3}, team="Band"),
    ]
    hunter = create_runner("Hunter", "pursuer", traits={"athletics": 40})
    driver = start_game("pursuit", *quarries, hunter, team=[{"name": "Band"}]).declare_turn("athletics")
    return driver.roll_faces("A", 23).roll_faces("B", 51).roll_faces("Hunter", 35)


def test_pursuit_example():
    driver = play_pursuit_round()
    assert [get_fields(driver, name, "score", "position") for name in ("A", "B", "Hunter")] == [(3, 0), (-2, 0), (2, 0)]
    driver.send_command("act", "A", action="abandon", victim="B").send_command("act", "Hunter", action="run_past")
    assert [get_fields(driver, name, "status", "position") for name in "AB"] == [("running", 5), ("lost", 0)]


def test_a_group_that_stands_together_is_caught():
    driver = play_pursuit_round().send_command("act", "A", action="stand_together")
    assert [driver[name]["status"] for name in ("A", "B", "Hunter")] == ["lost", "lost", "won"]
