"""A request that is malformed or over a limit gets a refusal that names the cause."""

import pytest

from headlong import limits
from tests.support.chases import POOL, create_duel_scene
from tests.support.protocol_client import RefusalError


def test_a_request_over_a_limit_is_refused_with_the_limits_value(gm):
    chase = gm.start(create_duel_scene())
    runners = [{"name": f"R{index}", "side": "prey"} for index in range(limits.MAX_RUNNERS + 1)]
    story = {"do": "declare", "pool": POOL, "story": "x" * (limits.MAX_TEXT_LENGTH + 1)}
    for request_type, fields, limit in [
        ("start", {"scene": create_duel_scene(runner=runners)}, limits.MAX_RUNNERS),
        ("start", {"scene": create_duel_scene(name="x" * (limits.MAX_NAME_LENGTH + 1))}, limits.MAX_NAME_LENGTH),
        ("start", {"scene": create_duel_scene(fox={"traits": {"wits": 10**30}})}, limits.MAX_NUMBER),
        ("start", {"scene": create_duel_scene(fox={"pool": limits.MAX_POOL_SIZE + 1})}, limits.MAX_POOL_SIZE),
        ("command", {"chase": chase, "command": story}, limits.MAX_TEXT_LENGTH),
        ("import", {"text": "#" * (limits.MAX_SCENE_LENGTH + 1)}, limits.MAX_SCENE_LENGTH),
    ]:
        assert str(limit) in gm.expect_refusal(request_type, **fields).text.replace(",", "")


def test_a_malformed_request_is_refused_with_its_cause_and_the_connection_survives(gm):
    chase = gm.start(create_duel_scene())
    assert "lobby" in gm.expect_refusal("loby").text
    assert "roll" in gm.expect_refusal("command", chase=chase, command={"do": "rol", "runner": 0}).text
    assert "runner" in gm.expect_refusal("command", chase=chase, command={"do": "roll", "runer": 0}).text
    assert "chase" in gm.expect_refusal("watch").text
    assert not gm.expect_refusal("watch", language="ru").text.isascii()
    assert gm.request("log", chase=chase, before=10**30) and gm.request("log", chase=chase, before=-(10**30)) == []


def test_background_requests_are_limited_per_connection(engine, gm):
    engine.core.job_runners.comparisons.is_running.clear()
    request_ids = [
        gm.send("compare", first="physical", second="social") for _ in range(limits.MAX_BACKGROUND_REQUESTS + 1)
    ]
    assert str(limits.MAX_BACKGROUND_REQUESTS) in gm.receive_reply(request_ids[-1])["text"]


def test_connections_are_limited_per_player(engine):
    key = engine.get_player_key("Collector")
    for _ in range(limits.MAX_CONNECTIONS_PER_PLAYER):
        engine.connect(key)
    with pytest.raises(RefusalError, match=f"limit of {limits.MAX_CONNECTIONS_PER_PLAYER} connections"):
        engine.connect(key)
    assert engine.connect_player("Ann").request("lobby")


def test_engine_wide_limits_are_named_and_deleting_frees_capacity(engine, gm, monkeypatch):
    for name, value in [
        ("MAX_CONNECTIONS", 3),
        ("MAX_CHASES", 2),
        ("MAX_INVITED_PLAYERS", 1),
        ("MAX_PREPARED_SCENES", 1),
        ("MAX_GM_MESSAGE_BYTES", limits.MAX_PLAYER_MESSAGE_BYTES + 1),
    ]:
        monkeypatch.setattr(limits, name, value)
    chase, _ = gm.start(create_duel_scene()), gm.start(create_duel_scene())
    assert "limit of 2 stored chases" in gm.expect_refusal("start", scene=create_duel_scene()).text
    assert gm.expect_refusal("export", chase=chase).code == "export_too_large"
    gm.request("delete", chase=chase)
    gm.start(create_duel_scene())
    for request_type, first_fields, second_fields in [
        ("invite", {"name": "Ann"}, {"name": "Bob"}),
        ("save_scene", {"scene": create_duel_scene()}, {"scene": create_duel_scene(name="Another")}),
    ]:
        gm.request(request_type, **first_fields)
        assert "limit of 1 " in gm.expect_refusal(request_type, **second_fields).text
        gm.request(request_type, **first_fields)
    engine.connect_gm(), engine.connect_gm()
    with pytest.raises(RefusalError, match="limit of 3 connections"):
        engine.connect_gm()
