"""`fair`, `compare --whole-scene`, and the progress that they and `odds` show on a terminal."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

from headlong.catalog.ready_scenes import load_ready_scenes
from headlong.cli.scene_text import format_scene
from headlong.play.input.parsing import parse_scene

requires_posix = pytest.mark.skipif(sys.platform == "win32", reason="It opens a pseudo-terminal.")


def run_on_terminal(terminal, *arguments, interrupt_text=None):
    """Return the exit code, stdout, and what stderr drew. Ctrl+C is sent once `interrupt_text` is drawn."""
    reader, writer = os.openpty()
    command, env = terminal.build_command(*arguments), terminal.env | {"TERM": "xterm"}
    restore_sigint = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background shell job ignores it
    process = subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=writer, encoding="utf-8", preexec_fn=restore_sigint
    )
    os.close(writer)
    drawn = b""
    with os.fdopen(reader, "rb", buffering=0) as stream, suppress(OSError):  # Linux reports the end as an error
        while data := stream.read(4096):
            drawn += data
            if interrupt_text and interrupt_text.encode() in drawn:
                process.send_signal(signal.SIGINT)
                interrupt_text = None
    output, _ = process.communicate()
    return process.returncode, output, drawn.decode()


def test_fair_writes_a_scene_that_has_the_listed_chance(terminal):
    scene = terminal.write_scene()
    arguments = "fair", scene, "--chance", "30", "--output", "fair.toml"
    changes = json.loads(terminal.run_successfully(*arguments, "--change", "2", "--json"))["changes"]
    odds = json.loads(terminal.run_successfully("odds", "fair.toml", "--json"))
    assert odds["prey_wins"]["Fox"] == pytest.approx(changes[1]["chance"], abs=1e-6)
    assert changes[1]["chance"] == pytest.approx(0.3, abs=0.03)

    result = terminal.run(*arguments, "--language", "ru")
    assert f"2. {changes[1]['chance']:.1%}" in result.stdout
    assert "Наименьшие изменения" in result.stdout
    assert (result.returncode, result.stderr.splitlines()[-1]) == (1, "fair.toml: File exists.")
    assert "no figure for Hound" in terminal.run_failing("fair", scene, "--runner", "hound")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_written_scene_is_read_back_unchanged(language):
    for scene in load_ready_scenes(language).values():
        edited_scene = scene.model_copy(update={"about": 'A "quote", a \\ and\na second line 🦊'})
        assert parse_scene(format_scene(edited_scene)) == edited_scene


def test_compare_plays_a_whole_scene(terminal):
    arguments = "compare", "clocks", "d20", "--whole-scene"
    maps = json.loads(terminal.run_successfully(*arguments, "--scene", "harbour_watch", "--json"))
    odds = json.loads(terminal.run_successfully("odds", "harbour_watch", "--json"))
    assert maps["first"]["cells"][2][2] == pytest.approx(odds["prey_wins"]["Wren"], abs=1e-6)
    assert "--scene" in terminal.run_failing(*arguments)


@requires_posix
def test_odds_draws_its_estimates_on_a_terminal_and_prints_only_the_result(terminal):
    exit_code, output, drawn = run_on_terminal(terminal, "odds", "cutpurse")
    assert "Chance to get away" in drawn
    assert (exit_code, output) == (0, terminal.run_successfully("odds", "cutpurse"))


@requires_posix
def test_an_interrupted_comparison_prints_the_cells_so_far(terminal):
    exit_code, output, drawn = run_on_terminal(terminal, "compare", "distance", "locations", interrupt_text="~")
    assert "minus" in output
    assert "   . " in output
    assert (exit_code, "Cancelled" in drawn) == (130, True)
