"""A load test: many chases are played on one server while connections drop. Run `python -m tests.server.load`."""

import argparse
import asyncio
import json
import random
import statistics
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.chases import choose_next_command, create_duel_scene, fetch_whole_log
from tests.support.server_process import ServerProcess

PLAYER_COUNT = 5
MEAN_COMMAND_INTERVAL_SECONDS = 1.0  # between the commands of one chase
MEAN_CONNECTION_SECONDS = 30.0


class ReconnectingClient:
    """Reconnects, catches up and resends an unanswered command, as the browser client does."""

    def __init__(self, url, key, chase):
        self.url, self.key, self.chase = url, key, chase
        self.entries = []  # the revision of each entry received
        self.view = {"revision": -1}
        self.socket = self.pending = self.answer = None
        self.drop_count = 0
        self.updated = asyncio.Event()

    async def run_forever(self):
        while True:
            async with connect(self.url, proxy=None, open_timeout=60, ping_interval=None) as socket:
                abort_timer = asyncio.get_running_loop().call_later(
                    random.expovariate(1 / MEAN_CONNECTION_SECONDS), socket.transport.abort
                )
                with suppress(ConnectionClosed):
                    await self._read_messages(socket)
                abort_timer.cancel()
            self.drop_count += 1
            await asyncio.sleep(random.random())

    async def _read_messages(self, socket):
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "key": self.key}))
        await socket.send(json.dumps({"type": "watch", "id": "w", "chase": self.chase, "after": self.view["revision"]}))
        self.socket = socket
        if self.pending:
            await socket.send(self.pending)
        async for text in socket:
            message = json.loads(text)
            assert message["type"] != "refusal", message
            if message["type"] == "update":
                self.entries += [entry["revision"] for entry in message["entries"]]
                self.view = message["view"]
                self.updated.set()
            elif message["type"] == "answer" and message["id"] != "w":
                self.pending = None
                self.answer.set_result(message["result"]["revision"])

    async def send_command(self, request_id, command):
        self.answer = asyncio.get_running_loop().create_future()
        self.pending = json.dumps({"type": "command", "id": request_id, "chase": self.chase, "command": command})
        with suppress(ConnectionClosed):
            await self.socket.send(self.pending)
        return await self.answer

    async def wait_for_revision(self, revision):
        while self.view["revision"] < revision:
            self.updated.clear()
            await self.updated.wait()


class ChaseSimulation:
    def __init__(self, engine, gm, chase_index):
        names = [f"Player {chase_index}.{index}" for index in range(PLAYER_COUNT)]
        runners = [
            {"name": name, "side": "pursuer" if index % 2 else "prey", "pool": 5, "players": [name]}
            for index, name in enumerate(names)
        ]
        self.chase = gm.start(
            create_duel_scene(runner=runners, edge=names[0], options=["guessing"] * (chase_index % 2))
        )
        self.keys = [gm.request("invite", name=name)["link"].partition("#key=")[2] for name in names]
        self.gm, *self.players = self.clients = [
            ReconnectingClient(engine.ws, key, self.chase) for key in (engine.token, *self.keys)
        ]
        self.answered, self.latencies = [], []

    async def play_until(self, end_time):
        while time.monotonic() < end_time:
            await asyncio.sleep(random.uniform(0, 2 * MEAN_COMMAND_INTERVAL_SECONDS))
            await self.gm.wait_for_revision(len(self.answered))
            command = choose_next_command(self.gm.view)
            client = self.players[command["runner"]] if command["do"] in ("guess", "roll", "choose") else self.gm
            start_time, drop_count, connected = time.monotonic(), client.drop_count, client.socket.close_code is None
            self.answered.append(await client.send_command(str(len(self.answered)), command))
            if connected and client.drop_count == drop_count:
                self.latencies.append(time.monotonic() - start_time)
        for client in self.clients:
            await client.wait_for_revision(len(self.answered))

    def verify_logs(self, engine, gm):
        stored = [entry["revision"] for entry in fetch_whole_log(gm, self.chase)]
        assert stored == self.gm.entries == [0, *self.answered] == list(range(len(stored)))
        with engine.connect(self.keys[0]) as player:
            visible = [entry["revision"] for entry in fetch_whole_log(player, self.chase)]
        assert all(client.entries == visible for client in self.players)


def measure_megabytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) // 1024


async def run_simulations(engine, simulations, seconds):
    """Play all `simulations`, and return the server's memory in MB at each eighth of the run."""
    memory = []
    async with asyncio.TaskGroup() as group:
        clients = []
        for simulation in simulations:
            clients += [group.create_task(client.run_forever()) for client in simulation.clients]
            for client in simulation.clients:
                await client.wait_for_revision(0)
        end_time = time.monotonic() + seconds
        playing = [group.create_task(simulation.play_until(end_time)) for simulation in simulations]
        for _ in range(8):
            await asyncio.sleep(seconds / 8)
            memory.append(measure_megabytes(engine.process))
        await asyncio.wait(playing)
        for client in clients:
            client.cancel()
    return memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chases", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=120)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        engine = ServerProcess(Path(directory) / "data").start()
        try:
            gm = engine.connect_gm()
            simulations = [ChaseSimulation(engine, gm, chase_index) for chase_index in range(options.chases)]
            memory = asyncio.run(run_simulations(engine, simulations, options.seconds))
            for simulation in simulations:
                simulation.verify_logs(engine, gm)
        finally:
            engine.close()
    engine.assert_no_traceback()
    latencies = statistics.quantiles(
        [1000 * latency for simulation in simulations for latency in simulation.latencies], n=100
    )
    print(f"{options.chases} chases of {PLAYER_COUNT + 1} clients for {options.seconds:.0f} s; nothing lost or doubled")
    print(f"commands answered: {sum(len(simulation.answered) for simulation in simulations)}")
    print(f"connections cut: {sum(client.drop_count for simulation in simulations for client in simulation.clients)}")
    print(f"wait for an answer: median {latencies[49]:.1f} ms, 99th percentile {latencies[98]:.1f} ms")
    print(f"engine's memory at each eighth, MB: {' '.join(map(str, memory))}")


if __name__ == "__main__":
    main()
