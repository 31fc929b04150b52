import json

import pytest

import headlong
from headlong.errors import HeadlongError


def test_python_gets_the_odds_that_the_command_prints(terminal, monkeypatch):
    terminal.write("long.chase", 'ruleset "Long"\nextends physical\ntarget 7\n')
    file = terminal.write_scene(ruleset="long.chase")
    printed = json.loads(terminal.run_successfully("odds", file, "--json"))
    monkeypatch.chdir(terminal.directory)
    scene = headlong.load_scene(file)
    monkeypatch.chdir(terminal.directory.parent)
    odds = headlong.odds(scene)
    assert printed.keys() >= {"method", "prey_wins", "mean_turns", "undecided"}
    assert {field: getattr(odds, field) for field in printed} == printed


def test_the_odds_in_words_agree_with_the_json(terminal):
    chance = json.loads(terminal.run_successfully("odds", terminal.write_scene(), "--json"))["prey_wins"]["Fox"]
    assert terminal.run_successfully("odds", "scene.toml").splitlines()[1].split() == ["Fox", f"{chance:.1%}"]


def test_a_bad_scene_raises_an_error_that_names_the_file(terminal):
    with pytest.raises(HeadlongError, match=r"bad\.toml: .*ruleset"):
        headlong.load_scene(terminal.directory / terminal.write("bad.toml", "runner = []"))
