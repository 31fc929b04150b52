"""Odds against chases played through the reducer, and the choice between solving and sampling."""

import math
from contextlib import suppress
from random import Random
from statistics import mean, stdev

import pytest

from headlong import limits
from headlong.forecast.forecasts import Forecast, compute_first_forecast
from headlong.forecast.odds import Odds, OddsSampler, compute_odds
from headlong.forecast.what_ifs import list_what_ifs
from headlong.play.model.events import CommandError
from headlong.play.reducer import apply_to_state
from headlong.views.odds import build_odds_view
from tests.forecast.oracles import play_to_end
from tests.forecast.rule_variants import compile_variant
from tests.forecast.scenes import (
    RUN_TURN,
    WITS_TURN,
    apply_commands,
    compute_step_odds,
    start_chase,
)
from tests.support.chase_driver import ChaseDriver, load_ruleset
from tests.support.iterations import ITERATION_FACTOR
from tests.support.random_play import FORM_RULESETS, RULESETS, generate_command, generate_runner, generate_scene

PLAYED_CHASE_COUNT = 1_000
ATHLETE_SHEET = {"traits": {"wits": 4, "athletics": 2}}
DRIVER_SHEET = {"traits": {"wits": 4, "drive": 3}, "circumstances": {"vehicle": "motorcycle"}}
SCENES = {
    "physical": {
        "prey": [ATHLETE_SHEET],
        "pursuers": [{"pool": 7}],
        "edge": None,
        "options": ["guessing"],
        "turn": WITS_TURN,
    },
    "social": {
        "prey": [{"pool": 3}],
        "pursuers": [{"pool": 6}],
        "circumstances": {"deadline": 3},
        "turn": {"pool": "wits + empathy", "consequence": "strain"},
    },
    "tracking": {
        "prey": [{"pool": 4}],
        "pursuers": [{"pool": 5}, {"pool": 4}],
        "turn": WITS_TURN | {"consequence": "spotted"},
    },
    "vehicle": {
        "prey": [DRIVER_SHEET],
        "pursuers": [DRIVER_SHEET],
        "turn": {"pool": "wits + drive", "consequence": "bashing"},
    },
    "d20": {
        "prey": [{"pool": 4}],
        "pursuers": [{"pool": 5}],
        "turn": {"pool": "might", "consequence": "winded", "circumstances": {"difficulty": 12}},
    },
    "clocks": {"turn": {"pool": "dash", "circumstances": {"stakes": "dire"}}},
}


@pytest.mark.slow
@pytest.mark.parametrize("ruleset_name", SCENES)
def test_exact_odds_agree_with_played_chases(ruleset_name):
    """With a tolerance of four standard errors, a correct figure fails for fewer than 1 in 10,000 seeds."""
    scene, random = SCENES[ruleset_name], Random(ruleset_name)
    step = start_chase(ruleset_name, **scene)
    odds = compute_step_odds(step)
    assert odds.method == "exact"
    final_states = [play_to_end(step, scene["turn"], random) for _ in range(PLAYED_CHASE_COUNT)]
    escapes = [state.runners[0].status == "won" for state in final_states]
    turn_counts = [state.turn_count for state in final_states]
    for computed, observations in (odds.prey_wins["Fox"], escapes), (odds.mean_turns, turn_counts):
        assert computed == pytest.approx(mean(observations), abs=4 * stdev(observations) / PLAYED_CHASE_COUNT**0.5)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6 * ITERATION_FACTOR))
def test_solving_and_sampling_agree_after_random_commands(monkeypatch, seed):
    """The commands reach states with GM changes, a swapped ruleset, a late runner or a contest in progress."""
    monkeypatch.setattr(limits, "MAX_SAMPLE_COUNT", 500)
    random, initial_ruleset = Random(seed), load_ruleset(RULESETS[seed % len(RULESETS)])
    runners = [generate_runner(random, initial_ruleset, side, side) for side in ("prey", "pursuer")]
    driver = ChaseDriver(*runners, rules=initial_ruleset, seed=seed)
    for command_count in range(1, 61):
        with suppress(CommandError):
            driver.send_dict(generate_command(random, driver.step, driver.get_view()))
        assert_view_states_the_assumptions(driver)
        ruleset, state = driver.step.ruleset, driver.state
        running_ids = [runner_id for runner_id, runner in enumerate(state.runners) if runner.status == "running"]
        if command_count % 10 or not 0 < len(running_ids) <= 3:
            continue
        odds = compute_odds(ruleset, state)
        sampled = OddsSampler(ruleset, state, seed + 1).refine_odds(math.inf)
        assert sampled.prey_wins == pytest.approx(odds.prey_wins, abs=2.2 * (sampled.margin + (odds.margin or 0)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(7 * ITERATION_FACTOR))
def test_every_state_of_random_play_with_teams_and_routes_has_odds(monkeypatch, seed):
    """The states have pending tasks, secret picks, lost leaders and edited routes."""
    monkeypatch.setattr(limits, "MAX_SAMPLE_COUNT", 16)
    monkeypatch.setattr(limits, "MAX_SAMPLED_TURNS", 3)
    names = [*FORM_RULESETS, "obstacles", "distance", "locations", "pursuit"]
    random, ruleset = Random(seed), load_ruleset(names[seed % len(names)])
    scene = generate_scene(random, ruleset)
    driver = ChaseDriver(*scene.pop("runner"), rules=ruleset, seed=seed, **scene)
    for command_count in range(40):
        with suppress(CommandError):
            driver.send_dict(generate_command(random, driver.step, driver.get_view()))
        if command_count % 4 or driver.state.is_over:
            continue
        ruleset, state = driver.step.ruleset, driver.state
        forecast = compute_first_forecast(ruleset, state)
        what_ifs = [(command, list(forecast.chances.values())) for command in list_what_ifs(ruleset, state)]
        for command, _ in what_ifs:
            assert apply_to_state(ruleset, state, command) != state
        view = build_odds_view(
            driver.step, forecast._replace(what_ifs=what_ifs, pending_what_ifs=[], refinement=None), [], "gm", "ru"
        )
        assert sorted(member for line in view["prey"] for member in line["members"]) == list(forecast.chances)
        assert (len(view["caught"]), len(view["what_if"])) == (len(state.route.locations), len(what_ifs))


def assert_view_states_the_assumptions(driver):
    view = build_odds_view(driver.step, Forecast({}, 1, 0, None, [], [], False), [], "gm", "ru")
    assert view["revision"] == driver.step.revision
    if driver.state.turn:  # The stated assumption is the declaration that the card shows.
        assert driver.get_view("gm", "ru")["terms"]["pool_label"] in view["assumes"]
    else:
        assert bool(view["assumes"]) != driver.state.is_over


def test_prey_who_have_left_have_a_chance_of_0_or_1():
    step = apply_commands(start_chase("physical", [{}, {}], turn=WITS_TURN), {"do": "give_up", "runner": "Fox"})
    prey_wins = compute_step_odds(step).prey_wins
    assert prey_wins["Fox"] == 0 < prey_wins["Fox 2"] < 1
    step = apply_commands(step, {"do": "give_up", "runner": "Hound"})
    assert compute_step_odds(step) == Odds("exact", {"Fox": 0, "Fox 2": 1}, 0)


def test_a_duel_is_sampled_if_solving_times_out(clock):
    step = start_chase(compile_variant(), turn=RUN_TURN)
    clock.tick_seconds = 1
    assert compute_step_odds(step, timeout_seconds=3).method == "sampled"
    clock.tick_seconds = 0
    assert compute_step_odds(step, timeout_seconds=3).method == "exact"
