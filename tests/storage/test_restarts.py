"""Restarts, full disks, second engines and damaged files."""

import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from headlong.storage.connection import build_sqlite_uri
from headlong.storage.database import open_database
from headlong.storage.store import Store
from tests.storage.support import run_sql
from tests.support.chases import POOL, create_duel_scene, fetch_view, fetch_whole_log, play_commands
from tests.support.server_process import TIMEOUT_SECONDS, build_serve_command


def read_startup_error(data, port=0):
    done = subprocess.run(build_serve_command(data, port), capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    assert done.returncode == 1
    assert done.stdout == ""
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_restart_resumes_mid_turn_with_the_same_links(engine):
    gm, pairing, key = engine.connect_gm(), engine.pairing, engine.get_player_key("Ann")
    chase = gm.start(create_duel_scene(options=["guessing"]))
    gm.send_command(chase, "declare", pool=POOL)
    gm.send_command(chase, "guess", runner="Hound", successes=2)
    gm.request("save_scene", scene=create_duel_scene(name="For later"))
    before = fetch_view(gm, chase), fetch_whole_log(gm, chase)
    engine.kill()
    engine.port = None
    engine.start()
    gm = engine.connect_gm()
    assert engine.pairing == pairing
    assert (fetch_view(gm, chase), fetch_whole_log(gm, chase)) == before
    assert engine.connect(key).send_command(chase, "guess", runner="Fox", successes=1) == 3
    for _ in range(3):
        gm.send_command(chase, "undo")
    assert fetch_view(gm, chase)["phase"] == "declare"
    assert gm.start("For later")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can change the limits of a running process.")
def test_a_disk_that_takes_no_more_refuses_the_command_and_keeps_the_chase(engine):
    import resource

    gm, ann = engine.connect_gm(), engine.connect_player("Ann")
    chase = gm.start(create_duel_scene())
    gm.send_command(chase, "declare", pool=POOL)
    before = fetch_view(gm, chase)
    ann.watch(chase)
    resource.prlimit(engine.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    roll = {"id": "roll", "chase": chase, "command": {"do": "roll", "runner": "Fox"}}
    for type, fields in [
        ("command", roll),
        ("start", {"scene": create_duel_scene()}),
        ("save_scene", {"scene": create_duel_scene()}),
    ]:
        assert "disk has room" in gm.expect_refusal(type, **fields).text
    assert gm.expect_refusal("delete", chase=chase).code == "storage"
    assert gm.expect_refusal("invite", name="Ann", replace=True).code == "cannot_write"
    assert gm.expect_refusal("new_ruleset", name="mine", extends="physical").code == "cannot_write"
    assert list((engine.data / "rulesets").iterdir()) == []
    ann.flush()
    assert [it for it in ann.unread_messages if it["type"] != "odds"] == []
    assert fetch_view(gm, chase) == before
    assert [it["chase"] for it in gm.request("lobby")["chases"]] == [chase]
    resource.prlimit(engine.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert gm.request("command", **roll) == {"revision": 2}
    engine.kill()
    assert len(fetch_whole_log(engine.start().connect_gm(), chase)) == 3


def test_a_second_engine_on_the_folder_or_the_port_says_so_and_stops(shared_engine, gm, tmp_path):
    keys = (shared_engine.data / "keys.json").read_bytes()
    assert "Another Headlong is already running" in read_startup_error(shared_engine.data)
    assert f"Port {shared_engine.port} is in use" in read_startup_error(tmp_path, shared_engine.port)
    assert (shared_engine.data / "keys.json").read_bytes() == keys
    assert gm.start(create_duel_scene())


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be opened for writing" in read_startup_error(tmp_path / "file" / "data")


def test_a_damaged_or_newer_database_is_reported_and_left_as_it_is(engine):
    gm = engine.connect_gm()
    play_commands(gm, gm.start(create_duel_scene()), 30)
    engine.stop()
    path = engine.data / "chases.sqlite"
    whole = path.read_bytes()
    run_sql(engine.data / "chases.sqlite", "PRAGMA user_version = 3")
    newer = path.read_bytes()
    run_sql(engine.data / "chases.sqlite", "PRAGMA application_id = 7")
    for content, cause in [
        (b"Not a database at all. " * 50, "is damaged"),
        (whole[: len(whole) // 2], "is damaged"),
        (whole[:-8192] + bytes(8192), "is damaged"),
        (path.read_bytes(), "another program's"),
        (newer, "format 3, from a newer Headlong"),
    ]:
        path.write_bytes(content)
        assert cause in read_startup_error(engine.data)
        assert path.read_bytes() == content


def test_one_damaged_chase_does_not_take_the_others_with_it(engine):
    gm = engine.connect_gm()
    good, bad = gm.start(create_duel_scene()), gm.start(create_duel_scene())
    engine.stop()
    run_sql(engine.data / "chases.sqlite", f"UPDATE steps SET state = substr(state, 2) WHERE chase = '{bad}'")
    gm = engine.start().connect_gm()
    assert ["damaged" in it["status"] for it in gm.request("lobby")["chases"]] == [False, True]
    assert [it["chase"] for it in engine.connect_player("Ann").request("lobby")["chases"]] == [good]
    assert gm.expect_refusal("watch", chase=bad).code == "damaged_chase"
    gm.request("delete", chase=bad)
    assert gm.send_command(good, "declare", pool=POOL) == 1


def test_damaged_keys_are_reported_and_left(tmp_path):
    (tmp_path / "keys.json").write_text('{"port": 1, "token": "", "seats": {}}')
    assert "keys.json is damaged" in read_startup_error(tmp_path)
    assert '"token": ""' in (tmp_path / "keys.json").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address to listen on.")
def test_with_a_host_players_get_its_address_and_the_gm_keeps_loopback(engine):
    engine.stop()
    engine.start("--host=127.0.0.2")
    assert engine.connect_gm().request("invite", name="Ann")["link"].startswith(f"http://127.0.0.2:{engine.port}/#key=")
    socket.create_connection(("127.0.0.2", engine.port)).close()


@pytest.mark.parametrize("path", [r"\\server\share\Head long\chases.sqlite", r"C:\Игры\50% #1?\chases.sqlite"])
def test_a_windows_path_becomes_a_uri_without_an_authority(path):
    uri = urlsplit(build_sqlite_uri(PureWindowsPath(path), "ro"))
    assert (uri.netloc, unquote(uri.path), uri.query) == ("", path, "mode=ro")


@pytest.mark.skipif(sys.platform == "win32", reason="There, a leading // needs a real network share.")
def test_a_database_reopens_at_a_path_that_starts_like_a_network_share(tmp_path):
    path = Path(f"/{tmp_path}") / "Игры 50% #1?.sqlite"
    for _ in range(2):
        with closing(open_database(path, print)) as connection:
            assert Store(connection).list_chases() == []
