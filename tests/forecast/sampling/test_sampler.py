"""Sampled odds, against exact odds and played chases."""

import math
from random import Random
from statistics import mean, stdev

import pytest

from headlong import limits
from headlong.forecast.exact import solver
from headlong.forecast.odds import OddsSampler
from tests.forecast.oracles import play_to_end
from tests.forecast.rule_variants import RULE_VARIANTS, get_variant
from tests.forecast.scenes import (
    RUN_TURN,
    WITS_TURN,
    apply_commands,
    compute_step_odds,
    start_chase,
)

BASHING_TURN = WITS_TURN | {"consequence": "bashing"}


def assert_sample_agrees(step):
    """The tolerance is four standard errors."""
    exact, sampled = compute_step_odds(step), OddsSampler(step.ruleset, step.state, 1).refine_odds(math.inf)
    assert (exact.method, sampled.undecided, sampled.margin < 0.01) == ("exact", 0, True)
    assert sampled.prey_wins == pytest.approx(exact.prey_wins, abs=2 * sampled.margin)
    assert sampled.mean_turns == pytest.approx(exact.mean_turns, rel=0.06)


def disable_solver(monkeypatch):
    monkeypatch.setattr(solver, "solve_state", lambda *_: None)


@pytest.mark.parametrize("name", RULE_VARIANTS)
def test_rule_variants_agree_with_exact_odds(name):
    assert_sample_agrees(
        start_chase(get_variant(RULE_VARIANTS[name]), pursuers=[{"traits": {"run": 3}}], turn=RUN_TURN)
    )


@pytest.mark.parametrize("name", ["base", "derived_public_counter", "track_counter"])
def test_three_runners_during_a_turn_agree_with_exact_odds(name):
    step = start_chase(get_variant(RULE_VARIANTS[name]), [{}, {"traits": {"run": 3}}], turn=RUN_TURN)
    step = apply_commands(step, {"do": "declare"} | RUN_TURN, {"do": "roll", "runner": "Fox", "faces": [1, 2]})
    assert_sample_agrees(step)


def test_wounds_guesses_and_a_contest_agree_with_exact_odds():
    prey = [{"pool": 4, "counters": {"bashing": 3}}]
    step = start_chase("physical", prey, [{"pool": 3}], edge=None, options=["guessing"], turn=BASHING_TURN)
    assert_sample_agrees(step)


@pytest.mark.slow
@pytest.mark.parametrize(("consequence", "prey_pools"), [("stunned", [4, 2]), ("leg_wrack", [4])])
def test_conditions_and_guesses_agree_with_exact_odds(monkeypatch, consequence, prey_pools):
    monkeypatch.setattr(limits, "MAX_EXACT_GROUP_STATES", limits.MAX_EXACT_DUEL_STATES)
    turn, prey = WITS_TURN | {"consequence": consequence}, [{"pool": pool} for pool in prey_pools]
    step = start_chase("physical", prey, [{"pool": 3}], options=["guessing"], turn=turn)
    assert_sample_agrees(apply_commands(step, {"do": "suffer", "runner": 0, "consequence": consequence}))


@pytest.mark.slow
def test_five_runners_are_sampled_within_one_point_and_agree_with_played_chases():
    step = start_chase(
        "physical", [{"pool": 6}, {"pool": 3}], [{"pool": 5}, {"pool": 4}, {"pool": 3}], turn=BASHING_TURN
    )
    odds, random = compute_step_odds(step), Random(1)
    assert odds.method == "sampled"
    assert odds.margin < 0.01
    final_states = [play_to_end(step, BASHING_TURN, random) for _ in range(600)]
    for runner_id, chance in enumerate(odds.prey_wins.values()):
        escapes = [state.runners[runner_id].status == "won" for state in final_states]
        assert chance == pytest.approx(mean(escapes), abs=4 * stdev(escapes) / len(escapes) ** 0.5)
    assert odds.mean_turns == pytest.approx(mean(state.turn_count for state in final_states), rel=0.08)


