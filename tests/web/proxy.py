"""A TCP proxy on loopback that can stop forwarding without closing anything, which simulates a lost network."""

import socket
import threading
from contextlib import suppress


class TcpProxy:
    def __init__(self, target_port):
        self._target_port = target_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._forwarding = self._create_set_event()
        self._forwarding_events = [self._forwarding]
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept_connections, daemon=True).start()

    def pause_traffic(self):
        """Stop forwarding the data of every open and new connection."""
        self._forwarding.clear()

    def resume_traffic(self):
        self._forwarding.set()

    def resume_new_connections(self):
        """Forward later connections. The paused connections stay paused."""
        self._forwarding = self._create_set_event()
        self._forwarding_events.append(self._forwarding)

    def close(self):
        for connection in [self._listener, *self._sockets]:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
            connection.close()
        for forwarding in self._forwarding_events:
            forwarding.set()

    @staticmethod
    def _create_set_event():
        forwarding = threading.Event()
        forwarding.set()
        return forwarding

    def _accept_connections(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self._target_port))
                self._sockets += [client, server]
                for pair in (client, server), (server, client):
                    threading.Thread(target=self._forward_data, args=[*pair, self._forwarding], daemon=True).start()

    @staticmethod
    def _forward_data(source, destination, forwarding):
        with suppress(OSError):
            while data := source.recv(65_536):
                forwarding.wait()
                destination.sendall(data)
            forwarding.wait()
            destination.shutdown(socket.SHUT_WR)
