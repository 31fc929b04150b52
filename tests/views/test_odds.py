"""The odds view, built from real forecasts."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from headlong import limits, load_scene
from headlong.forecast.forecasts import compute_forecast, compute_full_forecast
from headlong.play.reducer import create_first_step
from headlong.views.odds import build_odds_view
from tests.forecast.fake_clock import install_fake_clock
from tests.forecast.rule_variants import get_variant
from tests.forecast.scenes import (
    WITS_TURN,
    apply_commands,
    create_form_driver,
    start_chase,
    start_duel,
    start_ready_scene,
)
from tests.support.chase_driver import LOADER

DECLARE_COMMAND = {"do": "declare"} | WITS_TURN
STALLED_SCENE_PATH = Path(__file__).parents[1] / "forecast/stalled-odds.toml"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return install_fake_clock(monkeypatch)


def compute_step_forecast(step):
    """Return the full forecast after pickling it, as a worker process does."""
    return pickle.loads(pickle.dumps(compute_full_forecast(step.ruleset, step.state)))


def build_view(step, audience="gm", language="en", earlier_steps=()):
    history = list(map(compute_step_forecast, earlier_steps))
    return build_odds_view(step, compute_step_forecast(step), history, audience, language)


def test_the_gm_sees_chances_turns_and_assumptions():
    view = build_view(start_duel())
    assert view["prey"] == [
        {"runner": 0, "name": "Fox", "members": [0], "chance": 0.723138, "upper": None, "history": [0.723138]}
    ]
    assert (view["text"], view["stalled"]) == ("About 3 turns to go.", False)
    assert "Wits + Athletics, Lose a success" in view["assumes"]


def test_the_view_is_translated():
    view = build_view(start_duel(edge=None, options=["guessing"]), language="ru")
    assert view["text"] == "До конца примерно 3 хода."
    for expected in "Смекалка + Атлетика, Потеря успеха", "загадывает", "разыгрывается":
        assert expected in view["assumes"]


def test_a_ruleset_can_override_the_messages():
    ruleset = get_variant('words en\n  say odds_label "Chance to live"')
    assert build_view(start_chase(ruleset))["label"] == "Chance to live"


def test_each_what_if_shows_the_odds_after_its_command():
    step = start_duel(circumstances={"danger": 1})
    what_ifs = build_view(step)["what_if"]
    assert [what_if["label"] for what_if in what_ifs] == ["With the Edge to Hound", "Danger: 0", "Danger: 2"]
    for what_if in what_ifs:
        assert what_if["chances"] == [build_view(apply_commands(step, what_if["command"]))["prey"][0]["chance"]]


def test_odds_are_shown_while_what_ifs_are_pending():
    step = start_duel()
    view = build_odds_view(step, compute_forecast(step.ruleset, step.state), [], "gm", "en")
    assert view == build_view(step) | {"what_if": None}


def test_what_ifs_are_commands_that_are_valid_in_the_current_state():
    during_turn = apply_commands(start_duel(), DECLARE_COMMAND)
    assert [what_if["label"] for what_if in build_view(during_turn)["what_if"]] == ["Danger: 1"]
    assert [what_if["command"].get("runner") for what_if in build_view(start_duel(edge=None))["what_if"]] == [
        0,
        1,
        None,
    ]
    assert [what_if["command"]["total"] for what_if in build_view(start_chase("clocks"))["what_if"]] == [1, 1]


def test_a_very_long_or_endless_chase_is_shown_as_stalled():
    view = build_view(start_duel(turn=WITS_TURN | {"modifier": -9}))
    assert view["stalled"]
    assert view["text"].startswith("About 41518 turns to go. It has stalled")
    endless_view = build_view(start_chase(get_variant("a runner rolls if no")))
    assert endless_view["text"].startswith("The chance that it never ends is 100%.")


def test_sampled_odds_show_their_margin():
    step, forecast = start_chase("physical", [{}] * 2, [{}] * 2), compute_step_forecast(start_duel())
    full_sample_view = build_odds_view(step, forecast._replace(margin=0.0098), [], "gm", "en")
    assert full_sample_view["text"].endswith("give or take 1%.")
    small_sample_view = build_odds_view(step, forecast._replace(margin=0.031), [], "gm", "ru")
    assert "плюс-минус 3,1%: на более точную" in small_sample_view["text"]


@pytest.mark.slow
def test_many_unfinished_samples_are_shown_as_a_range(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SAMPLE_COUNT", 500)
    step = create_first_step(LOADER.load("physical"), load_scene(STALLED_SCENE_PATH))
    view = build_odds_view(step, compute_forecast(step.ruleset, step.state), [], "gm", "en")
    assert view["prey"][0]["chance"] < 0.43 < 0.5 < view["prey"][0]["upper"]
    assert "give or take" not in view["text"]


def test_a_finished_chase_shows_its_history_and_no_what_ifs():
    view = build_view(apply_commands(start_duel(), {"do": "give_up", "runner": "Hound"}), earlier_steps=[start_duel()])
    assert (view["prey"][0]["history"], view["what_if"], view["stalled"]) == ([0.723138, 1], [], False)


def test_players_see_odds_only_if_they_are_shared():
    assert build_view(start_duel(), "players") is None
    assert build_view(start_duel(share_odds=True), "players") == build_view(start_duel()) | {"what_if": []}


@pytest.mark.parametrize("hidden", ["traits", "all"])
def test_players_never_see_odds_that_were_computed_with_a_hidden_runner(hidden):
    step = start_duel({"hidden": hidden}, share_odds=True)
    assert build_view(step, "players") is None
    assert "while a runner or their traits are hidden" in build_view(step)["unshared"]
    assert build_view(start_duel({"hidden": hidden}))["unshared"] == ""
    assert build_view(start_duel(share_odds=True))["unshared"] == ""
    revealed = apply_commands(step, {"do": "set", "runner": "Hound", "hidden": "no", "pool": 2})
    assert len(build_view(revealed, "players", earlier_steps=[step])["prey"][0]["history"]) == 1
    assert len(build_view(revealed, earlier_steps=[step])["prey"][0]["history"]) == 2


def test_players_see_no_odds_while_a_guess_is_secret():
    step = apply_commands(start_duel(share_odds=True, options=["guessing"]), DECLARE_COMMAND)
    assert build_view(step, "players") is not None
    step = apply_commands(step, {"do": "guess", "runner": "Hound", "successes": 1})
    assert build_view(step, "players") is None
    assert "guesses are revealed" in build_view(step)["unshared"]
    step = apply_commands(step, {"do": "roll", "runner": "Fox", "faces": [1] * 6})
    assert build_view(step, "players") is None
    step = apply_commands(step, {"do": "roll", "runner": "Hound", "faces": [1] * 5})
    assert build_view(step, "players") is not None


def test_a_team_has_one_line_except_for_a_member_whose_chance_differs():
    driver = create_form_driver('team one "One"\n one member rolls', 2, style="one")
    assert [(line["name"], line["members"]) for line in build_view(driver.step)["prey"]] == [("Gang", [0, 2, 3])]
    view = build_view(driver.send_command("give_up", "Bo").step)
    assert [(line["name"], line["chance"] > 0) for line in view["prey"]] == [("Gang", True), ("Bo", False)]
    assert [len(what_if["chances"]) for what_if in view["what_if"]] == [2, 2]
    assert "its leader does" in view["assumes"]


@pytest.mark.slow
def test_a_route_shows_where_prey_is_caught_and_what_ifs_about_it():
    step = start_ready_scene("clay_sentinel")
    view, locations = build_view(step), step.state.route.locations
    assert [(row["location"], row["name"]) for row in view["caught"]] == [(row.id, row.name) for row in locations]
    assert sum(row["chance"] for row in view["caught"]) == pytest.approx(1 - view["prey"][0]["chance"], abs=1e-5)
    assert {what_if["command"]["do"] for what_if in view["what_if"]} == {"set", "edit_location"}
    assert "suits them best" in view["assumes"]


@pytest.mark.parametrize(
    ("rules", "scene", "commands", "cause"),
    [
        ("", {"location": [{"name": "Gate"}, {"name": "Pit", "hidden": True}]}, [], "a location is hidden"),
        ("hide the total if self is pursuer", {}, [], "hide a total"),
        ('trait luck "Luck", hidden', {"rex": {"traits": {"luck": 1}}}, [], "hidden trait"),
        (
            'action feint "Feint", in secret\n gain 1',
            {},
            [{"do": "declare", "pool": "run"}, {"do": "act", "runner": "Rex", "action": "feint"}],
            "secret actions",
        ),
    ],
)
def test_players_see_no_odds_that_depend_on_a_secret(rules, scene, commands, cause):
    driver = create_form_driver(rules, 2, share_odds=True, **scene)
    for command in commands:
        assert build_view(driver.step, "players") is not None
        driver.send_dict(command)
    assert build_view(driver.step, "players") is None
    assert cause in build_view(driver.step)["unshared"]


def test_running_out_of_time_is_not_a_stall(clock):
    step = start_chase("physical", [{"pool": 6}] * 2, [{"pool": 6}] * 2)
    clock.tick_seconds = 1
    view = build_odds_view(step, compute_forecast(step.ruleset, step.state, timeout_seconds=0), [], "gm", "en")
    assert not view["stalled"]
    assert "no time for a closer figure" in view["text"]


def test_showing_odds_loads_no_numpy():
    code = "import sys, headlong.views.odds, headlong.forecast.pass_chance; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
