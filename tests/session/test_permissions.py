"""A player can do and see only what is theirs, on their own connection or through a relay."""

import json
from typing import get_args

import pytest

from headlong.session.dispatcher import GM_ONLY_HANDLERS
from tests.support.chases import POOL, create_duel_scene, fetch_whole_log
from tests.support.protocol_client import RefusalError

SWAP = {"do": "swap", "ruleset": "social"}


def create_gm_requests(chase):
    named_requests = {
        request_type: {"name": "x"}
        for request_type in ["scene", "delete_scene", "export_scene", "ruleset", "export_ruleset", "invite"]
    }
    return named_requests | {
        "start": {"scene": create_duel_scene()},
        "try_scene": {"scene": create_duel_scene()},
        "save_scene": {"scene": create_duel_scene()},
        "export": {"chase": chase},
        "import": {"text": ""},
        "delete": {"chase": chase},
        "upload_picture": {"data": ""},
        "picture": {"image": "picture:0"},
        "form": {"ruleset": "physical"},
        "sheet": {"chase": chase, "runner": "Fox"},
        "preview_swap": {"chase": chase, "command": SWAP},
        "replace_token": {},
        "invite_spectators": {},
        "spectate": {"spectated": chase},
        "engine_status": {},
        "interfaces": {},
        "network_access": {"address": None},
        "clear_problems": {},
        "module": {},
        "install_module": {},
        "quit": {"run": "x"},
        "complete_ruleset": {"name": "x", "text": "", "line": 1, "column": 1},
        "recipes": {"name": "x", "text": ""},
        "ruleset_usage": {"name": "x"},
        "rename_ruleset": {"name": "x", "new_name": "y", "version": ""},
        "delete_ruleset": {"name": "x", "version": ""},
        "archived_rulesets": {},
        "restore_ruleset": {"file": "x"},
        "preview_replace_ruleset": {"name": "x", "text": ""},
        "replace_ruleset": {"name": "x", "text": "", "version": ""},
        "new_ruleset": {"name": "x", "extends": "physical"},
        "check_ruleset": {"name": "x", "text": ""},
        "save_ruleset": {"name": "x", "text": "", "version": None},
        "compare": {"first": "physical", "second": "social"},
        "fair_chase": {"chase": chase},
        "fair_scene": {"scene": create_duel_scene()},
        "cancel": {"request": "x"},
    }


@pytest.fixture(params=["own connection", "through a relay"])
def ann(request, engine):
    """A client that acts as Ann, and the fields that its requests need for that."""
    return (
        (engine.connect_player("Ann"), {})
        if request.param == "own connection"
        else (engine.connect_gm(relay="seats"), {"player": "Ann"})
    )


def test_a_player_is_refused_every_gm_request(gm, ann):
    chase, (client, player_fields) = gm.start(create_duel_scene()), ann
    requests = create_gm_requests(chase)
    assert requests.keys() == {get_args(model.model_fields["type"].annotation)[0] for model in GM_ONLY_HANDLERS}
    for request_type, fields in requests.items():
        refusal = client.expect_refusal(request_type, **fields, **player_fields)
        assert "player" in refusal.text if player_fields and "chase" not in fields else refusal.code == "gm_only"
    feeds = [{"audience": "gm", "language": "en"}]
    assert client.expect_refusal("watch", chase=chase, feeds=feeds, **player_fields).code == "gm_only"


def test_a_player_acts_only_for_their_own_runner(gm, ann):
    chase, (client, player_fields) = gm.start(create_duel_scene()), ann
    gm.send_command(chase, "declare", pool=POOL)
    for command, code in [
        ({"do": "roll", "runner": "Hound"}, "not_yours"),
        ({"do": "roll", "runner": "Fox", "faces": [8, 8, 8]}, "no_real_dice"),
        ({"do": "set", "runner": "Fox", "total": 9}, "gm_only"),
        ({"do": "undo"}, "gm_only"),
        (SWAP, "gm_only"),
    ]:
        assert client.expect_refusal("command", chase=chase, command=command, **player_fields).code == code
    assert client.request("command", chase=chase, command={"do": "roll", "runner": "Fox"}, **player_fields) == {
        "revision": 2
    }


def test_own_prompts_include_only_the_players_own_guess(gm, ann):
    chase, (client, player_fields) = gm.start(create_duel_scene(options=["guessing"])), ann
    gm.send_command(chase, "declare", pool=POOL)
    gm.send_command(chase, "guess", runner="Hound", successes=3)
    revision = gm.send_command(chase, "guess", runner="Fox", successes=2)
    own_prompts = client.request("own_prompts", chase=chase, **player_fields)
    assert own_prompts["revision"] == revision
    assert [prompt["guess"] for prompt in own_prompts["prompts"] if prompt["kind"] == "guess"] == [{"successes": 2}]


def test_a_player_can_neither_name_another_player_nor_relay(engine, gm):
    chase = gm.start(create_duel_scene())
    command = {"do": "give_up", "runner": "Hound"}
    assert (
        engine.connect_player("Ann").expect_refusal("command", chase=chase, player="Bob", command=command).code
        == "gm_only"
    )
    with pytest.raises(RefusalError, match="bad_key"):
        engine.connect_player("Ann", relay="world")


