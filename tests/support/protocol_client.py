"""A synchronous protocol client that records every message that it receives."""

import json
import secrets
from contextlib import ExitStack

from websockets.sync.client import connect

TIMEOUT_SECONDS = 60


class RefusalError(Exception):
    def __init__(self, message):
        super().__init__(f"{message['code']}: {message['text']}")
        self.code, self.text = message["code"], message["text"]


class ProtocolClient:
    """Connects to the websocket URL `address` and sends `hello`. Raises RefusalError if that is refused."""

    def __init__(self, address, key, **hello):
        self._exit_stack = ExitStack()
        self.socket = self._exit_stack.enter_context(self.open_socket(address))
        self.received_messages = []  # all of them, as text
        self.unread_messages = []  # parsed; those that no `receive` or `receive_reply` has returned
        self.socket.send(json.dumps({"type": "hello", "protocol": 1, "key": key} | hello))
        self.welcome = self._receive_next()
        if self.welcome["type"] == "refusal":
            self.close()
            raise RefusalError(self.welcome)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def open_socket(self, address):
        """Return a context manager for an object with `send(text)` and `recv(timeout)`."""
        return connect(address, proxy=None, max_size=None, max_queue=None, close_timeout=1)

    def close(self):
        self._exit_stack.close()

    def send(self, request_type, **fields):
        """Send a request and return its id, without waiting for the reply."""
        request = {"type": request_type, "id": secrets.token_hex(8)} | fields
        self.socket.send(json.dumps(request))
        return request["id"]

    def receive_reply(self, request_id):
        return self._take_message(
            lambda message: message["type"] in ("answer", "refusal") and message["id"] == request_id
        )

    def request(self, request_type, **fields):
        """Send a request and return its result. Raises RefusalError."""
        reply = self.receive_reply(self.send(request_type, **fields))
        if reply["type"] == "refusal":
            raise RefusalError(reply)
        return reply["result"]

    def expect_refusal(self, request_type, **fields):
        reply = self.receive_reply(self.send(request_type, **fields))
        assert reply["type"] == "refusal", f"Expected a refusal of {request_type}, but received {reply}"
        return RefusalError(reply)

    def start(self, scene):
        """Start a chase and return its id."""
        return self.request("start", scene=scene)["chase"]

    def watch(self, chase, **fields):
        """Watch `chase` and return the first update."""
        self.request("watch", chase=chase, **fields)
        return self.receive("update", lambda update: update["fresh"] and update["chase"] == chase)

    def send_command(self, chase, do, **fields):
        """Play a command and return its revision."""
        return self.request("command", chase=chase, command={"do": do} | fields)["revision"]

    def receive(self, message_type, predicate=lambda _: True):
        """Return the earliest unread message of `message_type` that satisfies `predicate`, waiting if necessary."""
        return self._take_message(lambda message: message["type"] == message_type and predicate(message))

    def flush(self):
        """Make a round trip, so that `unread_messages` has everything that the engine has sent so far."""
        self.receive_reply(self.send("unwatch", chase="none", id="flush"))

    def _take_message(self, predicate):
        for index, message in enumerate(self.unread_messages):
            if predicate(message):
                return self.unread_messages.pop(index)
        while not predicate(message := self._receive_next()):
            self.unread_messages.append(message)
        return message

    def _receive_next(self):
        self.received_messages.append(self.socket.recv(TIMEOUT_SECONDS))
        return json.loads(self.received_messages[-1])


class ClientFactory:
    """Opens and closes the clients of one engine. A subclass provides `token` and `create_client(key, **hello)`."""

    def __init__(self):
        self._clients = []

    def connect(self, key, **hello):
        self._clients.append(self.create_client(key, **hello))
        return self._clients[-1]

    def connect_gm(self, **hello):
        return self.connect(self.token, **hello)

    def connect_player(self, name, **hello):
        return self.connect(self.get_player_key(name), **hello)

    def get_player_key(self, player):
        with self.create_client(self.token) as gm:
            return gm.request("invite", name=player)["link"].partition("#key=")[2]

    def close_clients(self):
        while self._clients:
            self._clients.pop().close()
