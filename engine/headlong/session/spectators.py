"""The permissions of a spectator, who reads the players' view of one chase that the GM has selected."""

from headlong.protocol import requests
from headlong.protocol.errors import RequestError
from headlong.session.connections import Connection

# Any other request is refused, including one that players may send.
SPECTATOR_REQUESTS: frozenset[type[requests.Request]] = frozenset(
    {
        requests.PingRequest,
        requests.WatchRequest,
        requests.UnwatchRequest,
        requests.LogRequest,
        requests.ChasePictureRequest,
    }
)


def check_spectator_request(connection: Connection, request: requests.Request) -> None:
    """Raise `spectator_only` or `no_chase` if `connection` is a spectator's and may not send `request`."""
    if not connection.is_spectator:
        return
    if type(request) not in SPECTATOR_REQUESTS:
        raise RequestError("spectator_only")
    if isinstance(request, requests.ChaseRequest) and request.chase != connection.spectated_chase:
        raise RequestError("no_chase")
