"""A command through a real engine: from sending it until all six clients have the update."""

import asyncio
import json
import secrets
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks import scenes
from benchmarks.peer_process import PEER_SCRIPTS
from benchmarks.report import Measurement
from tests.support.chases import choose_next_command
from tests.support.server_process import ServerProcess

PLAYERS = [f"Player {number}" for number in range(1, 6)]
ROUND_COUNT, COMMANDS_PER_ROUND = 9, 51
CommandChooser = Callable[[dict[str, Any]], dict[str, Any]]  # the next command, from the GM's view


class ConnectedChase:
    """The connections that watch one chase: the GM's first, then the players'."""

    def __init__(
        self, connections: list[ClientConnection], choose_command: CommandChooser, chase: str = "", view: Any = None
    ) -> None:
        self.connections, self.choose_command, self.chase, self.view = connections, choose_command, chase, view

    async def time_command(self) -> float:
        request = {
            "type": "command",
            "id": secrets.token_hex(8),
            "chase": self.chase,
            "command": self.choose_command(self.view),
        }
        sent = json.dumps(request)
        start_time = perf_counter()
        await self.connections[0].send(sent)
        updates = [await _receive_message(connection, "update") for connection in self.connections]
        seconds = perf_counter() - start_time
        self.view = json.loads(updates[0])["view"]
        return seconds


async def _receive_message(connection: ClientConnection, message_type: str) -> str:
    while not (message := await connection.recv()).startswith(f'{{"type":"{message_type}"'):
        assert not message.startswith('{"type":"refusal"'), message
    return message


async def _measure_medians(*chases: ConnectedChase) -> list[float]:
    rounds = [
        [median([await chase.time_command() for _ in range(COMMANDS_PER_ROUND)]) for chase in chases]
        for _ in range(ROUND_COUNT)
    ]
    return [min(medians) for medians in zip(*rounds, strict=True)]


async def _open_connection(stack: AsyncExitStack, url: str) -> ClientConnection:
    return await stack.enter_async_context(connect(url, proxy=None, compression=None, max_size=None, max_queue=None))


@asynccontextmanager
async def _start_bare_server(directory: Path) -> AsyncIterator[ConnectedChase]:
    async with AsyncExitStack() as stack:
        command = [sys.executable, PEER_SCRIPTS / "bare_server.py", directory / "bare.db"]
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(server.terminate)
        url = f"ws://127.0.0.1:{int(server.stdout.readline())}"
        yield ConnectedChase(
            [await _open_connection(stack, url) for _ in range(6)], lambda _: {"do": "roll", "runner": 0}
        )


@asynccontextmanager
async def _start_chase(
    data_directory: Path, scene: dict[str, Any], choose_command: CommandChooser, other_chase_count: int = 0
) -> AsyncIterator[ConnectedChase]:
    """Start a server and a chase of `scene`, and start and watch `other_chase_count` more."""
    (data_directory / "rulesets").mkdir(parents=True)
    (data_directory / "rulesets" / "tenfold.chase").write_text(scenes.generate_tenfold_ruleset(), encoding="utf-8")
    scene = scene | {"runner": [scene["runner"][0] | {"players": PLAYERS}, *scene["runner"][1:]]}
    async with AsyncExitStack() as stack:
        engine = ServerProcess(data_directory)
        stack.callback(engine.close)
        gm, connections = engine.start().connect_gm(), []
        for _ in range(other_chase_count):
            gm.watch(other := gm.start(scene))
            gm.receive("odds", lambda odds, other=other: odds["chase"] == other)
        chase = gm.start(scene)
        for key in [engine.token, *map(engine.get_player_key, PLAYERS)][::-1]:
            connections.insert(0, await _open_connection(stack, engine.ws))
            await connections[0].send(json.dumps({"type": "hello", "protocol": 1, "key": key}))
            await connections[0].send(json.dumps({"type": "watch", "id": "watch", "chase": chase}))
            view = json.loads(await _receive_message(connections[0], "update"))["view"]
        await _receive_message(connections[0], "odds")  # The odds worker now runs beside play, as in real use.
        yield ConnectedChase(connections, choose_command, chase, view)


def _start_endless_chase(
    data_directory: Path, runners: int = 2, ruleset: str = "physical", other_chase_count: int = 0
) -> Any:
    scene, turn = scenes.create_endless_scene(runners, ruleset)
    commands = cycle(turn)
    return _start_chase(data_directory, scene, lambda _: next(commands), other_chase_count)


def benchmark_command(random: Random, directory: Path) -> Iterator[Measurement]:
    async def measure_pair(scene: dict[str, Any], pair_directory: Path) -> list[float]:
        async with (
            _start_chase(pair_directory / "engine", scene, choose_next_command) as headlong,
            _start_bare_server(pair_directory) as bare,
        ):
            return await _measure_medians(headlong, bare)

    scenes_by_label = {
        "a duel": scenes.create_duel([random.randint(4, 9), random.randint(4, 9)], 8),
        "a teamwork race on a route": scenes.create_teamwork_route(random),
        "a party on 8 obstacles": scenes.create_obstacle_course(random),
    }
    for index, (label, scene) in enumerate(scenes_by_label.items()):
        times = asyncio.run(measure_pair(scene, directory / str(index)))
        yield Measurement(f"A command in {label}, stored and shown to 6 clients, against a bare server", *times)


def benchmark_scaling(directory: Path) -> Iterator[Measurement]:
    async def measure_pair(name: str, turns: int = 0, **options: Any) -> list[float]:
        async with (
            _start_endless_chase(directory / name, **options) as large,
            _start_endless_chase(directory / f"{name}-not") as small,
        ):
            for _ in range(turns * 3):
                await large.time_command()
            return await _measure_medians(large, small)

    yield Measurement("Socket: a command with 50 runners, against 2", *asyncio.run(measure_pair("crowd", runners=50)))
    yield Measurement(
        "Socket: a command from turn 1,000 on, against turn 1", *asyncio.run(measure_pair("long", turns=999))
    )
    yield Measurement(
        "Socket: a command with 200 open chases, against 1", *asyncio.run(measure_pair("many", other_chase_count=199))
    )
    yield Measurement(
        "Socket: a command under tenfold rules, against `physical`",
        *asyncio.run(measure_pair("big", ruleset="tenfold")),
    )
