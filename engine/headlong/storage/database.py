"""Open the SQLite file for one engine exclusively, after checking its integrity and migrating its format."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from headlong.protocol.errors import RequestError, format_server_message
from headlong.storage.backup import finalize_backup
from headlong.storage.connection import connect_existing
from headlong.storage.erasure import REQUEST_VACUUM, remove_deleted_data
from headlong.storage.migrations import migrate_format_1
from headlong.storage.pictures import StoredPictures
from headlong.storage.schema import APPLICATION_ID, BASE_TABLES, FORMAT_2_TABLES, FORMAT_VERSION, PICTURE_TABLES


def open_database(path: Path, report: Callable[[str], None]) -> sqlite3.Connection:
    """Create, migrate or open the database at `path`. `report` is told of a migration's backup.

    Raises RequestError, without having written, if the file is locked, damaged or of a newer format.
    """
    try:
        with ExitStack() as close_on_error:
            if path.exists():
                _check_file(path)
            connection = close_on_error.enter_context(closing(sqlite3.connect(path, timeout=0)))
            _initialize_database(connection, path)
            if backup_path := finalize_backup(connection, path):
                report(format_server_message("en", "database_migrated", path=path, backup=backup_path))
            remove_deleted_data(connection, may_block=True)
            close_on_error.pop_all()
    except sqlite3.DatabaseError as error:
        code = error.sqlite_errorcode & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise RequestError("folder_in_use", {"path": path.parent}) from error
        is_damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        raise RequestError(
            "damaged_database" if is_damaged else "cannot_open", {"path": path, "cause": error}
        ) from error
    except OSError as error:
        raise RequestError("cannot_open", {"path": path, "cause": error.strerror}) from error
    return connection


def _initialize_database(connection: sqlite3.Connection, path: Path) -> None:
    # SQLite's lock is the engine's lock: it is portable, and is released however the process ends.
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version == 0:
        connection.execute("PRAGMA auto_vacuum = FULL")  # It takes effect only before the first page is written.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync leaves data in the drive's cache.
    connection.executescript("BEGIN EXCLUSIVE; COMMIT;")
    if version == 0:
        connection.executescript(
            f"""BEGIN; {BASE_TABLES} {FORMAT_2_TABLES}
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"""
        )
    elif version == 1:
        migrate_format_1(connection, path)
    connection.executescript(f"BEGIN; {PICTURE_TABLES} COMMIT;")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
    # This deletes the expired uploads. If the disk is full, the next deletion or start retries it.
    with suppress(sqlite3.OperationalError), connection:
        if StoredPictures(connection).delete_unused():
            connection.execute(REQUEST_VACUUM)


def _check_file(path: Path) -> None:
    """Check through a read-only connection that `path` is empty, or an intact database of a known format."""
    with closing(connect_existing(path, "ro")) as connection:
        application_id, version, table_count = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (application_id or version or table_count):
            return
        if application_id != APPLICATION_ID or version < 1:
            raise RequestError("damaged_database", {"path": path, "cause": "another program's database"})
        if version > FORMAT_VERSION:
            raise RequestError("newer_database", {"path": path, "found": version, "known": FORMAT_VERSION})
        (result,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if result != "ok":
            raise RequestError("damaged_database", {"path": path, "cause": result.splitlines()[-1]})
