import math
from collections import Counter
from random import Random

import pytest

from headlong.forecast.distributions import RollFields, get_approximate_distribution, get_exact_distribution
from headlong.play.model.rolls import DiceSpec
from tests.forecast.oracles import enumerate_live_rolls
from tests.support.chase_driver import LOADER

RULESET = LOADER.load("physical")  # it only holds the cache
ALL_FIELDS = RollFields(True, True, True, True, True)
SUCCESSES_ONLY = RollFields(True, False, False, False, False)


def get_d10_distribution(dice_count, again=10, rote=False):
    return get_exact_distribution(RULESET, DiceSpec(10, dice_count, None, 8, None, again, rote, "all"), SUCCESSES_ONLY)


@pytest.mark.parametrize(("dice_count", "expected"), [(5, [8319, 202]), (10, [9717, 2339])])
def test_published_chances_of_one_and_of_five_successes(dice_count, expected):
    distribution = get_d10_distribution(dice_count)
    chances = [sum(chance for result, chance in distribution if result.successes >= minimum) for minimum in (1, 5)]
    assert [math.floor(chance * 10_000) for chance in chances] == expected


@pytest.mark.parametrize(
    ("again", "rote", "expected"),
    [(None, False, 0.3), (10, False, 1 / 3), (9, False, 0.375), (8, False, 3 / 7), (10, True, 0.5667)],
)
def test_published_mean_successes(again, rote, expected):
    distribution = get_d10_distribution(1, again, rote)
    assert sum(result.successes * chance for result, chance in distribution) == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("seed", range(40))
def test_a_distribution_agrees_with_enumerated_live_rolls(seed):
    choose = Random(seed).choice
    keep = choose(["all", "all", "all", "highest", "lowest"])
    again, rote = (choose([None, 3]), choose([False, True])) if keep == "all" else (None, False)
    spec = DiceSpec(
        3, choose([0, 1, 2, 3]), choose([None, 2, -4]), choose([2, 3]), choose([None, 1]), again, rote, keep
    )
    enumerated, distribution = enumerate_live_rolls(spec, 7), dict(get_exact_distribution(RULESET, spec, ALL_FIELDS))
    assert sum(distribution.values()) == pytest.approx(1)
    assert enumerated.keys() <= distribution.keys()
    # A sum of 7 or less never takes more than 7 faces, unless some dice were rerolled.
    for result, probability in distribution.items():
        if again is None or (result.sum <= 7 and (not rote or result.sum <= 4)):
            assert enumerated[result] == pytest.approx(probability)
        assert enumerated[result] <= probability + 1e-12


def test_results_that_differ_only_in_untracked_fields_are_merged():
    spec, expected = DiceSpec(6, 3, None, 5, 1, 6, True, "all"), Counter()
    for result, chance in get_exact_distribution(RULESET, spec, ALL_FIELDS):
        expected[result.successes] += chance
    merged = get_exact_distribution(RULESET, spec, SUCCESSES_ONLY)
    assert {result.successes: chance for result, chance in merged if chance > 1e-7} == pytest.approx(
        {successes: chance for successes, chance in expected.items() if chance > 1e-7}, abs=1e-8
    )


def test_dice_with_too_many_results_are_approximated():
    spec = DiceSpec(100, 30, None, 50, 5, None, False, "all")
    assert get_exact_distribution(RULESET, spec, ALL_FIELDS) is None
    distribution = get_approximate_distribution(RULESET, spec, ALL_FIELDS)
    assert sum(result.sum * chance for result, chance in distribution) == pytest.approx(30 * 50.5, rel=0.02)
