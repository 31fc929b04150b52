"""Helpers for the storage tests."""

import copy
import json
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from headlong.storage.records import decompress_bytes

FORMAT_1_DIRECTORY = Path(__file__).parents[1] / "server" / "format-1"


def is_superset(new, old):
    """Whether `new` has every value of `old`. It may also have keys that were added later."""
    if isinstance(old, dict):
        return all(key in new and is_superset(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(is_superset, new, old, strict=False))
    return new == old


def run_sql(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def read_decompressed_steps(path):
    """Return the chase, revision, entry and state of every step in a format 2 database."""
    rows = run_sql(
        path,
        "SELECT step.chase, step.revision, step.entry, step.state, keyframe.state FROM steps AS step"
        " LEFT JOIN steps AS keyframe ON keyframe.chase = step.chase AND keyframe.revision = step.keyframe"
        " ORDER BY 1, 2",
    )
    return [
        (chase, revision, decompress_bytes(entry), decompress_bytes(state, keyframe and decompress_bytes(keyframe)))
        for chase, revision, entry, state, keyframe in rows
    ]


def iterate_export_parts(gm, chase, **fields):
    cursor = ""
    while cursor is not None:
        part = gm.request("export", chase=chase, cursor=cursor, **fields)
        yield part["text"]
        cursor = part["next"]


def split_into_uploads(text, part_length):
    """Return the fields of the `import` requests that upload `text`."""
    upload, offsets = secrets.token_hex(8), range(0, len(text), part_length)
    return [
        {"upload": upload, "part": index, "last": offset == offsets[-1], "text": text[offset : offset + part_length]}
        for index, offset in enumerate(offsets)
    ]


def expand_export(text):
    """Parse a chase export and give every step its whole `state`, independently of the engine's own code."""
    content, state = json.loads(text), None
    for step in content["steps"]:
        state = step["state"] = step.get("state") or copy.deepcopy(state)
        for pointer, value in step.pop("changes", {}).items():
            *parents, key = (int(token) if token.isdecimal() else token for token in pointer.split("/")[1:])
            target = state
            for token in parents:
                target = target[token]
            target[key] = value
    return content
