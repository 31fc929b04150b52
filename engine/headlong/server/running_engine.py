"""Finds the engine that is already running on a data directory."""

import json
from pathlib import Path

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from headlong.protocol.base import PROTOCOL_VERSION
from headlong.server.credentials import KEYS_FILE_NAME, FileCredentials

PROBE_TIMEOUT_SECONDS = 2


def find_running_link(data_directory: Path) -> str | None:
    """Return the GM's link if an engine on the saved port accepts the saved token. It may still be starting if not."""
    keys_path = data_directory / KEYS_FILE_NAME
    if not keys_path.exists():
        return None
    credentials = FileCredentials(keys_path)
    url, _, token = credentials.get_pairing_code().partition("#")
    try:
        with connect(
            url, proxy=None, open_timeout=PROBE_TIMEOUT_SECONDS, close_timeout=PROBE_TIMEOUT_SECONDS
        ) as socket:
            socket.send(json.dumps({"type": "hello", "protocol": PROTOCOL_VERSION, "key": token}))
            reply = json.loads(socket.recv(PROBE_TIMEOUT_SECONDS))
    except OSError, WebSocketException, ValueError:
        return None
    return credentials.get_gm_link() if reply.get("type") == "welcome" else None
