"""`headlong setup` and its launcher on Linux, in a home directory of the test's own."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest

from tests.support.protocol_client import ProtocolClient
from tests.support.server_process import TIMEOUT_SECONDS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="test_launchers.py covers the other systems' files.")
requires_gio = pytest.mark.skipif(not shutil.which("gio"), reason="GLib's gio runs the desktop entries.")

LAUNCHER = ".local/share/applications/Headlong.desktop"
LOGIN_ENTRY = ".config/autostart/Headlong.desktop"
FOUNDRY = ".local/share/FoundryVTT"
TOKEN = "a" * 32
# A stand-in for the browser: it prints the address that it is given.
BROWSER = f'"{sys.executable}" -c "import sys; print(sys.argv[1])" %s'


def list_files(directory):
    return {path.relative_to(directory).as_posix() for path in directory.rglob("*") if path.is_file()}


def save_port(data_directory, port):
    data_directory.mkdir()
    (data_directory / "keys.json").write_text(json.dumps({"port": port, "token": TOKEN, "seats": {}}))


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def open_desktop_entries(terminal, *names):
    """Open the entries at once, as a desktop does, and yield their common output. It ends when they have all exited."""
    commands = [f'gio launch "$HOME/{name}"' for name in names]
    with subprocess.Popen(
        " & ".join([*commands, "wait"]),
        shell=True,
        env=terminal.env | {"BROWSER": BROWSER},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process.stdout
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def quit_engine(port):
    with ProtocolClient(f"ws://127.0.0.1:{port}/ws", TOKEN) as gm:
        status = gm.request("engine_status")
        gm.request("quit", run=status["run"])
    return status


def test_setup_installs_and_remove_undoes_it_and_keeps_the_data(terminal, tmp_path):
    (terminal.home / FOUNDRY / "Data/worlds").mkdir(parents=True)
    (terminal.home / FOUNDRY / "Data/worlds/world.json").write_text("{}")
    terminal.run_successfully("new", "mine")
    home_files, data_files = list_files(terminal.home), list_files(tmp_path / "data")

    assert "Start at login is off" in terminal.run_successfully("setup")
    assert list_files(terminal.home) > {LAUNCHER, f"{FOUNDRY}/Data/modules/headlong/module.json"}
    assert "Terminal=false" in (terminal.home / LAUNCHER).read_text()
    assert not (terminal.home / LOGIN_ENTRY).exists()
    for options, expected in [(["--start-at-login"], True), ([], True), (["--no-start-at-login"], False)]:
        terminal.run_successfully("setup", *options)
        assert (terminal.home / LOGIN_ENTRY).exists() == expected

    (tmp_path / "second foundry").mkdir()
    terminal.run_successfully("setup", "--start-at-login", "--foundry", tmp_path / "second foundry")
    assert list_files(tmp_path / "second foundry")
    assert "Ваши погони и правила остались" in terminal.run_successfully("setup", "--remove", "--language", "ru")
    assert (list_files(terminal.home), list_files(tmp_path / "data")) == (home_files, data_files)
    assert list((tmp_path / "second foundry/Data/modules").iterdir()) == []
    assert "Removed" not in terminal.run_successfully("setup", "--remove")


def test_setup_keeps_files_that_it_did_not_write(terminal, tmp_path):
    assert "Foundry's data folder is not at" in terminal.run_failing("setup", "--foundry", "missing")
    assert not terminal.home.exists()
    xdg = {"XDG_DATA_HOME": str(tmp_path / "share")}
    assert "Foundry was not found" in terminal.run_successfully("setup", **xdg)
    assert list_files(tmp_path / "share") == {"applications/Headlong.desktop"}

    module = terminal.home / FOUNDRY / "Data/modules/headlong"
    module.parent.mkdir(parents=True)
    (terminal.home / LAUNCHER).parent.mkdir()
    (terminal.home / LAUNCHER).write_text("mine")
    assert "was not written by" in terminal.run_failing("setup")
    (module / "styles/cards.css").write_text("edited")
    (module / "notes.txt").write_text("added")
    assert "added or edited are kept" in terminal.run_successfully("setup", "--remove")
    assert (terminal.home / LAUNCHER).read_text() == "mine"
    assert list_files(module) == {"styles/cards.css", "notes.txt", "installed-files.json"}
    assert "cards.css.backup-1" in terminal.run_successfully("foundry", "install")


@requires_gio
def test_the_launcher_starts_one_engine_and_then_opens_it(terminal, tmp_path):
    data_directory, port = tmp_path / 'Игры "50%" $HOME `id` it\'s \\n', find_free_port()
    save_port(data_directory, port)
    (data_directory / "rulesets").mkdir()
    (data_directory / "rulesets/broken.chase").write_text("extends nothing")
    terminal.run_successfully("setup", "--data", data_directory)
    (terminal.home / "headlong").mkdir()  # like a checkout in the launcher's working directory
    link = f"http://127.0.0.1:{port}/#key={TOKEN}\n"

    with open_desktop_entries(terminal, LAUNCHER, LAUNCHER) as output:  # a double click on a single-click desktop
        assert [output.readline(), output.readline()] == [link, link]
        with open_desktop_entries(terminal, LAUNCHER) as later_output:
            assert later_output.read() == link
        assert terminal.run_successfully("--data", data_directory, BROWSER=BROWSER).count(link) == 2
        status = quit_engine(port)
        assert output.read() == ""
    assert status["directory"] == str(data_directory)
    assert "broken.chase" in status["problems"][0]["text"]
    assert "broken.chase" in (data_directory / "headlong.log").read_text()


@requires_gio
def test_the_login_entry_starts_the_engine_without_a_browser(terminal, tmp_path):
    save_port(tmp_path / "data", port := find_free_port())
    terminal.run_successfully("setup", "--start-at-login")
    with open_desktop_entries(terminal, LOGIN_ENTRY) as output:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not any(entry.laddr == ("127.0.0.1", port) for entry in psutil.net_connections("tcp4")):
            assert time.monotonic() < deadline, f"The engine does not listen on port {port}."
            time.sleep(0.05)
        assert quit_engine(port)["network"]["address"] is None
        assert output.read() == ""


@requires_gio
def test_the_launcher_shows_why_the_engine_cannot_start(terminal, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        save_port(tmp_path / "data", port := other_program.getsockname()[1])
        terminal.run_successfully("setup")
        with open_desktop_entries(terminal, LAUNCHER) as output:
            request = Request(output.readline().strip(), headers={"Accept-Language": "ru-RU,ru"})
            assert f"Порт {port} занят" in build_opener(ProxyHandler({})).open(request).read().decode()
            assert f"Port {port} is in use" in output.read()
    assert f"Port {port} is in use" in (tmp_path / "data/headlong.log").read_text()
