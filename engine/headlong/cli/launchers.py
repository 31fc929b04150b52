"""Creates and removes the launcher, and the entry that starts the engine at login.

pyshortcuts writes the launcher. It neither quotes a command nor knows the XDG variables, so the command is quoted
here, and the launcher is written to a temporary directory and moved into place.
"""

import html
import io
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import platformdirs

from headlong.errors import HeadlongError

type System = Literal["windows", "macos", "linux"]

NAME = "Headlong"
LAUNCH_AGENT_LABEL = "headlong.engine"
# With -P, a directory called "headlong" in the working directory cannot shadow the package.
_MODULE_ARGUMENTS = ("-P", "-m", "headlong", "launch")


class LauncherPaths(NamedTuple):
    launcher: Path
    login_entry: Path


def get_system() -> System:
    systems: dict[str, System] = {"win32": "windows", "darwin": "macos"}
    return systems.get(sys.platform, "linux")


def get_launcher_paths() -> LauncherPaths:
    match get_system():
        case "windows":
            programs = platformdirs.user_applications_path()
            return LauncherPaths(programs / f"{NAME}.lnk", programs / "Startup" / f"{NAME}.lnk")
        case "macos":
            agent = Path.home() / "Library" / "LaunchAgents" / f"{LAUNCH_AGENT_LABEL}.plist"
            return LauncherPaths(Path.home() / "Applications" / f"{NAME}.app", agent)
        case "linux":
            return LauncherPaths(
                platformdirs.user_data_path() / "applications" / f"{NAME}.desktop",
                platformdirs.user_config_path() / "autostart" / f"{NAME}.desktop",
            )


def create_launcher(path: Path, data_directory: Path, description: str) -> None:
    """Write the launcher to `path`, replacing an earlier one. Raises HeadlongError if something else is there."""
    _write_shortcut(path, _build_command(data_directory), description)


def create_login_entry(path: Path, data_directory: Path, description: str) -> None:
    """Like `create_launcher`, for an entry that opens no browser."""
    command = [*_build_command(data_directory), "--no-browser"]
    if get_system() == "macos":
        _prepare_path(path)
        agent = {"Label": LAUNCH_AGENT_LABEL, "ProgramArguments": command, "RunAtLoad": True}
        path.write_bytes(plistlib.dumps(agent | {"ProcessType": "Interactive"}))  # launchd throttles other types.
    else:
        _write_shortcut(path, command, description)


def is_own_entry(path: Path) -> bool:
    """Return whether `path` is a launcher or a login entry that this module wrote."""
    file = path / "Contents" / "Resources" / "document.wflow" if path.suffix == ".app" else path
    if not file.is_file():
        return False
    content, marker = file.read_bytes(), " ".join(_MODULE_ARGUMENTS)
    if path.suffix == ".plist":
        return LAUNCH_AGENT_LABEL.encode() in content
    return marker.encode("utf-16-le" if path.suffix == ".lnk" else "utf-8") in content


def remove_entry(path: Path) -> bool:
    """Delete `path` if this module wrote it, and return whether it did."""
    if not is_own_entry(path):
        return False
    if path.is_dir(follow_symlinks=False):
        shutil.rmtree(path)
    else:
        path.unlink()
    return True


def _build_command(data_directory: Path) -> list[str]:
    python = Path(sys.executable)
    if get_system() == "windows":
        python = python.with_name("pythonw.exe")  # It has no console.
    return [str(python), *_MODULE_ARGUMENTS, "--data", str(data_directory)]


def _prepare_path(path: Path) -> None:
    if not remove_entry(path) and path.exists(follow_symlinks=False):
        raise HeadlongError(f"{path} exists and was not written by `headlong setup`. Move it away and run it again.")
    path.parent.mkdir(parents=True, exist_ok=True)


def _write_shortcut(path: Path, command: Sequence[str], description: str) -> None:
    with redirect_stdout(io.StringIO()):  # On Windows the import prints a line about conda.
        from pyshortcuts import make_shortcut

    executable: str | None
    match get_system():
        case "windows":
            script, executable, icon = subprocess.list2cmdline(command[1:]), command[0], "headlong.ico"
        case "macos":  # The script is inserted into XML, and run by bash.
            script, executable, icon = html.escape(shlex.join(command), quote=False), None, "headlong.icns"
        case "linux":
            script, executable, icon = " ".join(map(_quote_desktop_argument, command)), None, "headlong.png"
    with TemporaryDirectory() as directory:
        make_shortcut(
            script,
            name=NAME,
            description=description,
            icon=str(files("headlong.cli") / "icons" / icon),
            folder=directory,
            terminal=False,
            startmenu=False,
            executable=executable,
            noexe=executable is None,
        )
        _prepare_path(path)
        # A copy, unlike a move, inherits the access list of its directory on Windows.
        (Path(directory) / path.name).copy(path, preserve_metadata=get_system() != "windows")


def _quote_desktop_argument(argument: str) -> str:
    """Quote `argument` for the Exec key of a desktop entry, which is unescaped as a string and then as a command."""
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'
