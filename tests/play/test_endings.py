"""How runners leave a chase, how it ends, and the next leg."""

from tests.support.chase_driver import POOL, ChaseDriver, compile_house_rules, create_prey, create_pursuer


def get_statuses(driver):
    return [runner.status for runner in driver.state.runners]


def test_a_pursuer_who_reaches_the_target_catches_their_mark():
    driver = ChaseDriver().play_turn({"Fox": 4, "Hound": 5})
    assert get_statuses(driver) == ["lost", "won"]
    assert driver.get_log()[-1]["catches"] == [{"pursuer": 1, "prey": 0}]
    assert "instant action" in " ".join(driver.get_log()[-1]["ending"]["lines"])
    driver.expect_error("over", "declare", pool=POOL)


def test_the_chase_continues_after_one_of_several_prey_escapes():
    driver = ChaseDriver(create_prey(), create_prey("Hare"), create_pursuer()).play_turn({"Fox": 5})
    assert (get_statuses(driver), driver["Hound"]["mark"], driver.edge) == (
        ["won", "running", "running"],
        "Hare",
        "Hare",
    )


def test_remaining_prey_escape_when_the_last_pursuer_catches_their_mark():
    driver = ChaseDriver(create_prey(), create_prey("Hare"), create_pursuer())
    assert get_statuses(driver.play_turn({"Fox": 1, "Hare": 1, "Hound": 5})) == [
        "lost", "won", "won",
    ]  # fmt: skip


def test_other_pursuers_stop_when_no_prey_is_left():
    assert get_statuses(
        ChaseDriver(create_prey(), create_pursuer(), create_pursuer("Rider")).play_turn({"Fox": 1, "Hound": 5})
    ) == [
        "lost",
        "won",
        "stopped",
    ]


def test_prey_who_gives_up_loses_and_a_pursuer_stops():
    assert get_statuses(ChaseDriver().send_command("give_up", "Fox")) == ["lost", "stopped"]
    assert get_statuses(ChaseDriver().declare_turn().send_command("give_up", "Hound")) == ["won", "stopped"]


def test_a_target_that_falls_to_the_total_wins_only_after_the_next_roll_even_a_failed_one():
    driver = (
        ChaseDriver().play_turn({"Fox": 4, "Hound": 1}).send_command("set", "Fox", circumstances={"territory": "known"})
    )
    assert get_statuses(driver) == ["running", "running"]
    assert get_statuses(driver.play_turn({"Fox": 0}, consequence="bashing")) == ["won", "stopped"]
    assert get_statuses(driver.send_command("undo").send_command("undo").play_turn({"Fox": 0})) == [
        "running",
        "running",
    ], "it lost a success first"


def test_endings_are_checked_before_the_win_test():
    driver = ChaseDriver(create_prey(traits={"health": 1}), create_pursuer()).send_command("set", "Fox", total=5)
    assert get_statuses(driver.play_turn({"Fox": 0}, consequence="lethal")) == ["lost", "stopped"]


def test_an_imposed_consequence_can_end_the_chase():
    driver = ChaseDriver(create_prey(), create_pursuer(traits={"health": 1}), circumstances={"danger": 3})
    assert get_statuses(driver.play_turn({"Fox": 5}, consequence="lethal")) == ["won", "stopped"]


def test_the_next_leg_keeps_damage_and_resets_totals_and_per_leg_counters():
    driver = ChaseDriver(create_prey(), create_pursuer(conditions=["shaken"])).declare_turn(consequence="bashing")
    driver.expect_error("not_over", "leg")
    driver.roll_successes("Fox", 1).roll_successes("Hound", 0, pool="dexterity + athletics", use=["willpower"])
    hound = (
        driver.send_command("suffer", "Hound", consequence="blinded").play_turn({"Fox": 4}).send_command("leg")["Hound"]
    )
    assert (hound["status"], hound["conditions"], driver["Fox"]["total"], driver.edge) == (
        "running",
        ["shaken"],
        0,
        "Fox",
    )
    assert [hound["counters"][name] for name in ("bashing", "willpower_spent", "other_pools")] == [2, 1, 0]


def test_the_next_leg_is_rejected_if_a_whole_side_would_drop_out():
    driver = ChaseDriver(create_prey(traits={"health": 1}), create_pursuer()).play_turn(
        {"Fox": 0}, consequence="lethal"
    )
    driver.expect_error("nobody_can_go_on", "leg")
    assert get_statuses(driver.send_command("set", "Fox", counters={"lethal": 0}).send_command("leg")) == [
        "running",
        "running",
    ]


def test_a_rule_can_end_the_chase_or_fill_a_track():
    driver = ChaseDriver(rules=compile_house_rules('at end of turn if turn >= 2\n prey wins "Time is up"')).play_turn(
        {"Fox": 1, "Hound": 1}
    )
    assert get_statuses(driver.play_turn({"Fox": 1, "Hound": 1})) == ["won", "stopped"]
    assert "Time is up" in driver.get_log()[-1]["lines"]
    driver = ChaseDriver(rules=compile_house_rules("at end of turn for each pursuer\n gain 4")).play_turn(
        {"Fox": 1, "Hound": 1}
    )
    assert get_statuses(driver) == ["lost", "won"]
