"""The protocol on one connection: a `hello`, then requests until the client's messages end."""

import asyncio
from collections.abc import AsyncIterable
from contextlib import suppress

from pydantic import ValidationError

from headlong import limits
from headlong.protocol.base import PROTOCOL_VERSION
from headlong.protocol.encoding import encode_message
from headlong.protocol.errors import RequestError, describe_first_error
from headlong.protocol.messages import Welcome
from headlong.protocol.requests import Hello, PingRequest
from headlong.session.connections import Connection
from headlong.session.dispatcher import RawMessage, dispatch_message, parse_fields
from headlong.session.engine import Engine
from headlong.session.interfaces import Transport
from headlong.session.refusals import build_refusal
from headlong.session.view_keys import resolve_language

_MAX_PING_LENGTH = 1_000


def accept_connection(engine: Engine, transport: Transport, first_message: RawMessage) -> Connection | None:
    """Send `welcome` and return the connection, which the caller must pass to `serve_connection`.

    If `first_message` is not an acceptable `hello`, send a refusal, close `transport` and return None.
    """
    fields = parse_fields(first_message)
    language = resolve_language(str(fields.get("language")))
    try:
        player, hello = _authenticate_hello(engine, fields)
        connection = Connection(transport, player, language, hello.relay)
        engine.connections.add_connection(connection)
    except RequestError as error:
        close_with_refusal(transport, error, language)
        return None
    welcome: Welcome = {
        "type": "welcome",
        "protocol": PROTOCOL_VERSION,
        "version": engine.version,
        "player": player,
        "pairing": engine.credentials.get_pairing_code() if player is None else None,
    }
    if connection.is_spectator:
        chase = engine.credentials.spectated_chase
        connection.spectated_chase = chase if chase in engine.chases else None
        welcome["player"], welcome["spectated"] = "", connection.spectated_chase
    connection.send_message(welcome)
    engine.status.invalidate_status()
    engine.relays.add_candidate(connection)
    return connection


async def serve_connection(engine: Engine, connection: Connection, messages: AsyncIterable[RawMessage]) -> None:
    """Dispatch `messages` in order, except that a `ping` overtakes the others. Then remove `connection`."""
    queue: asyncio.Queue[RawMessage] = asyncio.Queue(limits.MAX_QUEUED_REQUESTS)
    reader = asyncio.create_task(_read_messages(engine, connection, messages, queue))
    try:
        with suppress(asyncio.QueueShutDown):
            while True:
                message = await queue.get()
                queue.task_done()
                await _serve_message(engine, connection, message)
    except RequestError as error:
        close_with_refusal(connection.transport, error, connection.language)
    finally:
        reader.cancel()
        engine.remove_connection(connection)


def close_with_refusal(transport: Transport, error: RequestError, language: str) -> None:
    transport.send_data(encode_message(build_refusal(None, error, language)))
    transport.close()


def _authenticate_hello(engine: Engine, fields: dict[str, object]) -> tuple[str | None, Hello]:
    """Return the player and the parsed `hello`. The key is checked first, so no other error reaches a stranger."""
    key = fields.get("key")
    player = engine.credentials.authenticate_key(key.strip() if isinstance(key, str) else "")
    if fields.get("protocol") != PROTOCOL_VERSION:
        raise RequestError("wrong_protocol", {"version": engine.version, "protocol": PROTOCOL_VERSION})
    try:
        hello = Hello.model_validate(fields)
    except ValidationError as error:
        raise RequestError("bad_hello", {"cause": describe_first_error(error)}) from error
    if hello.relay is not None and player is not None:
        raise RequestError("bad_key")
    return player, hello


async def _read_messages(
    engine: Engine, connection: Connection, messages: AsyncIterable[RawMessage], queue: asyncio.Queue[RawMessage]
) -> None:
    """Answer each `ping` at once and put every other message on `queue`, which is shut down at the end."""
    try:
        async for message in messages:
            await (_serve_message(engine, connection, message) if _is_ping(message) else queue.put(message))
            # Only one message of this size is read ahead, which bounds the memory that `queue` holds.
            if len(message) > limits.MAX_PLAYER_MESSAGE_BYTES:
                await queue.join()
    finally:
        queue.shutdown()


async def _serve_message(engine: Engine, connection: Connection, message: RawMessage) -> None:
    if not connection.is_revoked:
        await dispatch_message(engine, connection, message)
    await asyncio.sleep(0)  # A connection with many queued requests must not starve the others.


def _is_ping(message: RawMessage) -> bool:
    """Return whether `message` is a valid `ping`. The first two tests spare other messages a second parse."""
    if len(message) <= _MAX_PING_LENGTH and (isinstance(message, bytes) or "ping" in message):
        with suppress(ValidationError):
            return bool(PingRequest.model_validate_json(message))
    return False
