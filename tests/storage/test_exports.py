"""Chases and scenes as files, and files that were edited."""

import json
import random
import re
from itertools import count

import pytest
from markdown_it import MarkdownIt

from headlong.catalog.ready_scenes import load_ready_scenes
from tests.storage.support import expand_export
from tests.support.chases import (
    POOL,
    choose_next_command,
    create_duel_scene,
    fetch_view,
    fetch_whole_log,
    play_commands,
)
from tests.support.iterations import ITERATION_FACTOR

HOUSE = 'ruleset "House"\nextends physical\ntarget {}\n'


def export_json(gm, chase):
    return gm.request("export", chase=chase)["text"]


def start_eventful_chase(gm):
    """A short chase that has used every part of a state."""
    scene = create_duel_scene(hound={"hidden": "traits", "again": {"wits": 9}}, options=["guessing"])
    chase = gm.start(scene)
    gm.send_command(chase, "add", name="Hare", side="prey", pool=4, counters={"bashing": 1}, conditions=["steadfast"])
    gm.send_command(chase, "row", runner="Fox", label="Mud", amount=4)
    gm.send_command(chase, "contest")
    gm.send_command(chase, "roll", runner="Hare", faces=[8, 1, 1, 1])
    gm.send_command(chase, "edge", runner="Fox")
    gm.send_command(chase, "boon", runner="Hound", modifier=1)
    gm.send_command(chase, "declare", pool=POOL, consequence="leg_wrack", story="Over the wall")
    for runner in range(3):
        gm.send_command(chase, "guess", runner=runner, successes=0)
    gm.send_command(chase, "roll", runner="Fox", faces=[1, 2, 3])
    gm.send_command(chase, "undo")
    gm.send_command(chase, "redo")
    return chase


@pytest.mark.parametrize("scene", load_ready_scenes())
def test_every_ready_scene_plays_and_comes_back_whole_from_an_export(gm, scene):
    chase = gm.start(scene)
    view = play_commands(gm, chase, 25)
    text = export_json(gm, chase)
    copy = gm.request("import", text="\ufeff" + text.replace("\n", "\r\n"))["chase"]
    assert copy != chase
    assert (fetch_view(gm, copy), fetch_whole_log(gm, copy), export_json(gm, copy)) == (
        view,
        fetch_whole_log(gm, chase),
        text,
    )
    play_commands(gm, copy, 3)


def test_whatever_play_makes_can_be_imported(gm):
    """The importer's checks are no stricter than play."""
    rng, names = random.Random(1), count()
    for _ in range(6):
        chase = gm.start(create_duel_scene(options=["guessing"]))
        for _ in range(120):
            view = fetch_view(gm, chase)
            runner = rng.choice(view["runners"])["id"]
            overrules = [
                {"do": "add", "name": f"Runner {next(names)}", "side": rng.choice(["prey", "pursuer"]), "pool": 6},
                {"do": "set", "runner": runner, "status": rng.choice(["running", "running", "won", "lost"])},
                {"do": "set", "runner": runner, "hidden": rng.choice(["no", "traits", "all"])},
                {"do": "swap", "ruleset": rng.choice(["physical", "physical", "social", "vehicle", "clocks"])},
                {"do": "suffer", "runner": runner, "consequence": rng.choice(["stunned", "lethal", "steadfast"])},
                {"do": "sync", "runner": runner, "counters": {"bashing": rng.randint(-1, 3)}},
                {"do": "choose", "runner": runner, "impose": False},
                {"do": rng.choice(["remove", "give_up"]), "runner": runner},
                {"do": rng.choice(["undo", "undo", "redo", "contest"])},
            ]
            command = rng.choice(overrules) if rng.random() < 0.5 else choose_next_command(view)
            gm.receive_reply(gm.send("command", chase=chase, command=command))
        assert fetch_whole_log(gm, gm.request("import", text=export_json(gm, chase))["chase"]) == fetch_whole_log(
            gm, chase
        )


def test_exports_carry_their_rules_to_an_engine_that_has_others_of_that_name(shared_engine, gm, engine):
    gm.request("save_ruleset", name="carried", text=HOUSE.format(8), version=None)
    gm.request("save_scene", scene=create_duel_scene(ruleset="Carried", name="Ambush"))
    files = [gm.request("export", chase=gm.start("Ambush")), gm.request("export_scene", name="Ambush")]
    assert [file["name"] for file in files] == ["ambush.headlong.json", "ambush.scene.json"]
    assert not any(shared_engine.data.parent.name in file["text"] for file in files)
    friend = engine.connect_gm()
    friend.request("save_ruleset", name="carried", text=HOUSE.format(3), version=None)
    friend.request("save_scene", scene=create_duel_scene(name="Ambush"))
    chase, scene = (friend.request("import", text=file["text"]) for file in files)
    assert scene == friend.request("import", text=files[1]["text"]) == {"chase": None, "scene": "Ambush (2)"}
    chases = (
        chase["chase"],
        friend.start("Ambush (2)"),
        friend.start("Ambush"),
        friend.start(create_duel_scene(ruleset="carried")),
    )
    assert [fetch_view(friend, each)["runners"][0]["target"] for each in chases] == [8, 8, 5, 3]


