"""Sampling through compiled traces, against a plain loop with the same dice.

Both draw from one stream of random numbers, so a single wrong step also changes every later chase.
"""

import math
from random import Random

import pytest

from headlong import limits
from headlong.catalog.ready_scenes import load_ready_scenes
from headlong.forecast.policy import list_start_states
from headlong.forecast.sampling import compiled_play
from headlong.forecast.sampling.sampler import Simulation
from headlong.forecast.tracing import trace_tree
from tests.forecast.oracles import simulate_plain_chase
from tests.forecast.rule_variants import RULE_VARIANTS, get_variant
from tests.forecast.scenes import RUN_TURN, WITS_TURN, start_chase, start_ready_scene
from tests.support.chase_driver import ChaseDriver, load_ruleset
from tests.support.iterations import ITERATION_FACTOR
from tests.support.random_play import FORM_RULESETS, generate_scene

MAX_TURN_COUNT = 6


@pytest.fixture(autouse=True, params=[2, 99], ids=["crowd", "group"])
def trace_eagerly(request, monkeypatch):
    monkeypatch.setattr(compiled_play, "_MIN_CROWD_SIZE", request.param)
    monkeypatch.setattr(trace_tree, "_MISSES_BEFORE_RECORDING", 1)
    monkeypatch.setattr(limits, "MAX_SAMPLED_TURNS", MAX_TURN_COUNT)


def assert_plain_loop_agrees(step, sample_count=20):
    start_states, random = list_start_states(step.ruleset, step.state), Random(5)
    simulation = Simulation(start_states, 5)
    simulation.add_samples(sample_count, math.inf, math.inf)
    expected = [simulate_plain_chase(step.ruleset, start_states, random, MAX_TURN_COUNT) for _ in range(sample_count)]
    assert [sample[:3] for sample in simulation.take_samples()] == expected


@pytest.mark.parametrize("name", RULE_VARIANTS)
def test_rule_variants(name):
    ruleset, options = get_variant(RULE_VARIANTS[name]), ["guessing"] * (len(name) % 2)
    assert_plain_loop_agrees(start_chase(ruleset, [{}, {}], [{}], edge=None, options=options, turn=RUN_TURN))


@pytest.mark.slow
@pytest.mark.parametrize("name", load_ready_scenes())
def test_ready_scenes(name):
    assert_plain_loop_agrees(start_ready_scene(name), 20 * ITERATION_FACTOR)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6 * ITERATION_FACTOR))
def test_random_scenes_with_every_form(seed):
    ruleset = load_ruleset(FORM_RULESETS[seed % len(FORM_RULESETS)])
    scene = generate_scene(Random(seed), ruleset)
    assert_plain_loop_agrees(ChaseDriver(*scene.pop("runner"), rules=ruleset, **scene).step)


@pytest.mark.parametrize("max_trace_count", [0, 15])
def test_play_goes_on_untraced_when_the_budget_is_spent(monkeypatch, max_trace_count):
    monkeypatch.setattr(limits, "MAX_TRACES", max_trace_count)
    step = start_chase("physical", [{}] * 3, [{}] * 3, turn=WITS_TURN | {"consequence": "lethal"})
    step.ruleset.caches.clear()
    assert_plain_loop_agrees(step)
    assert compiled_play.get_compiled_play(step.ruleset, step.state).budget.segment_count <= max_trace_count
    step.ruleset.caches.clear()
