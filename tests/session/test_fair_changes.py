"""The changes that make a chase or a scene fair, applied as a client applies them."""

import pytest

from headlong.forecast.fairness import search
from headlong.forecast.fairness.edits import apply_scene_edits
from headlong.play.input.scene import Scene
from tests.support.chases import POOL, create_duel_scene


def receive_final_chance(gm, revision):
    def is_final(message):
        return message["odds"]["revision"] == revision and message["odds"]["is_final"]

    return get_mean_chance(gm.receive("odds", is_final)["odds"])


def get_mean_chance(odds):
    chances = [prey["chance"] for prey in odds["prey"] for _ in prey["members"]]
    return sum(chances) / len(chances)


def edit_scene(scene, change):
    edits = [(edit["path"], edit["value"]) for edit in change["edits"]]
    return apply_scene_edits(Scene.model_validate(scene), edits).model_dump(exclude_unset=True)


@pytest.mark.slow
@pytest.mark.parametrize("is_mid_turn", [False, True])
def test_each_change_gives_its_chance_and_is_one_undo_step(engine, gm, is_mid_turn):
    chase, ann = gm.start(create_duel_scene(share_odds=True)), engine.connect_player("Ann")
    gm.watch(chase)
    ann.watch(chase)
    revision = gm.send_command(chase, "declare", pool=POOL) if is_mid_turn else 0
    result = gm.request("fair_chase", chase=chase, chance=0.5)
    assert (result["revision"], result["reached"]) == (revision, True)
    assert result["chance"] == pytest.approx(receive_final_chance(gm, revision))
    assert len(result["changes"]) >= 2
    ann.flush()
    assert not [text for text in ann.received_messages if "progress" in text or result["changes"][0]["label"] in text]
    for change in result["changes"]:
        assert change["chance"] == pytest.approx(0.5, abs=search.TOLERANCE)
        revision = gm.send_command(chase, **change["command"])
        assert receive_final_chance(gm, revision) == pytest.approx(change["chance"])
        assert gm.request("fair_chase", chase=chase)["changes"] == []
        assert receive_final_chance(gm, gm.send_command(chase, "undo")) == pytest.approx(result["chance"])


@pytest.mark.slow
def test_each_edit_of_a_scene_gives_its_chance_however_the_scene_spells_its_names(gm):
    scene = create_duel_scene() | {"circumstances": {"DANGER": 0}}
    scene["runner"][1] = {"name": "Hound", "side": "pursuer", "traits": {"Wits": 2, "Athletics": 1}}
    scene["turn"] = {"pool": "Wits + Athletics"}
    result = gm.request("fair_scene", scene=scene, chance=0.6, language="ru")
    assert "60%" in result["text"]
    assert result["changes"]
    gm.request("save_scene", scene=scene)
    for change in result["changes"]:
        edited_scene = edit_scene(gm.request("scene", name=scene["name"]), change)
        assert get_mean_chance(gm.request("try_scene", scene=edited_scene)["odds"]) == pytest.approx(change["chance"])


@pytest.mark.slow
def test_a_target_that_no_change_reaches_is_reported(gm):
    rules = 'ruleset "Doom"\nextends d20\nrule doom "Doom" at start of turn\n  pursuers win\n'
    gm.request("save_ruleset", name="doom", text=rules, version=None)
    runners = [{"name": side, "side": side} for side in ("prey", "pursuer")]
    result = gm.request("fair_scene", scene={"ruleset": "doom", "runner": runners})
    assert (result["chance"], result["reached"], result["changes"]) == (0, False, [])
    assert "No change that was tried brings it within 3 points of 50%." in result["text"]


def test_an_invalid_search_is_refused(gm):
    chase = gm.start(create_duel_scene())
    assert "no figure for Hound" in gm.expect_refusal("fair_chase", chase=chase, runner="Hound").text
    assert "chance" in gm.expect_refusal("fair_chase", chase=chase, chance=50).text
    assert gm.expect_refusal("fair_scene", scene=create_duel_scene() | {"runner": []}).code == "side_empty"
    gm.send_command(chase, "set", runner="Fox", status="won")
    assert gm.expect_refusal("fair_chase", chase=chase).code == "over"


def test_a_batch_applies_whole_or_not_at_all_and_only_for_the_gm(engine, gm):
    chase = gm.start(create_duel_scene())
    commands = [{"do": "set", "runner": name, "total": 2} for name in ("Fox", "Hound")]

    def get_totals():
        return [runner["total"] for runner in gm.watch(chase)["view"]["runners"]]

    refused_batch = {"do": "batch", "commands": [*commands, {"do": "set", "runner": "Nobody", "total": 1}]}
    assert "Nobody" in gm.expect_refusal("command", chase=chase, command=refused_batch).text
    batch = {"do": "batch", "commands": commands[:1]}
    assert engine.connect_player("Ann").expect_refusal("command", chase=chase, command=batch).code == "gm_only"
    assert get_totals() == [0, 0]
    assert gm.send_command(chase, "batch", commands=commands) == 1
    assert get_totals() == [2, 2]
    gm.send_command(chase, "undo")
    assert get_totals() == [0, 0]
