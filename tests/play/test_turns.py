"""Rolling order, the Edge, contests, marks, amendments and guesses."""

from tests.support.chase_driver import POOL, ChaseDriver, create_prey, create_pursuer


def create_group_chase(**scene):
    high_initiative = {"traits": {"initiative": 5}}
    runners = (
        create_prey(),
        create_prey("Hare", **high_initiative),
        create_prey("Deer"),
        create_pursuer(),
        create_pursuer("Rider", **high_initiative),
    )
    return ChaseDriver(*runners, **{"circumstances": {"danger": 3}} | scene)


def test_the_holder_rolls_first_then_their_side_then_the_other_each_by_initiative():
    assert create_group_chase(edge="Deer").declare_turn().order == ["Deer", "Hare", "Fox", "Rider", "Hound"]
    assert create_group_chase(edge="Hound").declare_turn().order == ["Hound", "Rider", "Hare", "Fox", "Deer"]


def test_the_order_is_fixed_at_the_declaration():
    assert (
        create_group_chase().declare_turn().send_command("set", "Hound", traits={"initiative": 9}).order[-1] == "Hound"
    )


def test_a_roll_out_of_order_names_who_is_next():
    assert "Fox is next" in ChaseDriver().declare_turn().expect_error("out_of_order", "roll", "Hound")


def test_no_turn_starts_without_a_holder_and_the_edge_is_given_only_between_turns():
    driver = ChaseDriver(edge=None)
    driver.expect_error("edge_needed", "declare", pool=POOL)
    driver.expect_error("no_turn", "roll", "Fox")
    driver.send_command("edge", "Hound").declare_turn().expect_error("mid_turn", "edge", "Fox")
    driver.expect_error("mid_turn", "declare", pool=POOL)
    assert driver.roll_successes("Hound", 1).roll_successes("Fox", 1).edge == "Hound"


def test_a_declaration_takes_no_defaults_from_the_scenes_suggestion():
    declaration = (
        ChaseDriver(turn={"pool": POOL, "consequence": "lethal", "modifier": 2}).declare_turn().state.turn.declaration
    )
    assert (declaration.consequence, declaration.modifier, declaration.story) == ("lose_success", 0, "")


def test_a_contest_is_rolled_in_any_order_and_tied_leaders_roll_again():
    driver = create_group_chase(edge=None).send_command("contest")
    assert driver.get_plan("Fox")["pool"] == "dexterity + athletics"
    driver.roll_successes("Rider", 2).roll_successes("Fox", 2, pool="wits + composure").roll_successes(
        "Hare", 1
    ).roll_successes("Deer", 0)
    driver.expect_error("mid_contest", "roll", "Fox")
    driver.expect_error("mid_contest", "declare", pool=POOL)
    driver.roll_successes("Hound", 0).expect_error("mid_contest", "roll", "Hare")
    assert driver.roll_successes("Fox", 0).roll_successes("Rider", 1).edge == "Rider"
    assert {runner.total for runner in driver.state.runners} == {0}
    assert driver["Fox"]["counters"]["other_pools"] == 0


def test_a_contest_continues_after_an_exit_and_the_edge_command_cancels_it():
    driver = (
        ChaseDriver(create_prey(), create_pursuer(), create_pursuer("Rider"))
        .send_command("contest")
        .roll_successes("Fox", 0)
        .roll_successes("Hound", 1)
    )
    assert driver.send_command("give_up", "Rider").edge == "Hound"
    assert driver.send_command("contest").send_command("edge", "Fox").declare_turn().order[0] == "Fox"


def test_the_edge_passes_to_the_highest_initiative_of_the_side():
    driver = create_group_chase().declare_turn()
    assert driver.send_command("give_up", "Fox").edge == "Hare"
    assert create_group_chase(edge="Hare").send_command("give_up", "Hare").edge == "Fox"


def test_marks_are_assigned_round_robin_and_reassigned_after_an_exit():
    driver = ChaseDriver(
        create_prey(),
        create_prey("Hare"),
        create_prey("Deer"),
        *(create_pursuer(name) for name in "ABCD"),
        create_pursuer("E", mark="deer"),
    )
    assert [driver[name]["mark"] for name in "ABCDE"] == ["Fox", "Hare", "Deer", "Fox", "Deer"]
    driver.send_command("give_up", "Deer").send_command("give_up", "Fox")
    assert {driver[name]["mark"] for name in "ABCDE"} == {"Hare"}


def test_a_pursuer_changes_mark_between_turns_and_keeps_their_total():
    driver = create_group_chase().send_command("set", "Hound", total=3).send_command("mark", "Hound", prey="Deer")
    assert (driver["Hound"]["mark"], driver["Hound"]["total"]) == ("Deer", 3)
    driver.expect_error("mark_not_prey", "mark", "Hound", prey="Rider")
    driver.expect_error("prey_has_no_mark", "mark", "Fox", prey="Hare")
    driver.declare_turn().expect_error("mid_turn", "mark", "Hound", prey="Fox")


def test_the_gm_amends_a_turn_but_not_a_pool_that_was_rolled():
    driver = ChaseDriver().declare_turn().send_command("amend", pool="wits + composure", modifier=1)
    assert driver.count_dice("Fox") == 5
    driver.roll_successes("Fox", 1).expect_error("pool_is_fixed", "amend", pool=POOL)
    assert (
        driver.send_command("amend", consequence="lethal").roll_successes("Hound", 0)["Hound"]["counters"]["lethal"]
        == 1
    )


def play_guessing_turn(guesses, successes_by_name):
    driver = create_group_chase(options=["guessing"]).declare_turn()
    for name in driver.order:
        driver.send_command("guess", name, successes=guesses.get(name))
    for name in driver.order:
        driver.roll_successes(name, successes_by_name.get(name, 1))
    return driver


def test_the_first_correct_guesser_in_rolling_order_takes_the_edge():
    assert play_guessing_turn({"Hound": 1, "Rider": 0}, {"Rider": 0}).edge == "Rider"
    assert play_guessing_turn({"Hound": 1, "Rider": 2}, {}).edge == "Hound"


def test_the_edge_stays_if_its_side_guesses_right_or_nobody_does():
    assert play_guessing_turn({"Hound": 1, "Deer": 1}, {}).edge == "Fox"
    assert play_guessing_turn({"Hare": 1}, {}).edge == "Fox"
    assert play_guessing_turn({}, {}).edge == "Fox"


def test_only_guesses_of_those_still_running_count():
    assert play_guessing_turn({"Hound": 1, "Deer": 9}, {"Deer": 9}).edge == "Hound"


def test_the_first_roll_requires_every_guess_and_closes_guessing():
    driver = ChaseDriver(options=["guessing"]).declare_turn().send_command("guess", "Hound", successes=3)
    assert "Fox" in driver.expect_error("guesses_missing", "roll", "Fox")
    driver.send_command("guess", "Fox", successes=None).send_command("guess", "Hound", successes=2).roll_successes(
        "Fox", 1
    )
    driver.expect_error("guesses_closed", "guess", "Hound", successes=1)
    assert driver.roll_successes("Hound", 2).edge == "Hound"
    assert "Hound guessed 2: right." in driver.get_log("players")[-1]["lines"]
    ChaseDriver().declare_turn().expect_error("no_guessing", "guess", "Fox", successes=1)


def test_nobody_waits_for_the_guess_of_a_runner_who_will_be_skipped():
    driver = ChaseDriver(create_prey(), create_pursuer(conditions=["stunned"]), options=["guessing"]).declare_turn()
    assert driver.send_command("guess", "Fox", successes=1).get_view()["phase"] == "roll"
