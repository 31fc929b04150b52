"""Commands, updates and the log."""

from collections import Counter

from headlong import limits
from tests.support.chases import POOL, create_duel_scene, fetch_view, fetch_whole_log, play_commands


def test_each_command_reaches_every_watcher_before_its_answer(engine, gm):
    chase = gm.start(create_duel_scene())
    ann, bob = engine.connect_player("Ann"), engine.connect_player("Bob")
    for client in gm, ann, bob:
        assert client.watch(chase)["view"]["phase"] == "declare"
    gm.send_command(chase, "declare", pool=POOL)
    assert ann.send_command(chase, "roll", runner="Fox") == 2
    assert [message["view"]["revision"] for message in ann.unread_messages if message["type"] == "update"] == [1, 2]
    rolls = [
        client.receive("update", lambda message: message["view"]["revision"] == 2)["entries"][0]["roll"]
        for client in (gm, ann, bob)
    ]
    assert rolls[0]["dice"] == rolls[1]["dice"] == rolls[2]["dice"]
    assert len(rolls[0]["dice"]) >= 3


def test_the_engines_dice_show_every_face_about_equally_often(gm):
    chase = gm.start(create_duel_scene(fox={"pool": 100}))
    gm.send_command(chase, "declare", pool=POOL)
    for _ in range(20):
        gm.send_command(chase, "roll", runner="Fox")
        gm.send_command(chase, "undo")
    rolls = [entry["roll"] for entry in fetch_whole_log(gm, chase) if entry["kind"] == "roll"]
    faces = Counter(die["face"] for roll in rolls for die in roll["dice"] if die["origin"] == "first")
    assert sorted(faces) == list(range(1, 11))
    assert all(100 < count < 300 for count in faces.values())  # The mean is 200, and the standard deviation 13.


def test_a_resent_command_has_no_second_effect(engine, gm):
    chase = gm.start(create_duel_scene())
    gm.send_command(chase, "declare", pool=POOL)
    request = {"id": "same", "chase": chase, "command": {"do": "roll", "runner": "Fox"}}
    first = gm.request("command", **request)
    log = fetch_whole_log(gm, chase)
    assert engine.connect_gm().request("command", **request) == first
    assert fetch_whole_log(gm, chase) == log


def test_request_ids_are_scoped_by_player(engine, gm):
    chase = gm.start(create_duel_scene())
    gm.request("command", id="1", chase=chase, command={"do": "declare", "pool": POOL})
    result = engine.connect_player("Ann").request(
        "command", id="1", chase=chase, command={"do": "roll", "runner": "Fox"}
    )
    assert result == {"revision": 2}


def test_a_resent_start_creates_one_chase(gm):
    assert gm.request("start", id="start once", scene=create_duel_scene()) == gm.request(
        "start", id="start once", scene=create_duel_scene()
    )


def test_concurrent_commands_of_two_players_are_both_applied(engine, gm):
    chase = gm.start(create_duel_scene(options=["guessing"]))
    seen = gm.send_command(chase, "declare", pool=POOL)
    clients = {"Fox": engine.connect_player("Ann"), "Hound": engine.connect_player("Bob")}
    pending_requests = [
        (
            client,
            client.send("command", chase=chase, seen=seen, command={"do": "guess", "runner": name, "successes": 1}),
        )
        for name, client in clients.items()
    ]
    assert sorted(
        client.receive_reply(request_id)["result"]["revision"] for client, request_id in pending_requests
    ) == [2, 3]
    assert fetch_view(gm, chase)["phase"] == "roll"


def test_a_command_on_an_outdated_view_is_refused_in_the_requests_language(engine, gm):
    chase = gm.start(create_duel_scene())
    seen = gm.send_command(chase, "declare", pool=POOL)
    gm.send_command(chase, "amend", pool="dexterity + athletics")
    ann = engine.connect_player("Ann", language="ru-RU")
    request = {"chase": chase, "seen": seen, "command": {"do": "roll", "runner": "Fox"}}
    russian, english = ann.expect_refusal("command", **request), ann.expect_refusal("command", language="en", **request)
    assert russian.code == english.code == "outdated"
    assert english.text.isascii() and not russian.text.isascii()
    assert fetch_view(gm, chase)["revision"] == 2


