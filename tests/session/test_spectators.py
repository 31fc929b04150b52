"""A spectator reads the players' view of the chase that the GM has selected, and can do nothing else."""

from typing import get_args

import pytest

from headlong.session.connections import SPECTATOR
from headlong.session.dispatcher import GM_ONLY_HANDLERS, PLAYER_HANDLERS
from headlong.session.spectators import SPECTATOR_REQUESTS
from tests.session.test_permissions import create_gm_requests
from tests.support.chases import POOL, create_duel_scene
from tests.support.in_process_engine import SocketClosedError
from tests.support.protocol_client import RefusalError


def get_spectator_key(gm, **fields):
    return gm.request("invite_spectators", **fields)["link"].partition("#key=")[2]


def test_a_spectator_gets_the_same_updates_as_a_player(engine, gm):
    chase = gm.start(create_duel_scene(hound={"name": "Moriarty", "hidden": "all"}, options=["guessing"]))
    gm.request("spectate", spectated=chase)
    spectator, ann = engine.connect(get_spectator_key(gm)), engine.connect_player("Ann")
    assert spectator.welcome == ann.welcome | {"player": "", "pairing": None, "spectated": chase}
    assert spectator.watch(chase) == ann.watch(chase)
    gm.send_command(chase, "declare", pool=POOL)
    ann.send_command(chase, "guess", runner="Fox", successes=2)
    gm.send_command(chase, "set", runner="Moriarty", total=1)
    for _ in range(3):
        assert spectator.receive("update") == ann.receive("update")
    assert spectator.request("log", chase=chase, before=9) == ann.request("log", chase=chase, before=9)
    assert "Moriarty" not in "".join(spectator.received_messages)


def test_a_spectator_is_refused_every_other_request(engine, gm):
    chase = gm.start(create_duel_scene(options=["guessing"]))
    gm.send_command(chase, "set", runner="Fox", players=[SPECTATOR])
    revision = gm.send_command(chase, "declare", pool=POOL)
    gm.request("spectate", spectated=chase)
    key = get_spectator_key(gm)
    spectator = engine.connect(key)
    requests = create_gm_requests(chase) | {
        "lobby": {},
        "command": {"chase": chase, "command": {"do": "give_up", "runner": "Fox"}},
        "plan": {"chase": chase, "runner": "Fox"},
        **{name: {"chase": chase} for name in ("own_prompts", "offers", "chase_form", "chase_rules")},
    }
    refused_models = (PLAYER_HANDLERS | GM_ONLY_HANDLERS).keys() - SPECTATOR_REQUESTS
    assert requests.keys() == {get_args(model.model_fields["type"].annotation)[0] for model in refused_models}
    for request_type, fields in requests.items():
        assert spectator.expect_refusal(request_type, **fields).code == "spectator_only"
    for request_type, fields in [
        ("watch", {"feeds": [{"audience": "gm", "language": "en"}]}),
        ("watch", {"player": "Ann"}),
        ("log", {"before": 9, "audience": "gm"}),
    ]:
        assert spectator.expect_refusal(request_type, chase=chase, **fields).code == "gm_only"
    with pytest.raises(RefusalError, match="bad_key"):
        engine.connect(key, relay="world")
    assert gm.watch(chase)["view"]["revision"] == revision


def test_a_spectator_reads_only_the_selected_chase(engine, gm):
    first, second = gm.start(create_duel_scene()), gm.start(create_duel_scene())
    key = get_spectator_key(gm)
    spectator = engine.connect(key)
    assert spectator.welcome["spectated"] is None
    assert spectator.expect_refusal("watch", chase=first).code == "no_chase"
    assert gm.expect_refusal("spectate", spectated="unknown").code == "no_chase"

    gm.request("spectate", spectated=first)
    spectator = engine.connect(key)
    spectator.watch(first)
    assert spectator.expect_refusal("log", chase=second, before=9).code == "no_chase"
    gm.request("spectate", spectated=second)
    gm.send_command(first, "declare", pool=POOL)
    with pytest.raises(SocketClosedError):
        spectator.receive("update")

    engine.restart()
    spectator = engine.connect(key)
    assert spectator.welcome["spectated"] == second
    assert spectator.expect_refusal("watch", chase=first).code == "no_chase"
    engine.connect_gm().request("delete", chase=second)
    assert engine.connect(key).welcome["spectated"] is None


def test_the_spectators_link_is_stable_until_it_is_replaced(engine, gm):
    old_key = get_spectator_key(gm)
    assert get_spectator_key(gm) == old_key != engine.get_player_key(SPECTATOR)
    spectator = engine.connect(old_key)
    new_key = get_spectator_key(gm, replace=True)
    assert spectator.receive("refusal")["code"] == "bad_key"
    with pytest.raises(RefusalError, match="bad_key"):
        engine.connect(old_key)
    assert engine.connect(new_key).welcome["player"] == ""


def test_only_the_gm_is_told_who_is_connected(engine, gm):
    key = get_spectator_key(gm)
    assert gm.request("engine_status")["connected"] == {"players": [], "gm": 1, "foundry": 0, "spectators": 0}
    bob, ann, spectator = engine.connect_player("Bob"), engine.connect_player("Ann"), engine.connect(key)
    engine.connect_player("Ann")
    engine.connect_gm(relay="world")
    assert gm.receive("engine")["connected"] == {"players": ["Ann", "Bob"], "gm": 1, "foundry": 1, "spectators": 1}
    bob.close()
    assert gm.receive("engine")["connected"]["players"] == ["Ann"]
    for client in ann, spectator:
        client.flush()
        assert client.unread_messages == []
