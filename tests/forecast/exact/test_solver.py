"""Exact odds, against recorded cases, brute force and closed forms."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from headlong import api
from headlong.forecast.odds import Odds
from tests.forecast.oracles import assert_brute_force_agrees
from tests.forecast.rule_variants import RULE_VARIANTS, compile_variant, get_variant
from tests.forecast.scenes import (
    RUN_TURN,
    WITS_TURN,
    apply_commands,
    compute_step_odds,
    get_solved_chains,
    start_chase,
)

CASE_PATHS = sorted((Path(__file__).parents[2] / "cases").rglob("*.odds.json"))
# The variants whose states are few enough for brute force, with three runners and with two.
GROUP_VARIANTS = ["base", "contest_during_turn", "takes_edge", "turn_limit"]
DUEL_VARIANTS = sorted(
    RULE_VARIANTS.keys()
    - {"unread_counters", "sum_of_faces", "keep_highest", "counter_thresholds", "decreasing_counter"}
)


@pytest.mark.parametrize("case_path", CASE_PATHS, ids=lambda path: path.name)
def test_recorded_cases(case_path):
    expected = json.loads(case_path.read_text())
    odds = api.odds(api.load_scene(str(case_path).replace(".odds.json", ".toml")))
    assert odds.method == expected.get("method", "exact")
    assert {name: odds.prey_wins[name] for name in expected["prey_wins"]} == pytest.approx(
        expected["prey_wins"], abs=1e-9
    )
    assert odds.mean_turns == pytest.approx(expected.get("mean_turns", odds.mean_turns), abs=1e-6)


@pytest.mark.parametrize("name", [name for name in RULE_VARIANTS if name != "unread_counters"])
def test_rule_variants_agree_with_brute_force(name):
    ruleset = get_variant(RULE_VARIANTS[name])
    assert_brute_force_agrees(start_chase(ruleset, pursuers=[{"traits": {"run": 3}}], turn=RUN_TURN))


def test_unread_counters_add_no_states():
    base, counting = compile_variant("target 4"), compile_variant("target 4" + RULE_VARIANTS["unread_counters"])
    assert compute_step_odds(start_chase(counting, turn=RUN_TURN)) == compute_step_odds(
        start_chase(base, turn=RUN_TURN)
    )
    assert (
        get_solved_chains(counting).entries[0].chain.state_count == get_solved_chains(base).entries[0].chain.state_count
    )


@pytest.mark.parametrize("seed", range(24))
def test_random_states_of_random_scenes_agree_with_brute_force(seed):
    random, is_group = Random(seed), seed % 4 == 0
    sheets = [{"traits": {"run": random.randint(2, 4)}} for _ in range(2 + is_group)]
    prey_count = random.randint(1, len(sheets) - 1)
    step = start_chase(
        get_variant(RULE_VARIANTS[random.choice(GROUP_VARIANTS if is_group else DUEL_VARIANTS)]),
        sheets[:prey_count],
        sheets[prey_count:],
        edge=random.choice(["Fox", "Hound"]),
        options=random.choice([[], ["guessing"]]),
        turn=RUN_TURN,
    )
    for _ in range(random.randint(0, 5)):
        if not step.state.is_over:
            waiting_ids = (
                step.state.turn.queue if step.state.turn else step.state.contest and step.state.contest.waiting
            )
            command = {"do": "roll", "runner": waiting_ids[0]} if waiting_ids else {"do": "declare"} | RUN_TURN
            step = apply_commands(step, command, roll_die=lambda sides: random.randint(1, sides))
            compute_step_odds(step)  # so that later odds come from a cached chain
    assert_brute_force_agrees(step)


@pytest.mark.parametrize("consequence", ["lethal", "leg_wrack", "stunned", "lost"])
def test_bundled_consequences_agree_with_brute_force(consequence):
    sheet = {"pool": 5, "traits": {"health": 2, "parkour": 2}}
    assert_brute_force_agrees(start_chase("physical", [sheet], [sheet], turn=WITS_TURN | {"consequence": consequence}))


def test_a_total_set_to_the_target_wins_only_after_a_roll():
    step = start_chase(get_variant(), turn=RUN_TURN, edge="Hound")
    assert_brute_force_agrees(apply_commands(step, {"do": "set", "runner": "Fox", "total": 3}))


@pytest.mark.parametrize(
    "lines", ["a runner rolls if no", "dice\n  roll 1 d6, succeed on 5\noutcome hit if roll.successes > 0\n  lose 1"]
)
def test_a_chase_that_never_ends_is_undecided(lines):
    assert compute_step_odds(start_chase(get_variant(lines), turn=RUN_TURN)) == Odds("exact", {"Fox": 0}, None, 1)


def test_a_chase_that_may_never_end_has_no_mean_turns():
    lines = """
target 1
condition stuck "Stuck"
  gains nothing
consequence slip "Slip"
  get stuck
"""
    odds = compute_step_odds(start_chase(get_variant(lines), turn=RUN_TURN))
    assert (odds.prey_wins["Fox"], odds.undecided) == pytest.approx((5 / 9, (4 / 9) ** 2))
    assert odds.mean_turns is None


def test_a_chase_of_10_to_the_15_turns_keeps_its_precision():
    """One runner needs 16 more successes than failures on a chance die: the gambler's ruin."""
    lines = "target 16\na runner rolls if self is prey\ndice\n  roll 1 d10, succeed on 10"
    expected_turns = turns_to_gain_one = Fraction(0)
    for _ in range(16):
        turns_to_gain_one = 10 + 9 * turns_to_gain_one
        expected_turns += turns_to_gain_one
    odds = compute_step_odds(start_chase(get_variant(lines), turn=RUN_TURN))
    assert (odds.method, odds.prey_wins, odds.undecided) == ("exact", {"Fox": 1}, 0)
    assert odds.mean_turns == pytest.approx(float(expected_turns), rel=1e-10)


@pytest.mark.parametrize("name", ["turn_threshold", "counter_thresholds"])
def test_a_stalled_duel_with_an_unbounded_number_is_exact(name):
    odds = compute_step_odds(
        start_chase(get_variant(f"target 7{RULE_VARIANTS[name]}"), turn=RUN_TURN | {"modifier": -9})
    )
    assert odds.method == "exact"
    assert odds.mean_turns > 10_000


def test_guessing_does_not_change_the_length_of_a_duel_of_chance_dice():
    """Nobody can impose a consequence, so the rolling order does not matter."""

    def compute_duel_odds(options):
        step = start_chase("physical", [{"pool": 0}], [{"pool": 0}], options=options)
        return compute_step_odds(apply_commands(step, {"do": "row", "label": "Far", "amount": 8}))

    guessing_odds = compute_duel_odds(["guessing"])
    assert guessing_odds.mean_turns == pytest.approx(compute_duel_odds([]).mean_turns, rel=1e-9)
    assert guessing_odds.prey_wins["Fox"] == pytest.approx(0.5, abs=1e-9)


def test_a_duel_with_a_high_target_is_exact():
    ruleset = get_variant("target 40")
    with_edge, without_edge = (
        compute_step_odds(start_chase(ruleset, edge=name, turn=RUN_TURN)) for name in ("Fox", "Hound")
    )
    assert with_edge.method == "exact"
    assert 0.5 < with_edge.prey_wins["Fox"] == pytest.approx(1 - without_edge.prey_wins["Fox"], abs=1e-10)
