"""Each file of expected results in tests/cases is a test."""

import json
from pathlib import Path

import pytest

CASES = Path(__file__).parent.parent / "cases"


def list_cases(kind):
    names = sorted(path.name.removesuffix(f".{kind}.json") for path in CASES.glob(f"*.{kind}.json"))
    assert names
    return names


def load_expected(name, kind):
    return json.loads((CASES / f"{name}.{kind}.json").read_bytes())


@pytest.mark.parametrize("name", list_cases("play"))
def test_play(terminal, name):
    state = json.loads(
        terminal.run_successfully("play", CASES / f"{name}.toml", "--commands", CASES / f"{name}.jsonl", "--json")
    )
    expected = load_expected(name, "play")
    for runner, fields in zip(state["runners"], expected.pop("runners"), strict=True):
        assert runner == runner | fields
    assert state == state | expected


@pytest.mark.parametrize("name", list_cases("odds"))
def test_odds(terminal, name):
    odds = json.loads(terminal.run_successfully("odds", CASES / f"{name}.toml", "--json"))
    expected = load_expected(name, "odds")
    assert odds["method"] == expected["method"]
    assert odds["prey_wins"] == pytest.approx(expected["prey_wins"], abs=1e-6)
    assert odds["mean_turns"] == pytest.approx(expected["mean_turns"], rel=1e-6)
    assert odds["undecided"] == 0
