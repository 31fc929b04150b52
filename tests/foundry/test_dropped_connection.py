"""The relay's connection to the engine is dropped without being closed."""

import socket
import socketserver
import threading
from contextlib import suppress
from select import select

import pytest
from playwright.sync_api import expect

HEARTBEAT_TIMEOUT_MS = 19_000
POLL_SECONDS = 0.05


class ProxyHandler(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.engine_port)) as upstream, suppress(OSError):
            self.server.upstreams.append(upstream)
            peers = {self.request: upstream, upstream: self.request}
            while upstream not in self.server.dropped_upstreams:
                for source in select(list(peers), [], [], POLL_SECONDS)[0]:
                    if not (data := source.recv(65536)):
                        return
                    if upstream not in self.server.dropped_upstreams:
                        peers[source].sendall(data)
            self.server.stopped.wait()


class DroppingProxy(socketserver.ThreadingTCPServer):
    """Forwards connections on loopback to the test's engine."""

    daemon_threads = True

    def __init__(self, engine_port):
        super().__init__(("127.0.0.1", 0), ProxyHandler)
        self.engine_port = engine_port
        self.upstreams, self.dropped_upstreams = [], []
        self.stopped = threading.Event()

    def drop_connections(self):
        """Stop forwarding the open connections, and close neither end."""
        self.dropped_upstreams = list(self.upstreams)

    def close_dropped_upstreams(self):
        """Do what the engine does when its own pings have gone unanswered."""
        for upstream in self.dropped_upstreams:
            with suppress(OSError):
                upstream.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def proxy(engine):
    with DroppingProxy(engine.port) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[POLL_SECONDS], daemon=True).start()
        yield proxy
        proxy.stopped.set()
        proxy.shutdown()


def test_the_relay_reconnects_and_publishes_what_it_missed(world, proxy):
    gm, ann = world.open_tab("gm"), world.open_tab("ann")
    gm.page.clock.install()
    gm.submit_pairing_code(world.engine.pairing.replace(f":{world.engine.port}/", f":{proxy.server_address[1]}/"))
    expect(gm.connection).to_contain_text("This tab passes the players' clicks")
    chase = gm.start_chase(["Actor.mara", "Actor.guard"])
    gm.send_command("row", label="A long way", amount=15)
    gm.send_command("declare", pool="dexterity + athletics")
    expect(ann.tracker.get_by_role("button", name="Roll for Mara")).to_be_enabled()

    proxy.drop_connections()
    roll = {"do": "roll", "runner": "Mara", "faces": [8, 2, 2, 2, 2]}
    world.engine.connect_gm().request("command", chase=chase, command=roll)
    gm.page.clock.run_for(HEARTBEAT_TIMEOUT_MS)
    # The engine still counts the dropped connection as the relay.
    expect(gm.connection).to_contain_text("Another GM tab serves the players")
    expect(ann.tracker).to_contain_text("not connected to the chase engine")
    proxy.close_dropped_upstreams()
    expect(ann.chat.locator(".hl-entry-roll")).to_have_count(1)

    # The reason `no_runner` suspends a subscription; it must not archive the chase.
    gm.import_engine_connection().evaluate(
        """({ engine }, chase) => {
          engine.client.dispatchEvent(new CustomEvent("deleted", { detail: { chase, reason: "no_runner" } }));
        }""",
        chase,
    )
    ann.wait_for_player_controls().send_command("give_up", runner="Mara")
    assert ann.call_api("chases") == [chase]
    assert gm.warnings.all_inner_texts() == []
