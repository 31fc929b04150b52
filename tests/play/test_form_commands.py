"""The fields that the GM's forms read and send."""

import pytest

from headlong.play.model.events import CommandError
from headlong.views.sheet import build_sheet_view
from tests.support.chase_driver import POOL, ChaseDriver, compile_house_rules, create_prey, create_pursuer


def test_a_negative_number_of_dice_is_refused():
    with pytest.raises(CommandError, match="The pool of Hound is a number of dice"):
        ChaseDriver(create_prey(), create_pursuer(pool=-3))
    ChaseDriver().expect_error("negative_pool", "set", "Hound", pool=-3)
    ChaseDriver().expect_error("negative_pool", "add", name="Pug", side="pursuer", pool=-1)


def test_a_negative_modifier_is_accepted_and_does_not_block_edits_under_other_rules():
    runners = {"name": "Fox", "side": "prey", "pool": -3}, {"name": "Hound", "side": "pursuer"}
    driver = (
        ChaseDriver(*runners, ruleset="d20")
        .send_command("swap", ruleset="physical")
        .send_command("set", "Fox", pool=-3, total=1)
    )
    assert driver.declare_turn().get_plan("Fox")["label"] == "Chance die"


def test_specialties_rote_and_again_are_replaced_whole():
    driver = ChaseDriver(
        create_prey(specialties={"drive": ["Vans"]}, rote=["drive"], again={"drive": 9}), create_pursuer()
    )
    driver.send_command("set", "Fox", specialties={"Athletics": ["Climbing"]}, rote=[], again={"athletics": 8})
    sheet = build_sheet_view(driver.send_command("boon", "Fox", modifier=2).step, "Fox")
    assert (sheet["specialties"], sheet["rote"], sheet["again"]) == ({"athletics": ["Climbing"]}, [], {"athletics": 8})
    assert sheet["boon"] == {"modifier": 2, "again": None, "rote": False}


def test_a_veto_reason_is_shown_until_the_next_proposal():
    driver = (
        ChaseDriver(create_prey(players=["ann"]), create_pursuer())
        .send_command("declare", pool=POOL, player="ann")
        .send_command("veto", reason="Too easy")
    )
    assert driver.list_prompts("declare", "players")[0]["veto"] == "Too easy"
    assert driver.send_command("declare", pool=POOL, player="ann").list_prompts("declare", "players")[0]["veto"] is None


def test_an_amendment_can_clear_the_consequence_where_there_is_no_default():
    runners = {"name": "Fox", "side": "prey"}, {"name": "Hound", "side": "pursuer"}
    driver = ChaseDriver(*runners, rules=compile_house_rules("consequence slip\n lose 1", "clocks")).declare_turn(
        "dash", consequence="slip"
    )
    assert driver.send_command("amend", modifier=1).state.turn.declaration.consequence == "slip"
    assert driver.send_command("amend", consequence=None).state.turn.declaration.consequence is None
