"""The transport's limits: message sizes, request rates, idle sockets and clients that stop reading."""

import json
import re
import socket
import sys
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from headlong import limits
from tests.support.chases import choose_next_command, create_duel_scene, fetch_view
from tests.support.protocol_client import TIMEOUT_SECONDS, RefusalError
from tests.support.server_process import ServerProcess


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"id": 1}', "[" * 100_000], ids=lambda text: text[:9])
def test_a_message_that_is_not_a_request_closes_the_socket_with_a_reason(gm, text):
    gm.socket.send(text)
    assert gm.receive("refusal")["code"] == "not_a_request"
    with pytest.raises(ConnectionClosed):
        gm.request("lobby")


def test_only_the_gm_may_send_a_large_message(shared_engine, gm):
    large_text = "#" * limits.MAX_PLAYER_MESSAGE_BYTES
    assert gm.request("check_ruleset", name="large", text=large_text)["problems"]
    with pytest.raises(ConnectionClosed, match=f"1009.*{limits.MAX_PLAYER_MESSAGE_BYTES}"):
        shared_engine.connect_player("Ann").request("lobby", padding=large_text)
    with pytest.raises(ConnectionClosed, match=f"1009.*{limits.MAX_PLAYER_MESSAGE_BYTES}"):
        shared_engine.connect_gm(padding=large_text)


def test_a_flood_is_refused_while_others_play(shared_engine, gm):
    chase, flooder = gm.start(create_duel_scene()), shared_engine.connect_player("Flooder")
    burst = limits.PLAYER_REQUESTS_PER_SECOND * limits.RATE_BURST_SECONDS
    codes = []
    while "too_fast" not in codes and len(codes) < 20 * burst:
        request_ids = [flooder.send("unwatch", chase=chase) for _ in range(1000)]
        assert fetch_view(gm, chase)["revision"] == 0
        replies = [flooder.receive_reply(request_id) for request_id in request_ids]
        codes += [reply["code"] for reply in replies]
    assert codes.index("too_fast") >= burst
    assert any(f"{limits.PLAYER_REQUESTS_PER_SECOND} requests a second" in reply["text"] for reply in replies)


def test_the_oldest_unauthenticated_socket_is_evicted_for_a_new_one(shared_engine):
    with ExitStack() as stack:
        idle_sockets = [
            stack.enter_context(connect(shared_engine.ws, proxy=None))
            for _ in range(limits.MAX_UNAUTHENTICATED_CONNECTIONS)
        ]
        assert shared_engine.connect_gm().request("lobby")
        with pytest.raises(ConnectionClosed):
            idle_sockets[0].recv(TIMEOUT_SECONDS)


def test_a_client_that_stops_reading_is_disconnected_and_blocks_nobody(shared_engine, gm):
    guards = [
        {"name": f"Guard {index}", "side": "pursuer", "portrait": "p" * limits.MAX_LINK_LENGTH} for index in range(60)
    ]
    chase = gm.start(create_duel_scene(runner=create_duel_scene()["runner"] + guards))
    small_buffer_socket = socket.create_connection(("127.0.0.1", shared_engine.port))
    small_buffer_socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
    with connect(shared_engine.ws, sock=small_buffer_socket, max_queue=1, close_timeout=1) as stalled_client:
        stalled_client.send(json.dumps({"type": "hello", "protocol": 1, "key": shared_engine.get_player_key("Ann")}))
        stalled_client.send(json.dumps({"type": "watch", "id": "1", "chase": chase}))
        _, first, _ = (stalled_client.recv(TIMEOUT_SECONDS) for _ in range(3))
        command_count = 2 * limits.MAX_SEND_BUFFER_BYTES // len(first)
        for index in range(command_count):
            assert gm.send_command(chase, "set", runner="Fox", total=index % 2) == index + 1
        with pytest.raises(ConnectionClosed):
            for _ in range(command_count):
                stalled_client.recv(TIMEOUT_SECONDS)


