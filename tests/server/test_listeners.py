"""A listening socket that the event loop closes is reopened."""

from tests.support.chases import POOL, create_duel_scene
from tests.support.instrumentation import run_instrumented_engine

# After each accept, closes the listening socket and leaves the server running, as the proactor loop does on an error.
FAILING_ACCEPT = """
import asyncio

attach_transport = asyncio.Server._attach

def close_listeners(server):
    while server._sockets:
        server.get_loop()._stop_serving(server._sockets.pop())

def attach_and_close_listeners(server, transport):
    attach_transport(server, transport)
    server.get_loop().call_soon(close_listeners, server)

start_serving = asyncio.Server._start_serving

def start_and_report(server):
    start_serving(server)
    print("<bound>", flush=True)

asyncio.Server._attach = attach_and_close_listeners
asyncio.Server._start_serving = start_and_report
"""


def test_a_closed_listening_socket_is_reopened_and_connections_survive(tmp_path, monkeypatch):
    with run_instrumented_engine(tmp_path, monkeypatch, FAILING_ACCEPT) as engine:
        clients = []
        for count in range(1, 4):
            engine.wait_for_output(rf"(?s)(<bound>.*?){{{count}}}")
            clients.append(engine.connect_gm())
        chase = clients[0].start(create_duel_scene())
        assert clients[-1].send_command(chase, "declare", pool=POOL) == 1
        engine.stop()
        assert engine.process.returncode == 0
