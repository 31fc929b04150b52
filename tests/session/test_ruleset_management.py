"""The requests that rename, delete, restore and replace rulesets, and those that assist in editing one."""

import pytest

from tests.support.chases import create_duel_scene

HOUSE_TEXT = 'ruleset "House"\nextends physical\ntrait luck "Luck": merit\n'


@pytest.fixture
def version(gm):
    """The version of `house`, which a child, a grandchild and a prepared scene use."""
    saved = gm.request("save_ruleset", name="house", text=HOUSE_TEXT, version=None)
    gm.request("save_ruleset", name="child", text='EXTENDS "House.chase"  # mine\ntarget self.luck\n', version=None)
    gm.request("save_ruleset", name="grandchild", text="extends child\n", version=None)
    scene = create_duel_scene(fox={"traits": {"luck": 2}}, ruleset="house", name="Lucky")
    gm.request("save_scene", scene=scene, version=None)
    return saved["version"]


def read_text(gm, name):
    return gm.request("ruleset", name=name)["text"]


def index_rulesets(gm):
    return {summary["name"]: summary for summary in gm.request("lobby")["rulesets"] if summary["own"]}


def test_a_rename_updates_children_scenes_and_the_title_and_leaves_a_chase_running(gm, version):
    chase = gm.start(create_duel_scene(ruleset="house"))
    assert gm.request("ruleset_usage", name="House") == {"rulesets": ["child", "grandchild"], "scenes": ["Lucky"]}
    for _ in range(2):  # A resent request has the same answer.
        renamed = gm.request("rename_ruleset", name="house", new_name="7 Nights", version=version)
    assert (renamed["name"], renamed["text"]) == ("7_nights", HOUSE_TEXT.replace("House", "7 Nights"))
    assert read_text(gm, "child") == 'EXTENDS "7_nights"  # mine\ntarget self.luck\n'
    assert gm.request("scene", name="Lucky")["ruleset"] == "7_nights"
    rulesets = index_rulesets(gm)
    assert {name: item["playable"] for name, item in rulesets.items()} == dict.fromkeys(
        ("7_nights", "child", "grandchild"), True
    )
    assert rulesets["7_nights"]["former_names"] == ["house"]
    assert gm.request("chase_rules", chase=chase)["title"] == "House"
    gm.request("save_ruleset", name="house", text="extends social", version=None)
    assert index_rulesets(gm)["7_nights"]["former_names"] == []


def test_a_refused_request_changes_no_file(engine, gm, version):
    directory = engine.data / "rulesets"
    texts = {path: path.read_bytes() for path in directory.iterdir()}
    for code, request_type, fields in (
        ("ruleset_exists", "rename_ruleset", {"name": "house", "new_name": "Child", "version": version}),
        ("ruleset_exists", "rename_ruleset", {"name": "house", "new_name": "social", "version": version}),
        ("bad_ruleset_name", "rename_ruleset", {"name": "house", "new_name": "../up", "version": version}),
        ("ruleset_bundled", "rename_ruleset", {"name": "physical", "new_name": "mine", "version": version}),
        ("ruleset_outdated", "rename_ruleset", {"name": "house", "new_name": "mine", "version": "old"}),
        ("ruleset_outdated", "delete_ruleset", {"name": "house", "version": "old"}),
        ("ruleset_outdated", "replace_ruleset", {"name": "house", "text": "target 3", "version": "old"}),
        ("bad_ruleset", "replace_ruleset", {"name": "house", "text": "t\0a\0", "version": version}),
        ("not_archived", "restore_ruleset", {"file": "../house.chase"}),
    ):
        assert gm.expect_refusal(request_type, **fields).code == code
    assert {path: path.read_bytes() for path in directory.iterdir()} == texts


def test_restoring_a_deleted_ruleset_mends_its_children_and_archives_a_namesake(gm, version):
    for _ in range(2):
        gm.request("delete_ruleset", name="house", version=version)
    assert {name: item["playable"] for name, item in index_rulesets(gm).items()} == {
        "child": False,
        "grandchild": False,
    }
    gm.request("save_ruleset", name="house", text="extends social\n", version=None)
    (archived,) = gm.request("archived_rulesets")
    assert gm.request("restore_ruleset", file=archived["file"])["text"] == HOUSE_TEXT
    assert index_rulesets(gm)["grandchild"]["playable"]
    (namesake,) = gm.request("archived_rulesets")
    assert gm.request("restore_ruleset", file=namesake["file"])["text"] == "extends social\n"


def test_a_replacement_is_previewed_with_what_it_breaks_and_is_offered_to_a_chase(gm, version):
    gm.watch(gm.start(create_duel_scene(ruleset="house")))
    text = 'ruleset "House"\r\nextends physical\r\ntarget 9\r\n'
    preview = gm.request("preview_replace_ruleset", name="house", text=text)
    changes = [(line["change"], line["text"]) for line in preview["hunks"][0] if line["change"] != "none"]
    assert changes == [("removed", 'trait luck "Luck": merit'), ("added", "target 9")]
    assert any(line["change"] == "added" and "9" in line["text"] for line in preview["rules"])
    assert (preview["error_count"], preview["broken"]) == (
        0,
        {"rulesets": ["child", "grandchild"], "scenes": ["Lucky"]},
    )
    assert gm.request("preview_replace_ruleset", name="house", text="extends nothing")["error_count"] == 1
    gm.request("replace_ruleset", name="house", text=text, version=preview["version"])
    assert gm.receive("rules", lambda status: status["newer"])["ruleset"] == "house"
    assert [item["name"] for item in gm.request("archived_rulesets")] == ["house"]


@pytest.mark.slow
def test_recipes_say_whether_they_fit_and_go_before_an_included_section(gm):
    text = 'extends base\nhide the total if self is pursuer\n\n# The parent\nincluded "base"\nextends d20\n'
    result = gm.request("recipes", name="mine", text=text)
    recipes = {recipe["title"]: recipe for recipe in result["recipes"]}
    assert result["line_count"] == 2
    assert recipes["A hidden lead"]["present"]
    assert recipes["A deadline"]["problem"] is None
    assert "Edge" in recipes["The Edge contested every turn"]["problem"]


def test_a_diagnostic_is_in_the_language_of_the_request_and_has_its_edits(gm):
    result = gm.request("check_ruleset", name="mine", text="extends physical\ntarget self.sped", language="ru")
    (problem,) = result["problems"]
    assert problem["fix"] == "Может быть, «speed»?"
    assert problem["edits"] == [{"text": "speed", "source": "target self.speed", "appended": ""}]
