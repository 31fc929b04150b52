"""Writes a scene as the TOML that `parse_scene` reads."""

import json
import re

from headlong.play.input.scene import Scene


def format_scene(scene: Scene) -> str:
    """Only the fields that are set are written."""
    data = scene.model_dump(exclude_unset=True, exclude_none=True)
    arrays = {key: data.pop(key) for key in ("team", "location", "runner") if data.get(key)}
    sections = [_format_pairs(data)]
    sections += ([f"[[{key}]]", *_format_pairs(table)] for key, tables in arrays.items() for table in tables)
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _format_pairs(table: dict[str, object]) -> list[str]:
    return [
        f"{key if re.fullmatch(r'[\w-]+', key, re.ASCII) else _format_value(key)} = {_format_value(value)}"
        for key, value in table.items()
    ]


def _format_value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_format_pairs(value))} }}" if value else "{}"
    # JSON's strings, integers, booleans and lists of them are also TOML's, which must also escape DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
