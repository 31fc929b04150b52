"""Encodes messages as UTF-8 JSON, with support for parts that are already encoded."""

from pydantic_core import to_json

from headlong.protocol.messages import ServerMessage


class EncodedJson(bytes):
    """A value that is already JSON, which `encode_object` embeds verbatim."""


def encode_message(message: ServerMessage) -> bytes:
    return to_json(message)


def encode_object(**fields: object) -> EncodedJson:
    """Encode `fields` as a JSON object, without encoding an `EncodedJson` value again."""
    members = [
        b'"%b":%b' % (key.encode(), value if isinstance(value, EncodedJson) else to_json(value))
        for key, value in fields.items()
    ]
    return EncodedJson(b"{%b}" % b",".join(members))
