"""Remove deleted rows from the database file and its WAL.

`secure_delete` zeroes deleted rows and `auto_vacuum` truncates the file, both at a cost proportional to what was
deleted. Two kinds of copy survive that: old pages in the WAL, which a checkpoint truncates, and fragments that b-tree
rebalancing leaves in the unused part of a page, which only VACUUM removes.
"""

import sqlite3
from contextlib import suppress

MAX_IMMEDIATE_VACUUM_BYTES = 8 * 2**20  # VACUUM rewrites the whole file, so a larger one waits for a stop or start

REQUEST_VACUUM = "INSERT OR IGNORE INTO metadata VALUES ('vacuum_requested', '')"  # run in the deleting transaction


def remove_deleted_data(connection: sqlite3.Connection, *, may_block: bool = False) -> None:
    """Run a requested VACUUM if the file is small or `may_block` is set, then truncate the WAL.

    If the disk is full the request stays stored, and the next deletion or start retries it.
    """
    with suppress(sqlite3.OperationalError):
        is_requested = connection.execute("SELECT 1 FROM metadata WHERE key = 'vacuum_requested'").fetchall()
        [(size,)] = connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        if is_requested and (may_block or size <= MAX_IMMEDIATE_VACUUM_BYTES):
            connection.execute("PRAGMA auto_vacuum = FULL")  # A migrated file adopts it in this VACUUM.
            connection.execute("VACUUM")
            with connection:
                connection.execute("DELETE FROM metadata WHERE key = 'vacuum_requested'")
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