def test_cpu_heavy_requests_use_more_of_the_rate_limit(shared_engine, gm):
    chase, reader = gm.start(create_duel_scene(fox={"players": ["Reader"]})), shared_engine.connect_player("Reader")
    for index in range(limits.MAX_CATCH_UP_ENTRIES + 10):
        gm.send("command", chase=chase, command={"do": "set", "runner": "Fox", "total": index % 2})
    gm.flush()
    update = reader.watch(chase, after=-1)
    assert (len(update["entries"]), update["earlier"]) == (limits.MAX_CATCH_UP_ENTRIES, True)
    feeds = [{"audience": "players", "language": language} for language in ("en", "ru")]
    with pytest.raises(RefusalError, match="too_fast"):
        for _ in range(limits.PLAYER_REQUESTS_PER_SECOND):
            reader.request("watch", chase=chase, after=-1, feeds=feeds)
            reader.unread_messages.clear()


DOUBLING_DEFINITIONS = "\n".join(f"define d{index + 1} = d{index} + d{index}" for index in range(60))


PATHOLOGICAL_RULES = {
    "dice that always add dice": "dice\n roll d10, succeed on 8, again on 1",
    "a modifier under which every die adds one": 'modifier more "More"\n again on self.size - 5',
    "a huge pool": 'modifier more "More"\n +9999 * 9999 dice',
    "huge numbers": f"target {'9' * 900}",
    "numbers that square themselves": "counter n\nafter a roll\n set n to (self.n + 2) * (self.n + 2) * (self.n + 2)",
    "effects that trigger each other": "consequence lose_success\n suffer the consequence",
    "endless contests": "contest by 1\nat end of turn\n call a contest",
    "turns that nobody rolls in": "a runner rolls if no",
    "a target out of reach": "target 9999",
    "doubling definitions": f"define d0 = self.wits\n{DOUBLING_DEFINITIONS}\ntarget d60",
    "deep brackets": f"target {'(' * 450}5{')' * 450}",
    "extending itself": "extends hostile",
}


def test_no_ruleset_hangs_or_crashes_a_server_with_limited_memory_and_cpu_time(engine):
    if sys.platform == "linux":
        import resource

        resource.prlimit(engine.process.pid, resource.RLIMIT_AS, (2**31, 2**31))
        resource.prlimit(engine.process.pid, resource.RLIMIT_CPU, (30, 30))
    gm, version, started_count = engine.connect_gm(), None, 0
    for description, lines in PATHOLOGICAL_RULES.items():
        text = f'ruleset "Hostile"\nextends physical\n{lines}\n'
        version = gm.request("save_ruleset", name="hostile", text=text, version=version)["version"]
        reply = gm.receive_reply(gm.send("start", scene=create_duel_scene(ruleset="hostile")))
        if reply["type"] == "refusal":
            assert re.search(r"hostile\.chase:\d+:\d+: ", reply["text"]), description
            continue
        chase, started_count = reply["result"]["chase"], started_count + 1
        for _ in range(12):
            reply = gm.receive_reply(
                gm.send("command", chase=chase, command=choose_next_command(fetch_view(gm, chase)))
            )
            assert reply.get("code") in (None, "pool_limit"), description
    assert 0 < started_count < len(PATHOLOGICAL_RULES)


def test_the_timeouts_for_a_hello_and_for_a_job_are_enforced(tmp_path):
    with closing(ServerProcess(tmp_path, HELLO_TIMEOUT_SECONDS=1, COMPARE_TIMEOUT_SECONDS=0)) as engine:
        gm = engine.start().connect_gm()
        assert "limit of 0 seconds" in gm.expect_refusal("compare", first="physical", second="social").text
        with connect(engine.ws, proxy=None) as idle_socket:
            assert json.loads(idle_socket.recv(TIMEOUT_SECONDS))["code"] == "no_hello"
    engine.assert_no_traceback()


def test_the_server_fixture_rejects_an_unknown_limit_name(tmp_path):
    with pytest.raises(ValueError, match="NO_SUCH_LIMIT"):
        ServerProcess(tmp_path, NO_SUCH_LIMIT=1)
