"""Files as people save them, and consoles as they are."""

import json
import os
import subprocess

import pytest

ROLL = '{"do": "declare", "pool": "wits + athletics"}\n{"do": "roll", "runner": 0, "faces": [8, 8, 3]}\n'


def test_a_windows_file_gives_the_same_result(terminal):
    terminal.write("mine.chase", 'ruleset "Mine"\nextends physical\ntarget 9\n')
    arguments = "play", terminal.write_scene(ruleset="mine.chase"), "--commands", terminal.write("moves.jsonl", ROLL)
    clean = terminal.run_successfully(*arguments)
    for file in terminal.directory.iterdir():
        file.write_bytes(b"\xef\xbb\xbf" + (b"\n" + file.read_bytes()).replace(b"\n", b"  \r\n\r\n"))
    assert terminal.run_successfully(*arguments) == clean


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251"])
def test_another_encoding_is_refused_with_how_to_save(terminal, encoding):
    for arguments in (
        ["check", terminal.write_scene("old.toml", prey="Лиса", encoding=encoding)],
        ["check", terminal.write("old.chase", 'ruleset "Лиса"\nextends physical\n', encoding)],
        ["play", terminal.write_scene(), "--commands", terminal.write("old.jsonl", '{"do": "Лиса"}', encoding)],
    ):
        problem = terminal.run_failing(*arguments)
        assert problem.startswith(arguments[-1])
        assert "Save As" in problem
        assert "UTF-8" in problem


def test_markup_and_escapes_in_a_name_stay_text(terminal):
    scene = terminal.write_scene(prey=r"[bold]Fox[/] :smile: \u001b[2J\u009b\r\u202e!")
    for arguments in (["play", scene, "--commands", terminal.write("moves.jsonl", ROLL)], ["odds", scene]):
        printed = terminal.run_successfully(*arguments, FORCE_COLOR="1")
        assert "[bold]Fox[/] :smile: " in printed
        assert not set(printed) & set("\x1b\x9b\u202e")
    assert "\x1b" not in terminal.run_failing("check", "\x1b[2J.toml")


@pytest.mark.parametrize("console", ["ascii", "cp437"])
def test_a_console_without_cyrillic_still_gets_everything(terminal, console):
    arguments = "play", terminal.write_scene(prey="Лиса — “2”"), "--commands", terminal.write("moves.jsonl", ROLL)
    assert r'\u041b\u0438\u0441\u0430 - "2"' in terminal.run_successfully(*arguments, PYTHONIOENCODING=console)
    assert json.loads(terminal.run_successfully(*arguments, "--json", PYTHONIOENCODING=console))["edge"] == "Лиса — “2”"


@pytest.mark.parametrize("arguments", [["rules", "physical"], ["check", "physical"], ["--help"]])
def test_a_closed_pipe_ends_it_quietly(terminal, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(terminal.build_command(*arguments), env=terminal.env, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


def test_a_directory_or_a_missing_file_is_named(terminal):
    (terminal.directory / "moves").mkdir()
    assert terminal.run_failing("play", terminal.write_scene(), "--commands", "moves").startswith("moves: ")
    assert terminal.run_failing("odds", "absent.toml").startswith("absent.toml: ")


def test_check_starts_without_what_only_other_commands_need(terminal):
    imports = terminal.run("check", "physical", PYTHONPROFILEIMPORTTIME="1").stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "lark" in loaded
    assert not loaded & {"numpy", "scipy", "websockets", "asyncio", "rich", "sqlite3"}
