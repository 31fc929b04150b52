"""Only a valid key opens a socket, and a replaced key stops working."""

import json
import os
import stat

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from headlong.protocol.errors import RequestError
from headlong.server.credentials import FileCredentials
from tests.support.chases import create_duel_scene, fetch_view
from tests.support.protocol_client import TIMEOUT_SECONDS, RefusalError


def receive_until_closed(url, first_message, **options):
    with connect(url, proxy=None, **options) as websocket:
        websocket.send(first_message)
        received_texts = []
        with pytest.raises(ConnectionClosed):
            while True:
                received_texts.append(websocket.recv(TIMEOUT_SECONDS))
        return received_texts


def test_without_a_valid_key_a_socket_gets_only_bad_key_and_changes_nothing(shared_engine, gm):
    chase = gm.start(create_duel_scene())
    hello = {"type": "hello", "protocol": 1}
    attempts = [
        hello,
        hello | {"key": ""},
        hello | {"key": None},
        hello | {"key": shared_engine.token[:-1]},
        hello | {"key": shared_engine.token + "0"},
        hello | {"key": "ключ", "protocol": 99},
        {"type": "delete", "id": "1", "chase": chase},
        [],
    ]
    origins = None, shared_engine.url, "null"
    received_texts = [
        receive_until_closed(shared_engine.ws, json.dumps(attempt), origin=origin)
        for attempt in attempts
        for origin in origins
    ]
    received_texts += [
        receive_until_closed(shared_engine.ws, malformed_text) for malformed_text in ("", "{", b"\xff", "[" * 10_000)
    ]
    assert all(texts == received_texts[0] for texts in received_texts)
    assert [json.loads(text)["code"] for text in received_texts[0]] == ["bad_key"]
    assert fetch_view(gm, chase)["revision"] == 0


def test_a_players_link_is_stable_until_it_is_replaced(shared_engine, gm):
    old = shared_engine.get_player_key("Dana")
    assert gm.request("invite", name="Dana") == {
        "name": "Dana",
        "link": f"{shared_engine.url}/#key={old}",
        "local": True,
    }
    dana = shared_engine.connect(old)
    assert (dana.welcome["player"], dana.welcome["pairing"]) == ("Dana", None)
    gm.request("invite", name="Dana", replace=True)
    assert dana.receive("refusal")["code"] == "bad_key"
    with pytest.raises(ConnectionClosed):
        dana.request("lobby")
    with pytest.raises(RefusalError, match="bad_key"):
        shared_engine.connect(old)
    assert shared_engine.connect_player("Dana").welcome["player"] == "Dana"


def test_the_token_is_stored_privately_and_can_be_replaced(engine):
    gm, other, old, ann = engine.connect_gm(), engine.connect_gm(), engine.token, engine.get_player_key("Ann")
    assert gm.welcome["pairing"] == engine.pairing
    if os.name == "posix":
        assert stat.S_IMODE((engine.data / "keys.json").stat().st_mode) == 0o600
        assert stat.S_IMODE(engine.data.stat().st_mode) == 0o700
    new = gm.request("replace_token")["pairing"].partition("#")[2]
    assert other.receive("refusal")["code"] == "bad_key"
    with pytest.raises(RefusalError, match="bad_key"):
        engine.connect(old)
    engine.connect(new)
    engine.stop()
    engine.start("--new-token")
    assert engine.token not in (old, new)
    assert engine.connect(ann).welcome["player"] == "Ann"
    assert ann not in engine.output
    assert not any(key.encode() in (engine.data / "chases.sqlite").read_bytes() for key in (old, new, ann))


def test_rewriting_the_keys_keeps_unknown_fields(tmp_path):
    path = tmp_path / "keys.json"
    original = {"port": 8642, "token": "0" * 32, "seats": {"Ann": "1" * 32}, "comment": "Thursday's group"}
    path.write_text(json.dumps(original))
    FileCredentials(path).save_port(9000)
    assert json.loads(path.read_text()) == original | {"port": 9000}


def test_an_unreadable_keys_file_is_reported_by_its_path(tmp_path):
    (tmp_path / "keys.json").mkdir()
    with pytest.raises(RequestError, match=r"keys\.json cannot be opened"):
        FileCredentials(tmp_path / "keys.json")
