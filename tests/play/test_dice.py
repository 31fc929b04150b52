"""Pool sizes, again, rote, the chance die and typed faces."""

import pytest

from tests.support.chase_driver import ChaseDriver, compile_house_rules, create_prey, create_pursuer


def create_driver(pool="wits + athletics", modifier=0, **fox):
    return ChaseDriver(create_prey(**fox), create_pursuer(), circumstances={"danger": 3}).declare_turn(
        pool, modifier=modifier
    )


@pytest.mark.parametrize(
    ("pool", "dice"),
    [
        ("wits + athletics", 6),
        ("athletics + wits", 6),
        ("Wits + Animal Ken", 4),
        ("Смекалка + Знание Животных", 4),
        ("wits+stealth", 4),
        ("wits + occult", 2),
        ("wits + composure", 7),
    ],
)
def test_pools_and_unskilled_penalties(pool, dice):
    assert create_driver(pool, traits={"wits": 5}).count_dice("Fox") == dice


def test_the_turns_modifier_willpower_and_a_specialty():
    driver = create_driver(modifier=-1, specialties={"Athletics": ["Sprinting"]})
    assert driver.count_dice("Fox") == 2
    assert driver.count_dice("Fox", use=["specialty"]) == 3
    assert driver.count_dice("Fox", use=["Willpower", "specialty"]) == 6
    driver.expect_error("choice_repeated", "roll", "Fox", use=["willpower", "Willpower"])
    driver.expect_error("choice_closed", "roll", "Fox", pool="wits + stealth", use=["specialty"])
    assert driver.roll_successes("Fox", 1, use=["willpower"])["Fox"]["counters"]["willpower_spent"] == 1


def test_willpower_is_closed_when_every_point_is_spent():
    create_driver(counters={"willpower_spent": 4}).expect_error("choice_closed", "roll", "Fox", use=["willpower"])


@pytest.mark.parametrize(
    ("sheet", "faces", "total"),
    [
        ({}, [8, 7, 1], 1),
        ({}, [9, 9, 9], 3),
        ({}, [10, 1, 1, 10, 10, 2], 3),
        ({"again": {"athletics": 9}}, [9, 8, 7, 9, 7], 3),
        ({"again": {"athletics": 8}}, [8, 7, 7, 9, 2], 2),
        ({"again": {"stealth": 8}}, [8, 9, 7], 2),
        ({"rote": ["athletics"]}, [8, 1, 7, 2, 9], 2),
        ({"rote": ["athletics"]}, [10, 8, 7, 10, 3, 3], 3),
    ],
)
def test_again_and_rote(sheet, faces, total):
    assert create_driver(**sheet).roll_faces("Fox", *faces)["Fox"]["total"] == total


def test_each_die_reports_its_origin():
    dice = create_driver(rote=["athletics"]).roll_faces("Fox", 10, 8, 7, 10, 3, 9).get_log()[-1]["roll"]["dice"]
    assert [(die["origin"], die["counts"], die["success"], die["adds"]) for die in dice] == [
        ("first", True, True, True),
        ("first", True, True, False),
        ("first", False, False, False),
        ("reroll", True, True, True),
        ("added", True, False, False),
        ("added", True, True, False),
    ]


@pytest.mark.parametrize(
    ("sheet", "faces", "outcome"),
    [
        ({}, [10], "success"),
        ({}, [9], "failure"),
        ({}, [1], "dramatic_failure"),
        ({"again": {"athletics": 8}}, [10], "success"),
        ({"rote": ["athletics"]}, [9, 10], "success"),
        ({"rote": ["athletics"]}, [2, 1], "dramatic_failure"),
        ({"rote": ["athletics"]}, [1], "dramatic_failure"),
    ],
)
def test_chance_die_outcomes(sheet, faces, outcome):
    assert create_driver(modifier=-3, **sheet).roll_faces("Fox", *faces).outcome == outcome


def test_one_die_is_not_a_chance_die():
    assert create_driver(modifier=-2).roll_faces("Fox", 1).outcome == "failure"


