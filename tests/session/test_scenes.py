"""Prepared scenes: their versions, their lookup, and the canonical names in them."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.chases import POOL, create_duel_scene, fetch_view


def get_versions(gm):
    return {scene["name"]: scene["version"] for scene in gm.request("lobby")["scenes"] if scene["prepared"]}


def test_a_save_replaces_only_the_loaded_version(engine):
    gm = engine.connect_gm()
    first = gm.request("save_scene", scene=create_duel_scene(name="Ёлка docks", about="first"))["version"]
    for spelling in "Ёлка docks", "елка-DOCKS", " ёлка_docks ":
        assert gm.expect_refusal("save_scene", scene=create_duel_scene(name=spelling)).code == "scene_exists"
    second = gm.request("save_scene", scene=create_duel_scene(name="Елка Docks", about="second"), version=first)[
        "version"
    ]
    refusal = gm.expect_refusal("save_scene", scene=create_duel_scene(name="Ёлка docks", about="third"), version=first)
    assert (refusal.code, "Елка Docks" in refusal.text) == ("scene_changed", True)
    assert gm.expect_refusal("delete_scene", name="Ёлка docks", version=first).code == "scene_changed"
    engine.restart()
    gm = engine.connect_gm()
    assert get_versions(gm) == {"Елка Docks": second}
    assert gm.request("scene", name="елка docks")["about"] == "second"
    for _ in range(2):
        gm.request("delete_scene", name="Елка Docks", version=second)
    assert get_versions(gm) == {}


def test_a_resent_save_is_no_conflict_even_after_a_restart(engine):
    gm = engine.connect_gm()
    created = gm.request("save_scene", id="create", scene=create_duel_scene())
    assert gm.request("save_scene", id="create", scene=create_duel_scene()) == created
    request = {
        "id": "edit",
        "scene": create_duel_scene(about="edited", ruleset="Physical"),
        "version": created["version"],
    }
    edited = gm.request("save_scene", **request)
    engine.restart()
    assert engine.connect_gm().request("save_scene", **request) == edited != created


def test_a_renamed_scene_does_not_replace_another(engine):
    gm = engine.connect_gm()
    version = gm.request("save_scene", scene=create_duel_scene(name="One"))["version"]
    gm.request("save_scene", scene=create_duel_scene(name="Two", about="precious"))
    assert gm.expect_refusal("save_scene", scene=create_duel_scene(name="Two"), version=version).code == "scene_changed"
    gm.request("save_scene", scene=create_duel_scene(name="Three"), version=version)
    assert get_versions(gm).keys() == {"One", "Two", "Three"}


def test_an_import_is_numbered_beside_another_spelling_of_its_name(engine):
    gm = engine.connect_gm()
    gm.request("save_scene", scene=create_duel_scene(name="the docks"))
    text = 'name = "The Docks"\nruleset = "physical"\nrunner = []'
    assert [gm.request("import", text=text)["scene"] for _ in range(2)] == ["The Docks (2)"] * 2
    assert get_versions(gm).keys() == {"the docks", "The Docks (2)"}


def test_stored_scenes_that_differ_only_in_spelling_stay_distinct(engine):
    engine.stop()
    with closing(sqlite3.connect(engine.data / "chases.sqlite")) as database, database:
        for name in "Duel", "duel":
            database.execute(
                "INSERT INTO scenes (name, scene) VALUES (?, ?)", (name, json.dumps(create_duel_scene(name=name)))
            )
    gm = engine.start().connect_gm()
    versions = get_versions(gm)
    gm.request("save_scene", scene=create_duel_scene(name="duel", about="edited"), version=versions["duel"])
    for _ in range(2):
        gm.request("delete_scene", name="duel")
    assert get_versions(gm) == {"Duel": versions["Duel"]}


@pytest.mark.parametrize("prepared_name", ["Junkyard", "junkyard", "Junkyard dogs"])
def test_the_chosen_scene_starts_when_a_prepared_and_a_ready_name_collide(engine, prepared_name):
    gm = engine.connect_gm()
    gm.request("save_scene", scene=create_duel_scene(name=prepared_name))
    listed = [summary for summary in gm.request("lobby")["scenes"] if summary["name"] in (prepared_name, "junkyard")]
    assert len(listed) == 2
    for summary in listed:
        lookups = [{"prepared": summary["prepared"]}] + ([] if prepared_name == "junkyard" else [{}])
        for lookup in lookups:
            view = fetch_view(gm, gm.request("start", scene=summary["name"], **lookup)["chase"])
            assert [runner["name"] for runner in view["runners"]] == summary["runners"]
            assert gm.request("scene", name=summary["name"], **lookup)["name"] == summary["label"]
            assert summary["runners"][0] in gm.request("export_scene", name=summary["name"], **lookup)["text"]
    gm.request("delete_scene", name=prepared_name)
    assert gm.expect_refusal("start", scene="junkyard", prepared=True).code == "no_scene"


def test_a_scene_is_read_with_the_names_that_its_ruleset_declares(gm):
    text = """ruleset "House"
