"""Files in format 1 open in every later release. The fixtures are never regenerated or edited."""

import json

from headlong.i18n.messages import load_catalog
from tests.storage.support import FORMAT_1_DIRECTORY, expand_export, is_superset
from tests.support.chases import fetch_view, fetch_whole_log, play_commands

EXPORT = (FORMAT_1_DIRECTORY / "chase.headlong.json").read_text(encoding="utf-8")
SCENE = (FORMAT_1_DIRECTORY / "prepared.scene.json").read_text(encoding="utf-8")


def list_standings(view):
    return [(runner["name"], runner["total"], runner["target"]) for runner in view["runners"]]


def assert_intact_and_playable(engine, chase):
    gm = engine.connect_gm()
    steps = expand_export(gm.request("export", chase=chase)["text"])["steps"]
    for new, old in zip(steps, json.loads(EXPORT)["steps"], strict=True):
        assert all(is_superset(new[part], old[part]) for part in ("state", "entry", "trail"))
    view, log = fetch_view(gm, chase), fetch_whole_log(gm, chase)
    assert (view["revision"], view["phase"], view["ruleset"]["label"]) == (28, "roll", "Rooftops")
    assert list_standings(view) == [("Fox", 3, 13), ("Hound", 2, 11), ("Shade", 0, 11)]
    assert len(log) == 28  # the sync has no entry
    assert [die["face"] for die in log[-1]["roll"]["dice"]] == [1, 2, 3, 4, 5]
    ann = engine.connect_player("Ann", language="ru")
    assert fetch_whole_log(ann, chase) and fetch_view(ann, chase)
    assert "Shade" not in "".join(ann.received_messages)

    ann.send_command(chase, "choose", runner="Fox", use=["dramatic"])
    assert fetch_whole_log(gm, chase)[-1]["roll"]["tone"] == "dire"
    play_commands(gm, chase, 20)
    while fetch_view(gm, chase)["gm"]["undo"]:
        gm.send_command(chase, "undo")
    # Undo keeps the Dexterity that Fox's sheet was synced to, which moves both targets by 1 from the scene's.
    assert list_standings(fetch_view(gm, chase)) == [("Fox", 0, 12), ("Hound", 0, 11)]


def test_the_database_opens_whole_and_plays_on(format_1_engine):
    gm = format_1_engine.start().connect_gm()
    (listed,) = gm.request("lobby")["chases"]
    assert is_superset(gm.request("scene", name="Over the tiles"), json.loads(SCENE)["scene"])
    assert_intact_and_playable(format_1_engine, listed["chase"])


def test_the_exports_open_whole_and_play_on(shared_engine, gm):
    assert_intact_and_playable(shared_engine, gm.request("import", text=EXPORT)["chase"])
    chase = gm.start(gm.request("import", text=SCENE)["scene"])
    assert list_standings(fetch_view(gm, chase)) == [("Fox", 0, 13), ("Hound", 0, 10)]


def test_every_phrase_that_a_stored_log_can_name_is_still_there():
    assert set((FORMAT_1_DIRECTORY / "phrases.txt").read_text().split()) <= load_catalog("en").keys()


def test_a_scene_with_a_negative_pool_is_imported(gm):
    content = json.loads(SCENE)
    content["scene"] |= {"name": "Negative pool"}
    content["scene"]["runner"][1]["pool"] = -3
    name = gm.request("import", text=json.dumps(content))["scene"]
    assert gm.request("scene", name=name)["runner"][1]["pool"] == -3
