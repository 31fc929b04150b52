"""Adapts a websocket to the session package, and limits the time and the memory that one socket can take."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from headlong import limits
from headlong.i18n.messages import DEFAULT_LANGUAGE
from headlong.protocol.errors import RequestError
from headlong.session.connection_loop import accept_connection, close_with_refusal, serve_connection
from headlong.session.dispatcher import RawMessage
from headlong.session.engine import Engine


class _WebsocketTransport:
    """Implements `session.interfaces.Transport`."""

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._max_buffered_bytes = limits.MAX_SEND_BUFFER_BYTES
        self._close_task: asyncio.Task[None] | None = None

    def raise_size_limits(self) -> None:
        """Allow the GM's messages, in both directions, to be as large as an export."""
        self._socket.protocol.max_message_size = limits.MAX_GM_MESSAGE_BYTES
        self._max_buffered_bytes += limits.MAX_GM_MESSAGE_BYTES

    def send_data(self, data: bytes) -> None:
        """Abort the connection instead if the client has stopped reading. It catches up when it reconnects."""
        transport = self._socket.transport
        if self._close_task or transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._max_buffered_bytes:
            transport.abort()
        else:
            broadcast((self._socket,), data, text=True)  # Unlike `send`, this does not wait for the buffer to drain.

    def close(self) -> None:
        self._close_task = self._close_task or asyncio.create_task(self._socket.close(CloseCode.POLICY_VIOLATION))

    async def wait_for_close(self) -> None:
        """Wait for the closing handshake, if `close` has started one."""
        if self._close_task:
            await self._close_task

    async def iterate_messages(self) -> AsyncIterator[RawMessage]:
        with suppress(ConnectionClosed):
            while True:
                yield await self._socket.recv()


class ConnectionHandler:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._unauthenticated_sockets: dict[ServerConnection, None] = {}  # an ordered set, oldest first

    async def handle_socket(self, socket: ServerConnection) -> None:
        """Serve `socket` until it closes."""
        transport = _WebsocketTransport(socket)
        try:
            first_message = await self._receive_first_message(socket)
        except ConnectionClosed:
            return
        except TimeoutError:
            error = RequestError("no_hello", {"limit": limits.HELLO_TIMEOUT_SECONDS})
            close_with_refusal(transport, error, DEFAULT_LANGUAGE)
        else:
            if connection := accept_connection(self._engine, transport, first_message):
                if connection.player is None:
                    transport.raise_size_limits()
                await serve_connection(self._engine, connection, transport.iterate_messages())
        await transport.wait_for_close()

    async def _receive_first_message(self, socket: ServerConnection) -> RawMessage:
        sockets = self._unauthenticated_sockets
        # Evicting the oldest ensures that idle sockets cannot lock out a client that has a key.
        if len(sockets) >= limits.MAX_UNAUTHENTICATED_CONNECTIONS:
            oldest_socket = next(iter(sockets))
            del sockets[oldest_socket]
            oldest_socket.transport.abort()
        sockets[socket] = None
        try:
            async with asyncio.timeout(limits.HELLO_TIMEOUT_SECONDS):
                return await socket.recv()
        finally:
            sockets.pop(socket, None)
