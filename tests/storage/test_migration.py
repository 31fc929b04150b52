"""A format 1 database migrates atomically, and leaves a backup."""

import subprocess
import sys
from contextlib import closing

import pytest

from headlong.protocol.errors import RequestError
from headlong.storage.backup import write_temporary_backup
from headlong.storage.connection import connect_existing
from headlong.storage.database import open_database
from tests.storage.support import FORMAT_1_DIRECTORY, read_decompressed_steps, run_sql
from tests.support.chases import play_commands

BACKUP_NAME = "chases.format-1.sqlite"
FORMAT_1_STEPS = "SELECT chase, revision, CAST(entry AS BLOB), CAST(state AS BLOB) FROM steps ORDER BY 1, 2"
UNCHANGED_QUERIES = [
    "SELECT chase, revision, player, request, played, digest, trail FROM steps ORDER BY 1, 2",
    *(f"SELECT * FROM {table} ORDER BY 1" for table in ("chases", "scenes", "rulesets")),
]

# Opens the database, and exits without any cleanup at the given call of the given function.
CRASH_SCRIPT = """
import itertools, os, pathlib, pkgutil, sys
from headlong.storage.backup import write_temporary_backup
from headlong.storage.connection import connect_existing
from headlong.storage.database import open_database
path, owner, name, fatal_call = sys.argv[1:]
owner = pkgutil.resolve_name(owner)
function, calls = getattr(owner, name), itertools.count(1)
def crash_or_call(*args, **kwargs):
    return os._exit(9) if next(calls) == int(fatal_call) else function(*args, **kwargs)
setattr(owner, name, crash_or_call)
open_database(pathlib.Path(path), print)
"""


@pytest.fixture
def path(format_1_engine):
    return format_1_engine.data / "chases.sqlite"


def migrate_database(path):
    messages = []
    with closing(open_database(path, messages.append)):
        return messages


def list_file_names(path):
    """Leaves out the WAL index, which a read-only connection creates and cannot remove. It holds no rows."""
    return sorted(file.name for file in path.parent.iterdir() if not file.name.endswith("-shm"))


def test_every_row_is_carried_over_and_the_backup_is_announced(path):
    steps, rows = run_sql(path, FORMAT_1_STEPS), [run_sql(path, query) for query in UNCHANGED_QUERIES]
    (message,) = migrate_database(path)
    backup_path = path.with_name(BACKUP_NAME)
    assert str(backup_path) in message
    assert read_decompressed_steps(path) == run_sql(backup_path, FORMAT_1_STEPS) == steps
    for file, version in (path, 2), (backup_path, 1):
        assert [run_sql(file, query) for query in UNCHANGED_QUERIES] == rows
        assert run_sql(file, "PRAGMA user_version") == [(version,)]
    empty_picture_table_bytes = 8 * 4096  # a page for each of four tables and their indexes
    assert path.stat().st_size - empty_picture_table_bytes < (FORMAT_1_DIRECTORY / path.name).stat().st_size * 0.75
    assert migrate_database(path) == []
    assert list_file_names(path) == [BACKUP_NAME, path.name]


def test_an_existing_file_is_not_overwritten_by_the_backup(path):
    path.with_name(BACKUP_NAME).write_text("mine")
    migrate_database(path)
    assert path.with_name(BACKUP_NAME).read_text() == "mine"
    assert run_sql(path.with_name("chases.format-1.2.sqlite"), "PRAGMA user_version") == [(1,)]


def test_a_damaged_chase_is_carried_over_byte_for_byte(format_1_engine, path):
    [(intact_chase,)] = run_sql(path, "SELECT chase FROM chases")
    run_sql(path, "INSERT INTO chases VALUES ('damaged', 'damaged'), ('empty', 'empty')")
    for revision, state in (0, b"{"), (1, b""), (33, b"\xff\x00 not UTF-8"), (64, b"x" * 99), (65, b"[]"):
        insert = "INSERT INTO steps VALUES ('damaged', ?, '', NULL, '', 'missing', '', '', CAST(? AS TEXT))"
        run_sql(path, insert, revision, state)
    steps = run_sql(path, FORMAT_1_STEPS)
    gm = format_1_engine.start().connect_gm()
    damaged = {summary["chase"] for summary in gm.request("lobby")["chases"] if "damaged" in summary["status"]}
    assert damaged == {"damaged", "empty"}
    assert play_commands(gm, intact_chase, 8)["revision"] == 36
    format_1_engine.stop()
    assert set(read_decompressed_steps(path)) > set(steps)


@pytest.mark.parametrize(
    ("owner", "name", "fatal_call", "expected_version"),
    [
        ("headlong.storage.migrations", "compress_bytes", 1, 1),
        ("headlong.storage.migrations", "compress_bytes", 50, 1),
        ("headlong.storage.database", "finalize_backup", 1, 2),
        ("pathlib:Path", "rename", 1, 2),
        ("headlong.storage.database", "remove_deleted_data", 1, 2),
    ],
)
def test_a_killed_migration_is_finished_at_the_next_start(path, owner, name, fatal_call, expected_version):
    steps = run_sql(path, FORMAT_1_STEPS)
    assert subprocess.run([sys.executable, "-c", CRASH_SCRIPT, path, owner, name, str(fatal_call)]).returncode == 9
    with closing(connect_existing(path, "ro")) as connection:  # It leaves the WAL for the engine to recover.
        assert connection.execute("PRAGMA user_version").fetchone() == (expected_version,)
    migrate_database(path)
    assert read_decompressed_steps(path) == run_sql(path.with_name(BACKUP_NAME), FORMAT_1_STEPS) == steps
    assert list_file_names(path) == [BACKUP_NAME, path.name]
    assert run_sql(path, "PRAGMA freelist_count") == [(0,)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of a process's files.")
@pytest.mark.parametrize("fails_after_backup", [False, True])
def test_a_full_disk_leaves_format_1_intact(path, monkeypatch, fails_after_backup):
    import resource

    original, original_limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)

    def write_backup_on_full_disk(*args):
        if fails_after_backup:
            write_temporary_backup(*args)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, original_limits[1]))
        if not fails_after_backup:
            write_temporary_backup(*args)

    with monkeypatch.context() as patch, pytest.raises(RequestError, match="could not be upgraded"):
        patch.setattr("headlong.storage.migrations.write_temporary_backup", write_backup_on_full_disk)
        try:
            migrate_database(path)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, original_limits)
    assert path.read_bytes() == original
    assert list_file_names(path) == [path.name]
    assert migrate_database(path)
