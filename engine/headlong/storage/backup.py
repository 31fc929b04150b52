"""The format 1 copy that a migration leaves beside the database.

It is written under a temporary name, and gets its final name only after the migration has committed, so an
interrupted migration leaves no untracked copy. The database records that name, and whatever is deleted later is first
erased from the backup.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from headlong.protocol.errors import RequestError
from headlong.storage.connection import connect_existing

LOCK_TIMEOUT_SECONDS = 5


def write_temporary_backup(connection: sqlite3.Connection, database_path: Path) -> None:
    discard_temporary_backup(database_path)
    connection.execute("VACUUM INTO ?", (str(_get_temporary_path(database_path)),))


def discard_temporary_backup(database_path: Path) -> None:
    for suffix in "", "-journal":
        Path(f"{_get_temporary_path(database_path)}{suffix}").unlink(missing_ok=True)


def finalize_backup(connection: sqlite3.Connection, database_path: Path) -> Path | None:
    """Give the temporary backup of a committed migration the first unused name. Return None if there is none."""
    temporary_path = _get_temporary_path(database_path)
    if not temporary_path.exists():
        return None
    suffixes = (f".format-1{f'.{number}' if number > 1 else ''}.sqlite" for number in count(1))
    path = next(path for path in map(database_path.with_suffix, suffixes) if not path.exists(follow_symlinks=False))
    with connection:
        connection.execute("REPLACE INTO metadata VALUES ('backup', ?)", (path.name,))
    return temporary_path.rename(path)


def _get_temporary_path(database_path: Path) -> Path:
    return database_path.with_name(f"{database_path.name}-backup-temporary")


class Backup:
    """Erases from the backup, if one exists. Each method opens its own connection, so it may run in any thread."""

    def __init__(self, connection: sqlite3.Connection, directory: Path) -> None:
        row = connection.execute("SELECT value FROM metadata WHERE key = 'backup'").fetchone()
        self._path = directory / Path(row[0]).name if row else None

    def erase_chase(self, chase: str) -> None:
        """Takes time proportional to the backup's size if it holds `chase`. Raises `backup_not_erased`."""
        if not (self._path and self._path.exists()):
            return
        with _open_backup(self._path) as connection:
            if not connection.execute("SELECT 1 FROM chases WHERE chase = ?", (chase,)).fetchall():
                return
            with connection:
                connection.execute("DELETE FROM steps WHERE chase = ?", (chase,))
                connection.execute("DELETE FROM chases WHERE chase = ?", (chase,))
                connection.execute("DELETE FROM rulesets WHERE digest NOT IN (SELECT digest FROM steps)")
            with suppress(sqlite3.OperationalError):  # The rows are zeroed even if there is no space to VACUUM.
                connection.execute("VACUUM")

    def erase_scene(self, name: str) -> None:
        """Raises `backup_not_erased`."""
        if not (self._path and self._path.exists()):
            return
        with _open_backup(self._path) as connection, connection:
            if connection.execute("SELECT 1 FROM scenes WHERE name = ?", (name,)).fetchall():
                # Rewriting the table zeroes all of its pages, without a VACUUM of the whole file.
                others = connection.execute("SELECT name, scene FROM scenes WHERE name != ?", (name,)).fetchall()
                connection.execute("DELETE FROM scenes")
                connection.executemany("INSERT INTO scenes VALUES (?, ?)", others)


@contextmanager
def _open_backup(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(connect_existing(path, "rw", LOCK_TIMEOUT_SECONDS)) as connection:
            connection.execute("PRAGMA secure_delete = ON")
            yield connection
    except sqlite3.DatabaseError as error:
        raise RequestError("backup_not_erased", {"file": path.name, "cause": error}) from error
