"""The GM's edits to runners, and the validation of their names, values and pools."""

import pytest

from headlong import limits
from headlong.play.model.events import CommandError
from tests.support.chase_driver import ChaseDriver, create_prey, create_pursuer


def test_a_runner_added_mid_turn_rolls_from_the_next():
    driver = ChaseDriver().declare_turn().send_command("add", name="Dog", side="pursuer", pool=4, traits={"speed": 18})
    assert (driver.order, driver["Dog"]["mark"], driver["Fox"]["target"]) == (["Fox", "Hound"], "Fox", 8)
    assert driver.roll_successes("Fox", 1).roll_successes("Hound", 1).declare_turn().order == ["Fox", "Hound", "Dog"]
    driver.expect_error("name_taken", "add", name="DOG", side="prey")


def test_removing_the_next_roller_advances_the_queue():
    driver = (
        ChaseDriver(create_prey(), create_prey("Hare"), create_pursuer()).declare_turn().send_command("remove", "Fox")
    )
    assert (driver.order, driver.edge, driver["Hound"]["mark"]) == (["Hare", "Hound"], "Hare", "Hare")
    assert [runner["name"] for runner in driver.get_view()["runners"]] == ["Hare", "Hound"]
    driver.expect_error("last_of_side", "remove", "Hare")
    driver.expect_error("runner_gone", "set", 0, total=1)


def test_the_gm_can_end_or_reopen_a_runners_chase():
    driver = ChaseDriver().send_command("set", "Hound", status="won")
    assert (driver["Fox"]["status"], driver["Hound"]["status"]) == ("lost", "won")
    assert driver.send_command("set", "Fox", status="running").declare_turn().order == ["Fox", "Hound"]


def test_identical_guards_keep_their_own_wounds():
    driver = ChaseDriver(create_prey(), *(create_pursuer(f"Guard {number}") for number in (1, 2, 3))).send_command(
        "suffer", "guard 2", consequence="lethal"
    )
    assert [driver[f"Guard {number}"]["counters"]["lethal"] for number in (1, 2, 3)] == [0, 1, 0]


@pytest.mark.parametrize(
    ("runner", "fields", "code", "expected_text"),
    [
        ("Fax", {"total": 1}, "unknown_runner", '"Fox"'),
        ("Fox", {"traits": {"athletcs": 1}}, "unknown_trait", '"athletics"'),
        ("Fox", {"traits": {"wits": 1, "Wits": 2}}, "given_twice", "Wits"),
        ("Fox", {"traits": {"wits": "lots"}}, "not_in_range", '"lots"'),
        ("Fox", {"traits": {"lead": 1}}, "belongs_to_runner", '"circumstances"'),
        ("Fox", {"circumstances": {"danger": 1}}, "belongs_to_scene", "danger"),
        ("Fox", {"circumstances": {"territory": "knwon"}}, "not_a_choice", "known"),
        ("Fox", {"circumstances": {"tireless": 3}}, "not_yes_or_no", "Tireless"),
        ("Fox", {"circumstances": {"lead": True}}, "not_in_range", "0 to 2"),
        ("Fox", {"total": 3, "counters": {"bashing": -1}}, "not_in_range", "Bashing"),
        ("Fox", {"options": []}, "scene_only", "options"),
        (None, {"circumstances": {"danger": 4}}, "not_in_range", "0 to 3"),
        (None, {"total": 4}, "runner_needed", "total"),
        (None, {}, "nothing_to_set", "total"),
    ],
)
def test_an_invalid_set_command_names_the_wrong_value(runner, fields, code, expected_text):
    assert expected_text in ChaseDriver().expect_error(code, "set", runner, **fields)


@pytest.mark.parametrize("pool", ["wits", "wits + ", "speed + athletics", "wits + athletics + brawl"])
def test_an_invalid_pool_shape_is_rejected(pool):
    assert "Attributes + Skills" in ChaseDriver().expect_error("not_a_pool", "declare", pool=pool)


@pytest.mark.parametrize(("pool", "expected_text"), [("wits + athletics + 2", "+2"), ("wits + athletics - 1", "-1")])
def test_a_number_in_a_pool_is_a_modifier(pool, expected_text):
    assert f"Give {expected_text} as the modifier" in ChaseDriver().expect_error("number_in_pool", "declare", pool=pool)


def test_each_side_needs_a_runner():
    with pytest.raises(CommandError, match="Each side needs"):
        ChaseDriver(create_prey(), create_prey("Hare"))


def test_a_runner_over_the_limit_is_rejected():
    driver = ChaseDriver(
        create_prey(), *(create_pursuer(f"Guard {number}") for number in range(limits.MAX_RUNNERS - 1))
    )
    assert "100 runners" in driver.expect_error("runner_limit", "add", name="One more", side="prey")