extends physical
trait night_sight "Тёмное зрение" = 0
circumstance coat "Шкура": pale "Светлый" | dark "Тёмный"
circumstance soaked "Soaked": yes or no
"""
    gm.request("save_ruleset", name="house", text=text, version=None)
    sheet = {
        "traits": {"темное зрение": 2, "WITS": 3},
        "circumstances": {"шкура": "темный", "Soaked": "да"},
        "counters": {"Bashing": 1},
        "conditions": ["STUNNED"],
        "specialties": {"Athletics": ["Running"]},
        "rote": ["Wits"],
        "again": {"Wits": 9},
    }
    scene = create_duel_scene(
        fox=sheet | {"sheet": sheet | {"traits": {"Undeclared": 1}}},
        hound={"mark": "fox"},
        ruleset="House",
        edge="FOX",
        options=["Guessing"],
        circumstances={"Danger": 1},
        turn={"pool": "Wits+Athletics", "consequence": "Bashing"},
    )
    gm.request("save_scene", scene=scene)
    result = gm.request("scene", name="Duel")
    fox, hound = result["runner"]
    expected_sheet = {
        "traits": {"night_sight": 2, "wits": 3},
        "circumstances": {"coat": "dark", "soaked": True},
        "counters": {"bashing": 1},
        "conditions": ["stunned"],
        "specialties": {"athletics": ["Running"]},
        "rote": ["wits"],
        "again": {"wits": 9},
    }
    assert {key: fox[key] for key in sheet} == expected_sheet
    assert {key: fox["sheet"][key] for key in sheet} == expected_sheet | {"traits": {"Undeclared": 1}}
    assert (result["ruleset"], result["edge"], hound["mark"]) == ("house", "Fox", "Fox")
    assert (result["options"], result["circumstances"]) == (["guessing"], {"danger": 1})
    assert (result["turn"]["pool"], result["turn"]["consequence"]) == (POOL, "bashing")
    assert fetch_view(gm, gm.start(result))["runners"] == fetch_view(gm, gm.start(scene))["runners"]


def test_names_that_do_not_resolve_are_read_as_they_were_saved(engine, gm):
    path = engine.rulesets_directory / "house.chase"
    path.write_text('extends physical\ntrait luck = 0\ntrait nerve "Nerve" = 0\ntrait grit = 0\ntrait fate = 0')
    traits = {"Luck": 1, "Nerve": 2, "Grit": 3, "Fate": 4}
    gm.request("save_scene", scene=create_duel_scene(ruleset="house", fox={"traits": traits}))
    path.write_text('extends physical\ntrait nerve "Grit" = 0\ntrait fate = 0')
    assert gm.request("scene", name="Duel")["runner"][0]["traits"] == {"Luck": 1, "nerve": 2, "Grit": 3, "fate": 4}
    path.write_text("extends nothing")
    assert gm.request("scene", name="Duel")["runner"][0]["traits"] == traits
