"""Files in format 2 open in every later release. The fixtures are never regenerated or edited."""

import json
import shutil
from pathlib import Path

import pytest

from headlong.i18n.messages import load_catalog
from tests.storage.support import expand_export, is_superset
from tests.support.chases import fetch_view, fetch_whole_log, play_commands
from tests.support.pictures import create_png, download_picture
from tests.support.server_process import ServerProcess

FIXTURE_DIRECTORY = Path(__file__).with_name("format-2")
# By chase: its phase, the faces of its last roll, and its first runner's total, position and team.
EXPECTED = {
    "Route": ("check", [2], (None, 3, None)),
    "Crew": ("roll", [8, 1, 2, 3, 4], (0, None, "The van")),
    "Reroll": ("roll", [3, 2, 10, 4, 1, 10, 7], (6, None, None)),
}


def read_fixture(name):
    return (FIXTURE_DIRECTORY / name).read_text(encoding="utf-8")


def assert_intact_and_playable(gm, chase, name):
    stored_steps = expand_export(read_fixture(f"{name.lower()}.headlong.json"))["steps"]
    steps = expand_export(gm.request("export", chase=chase)["text"])["steps"]
    for new, old in zip(steps, stored_steps, strict=True):
        assert all(is_superset(new[part], old[part]) for part in ("state", "entry", "trail"))
    view, (phase, faces, standing) = fetch_view(gm, chase), EXPECTED[name]
    assert (view["phase"], *(view["runners"][0][key] for key in ("total", "position", "team"))) == (phase, *standing)
    assert sorted(die["face"] for die in fetch_whole_log(gm, chase)[-1]["roll"]["dice"]) == sorted(faces)
    if name == "Route":
        assert download_picture(gm, view["route"]["locations"][2]["image"], chase=chase) == create_png()
    play_commands(gm, chase, 12)
    while fetch_view(gm, chase)["gm"]["undo"]:
        gm.send_command(chase, "undo")
    assert is_superset(
        expand_export(gm.request("export", chase=chase)["text"])["steps"][-1]["state"], steps[0]["state"]
    )


def test_the_database_opens_whole_and_plays_on(tmp_path):
    shutil.copy(FIXTURE_DIRECTORY / "chases.sqlite", tmp_path)
    engine = ServerProcess(tmp_path)
    try:
        gm = engine.start().connect_gm()
        chases = {listed["name"]: listed["chase"] for listed in gm.request("lobby")["chases"]}
        assert chases.keys() == EXPECTED.keys()
        for name, chase in chases.items():
            assert_intact_and_playable(gm, chase, name)
        stored_scene = json.loads(read_fixture("prepared.scene.json"))["scene"]
        assert is_superset(gm.request("scene", name="Prepared route"), stored_scene)
    finally:
        engine.close()
    engine.assert_no_traceback()


@pytest.mark.parametrize("name", EXPECTED)
def test_an_exported_chase_opens_whole_and_plays_on(gm, name):
    chase = gm.request("import", text=read_fixture(f"{name.lower()}.headlong.json"))["chase"]
    assert_intact_and_playable(gm, chase, name)


def test_an_exported_scene_starts_with_its_route_and_picture(gm):
    chase = gm.start(gm.request("import", text=read_fixture("prepared.scene.json"))["scene"])
    locations = fetch_view(gm, chase)["route"]["locations"]
    assert (len(locations), download_picture(gm, locations[2]["image"], chase=chase)) == (8, create_png())


def test_every_phrase_that_a_stored_log_can_name_is_still_there():
    assert set(read_fixture("phrases.txt").split()) <= load_catalog("en").keys()
