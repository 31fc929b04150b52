"""A chase from its start to its ending, over real sockets."""

from tests.support.chases import choose_next_command, create_duel_scene, fetch_whole_log


def test_a_gm_and_two_players_play_a_chase_to_its_end(shared_engine, gm):
    chase = gm.start(create_duel_scene(fox={"pool": 12}, share_odds=True))
    players = [shared_engine.connect_player("Ann"), shared_engine.connect_player("Bob", language="ru")]
    view, *_ = [client.watch(chase)["view"] for client in (gm, *players)]
    assert players[0].receive("odds", lambda message: message["odds"])["odds"]["prey"][0]["chance"] > 0.5
    while view["phase"] != "over":
        command = choose_next_command(view)
        sender = players[command["runner"]] if command["do"] in ("roll", "choose") else gm
        revision = sender.request("command", chase=chase, command=command, seen=view["revision"])["revision"]
        views = [client.receive("update")["view"] for client in (gm, *players)]
        assert [view["revision"] for view in views] == [revision] * 3
        view = views[0]
    assert [runner["status"] for runner in view["runners"]].count("won") == 1
    assert [entry["revision"] for entry in fetch_whole_log(players[0], chase)] == list(range(revision + 1))
    assert all(isinstance(text, str) for text in gm.received_messages)  # text frames, not binary ones
