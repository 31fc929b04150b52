"""Sends the engine's status to the GM's subscribed connections whenever it changes."""

import asyncio
import secrets

from headlong.protocol.engine_types import EngineStatus
from headlong.session.connections import Connection, ConnectionRegistry
from headlong.session.interfaces import Credentials, Desktop
from headlong.session.lobby import DEBOUNCE_SECONDS


class StatusPublisher:
    def __init__(
        self, version: str, desktop: Desktop, credentials: Credentials, connections: ConnectionRegistry
    ) -> None:
        self.run_id = secrets.token_hex(8)
        self._version, self._desktop = version, desktop
        self._credentials, self._connections = credentials, connections
        self._languages: dict[Connection, str] = {}  # by subscriber
        self._is_message_scheduled = False

    def add_subscriber(self, connection: Connection, language: str) -> None:
        self._languages[connection] = language

    def remove_subscriber(self, connection: Connection) -> None:
        self._languages.pop(connection, None)

    def invalidate_status(self) -> None:
        if self._languages and not self._is_message_scheduled:
            self._is_message_scheduled = True
            asyncio.get_running_loop().call_later(DEBOUNCE_SECONDS, self._send_status)

    def build_status(self, language: str) -> EngineStatus:
        return {
            "type": "engine",
            "run": self.run_id,
            "version": self._version,
            "directory": str(self._desktop.data_directory),
            "network": self._desktop.network.get_status(),
            "connected": self._connections.summarize_clients(),
            "spectated": self._credentials.spectated_chase,
            "problems": self._desktop.problems.list_problems(language),
        }

    def _send_status(self) -> None:
        self._is_message_scheduled = False
        statuses = {language: self.build_status(language) for language in set(self._languages.values())}
        for connection, language in self._languages.items():
            connection.send_message(statuses[language])
