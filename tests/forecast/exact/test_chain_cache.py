import gc
import weakref
from random import Random

import pytest

from headlong import limits
from headlong.forecast.forecasts import compute_full_forecast
from tests.forecast.rule_variants import RULE_VARIANTS, compile_variant
from tests.forecast.scenes import (
    RUN_TURN,
    WITS_TURN,
    apply_commands,
    compute_step_odds,
    get_solved_chains,
    start_chase,
)
from tests.support.chase_driver import LOADER


@pytest.fixture
def physical_cache():
    cache = get_solved_chains(LOADER.load("physical"))
    cache.entries.clear()
    return cache


def test_an_improbable_guess_extends_the_cached_chain(physical_cache):
    turn = WITS_TURN | {"consequence": "lethal"}
    step = start_chase("physical", [{"pool": 4}], [{"pool": 3}], options=["guessing"], turn=turn)
    compute_step_odds(step)
    chain = physical_cache.entries[0].chain
    initial_state_count = chain.state_count
    step = apply_commands(step, {"do": "declare"} | turn, {"do": "guess", "runner": "Hound", "successes": 3})
    extended_odds = compute_step_odds(step)
    assert initial_state_count < chain.state_count < initial_state_count * 1.1
    physical_cache.entries.clear()
    assert extended_odds.prey_wins == pytest.approx(compute_step_odds(step).prey_wins, abs=1e-11)


def test_later_rolls_reuse_the_cached_chain(physical_cache):
    turn, random = WITS_TURN | {"consequence": "bashing"}, Random(3)
    step = start_chase("physical", [{"pool": 4}], [{"pool": 5}], turn=turn)
    compute_step_odds(step)
    chain = physical_cache.entries[0].chain
    initial_state_count = chain.state_count
    while not step.state.is_over:
        if step.state.turn:
            command = {"do": "roll", "runner": step.state.turn.queue[0]}
        else:
            command = {"do": "declare", "story": f"Turn {step.state.turn_count}"} | turn
        step = apply_commands(step, command, roll_die=lambda sides: random.randint(1, sides))
        compute_step_odds(step)
    assert physical_cache.entries[0].chain is chain
    assert chain.state_count == initial_state_count


@pytest.mark.parametrize("limit_name", ["MAX_CACHED_CHAINS", "MAX_CACHED_STATES"])
def test_the_limits_apply_to_all_rulesets_together(monkeypatch, limit_name):
    first, *others = rulesets = [compile_variant() for _ in range(3)]
    compute_step_odds(start_chase(first, turn=RUN_TURN))
    chain_size = get_solved_chains(first).entries[0].chain.state_count if limit_name == "MAX_CACHED_STATES" else 1
    monkeypatch.setattr(limits, limit_name, 2 * chain_size)
    for ruleset in others:
        compute_step_odds(start_chase(ruleset, turn=RUN_TURN))
    assert [len(get_solved_chains(ruleset).entries) for ruleset in rulesets] == [0, 1, 1]


@pytest.mark.parametrize("side_size", [1, 4], ids=["exact", "sampled"])
def test_odds_do_not_keep_a_ruleset_alive(monkeypatch, side_size):
    monkeypatch.setattr(limits, "MAX_SAMPLE_COUNT", 20)
    sheets = [{}] * side_size
    step = start_chase(compile_variant(RULE_VARIANTS["counter_thresholds"]), sheets, sheets, options=["guessing"])
    assert compute_full_forecast(step.ruleset, step.state).chances
    ruleset_reference = weakref.ref(step.ruleset)
    del step
    gc.collect()
    assert ruleset_reference() is None
