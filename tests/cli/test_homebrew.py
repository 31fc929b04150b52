"""`new`, `rules` and `compare`."""

import json
from pathlib import Path

import pytest


def test_a_new_ruleset_is_found_by_every_command_and_never_overwritten(terminal):
    terminal.run_successfully("new", "Roof Tops", "--extends", "tracking")
    file = Path(terminal.env["HEADLONG_DATA"], "rulesets", "roof_tops.chase")
    assert "extends tracking" in file.read_text(encoding="utf-8")
    terminal.run_successfully("check", "roof_tops")
    file.write_text('ruleset "Edited"\nextends physical\ntarget 17\n')
    assert "Roof Tops" in terminal.run_failing("new", "Roof Tops")
    sheet = terminal.run_successfully("rules", "roof tops")
    assert sheet.startswith("Edited\n======\n")
    assert "17" in sheet


def test_new_goes_to_the_data_directory_given(terminal):
    assert '--data "else where"' in terminal.run_successfully(
        "new", "крыши", "--data", "else where", "--language", "ru"
    )
    assert "Ваши правила" in (terminal.directory / "else where/rulesets/крыши.chase").read_text(encoding="utf-8")


@pytest.mark.parametrize("arguments", [["../out"], ["mine", "--extends", "nothing"], ["physical"]])
def test_a_refused_new_writes_nothing(terminal, arguments):
    assert arguments[-1] in terminal.run_failing("new", *arguments)
    assert not list(terminal.directory.parent.rglob("*.chase"))


def test_the_rules_reference_fits_the_window_in_either_language(terminal):
    sheet = terminal.run_successfully("rules", "physical", COLUMNS="60", HEADLONG_LANGUAGE="ru")
    assert "Скорость" in sheet
    assert max(map(len, sheet.splitlines())) <= 60


def test_compare_prints_the_same_numbers_as_its_json(terminal):
    rules = 'ruleset "[red]Hard[/]"\nextends d20\ncategory hard "Hard"\n  +2 "Prey" if self is prey\n'
    arguments = "compare", "d20", terminal.write("hard.chase", rules)
    maps = json.loads(terminal.run_successfully(*arguments, "--json"))
    assert max(max(row) for row in maps["difference"]["cells"]) < 0
    drawn = terminal.run_successfully(*arguments, COLUMNS="60")
    assert "[red]Hard[/]" in drawn
    rows = [line.split() for line in drawn.splitlines()]
    for pool, cells in zip(maps["pools"], maps["second"]["cells"], strict=True):
        assert [str(pool), *(f"{chance * 100:.0f}" for chance in cells)] in rows
