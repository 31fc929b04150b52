"""Migrate a format 1 database in place, in one transaction."""

import sqlite3
from pathlib import Path

from headlong.protocol.errors import RequestError
from headlong.storage.backup import discard_temporary_backup, write_temporary_backup
from headlong.storage.erasure import REQUEST_VACUUM
from headlong.storage.records import KEYFRAME_INTERVAL, compress_bytes
from headlong.storage.schema import FORMAT_2_TABLES

# Rows are compressed as bytes and never parsed, so a damaged step is carried over exactly as it is.
_FORMAT_1_TO_2 = f"""
BEGIN;
ALTER TABLE steps RENAME TO format_1_steps;
{FORMAT_2_TABLES}
INSERT INTO steps (chase, revision, player, request, played, digest, trail, keyframe, entry, state)
SELECT step.chase, step.revision, step.player, step.request, step.played, step.digest, step.trail, keyframe.revision,
  compress(CAST(step.entry AS BLOB), NULL), compress(CAST(step.state AS BLOB), CAST(keyframe.state AS BLOB))
FROM format_1_steps AS step LEFT JOIN format_1_steps AS keyframe
  ON keyframe.chase = step.chase AND keyframe.revision < step.revision
  AND keyframe.revision = step.revision - step.revision % {KEYFRAME_INTERVAL}
ORDER BY step.chase, step.revision;
INSERT OR IGNORE INTO chase_rulesets SELECT chase, digest FROM steps;
DELETE FROM rulesets WHERE digest NOT IN (SELECT digest FROM chase_rulesets);
DROP TABLE format_1_steps;
{REQUEST_VACUUM};
PRAGMA user_version = 2;
COMMIT;
"""


def migrate_format_1(connection: sqlite3.Connection, path: Path) -> None:
    """Write a temporary backup, then migrate. On any error the database stays in format 1 and that file is removed."""
    connection.create_function("compress", 2, compress_bytes)
    # Zeroing the dropped table would copy all of it into the WAL. The requested VACUUM removes it instead.
    connection.execute("PRAGMA secure_delete = OFF")
    connection.execute("PRAGMA foreign_keys = OFF")
    try:
        write_temporary_backup(connection, path)
        connection.executescript(_FORMAT_1_TO_2)
    except sqlite3.DatabaseError as error:
        connection.rollback()
        discard_temporary_backup(path)
        raise RequestError("migration_failed", {"path": path, "cause": error}) from error