def test_scenes_are_prepared_read_imported_and_deleted(gm):
    half = create_duel_scene(
        name="Only the guards", edge=None, runner=[{"name": "Guard", "side": "pursuer", "pool": 4}]
    )
    gm.request("save_scene", scene=half)
    assert gm.request("scene", name="only the guards")["runner"][0]["pool"] == 4
    assert gm.expect_refusal("start", scene="Only the guards").code == "side_empty"
    assert gm.expect_refusal("save_scene", scene=create_duel_scene(fox={"traits": {"wist": 1}})).code == "unknown_trait"
    toml = (
        'name = "Typed"\nruleset = "physical"\nrunner = [{name = "A", side = "prey"}, {name = "B", side = "pursuer"}]'
    )
    assert gm.start(gm.request("import", text=toml)["scene"])
    listed = {scene["name"]: scene["prepared"] for scene in gm.request("lobby")["scenes"]}
    assert listed.items() >= ({"Typed": True} | dict.fromkeys(load_ready_scenes(), False)).items()
    gm.request("delete_scene", name="Typed")
    assert gm.expect_refusal("start", scene="Typed").code == "no_scene"


def test_a_newer_or_foreign_file_is_refused(gm):
    file = json.loads(export_json(gm, gm.start(create_duel_scene())))
    before = gm.request("lobby")["chases"]
    for text, code in [
        (json.dumps(file | {"format": 3, "steps": "of a new kind"}), "newer_export"),
        ('{"name": "package"}', "not_an_export"),
        (json.dumps(file)[:-9], "bad_export"),
        ('{"a":' * 100_000, "bad_export"),
        (json.dumps(file | {"rulesets": {}}), "bad_export"),
        ("Dear diary", "not_toml"),
    ]:
        assert gm.expect_refusal("import", text=text).code == code
    assert gm.request("lobby")["chases"] == before


def test_a_file_cannot_put_its_rules_over_those_of_another_chase(gm):
    chase = gm.start(create_duel_scene())
    forged = gm.request("import", text=export_json(gm, chase).replace("\\ntarget 5\\n", "\\ntarget 2\\n"))["chase"]
    assert [
        fetch_view(gm, each)["runners"][0]["target"] for each in (forged, chase, gm.start(create_duel_scene()))
    ] == [2, 5, 5]


def iterate_locations(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from iterate_locations(value)


def test_a_modified_export_is_refused_or_plays_on_without_an_internal_error(gm):
    text, rng, outcomes = json.dumps(expand_export(export_json(gm, start_eventful_chase(gm)))), random.Random(6), set()
    replacements = [
        None,
        True,
        -1,
        0,
        1,
        2,
        7,
        9999,
        10**9,
        10**30,
        "",
        "nonsense",
        "x" * 3000,
        [],
        [0, 0],
        [1],
        [99],
        {},
    ]
    replacements += ["prey", "pursuer", "running", "removed", "won", "roll", "guessing"]
    for _ in range(120 * ITERATION_FACTOR):
        file = json.loads(text)
        back = rng.choice([1, 1, 1, 3, 4, 10])
        part = file["steps"][-back][rng.choice(["state", "state", "state", "trail", "entry"])]
        container, key = rng.choice(list(iterate_locations(part)))
        container[key] = rng.choice(
            [it for it in replacements if container[key] is None or type(it) in (type(container[key]), type(None))]
        )
        reply = gm.receive_reply(gm.send("import", text=json.dumps(file)))
        outcomes.add(reply.get("code", "imported"))
        if reply["type"] == "answer":
            chase = reply["result"]["chase"]
            choose = {"do": "choose", "runner": 0, "use": ["dramatic"]}
            for command in [choose, None, None, None, *[{"do": "undo"}] * 12, None, None]:
                command = command or choose_next_command(fetch_view(gm, chase))
                assert gm.receive_reply(gm.send("command", chase=chase, command=command)).get("code") != "internal", (
                    key,
                    container,
                )
            gm.request("delete", chase=chase)
        gm.unread_messages.clear()
    assert outcomes == {"imported", "bad_export"}


def test_the_log_as_markdown_keeps_what_was_typed_as_text(gm):
    typed = "<b>*a*</b> [[/r 1d6]] @UUID[x]{y} \x1b[31m `c` ![i](j)"
    chase = gm.start(
        create_duel_scene(name=typed, about="1. one\n# two\n- three", fox={"name": typed}, hound={"hidden": "all"})
    )
    gm.send_command(chase, "declare", pool=POOL, story=f"{typed}\n\n    code")
    gm.send_command(chase, "roll", runner=0, faces=[8, 2, 3])
    gm.send_command(chase, "undo")
    gm.send_command(chase, "roll", runner=0, faces=[9, 9, 1])
    text = gm.request("export", chase=chase, format="markdown")["text"]
    html = MarkdownIt().enable("strikethrough").render(text)
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "p", "em", "strong", "ul", "li", "s"}
    assert "&lt;b&gt;*a*&lt;/b&gt; [[/r 1d6]] @UUID[x]{y} [31m `c` ![i](j)" in html
    assert "1. one # two - three" in html
    assert "On a failure: Lose a success" in html
    assert not re.search(r"\x1b|\[\[|@UUID\[", text)
    assert ("9 9 1" in text, "8 2 3" in text, "Hound" in text) == (True, False, False)
    assert "Hound" in gm.request("export", chase=chase, format="markdown", audience="gm")["text"]


def test_a_chase_that_retains_a_hidden_runner_after_undo_can_be_imported(gm):
    chase = gm.start(create_duel_scene())
    gm.send_command(chase, "declare", pool=POOL)
    gm.send_command(chase, "roll", runner="Fox", faces=[1, 2, 3])
    gm.send_command(chase, "add", name="Sniper", side="pursuer", link="Actor.sniper")
    gm.send_command(chase, "sync", runner="Sniper", hidden="all")
    gm.send_command(chase, "undo")
    assert fetch_view(gm, gm.request("import", text=export_json(gm, chase))["chase"]) == fetch_view(gm, chase)