def test_a_chase_without_the_players_runner_is_refused_like_a_missing_one(engine, gm):
    chase, eve = gm.start(create_duel_scene()), engine.connect_player("Eve")
    for request_type, fields in [("watch", {}), ("log", {"before": 9}), ("chase_rules", {}), ("offers", {})]:
        assert str(eve.expect_refusal(request_type, chase=chase, **fields)) == str(
            eve.expect_refusal(request_type, chase="other", **fields)
        )
    assert eve.request("lobby")["chases"] == []
    gm.send_command(chase, "set", runner="Fox", players=["Eve"])
    eve.watch(chase)
    gm.send_command(chase, "set", runner="Fox", players=[], name="Vixen")
    assert eve.receive("deleted")["chase"] == chase
    gm.send_command(chase, "declare", pool=POOL)
    eve.flush()
    assert "Vixen" not in "".join(eve.received_messages)


def test_a_relayed_user_with_no_runner_reads_the_players_log(engine, gm):
    chase = gm.start(create_duel_scene(hound={"name": "Moriarty", "hidden": "all"}))
    gm.send_command(chase, "give_up", runner="Moriarty")
    relayed_log = fetch_whole_log(engine.connect_gm(relay="onlookers"), chase, player="Eve")
    assert relayed_log == fetch_whole_log(engine.connect_player("Ann"), chase) != fetch_whole_log(gm, chase)


def record_player_messages(engine, gm, hound, guess):
    """Return every message that Ann is sent during a turn in which she makes each kind of request."""
    chase, ann = gm.start(create_duel_scene(hound=hound, options=["guessing"])), engine.connect_player("Ann")
    request_ids = map(str, range(99))

    def send_request(request_type, **fields):
        ann.receive_reply(ann.send(request_type, id=next(request_ids), chase=chase, **fields))

    send_request("watch")
    send_request("offers")
    gm.send_command(chase, "declare", pool=POOL)
    gm.send_command(chase, "guess", runner=1, successes=guess)
    send_request("command", command={"do": "roll", "runner": "Fox"})
    send_request("command", command={"do": "guess", "runner": "Fox", "successes": 1})
    for name in "Moriarty", "Moriartie", 1:
        send_request("command", command={"do": "roll", "runner": name})
        send_request("plan", runner=name)
    gm.send_command(chase, "roll", runner="Fox", faces=[8, 2, 3])
    send_request("command", command={"do": "roll", "runner": "Fox"})
    send_request("log", before=99)
    send_request("own_prompts")
    send_request("watch", feeds=[{"audience": "players", "language": "ru"}])
    markdown = gm.request("export", chase=chase, format="markdown")["text"]
    return [text.replace(chase, "") for text in (*ann.received_messages, markdown)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (({}, 0), ({}, 3)),
        (({"name": "Moriarty", "hidden": "all", "portrait": "m.png"}, 1), ({"name": "Adler", "hidden": "all"}, 1)),
        (({"hidden": "traits", "traits": {"speed": 10}}, 1), ({"hidden": "traits", "traits": {"speed": 12}}, 1)),
        (({"link": "Actor.one"}, 1), ({"link": "Actor.two"}, 1)),
    ],
    ids=["guess", "hidden runner", "hidden trait", "link"],
)
def test_chases_that_differ_only_in_a_secret_send_a_player_the_same_bytes(engine, gm, one, other):
    first = record_player_messages(engine, gm, *one)
    assert first == record_player_messages(engine, gm, *other)
    assert len(first) > 15
    assert engine.token not in "".join(first)


def test_no_request_reads_a_path(engine, gm, tmp_path):
    outside = tmp_path / "outside.chase"
    outside.write_text('ruleset "Private words"\nextends physical\n')
    (engine.data / "beside.chase").write_text(outside.read_text())
    chase = gm.start(create_duel_scene())
    for path in str(outside)[-80:], "../beside", "../beside.chase", "..\\beside":
        scene = f"ruleset = {json.dumps(path)}\nrunner = []"
        for request_type, fields in [
            ("start", {"scene": create_duel_scene(ruleset=str(outside))}),
            ("start", {"scene": path}),
            ("save_scene", {"scene": create_duel_scene(ruleset=path)}),
            ("import", {"text": scene}),
            ("command", {"chase": chase, "command": {"do": "swap", "ruleset": path}}),
            ("form", {"ruleset": path}),
            ("ruleset", {"name": path}),
            ("export_ruleset", {"name": path}),
            ("new_ruleset", {"name": "borrower", "extends": path}),
            ("compare", {"first": path, "second": "physical"}),
        ]:
            gm.expect_refusal(request_type, **fields)
        assert gm.request("check_ruleset", name="x", text=f'ruleset "X"\nextends "{path}"')["sheet"] is None
    assert "Private words" not in "".join(gm.received_messages)
