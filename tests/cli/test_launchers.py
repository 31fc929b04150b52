"""The files for Windows and macOS, written on any POSIX system by pyshortcuts' own code for those systems.

Stand-ins replace what only those systems have: Windows Script Host, and the executable of an Automator application.
"""

import importlib
import json
import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pyshortcuts
import pytest

from headlong.cli import launchers

LAUNCH_ARGUMENTS = ["-P", "-m", "headlong", "launch", "--data"]


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SUDO_USER", raising=False)
    return tmp_path


def select_system(monkeypatch, system, module_name, suffix):
    module = importlib.import_module(f"pyshortcuts.{module_name}")
    monkeypatch.setattr(launchers, "get_system", lambda: system)
    monkeypatch.setattr(pyshortcuts, "make_shortcut", module.make_shortcut)
    monkeypatch.setattr(sys.modules["pyshortcuts.shortcut"], "scut_ext", suffix)
    return module


class ShortcutStandIn:
    """Saves its properties as JSON in UTF-16, the encoding of a .lnk file's strings."""

    def __init__(self, path):
        self.path = path

    def save(self):
        Path(self.path).write_text(json.dumps(vars(self)), "utf-16-le")


def test_windows_gets_start_menu_and_startup_shortcuts_to_pythonw(home, monkeypatch):
    shell = SimpleNamespace(CreateShortCut=ShortcutStandIn, SpecialFolders=lambda name: home / name)
    client = SimpleNamespace(Dispatch=lambda _: shell)
    monkeypatch.setitem(sys.modules, "win32com", SimpleNamespace(client=client))
    monkeypatch.setitem(sys.modules, "win32com.client", client)
    monkeypatch.setitem(sys.modules, "win32com.shell", SimpleNamespace(shell=None, shellcon=None))
    monkeypatch.setenv("PATHEXT", os.pathsep.join([".COM", ".EXE"]))
    monkeypatch.setattr(platformdirs, "user_applications_path", lambda: home / "Programs")
    monkeypatch.setattr(sys, "executable", "C:/Users/Анна Ли/tools/Scripts/python.exe")
    monkeypatch.setattr(sys, "prefix", str(home))
    select_system(monkeypatch, "windows", "windows", "lnk")

    paths, data_directory = launchers.get_launcher_paths(), Path(r"C:\Users\Анна Ли\Headlong")
    assert paths == (home / "Programs/Headlong.lnk", home / "Programs/Startup/Headlong.lnk")
    launchers.create_launcher(paths.launcher, data_directory, "Chases")
    launchers.create_login_entry(paths.login_entry, data_directory, "Chases")
    for path, option in zip(paths, ["", " --no-browser"], strict=True):
        shortcut = json.loads(path.read_text("utf-16-le"))
        assert shortcut["Targetpath"] == '"C:/Users/Анна Ли/tools/Scripts/pythonw.exe"'
        assert shortcut["Arguments"] == f'-P -m headlong launch --data "{data_directory}"{option}'
        assert Path(shortcut["IconLocation"]).name == "headlong.ico"
        assert launchers.remove_entry(path)
    assert list(home.rglob("*.lnk")) == []


def test_macos_gets_an_application_and_a_launch_agent(home, monkeypatch):
    # It records its arguments, in place of Python.
    recorder = home / "Ann's tools" / "python"
    recorder.parent.mkdir()
    recorder.write_text('#!/bin/sh\nprintf "%s\\n" "$@" > "$HOME/arguments"\n')
    recorder.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(recorder))
    darwin = select_system(monkeypatch, "macos", "darwin", "app")

    def replace_stub(path):
        return recorder if str(path).startswith("/System/") else path

    monkeypatch.setattr(darwin, "Path", lambda first, *rest: Path(replace_stub(first), *rest))
    copy_file = SimpleNamespace(copy=lambda source, target: shutil.copy(replace_stub(source), target))
    monkeypatch.setattr(darwin, "shutil", copy_file)

    paths, data_directory = launchers.get_launcher_paths(), home / "Application Support/<R&D> $HOME"
    assert paths == (home / "Applications/Headlong.app", home / "Library/LaunchAgents/headlong.engine.plist")
    for _ in range(2):
        launchers.create_launcher(paths.launcher, data_directory, "Chases")
        launchers.create_login_entry(paths.login_entry, data_directory, "Chases")

    contents = paths.launcher / "Contents"
    information = plistlib.loads((contents / "Info.plist").read_bytes())
    assert os.access(contents / "MacOS" / information["CFBundleExecutable"], os.X_OK)
    assert (contents / "Resources" / f"{information['CFBundleIconFile']}.icns").read_bytes().startswith(b"icns")
    [action] = plistlib.loads((contents / "Resources/document.wflow").read_bytes())["actions"]
    subprocess.run(["bash", "-c", f"{action['action']['ActionParameters']['COMMAND_STRING']} wait"], check=True)
    assert (home / "arguments").read_text().splitlines() == [*LAUNCH_ARGUMENTS, str(data_directory)]

    agent = plistlib.loads(paths.login_entry.read_bytes())
    assert agent["ProgramArguments"] == [str(recorder), *LAUNCH_ARGUMENTS, str(data_directory), "--no-browser"]
    assert agent["RunAtLoad"]
    assert all(launchers.remove_entry(path) and not path.exists() for path in paths)


def test_the_launch_command_needs_no_standard_streams(terminal, tmp_path):
    """pythonw.exe sets them to None."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data/keys.json").write_text("damaged")
    source = "import sys; sys.stdin = sys.stdout = sys.stderr = None; from headlong.cli.main import main; main()"
    assert subprocess.run([sys.executable, "-c", source, "launch", "--no-browser"], env=terminal.env).returncode == 1
    assert "keys.json is damaged" in (tmp_path / "data/headlong.log").read_text()
