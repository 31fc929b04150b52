"""What a runner keeps on leaving the chase, and what the next leg resets."""

import pytest

from headlong.play.upgrade import upgrade_step
from headlong.views.chase import build_chase_view
from tests.play.support import downgrade_to_format_1
from tests.support.chase_driver import ChaseDriver, create_prey, create_pursuer

ANN = create_prey("Ann", traits={"dexterity": 4, "composure": 4})
GUARD = {"name": "Guard", "side": "pursuer", "pool": 5}


def play_escape(*others):
    return ChaseDriver(ANN, GUARD, *others).declare_turn("dexterity + athletics").roll_faces("Ann", 8, 8, 8, 1, 1)


def get_targets(view):
    return [(runner["target"], runner["reasons"]) for runner in view["runners"]]


def test_a_winner_keeps_the_target_that_they_reached():
    driver = play_escape()
    ann = driver.get_view()["runners"][0]
    assert (ann["total"], ann["target"], ann["status_label"]) == (3, 3, "Got away")
    assert get_targets(driver.get_view()) == get_targets(ChaseDriver(ANN, GUARD).get_view())


def test_caught_prey_keeps_the_target_against_the_pursuer_who_caught_them():
    driver = ChaseDriver(create_prey(), create_pursuer(traits={"speed": 18}), edge="Hound")
    expected = get_targets(driver.get_view())
    assert get_targets(driver.play_turn({"Hound": 5}).get_view()) == expected


def test_removing_the_last_running_pursuer_leaves_the_target_as_it_was():
    driver = (
        ChaseDriver(create_prey(), create_pursuer(traits={"speed": 18}), create_pursuer("Pug"))
        .send_command("give_up", "Pug")
        .send_command("remove", "Hound")
    )
    assert driver.get_view()["runners"][0]["target"] == 8


def test_a_final_target_is_constant_until_the_runner_resumes():
    driver = play_escape(create_prey("Bo")).send_command("set", circumstances={"danger": 3})
    assert driver.get_view()["runners"][0]["target"] == 3
    assert driver.send_command("set", "Ann", status="running").get_view()["runners"][0]["target"] == 6


def test_a_format_1_step_is_not_compared_with_itself_even_without_its_history():
    assert downgrade_to_format_1(play_escape()).get_view()["runners"][0]["target"] == 3


def test_a_format_1_chase_gets_its_final_targets_from_its_history():
    driver = (
        play_escape(create_prey("Bo"))
        .send_command("set", circumstances={"danger": 3})
        .send_command("give_up", "Bo")
        .send_command("undo")
    )
    expected = get_targets(driver.get_view())
    upgraded = upgrade_step(downgrade_to_format_1(driver).step, driver.steps.__getitem__)
    assert get_targets(build_chase_view(upgraded, "gm", "en")) == expected
    assert driver.send_command("undo").get_view()["runners"][0]["target"] == 3


@pytest.mark.parametrize("is_format_1", [False, True])
def test_the_next_leg_starts_with_the_scenes_marks(is_format_1):
    driver = ChaseDriver(
        create_prey(), create_prey("Hare"), create_pursuer(mark="Hare"), create_pursuer("Pug", mark="Fox")
    )
    driver.send_command("give_up", "Fox").send_command("give_up", "Hare")
    assert driver["Pug"]["mark"] == "Hare"
    if is_format_1:
        downgrade_to_format_1(driver)
    driver.send_command("leg")
    assert (driver["Hound"]["mark"], driver["Pug"]["mark"], driver.get_log()[-1]["starts_leg"]) == ("Hare", "Fox", True)


def test_the_next_leg_replaces_a_mark_who_was_removed():
    driver = (
        ChaseDriver(create_prey(), create_prey("Hare"), create_pursuer())
        .send_command("remove", "Fox")
        .send_command("give_up", "Hare")
        .send_command("leg")
    )
    assert driver["Hound"]["mark"] == "Hare"
