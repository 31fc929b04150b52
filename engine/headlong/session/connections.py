"""Authenticated connections, and the registry that counts and closes them.

Throughout this package, a `player` of None is the GM, and one of `SPECTATOR` is a spectator.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from headlong import limits
from headlong.protocol.encoding import encode_message, encode_object
from headlong.protocol.engine_types import ConnectedClients
from headlong.protocol.errors import RequestError
from headlong.protocol.messages import ServerMessage
from headlong.session.interfaces import Transport
from headlong.session.refusals import build_refusal

SPECTATOR = " spectator"  # No player has this name, as names are stripped of whitespace.


@dataclass(eq=False, slots=True, weakref_slot=True)
class Connection:
    transport: Transport
    player: str | None
    language: str
    relay_world: str | None  # the Foundry world that this GM tab can relay for
    spectated_chase: str | None = None  # the only chase that a spectator may read
    background_tasks: set[asyncio.Task[object]] = field(default_factory=set)  # requests that wait for a job runner
    is_revoked: bool = False  # its access has ended, so it is closing and must get no more messages

    @property
    def is_spectator(self) -> bool:
        return self.player == SPECTATOR

    @property
    def needs_runner(self) -> bool:
        """Whether its player can read only the chases in which they have a runner."""
        return self.relay_world is None and not self.is_spectator

    def revoke_access(self) -> None:
        self.is_revoked = True
        self.transport.close()

    def send_data(self, data: bytes) -> None:
        if not self.is_revoked:
            self.transport.send_data(data)

    def send_message(self, message: ServerMessage) -> None:
        self.send_data(encode_message(message))

    def send_answer(self, request_id: str, result: object) -> None:
        self.send_data(encode_object(type="answer", id=request_id, result=result))


def broadcast_data(connections: Iterable[Connection], data: bytes) -> None:
    for connection in connections:
        connection.send_data(data)


def broadcast_message(connections: Iterable[Connection], message: ServerMessage) -> None:
    """Encode `message` once and send it to all `connections`."""
    broadcast_data(connections, encode_message(message))


class ConnectionRegistry:
    def __init__(self) -> None:
        self._connections_by_player: defaultdict[str | None, set[Connection]] = defaultdict(set)
        self._connection_count = 0

    def add_connection(self, connection: Connection) -> None:
        """Raises `too_many_connections` if the engine, or the connection's player, is at the limit."""
        player_connections = self._connections_by_player[connection.player]
        if self._connection_count >= limits.MAX_CONNECTIONS:
            raise RequestError("too_many_connections", {"limit": limits.MAX_CONNECTIONS})
        if connection.player is not None and len(player_connections) >= limits.MAX_CONNECTIONS_PER_PLAYER:
            raise RequestError("too_many_connections", {"limit": limits.MAX_CONNECTIONS_PER_PLAYER})
        player_connections.add(connection)
        self._connection_count += 1

    def remove_connection(self, connection: Connection) -> None:
        self._connections_by_player[connection.player].remove(connection)
        self._connection_count -= 1

    def revoke_connections(self, player: str | None, *, exempt: Connection) -> None:
        """Send `bad_key` to each connection of `player` but `exempt`, and close it."""
        for connection in self._connections_by_player[player] - {exempt}:
            connection.send_message(build_refusal(None, RequestError("bad_key"), connection.language))
            connection.revoke_access()

    def disconnect_spectators(self) -> None:
        """Close their connections without a refusal, so that they reconnect and get a new `welcome`."""
        for connection in self._connections_by_player[SPECTATOR]:
            connection.revoke_access()

    def summarize_clients(self) -> ConnectedClients:
        gm_connections = self._connections_by_player[None]
        relay_count = sum(connection.relay_world is not None for connection in gm_connections)
        return {
            "players": sorted(
                player
                for player, connections in self._connections_by_player.items()
                if connections and player is not None and player != SPECTATOR
            ),
            "gm": len(gm_connections) - relay_count,
            "foundry": relay_count,
            "spectators": len(self._connections_by_player[SPECTATOR]),
        }
