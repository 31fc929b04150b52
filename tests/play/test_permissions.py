"""What players may send, and commands from concurrent or outdated views."""

import pytest

from tests.support.chase_driver import POOL, ChaseDriver, create_prey, create_pursuer


def create_driver(fox=None, **scene):
    return ChaseDriver(create_prey(players=["ann"], **fox or {}), create_pursuer(players=["bo"]), **scene)


def test_a_player_proposes_and_the_gm_vetoes_or_declares():
    driver = create_driver().send_command("declare", player="ann", pool=POOL, story="Over the wall")
    assert (driver.get_view()["phase"], driver.list_prompts("declare")[0]["start"]["story"]) == (
        "approve",
        "Over the wall",
    )
    driver.expect_error("no_turn", "roll", "Fox", player="ann")
    assert "No wall" in driver.send_command("veto", reason="No wall").get_log("players")[-1]["text"]
    driver.send_command("declare", player="ann", pool=POOL).declare_turn(modifier=-1)
    assert driver.send_command("roll", "Fox", player="ann").step.entry.roll.plan.size == 2


def test_only_the_edge_side_proposes_and_only_the_gm_sets_the_modifier():
    create_driver().expect_error("not_yours_to_declare", "declare", player="bo", pool=POOL)
    create_driver().expect_error("modifier_is_gms", "declare", player="ann", pool=POOL, modifier=3)


@pytest.mark.parametrize(
    ("do", "fields"),
    [("roll", {}), ("guess", {"successes": 1}), ("choose", {}), ("give_up", {}), ("mark", {"prey": "Fox"})],
)
def test_a_player_cannot_act_for_anothers_runner(do, fields):
    create_driver().declare_turn().expect_error("not_yours", do, "Fox", player="bo", **fields)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "edge", "runner": "Fox"},
        {"do": "contest"},
        {"do": "veto"},
        {"do": "amend"},
        {"do": "set", "runner": "Fox", "total": 4},
        {"do": "sync", "runner": "Fox"},
        {"do": "suffer", "runner": "Hound", "consequence": "lethal"},
        {"do": "clear", "runner": "Fox", "condition": "lost"},
        {"do": "row", "label": "x", "amount": 1},
        {"do": "drop_row", "row": 0},
        {"do": "boon", "runner": "Fox"},
        {"do": "add", "name": "x", "side": "prey"},
        {"do": "remove", "runner": "Hound"},
        {"do": "leg"},
        {"do": "swap", "ruleset": "social"},
        {"do": "undo"},
        {"do": "redo"},
    ],
)
def test_gm_commands_are_forbidden_to_players(command):
    create_driver().expect_error("gm_only", player="ann", **command)


def test_players_can_type_faces_only_if_real_dice_is_enabled():
    driver = create_driver().declare_turn()
    driver.expect_error("no_real_dice", "roll", "Fox", player="ann", faces=[8, 8, 8])
    assert driver.send_command("set", real_dice=True).roll_faces("Fox", 8, 8, 8, player="ann")["Fox"]["total"] == 3


def test_a_pending_choice_blocks_other_players_but_not_the_gm():
    driver = create_driver({"conditions": ["steadfast"]}).play_turn({"Fox": 0})
    driver.expect_error("choice_pending", "roll", "Hound", player="bo")
    assert (
        driver.send_command("roll", "Hound")
        .send_command("undo")
        .send_command("choose", "Fox", player="ann")
        .get_view()["phase"]
        == "roll"
    )
    assert driver.send_command("roll", "Hound", player="bo")["Fox"]["conditions"] == ["steadfast"]


def test_concurrent_commands_from_the_same_revision_are_both_accepted():
    driver = create_driver(options=["guessing"]).declare_turn()
    seen = driver.step.revision
    driver.send_command("guess", "Fox", player="ann", seen=seen, successes=1).send_command(
        "set", circumstances={"danger": 3}
    )
    assert driver.send_command("guess", "Hound", player="bo", seen=seen, successes=1).get_view()["phase"] == "roll"
    contest = create_driver().send_command("contest").send_command("roll", "Hound", player="bo", seen=1)
    assert contest.send_command("roll", "Fox", player="ann", seen=1).step.entry.roll.runner.name == "Fox"


def test_a_command_from_an_outdated_view_is_rejected():
    driver = create_driver().declare_turn()
    seen = driver.step.revision
    driver.send_command("amend", modifier=-2).expect_error("outdated", "roll", "Fox", player="ann", seen=seen)
    driver.send_command("undo", seen=seen + 1).expect_error("outdated", "undo", seen=seen + 1)


def test_undo_and_redo_show_in_the_log():
    driver = (
        create_driver()
        .declare_turn()
        .roll_successes("Fox", 2)
        .send_command("undo")
        .send_command("undo")
        .send_command("redo")
    )
    assert [(entry["kind"], entry["strikes"], entry["restores"]) for entry in driver.get_log("players")[3:]] == [
        ("undo", [2], []), ("undo", [1], []), ("redo", [], [1]),
    ]  # fmt: skip
    assert driver.send_command("redo")["Fox"]["total"] == 2
    driver.expect_error("nothing_to_redo", "redo")
    driver.send_command("undo").roll_successes("Fox", 1).expect_error("nothing_to_redo", "redo")
    driver.send_command("undo").send_command("undo").expect_error("nothing_to_undo", "undo")
