"""The protocol's version, and the types that requests and server messages share."""

from typing import Literal

PROTOCOL_VERSION = 1

Audience = Literal["gm", "players"]
