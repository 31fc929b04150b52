"""Scripted chases in tests/cases, compared with their expected `play --json` summaries."""

import json
from pathlib import Path

import pytest

from headlong.language.loader import RulesetLoader
from headlong.play.input.parsing import parse_command, parse_scene
from headlong.play.reducer import create_first_step
from headlong.play.script import play_script
from headlong.play.summary import summarize_step

CASES_DIRECTORY = Path(__file__).parent.parent / "cases"
CASE_NAMES = sorted(str(path.relative_to(CASES_DIRECTORY).with_suffix("")) for path in CASES_DIRECTORY.rglob("*.jsonl"))


@pytest.mark.parametrize("name", CASE_NAMES)
def test_scripted_chase_ends_with_the_expected_summary(name):
    loader = RulesetLoader()
    scene = parse_scene((CASES_DIRECTORY / f"{name}.toml").read_text())
    commands = [parse_command(line) for line in (CASES_DIRECTORY / f"{name}.jsonl").read_text().splitlines() if line]
    first_step = create_first_step(loader.load(scene.ruleset), scene)
    actual = summarize_step([first_step, *play_script(first_step, commands, None, loader.load)][-1])
    expected = json.loads((CASES_DIRECTORY / f"{name}.play.json").read_text())
    actual["runners"] = [
        {key: actual_runner[key] for key in expected_runner}
        for actual_runner, expected_runner in zip(actual["runners"], expected["runners"], strict=True)
    ]
    assert {key: actual[key] for key in expected} == expected
