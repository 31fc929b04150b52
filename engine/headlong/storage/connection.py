"""Connect to an SQLite file without creating it."""

import os
import sqlite3
from pathlib import Path, PurePath
from typing import Literal
from urllib.parse import quote


def connect_existing(path: Path, mode: Literal["ro", "rw"], timeout_seconds: float = 0) -> sqlite3.Connection:
    return sqlite3.connect(build_sqlite_uri(path.absolute(), mode), uri=True, timeout=timeout_seconds)


def build_sqlite_uri(path: PurePath, mode: str) -> str:
    """Percent-encode all of `path`, so that the URI has no authority. SQLite rejects `file://server/share/…`."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
