"""Host names and links. A link has its key in the URL fragment, which a browser never sends to a server."""

from typing import NamedTuple

from headlong.server.static_files import SOCKET_PATH

LOOPBACK_ADDRESS = "127.0.0.1"
ALL_INTERFACES = "0.0.0.0"


class Addresses(NamedTuple):
    table_link: str
    pairing_code: str
    lan: bool  # other machines can connect


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1", "[::1]") or host.startswith("127.")


def build_table_link(host: str, port: int, key: str) -> str:
    return f"http://{host}:{port}/#key={key}"


def build_pairing_code(port: int, token: str) -> str:
    return f"ws://{LOOPBACK_ADDRESS}:{port}{SOCKET_PATH}#{token}"
