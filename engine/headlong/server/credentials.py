"""`keys.json`, which lets clients reconnect after a restart: the port, the GM's token and the other keys.

It is separate from the database, so that the database can be given to someone else.
"""

import hmac
import secrets
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError
lazy import segno

from headlong import limits
from headlong.catalog.file_writes import replace_text
from headlong.protocol.errors import RequestError, describe_first_error
from headlong.protocol.results import Invitation, NewToken
from headlong.server.addresses import LOOPBACK_ADDRESS, build_pairing_code, build_table_link, is_loopback
from headlong.session.connections import SPECTATOR

DEFAULT_PORT = 8642
KEYS_FILE_NAME = "keys.json"

Key = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


def _generate_key() -> str:
    return secrets.token_hex(16)


class _KeysFile(BaseModel, extra="allow", hide_input_in_errors=True):
    """The field names are the file's format. Unknown fields are written back unchanged."""

    port: Annotated[int, Field(ge=1, le=65535)]
    token: Key
    seats: dict[str, Key]  # by player
    spectator: Key | None = None
    spectated: str | None = None  # a chase's id


class FileCredentials:
    """Implements `session.interfaces.Credentials`. A method that cannot write the file raises and changes nothing."""

    def __init__(self, path: Path) -> None:
        """Raises `cannot_open` or `damaged_keys`."""
        self._path = path
        self.public_host = LOOPBACK_ADDRESS  # the host in the links of players and spectators
        try:
            self._content = _KeysFile.model_validate_json(path.read_text(encoding="utf-8-sig", errors="replace"))
        except FileNotFoundError:
            self._content = _KeysFile(port=DEFAULT_PORT, token=_generate_key(), seats={})
        except OSError as error:
            raise RequestError("cannot_open", {"path": path, "cause": error.strerror}) from error
        except ValidationError as error:
            raise RequestError("damaged_keys", {"path": path, "cause": describe_first_error(error)}) from error

    @property
    def port(self) -> int:
        return self._content.port

    @property
    def spectated_chase(self) -> str | None:
        return self._content.spectated

    def save_spectated_chase(self, chase: str | None) -> None:
        self._update_file(spectated=chase)

    def save_port(self, port: int) -> None:
        self._update_file(port=port)

    def get_gm_link(self) -> str:
        return build_table_link(LOOPBACK_ADDRESS, self.port, self._content.token)

    def get_pairing_code(self) -> str:
        return build_pairing_code(self.port, self._content.token)

    def authenticate_key(self, key: str) -> str | None:
        key_bytes = key.encode()
        if hmac.compare_digest(key_bytes, self._content.token.encode()):
            return None
        for player, player_key in self._content.seats.items():
            if hmac.compare_digest(key_bytes, player_key.encode()):
                return player
        if self._content.spectator and hmac.compare_digest(key_bytes, self._content.spectator.encode()):
            return SPECTATOR
        raise RequestError("bad_key")

    def invite_player(self, player: str, *, replace: bool) -> Invitation:
        player_keys = self._content.seats
        if player not in player_keys and len(player_keys) >= limits.MAX_INVITED_PLAYERS:
            raise RequestError("too_many_seats", {"limit": limits.MAX_INVITED_PLAYERS})
        if replace or player not in player_keys:
            self._update_file(seats=player_keys | {player: _generate_key()})
        return self._build_invitation(player, self._content.seats[player])

    def invite_spectators(self, *, replace: bool) -> Invitation:
        key = self._content.spectator
        if replace or key is None:
            self._update_file(spectator=(key := _generate_key()))
        return self._build_invitation("", key)

    def replace_token(self) -> NewToken:
        self._update_file(token=_generate_key())
        return {"link": self.get_gm_link(), "pairing": self.get_pairing_code()}

    def _build_invitation(self, name: str, key: str) -> Invitation:
        link = build_table_link(self.public_host, self.port, key)
        if is_loopback(self.public_host):
            return {"name": name, "link": link, "local": True}
        qr_code = segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)
        return {"name": name, "link": link, "local": False, "qr": qr_code}

    def _update_file(self, **fields: object) -> None:
        content = self._content.model_copy(update=fields)
        replace_text(self._path.resolve(), content.model_dump_json(indent=2, exclude_defaults=True))
        self._content = content