def test_a_bonus_applies_to_one_roll():
    driver = (
        create_driver()
        .send_command("boon", "Fox", modifier=-1, again=9, rote=True)
        .roll_faces("Fox", 9, 2, 3, 8)
        .roll_successes("Hound", 1)
    )
    assert driver["Fox"]["total"] == 2
    assert driver.declare_turn().roll_faces("Fox", 9, 2, 3)["Fox"]["total"] == 3
    driver.expect_error("again_range", "boon", "Fox", again=2)


def test_again_and_rote_from_the_ruleset():
    rules = compile_house_rules('modifier luck "Luck" if self is prey\n again on 9\n rote')
    assert ChaseDriver(rules=rules).declare_turn().roll_faces("Fox", 9, 8, 2, 8, 3)["Fox"]["total"] == 3


@pytest.mark.parametrize(
    ("faces", "code", "expected_text"),
    [
        ([8, 8], "faces", "needs 3 dice, and 2 were given"),
        ([8, 8, 8, 8], "faces", "needs 3 dice"),
        ([10, 8, 8], "faces_with_extra", "needs 4 dice"),
        ([0, 8, 8], "no_such_face", "1 to 10, not 0"),
        ([11, 8, 8], "no_such_face", "not 11"),
    ],
)
def test_invalid_typed_faces_are_rejected(faces, code, expected_text):
    assert expected_text in create_driver().expect_error(code, "roll", "Fox", faces=faces)


@pytest.mark.parametrize(("damage", "dice"), [(4, 6), (5, 5), (6, 4), (7, 3)])
def test_damage_reduces_the_pool(damage, dice):
    assert create_driver(traits={"wits": 5}, counters={"bashing": damage}).count_dice("Fox") == dice


def test_an_empty_health_track_has_no_penalty():
    assert create_driver(traits={"health": 1}).count_dice("Fox") == 3


def test_a_flat_pool_ignores_the_declared_traits():
    driver = ChaseDriver(create_prey(), {"name": "Dog", "side": "pursuer", "pool": 5}).declare_turn(
        "intelligence + occult", modifier=-1
    )
    assert driver.count_dice("Dog") == driver.count_dice("Dog", pool="wits + stealth") == 4


def test_fleet_of_foot_slows_only_those_who_mark_the_runner():
    driver = ChaseDriver(
        create_prey(traits={"fleet_of_foot": 2}), create_prey("Hare"), create_pursuer(), create_pursuer("Rider")
    ).declare_turn()
    assert [driver.count_dice(name) for name in ("Fox", "Hound", "Rider")] == [3, 1, 3]


def test_a_pool_over_the_size_limit_is_rejected():
    assert "100 dice" in create_driver(modifier=98).expect_error("pool_limit", "roll", "Fox")
    assert create_driver(modifier=97).send_command("roll", "Fox").step.entry.roll.plan.spec.dice_count == 100


def test_penalties_for_rolling_an_undeclared_pool():
    other, driver = (
        "dexterity + athletics",
        ChaseDriver(create_prey(), create_pursuer(traits={"dexterity": 5, "composure": -1})),
    )
    driver.send_command("set", circumstances={"danger": 3}).declare_turn().roll_successes("Fox", 0)
    assert driver.count_dice("Hound", pool="Athletics + Wits") == 3
    assert driver.count_dice("Hound", pool=other, use=["willpower"]) == 8
    driver.send_command("boon", "Hound", again=8).roll_faces("Hound", 10, 2, 2, 2, 2, pool=other)
    assert driver.play_turn({"Fox": 0}).count_dice("Hound", pool=other) == 4
    driver.roll_successes("Hound", 1).send_command("edge", "Hound").declare_turn()
    assert driver.count_dice("Hound", pool=other) == 6
    driver.roll_successes("Hound", 1, pool=other).roll_successes("Fox", 0).send_command("edge", "Fox")
    assert driver.play_turn({"Fox": 0}).count_dice("Hound", pool=other) == 4
    assert driver["Fox"]["counters"]["other_pools"] == 0
