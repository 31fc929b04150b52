"""The assumptions that odds make about a state."""

import pytest

from tests.forecast.oracles import assert_brute_force_agrees
from tests.forecast.rule_variants import RULE_VARIANTS, get_variant
from tests.forecast.scenes import (
    RUN_TURN,
    WITS_TURN,
    apply_commands,
    compute_fox_chance,
    compute_step_odds,
    start_chase,
)


def test_without_a_holder_the_edge_is_contested():
    step = start_chase(get_variant(), pursuers=[{"traits": {"wit": 5}}], edge=None, turn=RUN_TURN)
    assert_brute_force_agrees(step)
    with_edge, without_edge = (
        compute_fox_chance(apply_commands(step, {"do": "edge", "runner": name})) for name in ("Fox", "Hound")
    )
    assert without_edge < compute_fox_chance(step) < (with_edge + without_edge) / 2


def test_without_contests_each_edge_holder_is_equally_probable():
    step = start_chase(get_variant("no contests"), edge=None, turn=RUN_TURN)
    assert compute_step_odds(step).prey_wins == {"Fox": pytest.approx(0.5)}


def test_a_recorded_guess_replaces_the_assumed_one():
    step = start_chase(get_variant(RULE_VARIANTS["takes_edge"]), options=["guessing"], turn=RUN_TURN)
    step = apply_commands(step, {"do": "declare"} | RUN_TURN)
    impossible_guess = apply_commands(step, {"do": "guess", "runner": "Hound", "successes": 9})
    assert_brute_force_agrees(impossible_guess)
    assert compute_fox_chance(impossible_guess) > compute_fox_chance(step)


def test_a_bonus_lasts_one_roll():
    step = start_chase("physical", [{"pool": 4}], [{"pool": 4}], turn=WITS_TURN)
    with_bonus = apply_commands(step, {"do": "boon", "runner": "Fox", "modifier": 3})
    with_larger_pool = apply_commands(step, {"do": "set", "runner": "Fox", "pool": 7})
    assert (
        compute_fox_chance(step) + 0.05 < compute_fox_chance(with_bonus) < compute_fox_chance(with_larger_pool) - 0.05
    )


def test_the_assumed_declaration_is_the_current_or_proposed_or_last_one_or_a_complication():
    prey = [{"traits": {"stamina": 5, "wits": 1, "athletics": 1}}]
    default, suggested = start_chase("physical", prey), start_chase("physical", prey, turn=WITS_TURN)
    stamina = start_chase("physical", prey, turn={"pool": "stamina + athletics"})
    wits_chance = compute_fox_chance(suggested)
    assert compute_fox_chance(default) == compute_fox_chance(stamina) > wits_chance
    assert compute_fox_chance(apply_commands(default, {"do": "declare"} | WITS_TURN)) == wits_chance
    proposed = default._replace(state=default.state._replace(proposal=suggested.state.last_declaration))
    assert compute_fox_chance(proposed) == wits_chance


def test_without_a_complication_or_a_declaration_the_first_pool_is_assumed():
    prey = [{"traits": {"run": 4}}]
    expected = compute_step_odds(start_chase(get_variant(), prey, turn=RUN_TURN))
    assert compute_step_odds(start_chase(get_variant(), prey)) == expected
