"""Owns the listening sockets, and reopens one that the event loop has closed.

On Windows, the proactor loop closes a listening socket after any `OSError` in accept, such as that of a peer which
resets its connection early. The selector loop does not, but there it is limited to 512 sockets.
"""

import asyncio
import errno
import logging
import socket
from collections.abc import Awaitable, Callable, Container
from contextlib import AsyncExitStack, suppress
from itertools import chain

from websockets.asyncio.server import Server, ServerConnection, serve

from headlong import limits
from headlong.protocol.errors import RequestError
from headlong.server.static_files import serve_static_file

POLL_INTERVAL_SECONDS = 0.25

# websockets logs each failed handshake and, at the debug level, each frame, keys included. This logger is outside
# the logging hierarchy, so no configuration can enable it.
_SILENT_LOGGER = logging.Logger("headlong.sockets", logging.CRITICAL)


class Listeners:
    def __init__(self, stack: AsyncExitStack, handle_socket: Callable[[ServerConnection], Awaitable[None]]) -> None:
        """Each server stays on `stack` until shutdown, as its connections outlive its listening socket."""
        self._stack, self._handle_socket = stack, handle_socket
        self._servers: dict[str, list[Server]] = {}  # by host
        self._sockets: dict[str, dict[tuple[str, int], socket.socket]] = {}  # by host, then by bound address and port
        self._lock = asyncio.Lock()  # Keeps a socket from being reopened while its host is closed.

    async def bind_address(self, host: str, port: int) -> int:
        """Listen on `host` and `port`, and return the bound port, which the system chooses if `port` is 0."""
        return await self._start_server(host, host, port)

    async def close_address(self, host: str) -> None:
        """Stop listening on `host`. Its connections stay open."""
        async with self._lock:
            for server in self._servers[host]:
                server.server.close()  # Unlike `server.close`, this leaves the connections to be closed at shutdown.
            del self._sockets[host]

    def abort_connections(self, *, exempt_addresses: Container[str]) -> None:
        """Abort each connection whose local address is not exempt, once the current request has been answered."""
        for server in chain.from_iterable(self._servers.values()):
            for connection in server.all_connections:
                if connection.local_address and connection.local_address[0] not in exempt_addresses:
                    server.get_loop().call_soon(connection.transport.abort)

    async def reopen_closed_sockets(self) -> None:
        """Bind the address of each closed socket again, until cancelled. A failed bind is retried at the next poll."""
        while True:
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
            async with self._lock:
                for host, listeners in list(self._sockets.items()):
                    for address in [address for address, listener in listeners.items() if listener.fileno() == -1]:
                        with suppress(RequestError):
                            await self._start_server(host, *address)

    async def _start_server(self, host: str, address: str, port: int) -> int:
        """`address` is `host`, or one of the addresses that it resolves to."""
        server = serve(
            self._handle_socket,
            address,
            port,
            process_request=serve_static_file,
            server_header=None,
            compression=None,  # A broadcast would be compressed once for each client.
            max_size=limits.MAX_PLAYER_MESSAGE_BYTES,
            ping_interval=10,
            close_timeout=1,
            logger=_SILENT_LOGGER,
            backlog=limits.MAX_UNAUTHENTICATED_CONNECTIONS,
        )
        try:
            await self._stack.enter_async_context(server)
        except OSError as error:
            code = "port_in_use" if error.errno == errno.EADDRINUSE else "cannot_listen"
            raise RequestError(code, {"host": host, "port": port, "cause": error.strerror or error}) from error
        self._servers.setdefault(host, []).append(server)
        self._sockets.setdefault(host, {}).update({listener.getsockname()[:2]: listener for listener in server.sockets})
        return int(server.sockets[0].getsockname()[1])
