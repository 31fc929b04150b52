"""An open watch follows changes of visibility and of access."""

import pytest

from tests.support.chases import POOL, create_duel_scene, fetch_whole_log

PLAYERS_FEED = [{"audience": "players", "language": "en"}]


def receive_update(client, revision):
    return client.receive("update", lambda update: update["view"]["revision"] == revision)


@pytest.mark.parametrize("hidden", ["traits", "all"])
def test_a_change_of_visibility_replaces_the_players_log(engine, gm, hidden):
    chase, ann, relay = (
        gm.start(create_duel_scene(hound={"name": "Moriarty"})),
        engine.connect_player("Ann"),
        engine.connect_gm(relay="redaction"),
    )
    gm.send_command(chase, "declare", pool=POOL)
    gm.send_command(chase, "roll", runner="Fox", faces=[8, 2, 3])
    gm.send_command(chase, "roll", runner="Moriarty", faces=[8, 2, 3])
    gm.watch(chase)
    relay.watch(chase, feeds=PLAYERS_FEED)
    previous = ann.watch(chase)
    for command, fields in [("set", {"runner": "Moriarty", "hidden": hidden}), ("undo", {}), ("redo", {})]:
        revision = gm.send_command(chase, command, **fields)
        update = receive_update(ann, revision)
        assert update["fresh"]
        assert update["view"]["redaction"] != previous["view"]["redaction"]
        assert update["entries"][:4] != previous["entries"][:4]
        assert update["entries"] == fetch_whole_log(ann, chase) == fetch_whole_log(relay, chase, audience="players")
        assert receive_update(relay, revision) == update
        assert not receive_update(gm, revision)["fresh"]
        previous = update
    assert ("Moriarty" in str(previous)) == (hidden == "traits")
    assert not receive_update(ann, gm.send_command(chase, "set", runner="Fox", total=2))["fresh"]


def test_a_player_cannot_read_the_gms_log(engine, gm):
    chase = gm.start(create_duel_scene())
    assert engine.connect_player("Ann").expect_refusal("log", chase=chase, before=9, audience="gm").code == "gm_only"
    assert (
        engine.connect_gm(relay="log").expect_refusal("log", chase=chase, before=9, audience="gm", player="Ann").code
        == "gm_only"
    )


def test_a_watch_resumes_when_the_player_has_a_runner_again(engine, gm):
    chase, gwen = gm.start(create_duel_scene(share_odds=True)), engine.connect_player("Gwen")
    gm.send_command(chase, "set", runner="Fox", players=["Gwen"])
    gwen.watch(chase)
    gm.send_command(chase, "undo")
    assert gwen.receive("deleted") == {"type": "deleted", "chase": chase, "reason": "no_runner"}
    gwen.unread_messages.clear()
    update = receive_update(gwen, gm.send_command(chase, "redo"))
    assert update["fresh"]
    assert update["entries"] == fetch_whole_log(gwen, chase)
    assert gwen.receive("odds", lambda message: message["odds"])
    assert not receive_update(gwen, gm.send_command(chase, "declare", pool=POOL))["fresh"]


def test_a_suspended_watch_gets_nothing_but_the_deletion(engine, gm):
    chase, ann, departed = gm.start(create_duel_scene()), engine.connect_player("Ann"), engine.connect_player("Ann")
    ann.watch(chase)
    departed.watch(chase)
    gm.send_command(chase, "set", runner="Fox", players=[])
    for client in ann, departed:
        client.receive("deleted")
        client.unread_messages.clear()
    departed.request("unwatch", chase=chase)
    gm.send_command(chase, "declare", pool=POOL)
    gm.request("delete", chase=chase)
    ann.flush()
    departed.flush()
    assert ann.unread_messages == [{"type": "deleted", "chase": chase, "reason": "deleted"}]
    assert departed.unread_messages == []


def test_the_ruleset_status_has_the_digest_of_the_saved_file(engine):
    gm = engine.connect_gm()
    saved = gm.request("save_ruleset", name="house", text="extends physical\ntarget 8", version=None)
    chase = gm.start(create_duel_scene(ruleset="house"))
    assert gm.watch(chase)["view"]["digest"] == gm.receive("rules")["digest"]
    saved = gm.request("save_ruleset", name="house", text="extends physical\ntarget 9", version=saved["version"])
    digest = gm.receive("rules")["digest"]
    assert receive_update(gm, gm.send_command(chase, "swap", ruleset="house"))["view"]["digest"] == digest
    gm.request("save_ruleset", name="house", text="extends nothing", version=saved["version"])
    assert gm.receive("rules", lambda status: status["problems"])["digest"] is None
