import re
import subprocess
import sys

import pytest

from tests.support.server_process import build_isolated_environment

PROGRESS_LINE = re.compile(r"(?m)^.*: \d+/\d+\n")  # which a slow run writes to stderr
SCENE = """\
name = "Junkyard dogs"
ruleset = "{ruleset}"
edge = "{prey}"

[turn]
pool = "wits + athletics"

[[runner]]
name = "{prey}"
side = "prey"
traits = {{ wits = 2, athletics = 1 }}

[[runner]]
name = "Hound"
side = "pursuer"
traits = {{ wits = 2, athletics = 1 }}
"""


class Terminal:
    """Runs the real command in an empty directory, with its own home and data directories."""

    def __init__(self, directory):
        self.directory = directory / "work"
        self.directory.mkdir()
        self.home = directory / "home"
        self.env = build_isolated_environment(self.home) | {"HEADLONG_DATA": str(directory / "data"), "COLUMNS": "100"}

    def build_command(self, *arguments):
        return [sys.executable, "-m", "headlong", *map(str, arguments)]

    def run(self, *arguments, **env):
        result = subprocess.run(
            self.build_command(*arguments),
            cwd=self.directory,
            env=self.env | env,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    def run_successfully(self, *arguments, **env):
        result = self.run(*arguments, **env)
        assert (result.returncode, PROGRESS_LINE.sub("", result.stderr)) == (0, "")
        return result.stdout

    def run_failing(self, *arguments, **env):
        result = self.run(*arguments, **env)
        assert result.returncode in (1, 2), result.stdout
        return result.stderr

    def write(self, name, text, encoding="utf-8"):
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return name

    def write_scene(self, name="scene.toml", ruleset="physical", prey="Fox", encoding="utf-8"):
        return self.write(name, SCENE.format(ruleset=ruleset, prey=prey), encoding)


@pytest.fixture
def terminal(tmp_path):
    return Terminal(tmp_path)
