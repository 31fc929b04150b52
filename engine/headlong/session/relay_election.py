"""Elects, for each Foundry world, the GM tab that relays between the world and the engine."""

from collections import defaultdict

from headlong.session.connections import Connection


class RelayElection:
    """The candidate that has been connected longest is active. A connection with no `relay_world` is ignored."""

    def __init__(self) -> None:
        self._candidates_by_world: defaultdict[str, list[Connection]] = defaultdict(list)  # oldest first

    def add_candidate(self, connection: Connection) -> None:
        if connection.relay_world is not None:
            candidates = self._candidates_by_world[connection.relay_world]
            candidates.append(connection)
            connection.send_message({"type": "relay", "active": candidates[0] is connection})

    def remove_candidate(self, connection: Connection) -> None:
        if connection.relay_world is not None:
            candidates = self._candidates_by_world[connection.relay_world]
            was_active = candidates[0] is connection
            candidates.remove(connection)
            if not candidates:
                del self._candidates_by_world[connection.relay_world]
            elif was_active:
                candidates[0].send_message({"type": "relay", "active": True})
