"""The first argument of every request handler."""

from typing import NamedTuple

from headlong.protocol.requests import ChaseRequest, Request
from headlong.session.chase_session import ChaseSession, Watcher
from headlong.session.connections import Connection
from headlong.session.engine import Engine
from headlong.session.view_keys import ViewKey, get_view_key


class RequestContext(NamedTuple):
    engine: Engine
    connection: Connection
    player: str | None  # whose permissions and visibility apply; a relay may name a player in the request
    language: str

    @property
    def view_key(self) -> ViewKey:
        return get_view_key(self.player, self.language)

    @property
    def watcher(self) -> Watcher:
        return Watcher(self.connection, self.player)

    def send_progress(self, request: Request, completed_count: int, total_count: int, partial_result: object) -> None:
        self.connection.send_message(
            {
                "type": "progress",
                "id": request.id,
                "done": completed_count,
                "of": total_count,
                "partial": partial_result,
            }
        )

    def open_chase(self, request: ChaseRequest) -> ChaseSession:
        """Return the session of `request.chase`. Raises `no_chase` if it does not exist for this player."""
        session = self.engine.chases.open_chase(request.chase, self.watcher.required_player)
        session.upgrade_stored_step()
        return session