def test_one_connection_can_have_a_feed_for_each_audience_and_language(gm):
    chase = gm.start(create_duel_scene())
    feeds = [
        {"audience": audience, "language": language} for audience in ("gm", "players") for language in ("en", "ru")
    ]
    gm.request("watch", chase=chase, feeds=feeds)
    gm.send_command(chase, "declare", pool=POOL)
    updates = [message for message in gm.unread_messages if message["type"] == "update" and not message["fresh"]]
    assert [{"audience": message["audience"], "language": message["language"]} for message in updates] == feeds
    assert [message["view"]["gm"] is None for message in updates] == [False, False, True, True]
    assert [message["view"]["status"].isascii() for message in updates] == [True, False, True, False]
    gm.request("watch", chase=chase, feeds=feeds[3:])
    gm.unread_messages.clear()
    gm.send_command(chase, "undo")
    assert [
        (message["audience"], message["language"]) for message in gm.unread_messages if message["type"] == "update"
    ] == [("players", "ru")]


def test_the_log_comes_in_pages_and_a_watch_can_catch_up(engine, gm):
    chase, count = gm.start(create_duel_scene()), limits.LOG_PAGE_SIZE + 20
    play_commands(gm, chase, count)
    late_client = engine.connect_gm()
    latest = late_client.watch(chase)
    assert (len(latest["entries"]), latest["earlier"]) == (limits.LOG_PAGE_SIZE, True)
    assert [entry["revision"] for entry in fetch_whole_log(late_client, chase)] == list(range(count + 1))
    assert [entry["revision"] for entry in late_client.watch(chase, after=5)["entries"]] == list(range(6, count + 1))
    assert late_client.watch(chase, after=count)["entries"] == []
    assert late_client.watch(chase, after=-1)["earlier"] is False


def test_no_update_is_sent_after_unwatch(engine, gm):
    chase, other = gm.start(create_duel_scene()), engine.connect_gm()
    fetch_view(other, chase)
    other.unread_messages.clear()
    gm.send_command(chase, "declare", pool=POOL)
    other.flush()
    assert other.unread_messages == []


def test_deleting_a_chase_notifies_its_watchers(engine, gm):
    chase, ann = gm.start(create_duel_scene()), engine.connect_player("Ann")
    ann.watch(chase)
    gm.request("delete", chase=chase)
    assert ann.receive("deleted")["chase"] == chase
    assert gm.expect_refusal("watch", chase=chase).code == "no_chase"


def test_the_lobby_reflects_started_ended_and_deleted_chases(engine, gm):
    cleo = engine.connect_player("Cleo")
    assert cleo.request("lobby") == {"type": "lobby", "chases": [], "scenes": [], "rulesets": []}
    gm.request("lobby")
    chase = gm.start(create_duel_scene(fox={"players": ["Cleo"]}))
    (before,) = cleo.receive("lobby")["chases"]
    assert (before["chase"], before["runners"], before["over"]) == (chase, ["Fox", "Hound"], False)
    gm.send_command(chase, "give_up", runner="Hound")
    assert cleo.receive("lobby")["chases"][0]["over"]
    assert gm.receive("lobby", lambda lobby: lobby["chases"][0]["over"])["chases"][0]["chase"] == chase
    gm.request("delete", chase=chase)
    assert cleo.receive("lobby")["chases"] == []


def test_a_player_can_read_the_form_rules_offers_and_plan(engine, gm):
    chase, ann = gm.start(create_duel_scene()), engine.connect_player("Ann")
    assert ann.request("chase_form", chase=chase) == gm.request("form", ruleset="physical")
    assert ann.request("chase_rules", chase=chase)["sections"]
    assert len(ann.request("offers", chase=chase)) >= 20
    assert [offer["terms"]["pool"] for offer in ann.request("offers", chase=chase, terms={"pool": POOL})] == [POOL]
    gm.send_command(chase, "declare", pool=POOL)
    assert ann.request("plan", chase=chase, runner="Fox", use=["willpower"])["count"] == 6
    assert gm.request("sheet", chase=chase, runner="Fox")["given"] == {"wits": 2, "athletics": 1}
