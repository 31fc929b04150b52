"""Conditions and Tilts: their effects, durations and clearing."""

import pytest

from headlong.play.summary import summarize_step
from tests.support.chase_driver import ChaseDriver, create_prey, create_pursuer

HIGH_TRAITS = {"wits": 5, "dexterity": 5, "composure": -1, "speed": 9, "streetwise": 1, "strength": 5}


def create_driver(**fox):
    return ChaseDriver(create_prey(traits=HIGH_TRAITS, **fox), create_pursuer(traits=HIGH_TRAITS)).send_command(
        "row", label="A long way", amount=10
    )


@pytest.mark.parametrize("tilt", ["knocked_down", "stunned"])
def test_the_next_roll_is_skipped_with_no_consequence(tilt):
    driver = (
        create_driver()
        .play_turn({"Fox": 2, "Hound": 1})
        .play_turn({"Fox": 0, "Hound": 1}, consequence=tilt)
        .declare_turn()
    )
    assert (driver.order, driver["Fox"]["total"]) == (["Hound"], 2)
    assert driver.roll_successes("Hound", 1).declare_turn().order == ["Fox", "Hound"]


def test_only_one_roll_is_skipped_when_it_is_imposed_before_that_roll():
    driver = create_driver().play_turn({"Fox": 5}, consequence="stunned")
    assert driver.state.turn is None
    assert driver.declare_turn().roll_successes("Fox", 1).order == ["Hound"]


def test_a_turn_ends_automatically_if_every_roll_is_skipped():
    assert (
        create_driver().play_turn({"Fox": 0, "Hound": 0}, consequence="stunned").declare_turn().get_view()["phase"]
        == "declare"
    )


def test_a_tilt_lasts_through_the_next_turn():
    driver = create_driver().play_turn({"Fox": 0, "Hound": 1}, consequence="blinded").declare_turn()
    assert driver.count_dice("Fox") == 3
    assert driver.roll_successes("Fox", 1).roll_successes("Hound", 1).declare_turn().count_dice("Fox") == 6


def test_a_tilt_given_between_turns_lasts_one_turn():
    driver = create_driver().send_command("suffer", "Fox", consequence="Blinded")
    assert driver.play_turn({"Fox": 1})["Fox"]["conditions"] == ["blinded"]
    assert driver.roll_successes("Hound", 1)["Fox"]["conditions"] == []


@pytest.mark.parametrize(
    ("pool", "dice"),
    [("wits + athletics", 4), ("dexterity + streetwise", 6), ("wits + dexterity", 8), ("wits + resolve", 7)],
)
def test_leg_wrack_costs_dice_on_physical_pools(pool, dice):
    assert create_driver(conditions=["leg_wrack"]).declare_turn(pool).count_dice("Fox") == dice


def test_speed_halves_once_and_rounds_down():
    driver = create_driver(conditions=["leg_wrack"])
    assert driver["Fox"]["target"] == 18, "4 against 9"
    assert driver.send_command("suffer", consequence="ice")["Fox"]["target"] == 15, "4 against 4"


def test_scene_tilts_apply_to_every_runner_until_cleared():
    driver = (
        create_driver()
        .play_turn({"Fox": 0, "Hound": 1}, consequence="heavy_rain")
        .play_turn({"Fox": 1, "Hound": 1})
        .declare_turn()
    )
    assert summarize_step(driver.step)["conditions"] == ["heavy_rain"]
    assert (driver.count_dice("Hound"), driver.count_dice("Fox", pool="dexterity + athletics")) == (3, 6)
    assert (
        driver.send_command("clear", condition="heavy rain")
        .send_command("suffer", consequence="ice")
        .count_dice("Hound")
        == 4
    )


def test_lost_blocks_the_gain_of_one_successful_roll():
    driver = create_driver().play_turn({"Fox": 0, "Hound": 1}, consequence="lost").play_turn({"Fox": 0, "Hound": 1})
    assert driver["Fox"]["conditions"] == ["lost"]
    driver.play_turn({"Fox": 3, "Hound": 1})
    assert (driver["Fox"]["total"], driver["Fox"]["conditions"]) == (0, [])
    assert driver.play_turn({"Fox": 2})["Fox"]["total"] == 2


def test_shaken_is_spent_to_fail_without_dice():
    driver = (
        create_driver(conditions=["shaken"])
        .play_turn({"Fox": 2, "Hound": 1})
        .declare_turn()
        .send_command("roll", "Fox", use=["shaken"])
    )
    assert (driver.outcome, driver["Fox"]["total"], driver["Fox"]["conditions"]) == ("failure", 1, [])
    assert driver.step.entry.roll.dice == ()


def test_inspired_is_spent_to_make_three_exceptional():
    driver = create_driver(conditions=["inspired"]).play_turn({"Fox": 2, "Hound": 2})
    driver.declare_turn().roll_successes("Fox", 3)
    assert (driver.outcome, driver["Fox"]["conditions"]) == ("success", ["inspired"])
    driver.send_command("choose", "Fox", use=["inspired"])
    assert (driver["Fox"]["total"], driver["Hound"]["total"], driver["Fox"]["conditions"]) == (5, 1, [])


def test_steadfast_turns_a_failure_into_one_success_even_one_that_ended_the_chase():
    fox = create_prey(traits={"health": 1}, conditions=["steadfast"])
    driver = ChaseDriver(fox, create_pursuer()).play_turn({"Fox": 0}, consequence="lethal")
    assert (driver.state.is_over, driver.get_view()["phase"]) == (True, "choose")
    driver.send_command("choose", "Fox", use=["steadfast"])
    assert (driver["Fox"]["status"], driver["Fox"]["total"], driver.order) == ("running", 1, ["Hound"])
    assert driver.get_log()[-1]["strikes"] == [driver.step.revision - 1]


def test_a_condition_stays_until_the_gm_clears_it():
    driver = create_driver(conditions=["shaken"]).play_turn({"Fox": 1, "Hound": 1}).play_turn({"Fox": 1, "Hound": 1})
    assert driver["Fox"]["conditions"] == ["shaken"]
    assert driver.send_command("clear", "Fox", condition="shaken")["Fox"]["conditions"] == []
    driver.expect_error("not_borne", "clear", "Fox", condition="shaken")
