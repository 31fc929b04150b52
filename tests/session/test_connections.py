"""Handshakes, the order of replies, relay election, and errors of the engine itself."""

import asyncio

import pytest

from tests.support.chases import POOL, create_duel_scene
from tests.support.protocol_client import RefusalError


def test_a_ping_overtakes_pending_requests_which_stay_in_order(engine, gm, monkeypatch):
    load_ruleset, is_released = engine.core.rulesets.load_ruleset, asyncio.Event()

    async def load_after_release(name):
        await is_released.wait()
        return await load_ruleset(name)

    monkeypatch.setattr(engine.core.rulesets, "load_ruleset", load_after_release)
    pending_ids = [gm.send("form", ruleset="social"), gm.send("ruleset", name="physical")]
    assert gm.request("ping") is None
    assert engine.connect_player("Ann").request("ping") is None
    assert gm.unread_messages == []
    is_released.set()
    assert [gm.receive("answer")["id"] for _ in pending_ids] == pending_ids


def test_an_internal_error_is_refused_and_logged_and_the_connection_survives(engine, gm, monkeypatch, caplog):
    monkeypatch.setattr(engine.core.rulesets, "read_text", lambda name: 1 / 0)
    assert gm.expect_refusal("ruleset", name="physical").code == "internal"
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    assert engine.token not in caplog.text
    caplog.clear()
    assert gm.request("ping") is None


def test_a_database_error_is_refused_as_storage_and_changes_nothing(engine, gm, caplog):
    async def set_read_only(value):
        engine.database.execute(f"PRAGMA query_only = {value}")

    chase = gm.start(create_duel_scene())
    engine.run_until_complete(set_read_only("ON"))
    refusal = gm.expect_refusal("command", chase=chase, command={"do": "declare", "pool": POOL})
    assert (refusal.code, caplog.messages) == ("storage", [refusal.text])
    caplog.clear()
    engine.run_until_complete(set_read_only("OFF"))
    assert gm.send_command(chase, "declare", pool=POOL) == 1


def test_the_longest_connected_tab_of_a_world_is_its_relay(engine):
    first, second, third = (engine.connect_gm(relay="world") for _ in range(3))
    other_world = engine.connect_gm(relay="another world")
    assert [client.receive("relay")["active"] for client in (first, second, third, other_world)] == [
        True,
        False,
        False,
        True,
    ]
    first.close()
    assert second.receive("relay")["active"]
    third.flush()
    assert third.unread_messages == []


def test_another_protocol_version_is_refused_before_unknown_fields_are(engine):
    with pytest.raises(RefusalError, match=r"wrong_protocol.*protocol 1"):
        engine.connect_gm(protocol=2, novelty=True)
