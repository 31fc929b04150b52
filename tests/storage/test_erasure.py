"""Deleting a chase or a prepared scene erases it from every file in the data directory."""

import random
import re
from contextlib import closing

import pytest

from headlong.language.loader import RulesetLoader
from headlong.storage import erasure
from headlong.storage.database import open_database
from headlong.storage.records import StepRow
from headlong.storage.store import Store
from tests.storage.support import read_decompressed_steps, run_sql
from tests.support.chases import create_duel_scene, fetch_view, fetch_whole_log, play_commands


def read_database_files(directory):
    return b"".join(path.read_bytes() for path in directory.glob("chases*"))


def test_a_deleted_chase_and_scene_leave_no_trace_after_a_kill(engine):
    gm, path = engine.connect_gm(), engine.data / "chases.sqlite"
    gm.request("save_ruleset", name="house", text='ruleset "Moonlit rules"\nextends physical\n', version=None)
    scene = create_duel_scene(name="Moonlit ambush", ruleset="house", hound={"name": "Werewolf", "hidden": "all"})
    gm.request("save_scene", scene=scene)
    deleted, kept = gm.start(scene), gm.start(create_duel_scene())
    for _ in range(4):
        play_commands(gm, deleted, 20)
        play_commands(gm, kept, 3)
    expected_log = fetch_whole_log(gm, kept)
    engine.kill()
    frames = run_sql(path, "SELECT state FROM steps WHERE chase = ? AND keyframe IS NULL", deleted)
    assert any(b"Werewolf" in state for *_, state in read_decompressed_steps(path))
    size_before = path.stat().st_size

    gm = engine.start().connect_gm()
    gm.request("delete", chase=deleted)
    gm.request("delete_scene", name=scene["name"])
    engine.kill()
    content = read_database_files(engine.data)
    assert not any(trace in content for trace in [b"Werewolf", b"Moonlit", deleted.encode()])
    assert not any(frame[20:60] in content for (frame,) in frames)
    assert path.stat().st_size + path.with_name("chases.sqlite-wal").stat().st_size < size_before * 0.8
    assert not any(b"Werewolf" in entry + state for *_, entry, state in read_decompressed_steps(path))
    assert fetch_whole_log(engine.start().connect_gm(), kept) == expected_log


def test_a_ruleset_is_kept_while_an_earlier_step_of_another_chase_uses_it(engine):
    gm = engine.connect_gm()
    deleted, kept = gm.start(create_duel_scene()), gm.start(create_duel_scene())
    expected_ruleset = fetch_view(gm, kept)["ruleset"]
    gm.send_command(kept, "swap", ruleset="social")
    gm.request("delete", chase=deleted)
    engine.restart()
    gm = engine.connect_gm()
    gm.send_command(kept, "undo")
    assert fetch_view(gm, kept)["ruleset"] == expected_ruleset


@pytest.mark.parametrize("vacuum_moment", ["deletion", "stop", "start"])
def test_interleaved_chases_leave_no_fragments(tmp_path, monkeypatch, vacuum_moment):
    """Rows of random sizes make SQLite rebalance its pages. A large file shrinks at once, and is vacuumed later."""
    if vacuum_moment != "deletion":
        monkeypatch.setattr(erasure, "MAX_IMMEDIATE_VACUUM_BYTES", 0)
    rng, path, ruleset = random.Random(2), tmp_path / "chases.sqlite", RulesetLoader(tmp_path).load("physical")
    chases = [f"chase-{index:02}" for index in range(20)]
    with closing(open_database(path, print)) as connection:
        store = Store(connection)
        for chase in chases:
            store.add_chase(chase, chase, [], [ruleset])
        with connection:
            for revision in range(2_000):
                chase = rng.choice(chases)
                state = chase.encode() * rng.randint(1, 150)
                store._insert_row(chase, None, None, StepRow(revision, "", ruleset.digest, b"", None, b"", state))
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        size_before = path.stat().st_size
        for chase in chases[5:]:
            store.delete_chase(chase)
        assert len(read_database_files(tmp_path)) < size_before / 2
        if vacuum_moment == "stop":
            store.finish_erasure()
    if vacuum_moment == "start":
        open_database(path, print).close()
    assert {name.decode() for name in re.findall(rb"chase-\d\d", read_database_files(tmp_path))} == set(chases[:5])


def test_what_is_deleted_after_a_migration_is_erased_from_the_backup(format_1_engine):
    engine = format_1_engine.start()
    backup_path = engine.data / "chases.format-1.sqlite"
    engine.restart()
    gm = engine.connect_gm()
    gm.request("delete", chase=gm.start(create_duel_scene()))
    assert b"Shade" in backup_path.read_bytes()
    (summary,) = gm.request("lobby")["chases"]
    gm.request("delete", chase=summary["chase"])
    assert len(run_sql(backup_path, "SELECT * FROM scenes")) == 1
    gm.request("delete_scene", name="Over the tiles")
    engine.kill()
    assert not re.search(rb"Shade|Hound|Over the tiles|Slick tiles", read_database_files(engine.data))
    assert run_sql(backup_path, "PRAGMA integrity_check") == [("ok",)]


def test_a_backup_that_cannot_be_updated_is_named_and_nothing_is_deleted(format_1_engine):
    gm, backup_path = format_1_engine.start().connect_gm(), format_1_engine.data / "chases.format-1.sqlite"
    backup_path.write_bytes(b"damaged " * 100)
    (summary,) = gm.request("lobby")["chases"]
    assert backup_path.name in gm.expect_refusal("delete", chase=summary["chase"]).text
    assert gm.expect_refusal("delete_scene", name="Over the tiles").code == "backup_not_erased"
    assert fetch_view(gm, summary["chase"])["revision"] == 28
    backup_path.unlink()
    gm.request("delete", chase=summary["chase"])
    assert gm.request("lobby")["chases"] == []
    assert not backup_path.exists()
