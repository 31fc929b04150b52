"""Chases and prepared scenes in SQLite. Each method that writes is one transaction."""

import sqlite3
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path

from headlong.language.model.ruleset import Ruleset
from headlong.play.input.scene import Scene
from headlong.play.model.steps import LogEntry, Step
from headlong.protocol.errors import RequestError
from headlong.storage.backup import Backup
from headlong.storage.erasure import REQUEST_VACUUM, remove_deleted_data
from headlong.storage.errors import translate_database_errors
from headlong.storage.pictures import StoredPictures, collect_images
from headlong.storage.records import (
    RecordCompressor,
    StepRecord,
    StepRow,
    decode_step,
    decode_stored_json,
    decompress_bytes,
    decompress_row,
)
from headlong.storage.rulesets import StoredRulesets
from headlong.storage.serialization import ENTRY_ADAPTER

ENTRY_BATCH_SIZE = 64
MAX_CACHED_COMPRESSORS = 16  # one for each of the chases most recently written to


class Store:
    """Methods that read a step raise `damaged_chase` if it is missing or invalid."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        [(path,)] = connection.execute("SELECT CAST(file AS BLOB) FROM pragma_database_list WHERE name = 'main'")
        self.directory = Path(path.decode(errors="surrogateescape")).parent
        self.rulesets = StoredRulesets(connection)
        self.pictures = StoredPictures(connection)
        self.backup = Backup(connection, self.directory)
        self._get_compressor = lru_cache(MAX_CACHED_COMPRESSORS)(self._create_compressor)

    @translate_database_errors()
    def list_chases(self) -> list[str]:
        return [chase for (chase,) in self._connection.execute("SELECT chase FROM chases")]

    @translate_database_errors()
    def find_chase_by_request(self, request: str) -> str | None:
        """Return the chase that the request with this id created, if any."""
        row = self._connection.execute("SELECT chase FROM chases WHERE request = ?", (request,)).fetchone()
        return row[0] if row else None

    @translate_database_errors()
    def find_revision_by_request(self, chase: str, player: str | None, request: str) -> int | None:
        """Return the revision that `player`'s request with this id created, if any."""
        row = self._connection.execute(
            "SELECT revision FROM steps WHERE chase = ? AND player = ? AND request = ?", (chase, player or "", request)
        ).fetchone()
        return row[0] if row else None

    @translate_database_errors()
    def add_chase(
        self, chase: str, request: str, rows: Iterable[StepRow], rulesets: Iterable[Ruleset], images: Iterable[str] = ()
    ) -> None:
        """`images` are the uploaded pictures that any of `rows` refers to."""
        with self._connection:
            self._connection.execute("INSERT INTO chases VALUES (?, ?)", (chase, request))
            self.pictures.add_user("chase", chase, images)
            for ruleset in rulesets:
                self.rulesets.add(chase, ruleset)
            for row in rows:
                self._insert_row(chase, None, None, row)

    @translate_database_errors()
    def add_step(
        self,
        chase: str,
        player: str | None,
        request: str,
        record: StepRecord,
        ruleset: Ruleset,
        images: Iterable[str] = (),
    ) -> None:
        """`images` are the uploaded pictures that `record` refers to and the previous step does not."""
        row = self._get_compressor(chase).compress_record(record)
        with self._connection:
            self.rulesets.add(chase, ruleset)
            self.pictures.add_user("chase", chase, images)
            self._insert_row(chase, player, request, row)

    @translate_database_errors()
    def delete_chase(self, chase: str) -> None:
        """Erase `chase`, and the rulesets and pictures that only it used, from the database and the backup.

        Erasing from the backup is slow, so a caller may first run `backup.erase_chase` in a thread.
        """
        self.backup.erase_chase(chase)
        with self._connection:
            if not self._connection.execute("DELETE FROM chases WHERE chase = ?", (chase,)).rowcount:
                return
            unused_digests = self.rulesets.delete_unused()
            self.pictures.delete_unused()
            self._connection.execute(REQUEST_VACUUM)
        self.rulesets.evict_compiled(unused_digests)
        self._get_compressor.cache_clear()
        remove_deleted_data(self._connection)

    @translate_database_errors()
    def load_latest_step(self, chase: str) -> tuple[Step, str]:
        """Return the step with the highest revision, and the time at which it was played."""
        (revision,) = self._connection.execute("SELECT max(revision) FROM steps WHERE chase = ?", (chase,)).fetchone()
        record = self.read_record(chase, revision or 0)
        return decode_step(record, self.rulesets.get_compiled(record.digest)), record.played

    def load_step(self, chase: str, revision: int) -> Step:
        record = self.read_record(chase, revision)
        return decode_step(record, self.rulesets.get_compiled(record.digest))

    @translate_database_errors()
    def read_record(self, chase: str, revision: int) -> StepRecord:
        return decompress_row(self._read_row(chase, revision), partial(self._read_row, chase))

    @translate_database_errors()
    def iterate_entries(self, chase: str, revisions: range) -> Iterator[tuple[int, LogEntry, Ruleset]]:
        """Yield the revision, entry and ruleset of the steps in `revisions`, an ascending or a descending range.

        No statement stays open between items, so the store may be written to while the iterator is suspended.
        """
        for offset in range(0, len(revisions), ENTRY_BATCH_SIZE):
            batch = revisions[offset : offset + ENTRY_BATCH_SIZE]
            rows = self._connection.execute(
                "SELECT revision, digest, CAST(entry AS BLOB) FROM steps WHERE chase = ? AND revision BETWEEN ? AND ?",
                (chase, min(batch), max(batch)),
            )
            for revision, digest, frame in sorted(rows, reverse=revisions.step < 0):
                entry = decode_stored_json(ENTRY_ADAPTER, decompress_bytes(frame))
                yield revision, entry, self.rulesets.get_compiled(digest)

    @translate_database_errors()
    def load_scenes(self) -> dict[str, Scene]:
        rows = self._connection.execute("SELECT name, scene FROM scenes ORDER BY name")
        return {name: Scene.model_validate_json(scene) for name, scene in rows}

    @translate_database_errors()
    def save_scene(self, scene: Scene, replaces: str | None = None) -> None:
        """Store `scene` over any of the same name. `replaces` names another stored scene that it supersedes."""
        if replaces is not None and replaces != scene.name:
            self.backup.erase_scene(replaces)  # A later deletion would look for it under the new name.
        with self._connection:
            self.pictures.mark_scene_pending(replaces or scene.name)
            self._connection.execute("DELETE FROM scenes WHERE name = ?", (replaces,))
            self._connection.execute(
                "REPLACE INTO scenes VALUES (?, ?)", (scene.name, scene.model_dump_json(exclude_unset=True))
            )
            self.pictures.add_user("scene", scene.name, collect_images(scene.location))
            if has_deleted_pictures := self.pictures.delete_unused():
                self._connection.execute(REQUEST_VACUUM)
        if has_deleted_pictures:
            remove_deleted_data(self._connection)

    @translate_database_errors()
    def delete_scene(self, name: str) -> None:
        """Erase the scene, and the pictures that only it used, from the database and the backup."""
        self.backup.erase_scene(name)
        with self._connection:
            if not self._connection.execute("DELETE FROM scenes WHERE name = ?", (name,)).rowcount:
                return
            self.pictures.delete_unused()
            self._connection.execute(REQUEST_VACUUM)
        remove_deleted_data(self._connection)

    @translate_database_errors()
    def finish_erasure(self) -> None:
        """Run the VACUUM that a deletion from a large database deferred. It blocks, so call it at shutdown."""
        remove_deleted_data(self._connection, may_block=True)

    def _create_compressor(self, chase: str) -> RecordCompressor:
        return RecordCompressor(partial(self._read_row, chase))

    def _insert_row(self, chase: str, player: str | None, request: str | None, row: StepRow) -> None:
        values = row.revision, row.played, row.digest, row.trail.decode(), row.keyframe, row.entry, row.state
        self._connection.execute(
            "INSERT INTO steps (chase, player, request, revision, played, digest, trail, keyframe, entry, state)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (chase, player or "", request, *values),
        )

    def _read_row(self, chase: str, revision: int) -> StepRow:
        columns = self._connection.execute(
            "SELECT played, digest, CAST(trail AS BLOB), keyframe, CAST(entry AS BLOB), CAST(state AS BLOB)"
            " FROM steps WHERE chase = ? AND revision = ?",
            (chase, revision),
        ).fetchone()
        if columns is None:
            raise RequestError("damaged_chase", {"cause": f"step {revision} is missing"})
        played, digest, trail, keyframe, entry, state = columns
        return StepRow(
            revision=revision, played=played, digest=digest, trail=trail, keyframe=keyframe, entry=entry, state=state
        )
