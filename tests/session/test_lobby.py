"""The lobby stays correct and cheap, and neither listing nor playing chases blocks other clients."""

import json
import random
import sys
from contextlib import contextmanager

from headlong import limits
from headlong.play.mechanics.targets import compute_target
from headlong.views.chase import build_chase_summary, build_chase_view
from tests.support.chases import POOL, create_duel_scene, fetch_view, play_commands

TRACER_TOOL_ID = 4


@contextmanager
def trace_calls(engine):
    """Yield a list that collects the function name and the loop iteration of each call that builds part of a view."""
    calls, monitoring = [], sys.monitoring
    monitoring.use_tool_id(TRACER_TOOL_ID, "tracer")
    monitoring.register_callback(
        TRACER_TOOL_ID,
        monitoring.events.PY_START,
        lambda code, _: calls.append((code.co_name, engine.loop.iteration_count)),
    )
    for function in compute_target, build_chase_view, build_chase_summary:
        monitoring.set_local_events(TRACER_TOOL_ID, function.__code__, monitoring.events.PY_START)
    try:
        yield calls
    finally:
        monitoring.free_tool_id(TRACER_TOOL_ID)


def apply_update(lobby, update):
    replaced = {*update["removed"], *(summary["chase"] for summary in update["chases"])}
    lobby["chases"] = update["chases"] + [summary for summary in lobby["chases"] if summary["chase"] not in replaced]
    lobby |= {key: update[key] for key in ("scenes", "rulesets") if update[key] is not None}


def normalize_lobby(lobby):
    return lobby | {"chases": sorted(lobby["chases"], key=lambda summary: summary["chase"])}


def test_listing_builds_no_view_and_yields_between_chases(engine, gm, monkeypatch):
    monkeypatch.setattr(limits, "SLICE_SECONDS", 0)
    chases = [gm.start(create_duel_scene()) for _ in range(12)]
    engine.restart()
    gm = engine.connect_gm()
    for client in gm, engine.connect_player("Ann"):
        with trace_calls(engine) as calls:
            assert len(client.request("lobby")["chases"]) == 12
        names, iterations = zip(*calls, strict=True)
        assert names == ("build_chase_summary",) * 12
        assert len(set(iterations)) == 12

    with trace_calls(engine) as calls:
        gm.send_command(chases[0], "declare", pool=POOL)
        assert gm.receive("lobby")["chases"][0]["chase"] == chases[0]
    assert [name for name, _ in calls].count("build_chase_summary") == 2  # one for each audience

    with trace_calls(engine) as calls:
        for _ in range(3):
            fetch_view(gm, chases[0])
    names = [name for name, _ in calls]
    assert (names.count("build_chase_view"), "compute_target" in names) == (1, True)


def test_watching_and_playing_yield_between_the_targets_of_a_chase(engine, gm, monkeypatch):
    monkeypatch.setattr(limits, "SLICE_SECONDS", 0)
    guards = [{"name": f"Guard {index}", "side": "pursuer", "traits": {"speed": 20 + index}} for index in range(9)]
    chase = gm.start(create_duel_scene(runner=create_duel_scene()["runner"] + guards))
    for request_type, fields in [("watch", {}), ("command", {"command": {"do": "declare", "pool": POOL}})]:
        with trace_calls(engine) as calls:
            gm.request(request_type, chase=chase, **fields)
        assert len({iteration for name, iteration in calls if name == "compute_target"}) >= 11


def test_commands_that_interleave_are_each_applied_once(engine, gm, monkeypatch):
    monkeypatch.setattr(limits, "SLICE_SECONDS", 0)
    clients = [engine.connect_gm() for _ in range(4)]
    chase = gm.start(create_duel_scene())
    gm.watch(chase)
    for index in range(10):
        for client_index, client in enumerate(clients):  # Two clients send each request.
            label = f"{client_index % 2}-{index}"
            command = {"do": "row", "runner": "Fox", "label": label, "amount": 1}
            client.send("command", id=label, chase=chase, command=command)
    revisions = [[client.receive("answer")["result"]["revision"] for _ in range(10)] for client in clients]
    assert revisions[:2] == revisions[2:]
    assert sorted(revisions[0] + revisions[1]) == list(range(1, 21))
    assert len(gm.receive("update", lambda update: update["view"]["revision"] == 20)["view"]["gm"]["rows"]) == 20


def test_an_incremental_update_has_the_same_size_however_many_chases_exist(engine):
    gm, update_sizes = engine.connect_gm(), []
    for chase_count in 1, 60:
        chases = [gm.start(create_duel_scene()) for _ in range(chase_count)]
        with engine.connect_gm() as subscriber:
            subscriber.request("lobby", incremental=True)
            gm.send_command(chases[0], "declare", pool=POOL)
            update = subscriber.receive("lobby_update")
        assert [summary["chase"] for summary in update["chases"]] == chases[:1]
        assert (update["removed"], update["scenes"], update["rulesets"]) == ([], None, None)
        update_sizes.append(len(json.dumps(update)))
    assert update_sizes[0] == update_sizes[1]


def test_incremental_updates_add_up_to_the_whole_lobby(engine):
    gm, generator = engine.connect_gm(), random.Random(1)
    chases = [gm.start(create_duel_scene()) for _ in range(12)]
    engine.restart()
    gm = engine.connect_gm()
    clients = [
        engine.connect_gm(),
        engine.connect_gm(language="ru"),
        engine.connect_player("Ann"),
        engine.connect_player("Bob", language="ru"),
    ]
    lobbies = [client.request("lobby", incremental=True) for client in clients]
    for round_index in range(4):
        for chase in generator.sample(chases, 5):
            players = generator.sample(["Ann", "Bob", "Eve"], generator.randrange(3))
            hidden = generator.choice(["no", "traits", "all"])
            gm.send_command(chase, "set", runner=generator.randrange(2), players=players, hidden=hidden)
        gm.request("delete", chase=chases.pop(generator.randrange(len(chases))))
        if round_index == 1:
            gm.request("save_scene", scene=create_duel_scene())
        if round_index == 2:
            gm.request("new_ruleset", name="house", extends="physical")
        chases.append(gm.start(create_duel_scene()))
        for client, lobby in zip(clients, lobbies, strict=True):
            while chases[-1] not in str(lobby):
                apply_update(lobby, client.receive("lobby_update"))
            assert normalize_lobby(lobby) == normalize_lobby(client.request("lobby", incremental=True))
    engine.restart()
    assert normalize_lobby(lobbies[2]) == normalize_lobby(engine.connect_player("Ann").request("lobby"))


def test_a_summary_agrees_with_the_view_and_is_redacted_when_a_runner_is_hidden(engine):
    gm, ann = engine.connect_gm(), engine.connect_player("Ann")
    chase = gm.start(create_duel_scene(hound={"name": "Moriarty"}, edge="Moriarty"))
    assert "Moriarty" in ann.request("lobby")["chases"][0]["status"]
    gm.send_command(chase, "set", runner="Moriarty", hidden="all")
    assert "Moriarty" not in str(ann.receive("lobby"))
    for _ in range(12):
        play_commands(gm, chase, 1)
        for client in gm, ann:
            (summary,), view = client.request("lobby")["chases"], client.watch(chase)["view"]
            assert (summary["status"], summary["over"]) == (view["status"], view["phase"] == "over")
            assert summary["runners"] == [runner["name"] for runner in view["runners"]]
