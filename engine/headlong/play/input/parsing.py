"""Parses the text of scene files and command lines."""

import json
import re
import tomllib
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from headlong import limits
from headlong.language.model.names import normalize_name
from headlong.play.input.commands import Command
from headlong.play.input.scene import Scene
from headlong.play.input.validation_errors import NAME_KEYED_TABLES, explain_validation_error
from headlong.play.model.events import CommandError

_CURLY_QUOTES = frozenset("“”„«»‘’")
# The memory use of tomllib is quadratic in the number of parts of a dotted key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){40}""")
_ESCAPE_ERROR = re.compile(r"(?i)escape|hex value")
_PATH_KEYS = frozenset({"ruleset", "portrait", "image"})
# A Windows path whose backslash forms a valid escape sequence contains one of these, as does "rules\new.chase".
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f]")


def parse_scene(text: str) -> Scene:
    """Parse a TOML scene. Raise CommandError if it is invalid."""
    if len(text) > limits.MAX_SCENE_LENGTH:
        raise CommandError("scene_too_long", limit=limits.MAX_SCENE_LENGTH)
    text = _normalize_text(text)
    if _LONG_KEY.search(text):
        raise CommandError("too_deep")
    try:
        data = _normalize_keys(tomllib.loads(text))
        if not data:
            raise CommandError("only_comments" if text.strip() else "empty_scene")
        return Scene.model_validate(data)
    except tomllib.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip() or text.rstrip().rpartition("\n")[2]
        raise _build_syntax_error("not_toml", str(error), line) from None
    except RecursionError:
        raise CommandError("too_deep") from None
    except ValidationError as error:
        raise explain_validation_error(error, Scene, data) from None
    except ValueError:
        raise CommandError("long_number", limit=limits.MAX_NUMBER) from None


def parse_command(line: str) -> Command:
    """Parse one JSON command. Raise CommandError if it is invalid."""
    try:
        data = _normalize_keys(json.loads(_normalize_text(line), object_pairs_hook=_build_unique_table))
        if isinstance(data, dict) and isinstance(data.get("do"), str):
            data["do"] = normalize_name(data["do"])
        return _get_command_adapter().validate_python(data)
    except RecursionError:
        raise CommandError("too_deep") from None
    except ValidationError as error:
        raise explain_validation_error(error, Command, data) from None
    except json.JSONDecodeError as error:
        raise _build_syntax_error("not_json", error.msg, line) from None
    except ValueError:
        raise CommandError("long_number", limit=limits.MAX_NUMBER) from None


@cache
def _get_command_adapter() -> TypeAdapter[Command]:
    return TypeAdapter(Command)


def _normalize_text(text: str) -> str:
    """Replace a word processor's no-break spaces and minus signs with their ASCII forms."""
    if "\0" in text:
        raise CommandError("not_utf8")
    return re.sub(r"−(?=\d)", "-", re.sub("[\u00a0\u202f]", " ", text.removeprefix("\ufeff")))


def _build_syntax_error(code: str, cause: str, line: str) -> CommandError:
    if line.lstrip().startswith("```"):
        code = "code_fence"
    elif "\\" in line and _ESCAPE_ERROR.search(cause):
        code = "backslash"
    elif _CURLY_QUOTES & set(line):
        code = "curly_quotes"
    return CommandError(code, cause=cause, line=line.strip()[: limits.MAX_NAME_LENGTH * 2])


def _build_unique_table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise CommandError("given_twice", name=key)
        table[key] = value
    return table


def _normalize_keys(data: Any) -> Any:
    """Normalize the keys recursively, except in `NAME_KEYED_TABLES`, and reject duplicate keys and corrupted paths."""
    if isinstance(data, list):
        return [_normalize_keys(item) for item in data]
    if not isinstance(data, dict):
        return data
    table = _build_unique_table([(normalize_name(key), value) for key, value in data.items()])
    for key in sorted(_PATH_KEYS & table.keys()):
        if isinstance(path := table[key], str) and _CONTROL_CHARACTER.search(path.strip()):
            raise CommandError("backslash_in_path", key=key)
    return {key: value if key in NAME_KEYED_TABLES else _normalize_keys(value) for key, value in table.items()}
