"""The Workshop's requests, which read, write and check the user's rulesets."""

import json

from headlong import limits
from headlong.language.loader import RulesetLoader
from tests.support.chases import create_duel_scene


def build_ruleset_text(target, extends="physical"):
    return f'ruleset "House"\nextends {extends}\ntarget {target}\n'


def test_saving_a_parent_ruleset_offers_a_swap_for_its_child(gm):
    parent = gm.request("save_ruleset", name="parent", text=build_ruleset_text(6), version=None)
    gm.request("save_ruleset", name="child", text='ruleset "Child"\nextends parent\n', version=None)
    gm.watch(gm.start(create_duel_scene(ruleset="child")))
    gm.request("save_ruleset", name="parent", text=build_ruleset_text(7), version=parent["version"])
    assert gm.receive("rules", lambda item: item["newer"])["ruleset"] == "child"


def test_an_exported_ruleset_depends_on_no_other_user_ruleset(gm, tmp_path):
    gm.request("save_ruleset", name="base", text=build_ruleset_text(8), version=None)
    gm.request("new_ruleset", name="Built on it", extends="base")
    file = gm.request("export_ruleset", name="built_on_it")
    (tmp_path / file["name"]).write_text(file["text"], encoding="utf-8")
    assert RulesetLoader(tmp_path).load("built_on_it").target.evaluate(None) == 8


def test_a_save_never_overwrites_a_concurrent_change(engine, gm):
    opened = gm.request("new_ruleset", name="contested", extends="physical")
    path = engine.data / "rulesets" / "contested.chase"
    assert (opened["own"], opened["text"]) == (True, path.read_text(encoding="utf-8"))
    path.write_bytes(("\ufeff" + build_ruleset_text(6).replace("\n", "\r\n")).encode())
    assert (
        gm.expect_refusal("save_ruleset", name="contested", text=build_ruleset_text(7), version=opened["version"]).code
        == "ruleset_changed"
    )
    assert (
        gm.expect_refusal("save_ruleset", name="Contested", text=build_ruleset_text(7), version=None).code
        == "ruleset_exists"
    )
    assert gm.expect_refusal("new_ruleset", name="contested", extends="physical").code == "ruleset_exists"
    reopened = gm.request("ruleset", name="contested")
    assert reopened["text"] == build_ruleset_text(6)
    save = {"name": "contested", "text": build_ruleset_text(7), "version": reopened["version"]}
    assert gm.request("save_ruleset", **save) == gm.request("save_ruleset", **save)
    assert path.read_text() == build_ruleset_text(7)


def test_files_are_written_only_inside_the_rulesets_directory(engine, gm):
    before = set(engine.data.parent.rglob("*.chase"))
    for name in "../out", "..\\out", str(engine.data / "x")[-80:], ".hidden", "a/b", "c:x", "NUL", "a\0b", "_", 'a"b':
        assert (
            gm.expect_refusal("save_ruleset", name=name, text=build_ruleset_text(6), version=None).code
            == "bad_ruleset_name"
        )
        assert gm.expect_refusal("new_ruleset", name=name, extends="physical").code == "bad_ruleset_name"
    bundled = gm.request("ruleset", name="physical")
    assert (
        gm.expect_refusal("save_ruleset", name="Physical", text="", version=bundled["version"]).code
        == "ruleset_bundled"
    )
    long_text = "#" * (limits.MAX_RULESET_LENGTH + 1)
    assert (
        f"{limits.MAX_RULESET_LENGTH:,}"
        in gm.expect_refusal("save_ruleset", name="long", text=long_text, version=None).text
    )
    assert set(engine.data.parent.rglob("*.chase")) == before


def test_a_text_that_the_loader_would_refuse_is_not_saved(engine, gm):
    utf_16 = build_ruleset_text(6).encode("utf-16-le").decode()
    assert "UTF-8" in gm.expect_refusal("save_ruleset", name="wide", text=utf_16, version=None).text
    assert not (engine.data / "rulesets" / "wide.chase").exists()


def test_a_file_over_the_length_limit_is_refused_and_not_truncated(engine):
    (engine.data / "rulesets" / "vast.chase").write_text("#" * (limits.MAX_RULESET_LENGTH + 9))
    assert f"limit of {limits.MAX_RULESET_LENGTH:,}" in engine.connect_gm().expect_refusal("ruleset", name="vast").text


def test_a_resent_swap_gets_its_first_answer_after_the_file_becomes_invalid(gm):
    saved = gm.request("save_ruleset", name="brittle", text=build_ruleset_text(6), version=None)
    swap = {"id": "brittle", "chase": gm.start(create_duel_scene()), "command": {"do": "swap", "ruleset": "brittle"}}
    assert gm.request("command", **swap) == {"revision": 1}
    gm.request("save_ruleset", name="brittle", text="?", version=saved["version"])
    assert gm.request("command", **swap) == {"revision": 1}


def test_an_imported_scene_leaves_no_ruleset_if_refused_and_never_replaces_an_invalid_one(engine):
    gm, directory = engine.connect_gm(), engine.data / "rulesets"
    file = {"headlong": "scene", "format": 1, "ruleset": {"name": "gift", "text": build_ruleset_text(6)}}
    assert (
        gm.expect_refusal("import", text=json.dumps(file | {"scene": create_duel_scene(edge="Nobody")})).code
        == "unknown_runner"
    )
    assert list(directory.iterdir()) == []
    (directory / "gift.chase").write_text("extends nothing_here")
    name = gm.request("import", text=json.dumps(file | {"scene": create_duel_scene()}))["scene"]
    assert gm.request("scene", name=name)["ruleset"] == "gift_2"


def test_a_check_returns_diagnostics_examples_and_the_reference_and_stores_nothing(engine, gm):
    examples = 'example "Right"\n expect target = 6\nexample "Wrong"\n expect target = 2\n'
    checked = gm.request("check_ruleset", name="draft", text=build_ruleset_text(6) + examples)
    assert [(item["label"], item["line"], item["passed"]) for item in checked["examples"]] == [
        ("Right", 4, True),
        ("Wrong", 6, False),
    ]
    assert (len(checked["problems"]), checked["sheet"]["title"]) == (1, "House")
    broken = gm.request("check_ruleset", name="draft", text=build_ruleset_text("self.sped"))
    assert (broken["problems"][0]["line"], broken["sheet"]) == (3, None)
    assert not (engine.data / "rulesets" / "draft.chase").exists()
