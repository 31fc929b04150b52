"""The server follows the ruleset files that an editor saves."""

import os
import sys

import pytest

from tests.support.chases import POOL, create_duel_scene, fetch_view


def build_ruleset_text(target, extends="physical"):
    return f'ruleset "House"\nextends {extends}\ntarget {target}\n'


def fetch_target(gm, chase):
    return fetch_view(gm, chase)["runners"][0]["target"]


def test_a_valid_save_is_offered_an_invalid_one_is_reported_and_play_continues(engine):
    gm, directory = engine.connect_gm(), engine.data / "rulesets"
    path = directory / "house.chase"
    path.write_text(build_ruleset_text(6))
    engine.wait_for_output('"house" is reloaded')
    chase, ann = gm.start(create_duel_scene(ruleset="house")), engine.connect_player("Ann")
    gm.watch(chase)
    ann.watch(chase)
    status = gm.receive("rules")
    assert (status["chase"], status["ruleset"], status["newer"], status["problems"]) == (chase, "house", False, [])

    path.write_text(build_ruleset_text(6) + "tagret 7\n")
    status = gm.receive("rules", lambda item: item["problems"] and item["problems"][0]["line"] == 4)
    assert (status["newer"], status["problems"][0]["file"]) == (False, "house.chase")
    engine.wait_for_output(r"house\.chase:4:1: ")
    assert gm.send_command(chase, "declare", pool=POOL) == 1
    assert "house.chase:4:1" in gm.expect_refusal("start", scene=create_duel_scene(ruleset="house")).text
    assert not next(item for item in gm.request("lobby")["rulesets"] if item["name"] == "house")["playable"]

    (directory / "house.tmp").write_text(build_ruleset_text(9))
    (directory / "house.tmp").replace(path)
    assert gm.receive("rules", lambda item: item["newer"])["problems"] == []
    swap = {"do": "swap", "ruleset": "house"}
    preview = gm.request("preview_swap", chase=chase, command=swap)
    assert [(item["before"], item["after"]) for item in preview["runners"]] == [(6, 9), (6, 9)]
    gm.unread_messages.clear()
    gm.request("command", chase=chase, command=swap)
    assert not gm.receive("rules")["newer"]
    ann.flush()
    assert not [item for item in ann.unread_messages if item["type"] == "rules"]

    path.unlink()
    engine.restart()
    gm = engine.connect_gm()
    assert fetch_target(gm, chase) == 9
    gm.send_command(chase, "undo")
    assert fetch_target(gm, chase) == 6


def test_play_continues_when_the_directory_is_deleted(engine):
    (engine.data / "rulesets").rmdir()
    engine.wait_for_output("can no longer be watched")
    assert engine.connect_gm().request("new_ruleset", name="afresh", extends="physical")["own"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a file's name be any bytes.")
def test_a_file_name_in_another_encoding_stops_only_the_watcher(engine):
    (engine.data / "rulesets" / os.fsdecode("крыши.chase".encode("cp866"))).write_text(build_ruleset_text(6))
    engine.wait_for_output("can no longer be watched")
    gm = engine.connect_gm()
    gm.request("new_ruleset", name="mine", extends="physical")
    assert [item["name"] for item in gm.request("lobby")["rulesets"] if item["own"]] == ["mine"]
