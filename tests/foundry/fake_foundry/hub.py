"""The stand-in's websocket server, which stores documents and routes messages between tabs.

It reproduces the behaviour of Foundry's server that the module must allow for: every document reaches every tab,
updates are merged, a socket message is not echoed and gains its sender's id, and a user may have several tabs.
"""

import json
import logging
import secrets
import threading
from collections import defaultdict
from contextlib import suppress
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

GM_ONLY_KINDS = frozenset({"Setting", "Combat", "Combatant", "Drawing", "JournalEntry"})
SILENT_LOGGER = logging.Logger("fake_foundry", logging.CRITICAL)


def merge_changes(target, changes):
    """Merge `changes` into `target` recursively. A key that `changes` omits stays."""
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(target.get(key), dict):
            merge_changes(target[key], value)
        else:
            target[key] = value


class Hub:
    """Tests inject failures by replacing `honours_recipients`, `select_query_tabs` or `should_drop`."""

    def __init__(self, users, *, generation, system, has_scene, ssl_context=None):
        self.world_info = {"generation": generation, "system": system, "hasScene": has_scene, "users": users}
        self.honours_recipients = generation >= 14
        self.select_query_tabs = lambda tabs: tabs  # which of the queried user's tabs receive a query
        self.should_drop = lambda message: False  # whether to discard a message from a tab
        self.documents = {}  # by id
        self.sent_frames = defaultdict(list)  # user id -> the text of every frame sent to that user's tabs
        self.writes = []  # (user id, operation); the id is None for a test's own write
        self.dropped_messages = []
        self._tabs = {}  # connection -> user id, oldest first
        self._pending_queries = {}  # query id -> (the querying tab, its request id)
        self._lock = threading.RLock()
        self._server = serve(self._handle_tab, "127.0.0.1", 0, ssl=ssl_context, compression=None, logger=SILENT_LOGGER)
        self.port = self._server.socket.getsockname()[1]
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def get_documents(self, kind):
        with self._lock:
            return [document for document in self.documents.values() if document["kind"] == kind]

    def write(self, operation, user_id=None):
        """Create, update or delete a document, broadcast the change to every tab, and return the document's id."""
        with self._lock:
            self.writes.append((user_id, operation))
            action, document_id = operation["action"], operation.setdefault("id", secrets.token_hex(8))
            if action == "create":
                self.documents[document_id] = json.loads(json.dumps(operation["data"])) | {"_id": document_id}
            elif action == "update":
                merge_changes(self.documents[document_id], operation["data"])
            else:
                del self.documents[document_id]
            message = {"type": "written", "action": action, "id": document_id, "data": self.documents.get(document_id)}
            for tab in self._tabs:
                self._send(tab, message)
            return document_id

    def _send(self, tab, message):
        frame = json.dumps(message)
        self.sent_frames[self._tabs[tab]].append(frame)
        with suppress(ConnectionClosed):
            tab.send(frame)

    def _send_reply(self, tab, request_id, **fields):
        self._send(tab, {"type": "reply", "requestId": request_id, **fields})

    def _broadcast_presence(self, user_id, connected):
        """Notify the other users when the first tab of `user_id` connects or the last one disconnects."""
        if list(self._tabs.values()).count(user_id) == int(connected):
            for tab, tab_user_id in self._tabs.items():
                if tab_user_id != user_id:
                    self._send(tab, {"type": "presence", "user": user_id, "connected": connected})

    def _handle_tab(self, tab):
        user_id = urlsplit(tab.request.path).query
        with self._lock:
            self._tabs[tab] = user_id
            snapshot = {"documents": list(self.documents.values()), "online": list(self._tabs.values())}
            self._send(tab, {"type": "world", **self.world_info, **snapshot})
            self._broadcast_presence(user_id, True)
        with suppress(ConnectionClosed):
            for frame in tab:
                with self._lock:
                    if self.should_drop(message := json.loads(frame)):
                        self.dropped_messages.append(message)
                    else:
                        getattr(self, f"_on_{message['type']}")(tab, user_id, message)
        with self._lock:
            del self._tabs[tab]
            self._broadcast_presence(user_id, False)

    def _on_write(self, tab, user_id, message):
        operation = message["operation"]
        kind = self.documents.get(operation.get("id"), operation.get("data", {})).get("kind")
        if kind is None or (kind in GM_ONLY_KINDS and not self.world_info["users"][user_id]["isGM"]):
            error = f"User {user_id} cannot {operation['action']} a document of kind {kind}."
            self._send_reply(tab, message["requestId"], error=error)
            return
        if kind == "ChatMessage" and operation["action"] == "create":
            operation["data"]["author"] = user_id
        self._send_reply(tab, message["requestId"], result=self.write(operation, user_id))

    def _on_emit(self, sender_tab, user_id, message):
        recipients = message.get("recipients") if self.honours_recipients else None
        emitted = {"type": "emitted", "event": message["event"], "data": message["data"], "sender": user_id}
        for tab, tab_user_id in self._tabs.items():
            if tab is not sender_tab and (recipients is None or tab_user_id in recipients):
                self._send(tab, emitted)

    def _on_query(self, sender_tab, _user_id, message):
        """The query does not name its sender, and only its first result is returned."""
        self._pending_queries[query_id := secrets.token_hex(8)] = (sender_tab, message["requestId"])
        for tab in self.select_query_tabs([tab for tab, user_id in self._tabs.items() if user_id == message["user"]]):
            self._send(tab, {"type": "queried", "queryId": query_id, "name": message["name"], "data": message["data"]})

    def _on_query_result(self, _tab, _user_id, message):
        sender_tab, request_id = self._pending_queries.pop(message["queryId"], (None, None))
        if sender_tab in self._tabs:
            self._send_reply(sender_tab, request_id, result=message.get("result"))