@pytest.mark.slow
def test_the_margin_covers_the_exact_chance_for_95_percent_of_seeds(monkeypatch):
    """It also fails if the margin is far wider than it need be, or if control variates do not narrow it."""
    step = start_chase("physical", [{"pool": 5}], [{"pool": 5}], turn=WITS_TURN)
    chance = compute_step_odds(step).prey_wins["Fox"]
    monkeypatch.setattr(limits, "MAX_SAMPLE_COUNT", 300)
    all_odds = [OddsSampler(step.ruleset, step.state, seed).refine_odds(math.inf) for seed in range(150)]
    errors = [(odds.prey_wins["Fox"] - chance) / odds.margin * 1.96 for odds in all_odds]
    assert abs(mean(errors)) < 0.3
    assert 0.75 < stdev(errors) < 1.1
    assert mean(odds.margin for odds in all_odds) < 0.85 * 0.98 / 300**0.5


def test_pauses_do_not_change_the_final_odds(clock):
    step = start_chase("physical", [{"pool": 9}] * 2, [{"pool": 2}] * 2)
    sampler, margins = OddsSampler(step.ruleset, step.state, 0), []
    clock.tick_seconds = 1
    while not sampler.is_final:
        margins.append((odds := sampler.refine_odds(math.inf, clock.seconds + 500)).margin)
    assert len(margins) > 2
    assert margins[0] > 2 * margins[-1]
    assert odds == OddsSampler(step.ruleset, step.state, 0).refine_odds(math.inf)


def test_the_seed_determines_the_result():
    step = start_chase("physical", [{"pool": 6}] * 2, [{"pool": 6}] * 2)
    assert compute_step_odds(step, seed=7) == compute_step_odds(step, seed=7) != compute_step_odds(step, seed=8)


def test_samples_stop_at_the_turn_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SAMPLED_TURNS", 20)
    odds = compute_step_odds(start_chase(get_variant("target 9000"), turn=RUN_TURN))
    assert (odds.method, odds.prey_wins, odds.mean_turns, odds.undecided) == ("sampled", {"Fox": 0.5}, None, 1)
    assert odds.prey_wins_range == {"Fox": (0, 1)}


def test_a_contest_that_always_ties_stops_at_the_turn_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SAMPLED_TURNS", 20)
    step = start_chase(get_variant("contest by roll.successes / 9"), [{}] * 4, [{}] * 4, edge=None, turn=RUN_TURN)
    assert compute_step_odds(step).undecided == 1


@pytest.mark.parametrize("turn_limit", [2, 4, 7])
def test_unfinished_samples_give_a_range_and_a_margin_that_contain_the_exact_chance(monkeypatch, turn_limit):
    step = start_chase("physical", [{"pool": 4}, {"pool": 2}], [{"pool": 3}])
    exact = compute_step_odds(step)
    monkeypatch.setattr(limits, "MAX_SAMPLED_TURNS", turn_limit)
    disable_solver(monkeypatch)
    sampled = compute_step_odds(step)
    assert (exact.method, sampled.method, sampled.undecided > 0.02) == ("exact", "sampled", True)
    for name, chance in exact.prey_wins.items():
        lower, upper = sampled.prey_wins_range[name]
        assert lower <= chance <= upper
        assert abs(sampled.prey_wins[name] - chance) <= sampled.margin


def test_dice_with_too_many_results_are_rolled_individually(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SAMPLE_COUNT", 400)
    lines = """
target 1
dice
  roll 20 d100, succeed on 50, fumble on 5
outcome great if roll.sum > 1010 and roll.highest > 1 and roll.lowest > 0
  gain 1
remove outcome hit
"""
    odds = compute_step_odds(start_chase(get_variant(lines), turn=RUN_TURN))
    assert odds.method == "sampled"
    assert odds.prey_wins["Fox"] == pytest.approx(2 / 3, abs=2 * odds.margin)


def test_an_immediate_timeout_gives_a_wide_margin(clock):
    clock.tick_seconds = 1
    assert compute_step_odds(start_chase("physical", [{}] * 5, [{}] * 5), timeout_seconds=0).margin > 0.2


def test_a_timeout_reduces_the_sample_count_and_counts_only_finished_samples(clock):
    step = start_chase("physical", [{"pool": 6}] * 3, [{"pool": 6}] * 3, turn=BASHING_TURN)
    full = compute_step_odds(step)
    clock.tick_seconds = 0.001
    partial = compute_step_odds(step, timeout_seconds=2)
    assert full.margin < partial.margin < 0.2
    assert partial.undecided == 0
    assert partial.prey_wins == pytest.approx(full.prey_wins, abs=2 * partial.margin)
