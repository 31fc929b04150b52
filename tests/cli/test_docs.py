"""docs/command-line.md shows what the command really does."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import get_args

from headlong.play.input.commands import Command
from headlong.play.input.scene import RunnerSpec, Scene

PAGE = (Path(__file__).parents[2] / "docs/command-line.md").read_text(encoding="utf-8")


def find_code_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.S)


def find_table_rows(heading):
    table = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.M)[1]
    return [line.split("|")[1:] for line in table.splitlines()]


def test_everything_that_it_shows_runs(terminal):
    terminal.write("chase.toml", *find_code_blocks("toml"))
    terminal.write("moves.jsonl", *find_code_blocks("jsonl"))
    for line in "".join(find_code_blocks("sh")).splitlines():
        assert terminal.run_successfully(*shlex.split(line)[1:])
    script = [sys.executable, "-c", *find_code_blocks("python")]
    assert subprocess.check_output(script, cwd=terminal.directory, env=terminal.env).startswith(b"exact 0.")


def test_it_lists_every_field_of_the_final_state(terminal):
    state = json.loads(
        terminal.run_successfully("play", "courier", "--commands", terminal.write("none.jsonl", ""), "--json")
    )
    listed = find_table_rows("Field")
    assert {key for row in listed for key in re.findall(r"\w+", row[0])} == state.keys()
    assert set(re.findall(r"`(\w+)`", listed[-1][1])) >= state["runners"][0].keys()


def test_it_lists_every_key_of_a_scene():
    for heading, model in ("Key of the scene", Scene), ("Key of a runner", RunnerSpec):
        assert {
            key for row in find_table_rows(heading) for key in re.findall(r"\w+", row[0])
        } == model.model_fields.keys()


def test_it_lists_every_command_with_its_fields():
    models = {get_args(model.model_fields["do"].annotation)[0]: model for model in get_args(get_args(Command)[0])}
    listed = {row[0].strip(" `"): row[1] for row in find_table_rows("`do`")}
    assert listed.keys() == models.keys()
    for name in models.keys() - {"add", "sync"}:  # which point to the keys of a runner
        fields = {key: field.is_required() for key, field in models[name].model_fields.items() if key != "do"}
        assert {key: bool(bold) for bold, key in re.findall(r"(\*\*)?`(\w+)`", listed[name])} == fields
