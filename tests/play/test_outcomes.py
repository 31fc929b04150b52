"""Outcomes of a roll, and the consequences that they apply or impose."""

import pytest

from tests.support.chase_driver import ChaseDriver, create_prey, create_pursuer


def create_long_chase(*runners, **scene):
    return ChaseDriver(*runners, **scene).send_command("row", label="A long way", amount=20)


def create_group_chase():
    driver = create_long_chase(create_prey(), create_prey("Hare"), create_pursuer(), create_pursuer("Rider"))
    return driver.play_turn({"Fox": 2, "Hare": 2, "Hound": 2, "Rider": 3})


def get_totals(driver):
    return [runner.total for runner in driver.state.runners]


@pytest.mark.parametrize(("successes", "outcome"), [(0, "failure"), (1, "success"), (4, "success"), (5, "exceptional")])
def test_successes_select_the_outcome(successes, outcome):
    assert create_long_chase().declare_turn().roll_successes("Fox", successes).outcome == outcome


def test_greyhound_makes_three_successes_exceptional():
    assert (
        create_long_chase(create_prey(traits={"greyhound": True}), create_pursuer())
        .declare_turn()
        .roll_successes("Fox", 3)
        .outcome
        == "exceptional"
    )


def test_losing_a_success_stops_at_zero():
    assert get_totals(create_long_chase().play_turn({"Fox": 2, "Hound": 0}).play_turn({"Fox": 0, "Hound": 0})) == [1, 0]


def test_the_consequence_applies_once_per_turn_even_if_it_had_no_effect():
    driver = create_long_chase().play_turn({"Fox": 0, "Hound": 1}).declare_turn().roll_successes("Fox", 0)
    assert get_totals(driver.send_command("set", "Fox", total=3).roll_successes("Hound", 5)) == [3, 6]


def test_the_consequence_can_be_imposed_on_a_runner_who_succeeded():
    assert get_totals(create_long_chase().play_turn({"Fox": 3, "Hound": 5})) == [2, 5]


def test_by_default_prey_imposes_on_the_highest_total_and_a_pursuer_on_their_mark():
    driver = create_group_chase().declare_turn().roll_successes("Fox", 5)
    assert get_totals(driver) == [7, 2, 2, 2]
    assert get_totals(driver.roll_successes("Hare", 5)) == [7, 7, 1, 2], "a tie goes by scene order"
    assert get_totals(driver.roll_successes("Hound", 1).roll_successes("Rider", 5)) == [7, 6, 2, 7]


def test_the_default_victim_may_already_have_suffered():
    driver = (
        create_group_chase()
        .send_command("set", "Rider", total=9)
        .declare_turn()
        .roll_successes("Fox", 5)
        .roll_successes("Hare", 5)
    )
    assert get_totals(driver) == [7, 7, 2, 8]


def test_the_runner_may_choose_another_victim_or_none():
    driver = create_group_chase().declare_turn().roll_successes("Fox", 5)
    assert get_totals(driver.send_command("choose", "Fox", impose="Hound")) == [7, 2, 1, 3]
    assert get_totals(driver.send_command("choose", "Fox", impose=False)) == [7, 2, 2, 3]
    driver.expect_error("not_an_opponent", "choose", "Fox", impose="Hare")
    driver.roll_successes("Hare", 1).expect_error("nothing_to_choose", "choose", "Fox")


def test_a_winning_roll_imposes_nothing():
    driver = (
        ChaseDriver(create_prey(), create_prey("Hare"), create_pursuer())
        .send_command("set", "Hound", total=2)
        .declare_turn()
        .roll_successes("Fox", 5)
    )
    assert (driver["Fox"]["status"], driver["Hound"]["total"]) == ("won", 2)


def test_a_failure_may_be_made_dramatic_for_a_beat_and_the_gm_may_add_to_it():
    driver = (
        create_long_chase().play_turn({"Fox": 3, "Hound": 1}).declare_turn().roll_successes("Fox", 0, use=["willpower"])
    )
    assert not driver.list_prompts("worsen")
    driver.send_dict(driver.list_prompts("choose")[0]["answers"][0]["command"])
    assert (driver.outcome, driver["Fox"]["total"]) == ("dramatic_failure", 2)
    assert (driver["Fox"]["counters"]["beats"], driver["Fox"]["counters"]["willpower_spent"]) == (1, 1)
    assert driver.list_prompts("worsen")
    assert driver.send_command("suffer", "Fox", consequence="lose_success")["Fox"]["total"] == 1


def test_a_success_cannot_be_made_dramatic():
    create_long_chase().declare_turn().roll_successes("Fox", 5).expect_error(
        "choice_closed", "choose", "Fox", use=["dramatic"]
    )


@pytest.mark.parametrize(
    ("initial_damage", "consequence", "expected_damage", "status"),
    [
        ((0, 0), "bashing", (2, 0), "running"),
        ((0, 0), "lethal", (0, 1), "running"),
        ((2, 0), "bashing", (2, 1), "running"),
        ((3, 0), "bashing", (1, 2), "running"),
        ((3, 0), "lethal", (2, 1), "running"),
        ((1, 2), "bashing", (0, 3), "lost"),
        ((0, 2), "lethal", (0, 3), "lost"),
    ],
)
def test_damage_fills_the_health_track_and_overflows(initial_damage, consequence, expected_damage, status):
    fox = create_prey(
        traits={"health": 3, "wits": 5}, counters={"bashing": initial_damage[0], "lethal": initial_damage[1]}
    )
    fox = ChaseDriver(fox, create_pursuer()).play_turn({"Fox": 0}, consequence=consequence)["Fox"]
    assert ((fox["counters"]["bashing"], fox["counters"]["lethal"]), fox["status"]) == (expected_damage, status)


def test_aggravated_boxes_count_toward_dropping_out():
    fox = create_prey(traits={"health": 3, "wits": 5}, counters={"aggravated": 2})
    assert ChaseDriver(fox, create_pursuer()).play_turn({"Fox": 0}, consequence="lethal")["Fox"]["status"] == "lost"
