"""Reduces the odds of a state to one number, for the tools that compute the odds of many states."""

from collections.abc import Callable, Collection
from statistics import fmean
from typing import NamedTuple

from headlong.forecast.forecasts import CHANCE_DIGITS
lazy from headlong.forecast.clock import read_clock
lazy from headlong.forecast.odds import Odds, OddsSampler

MAX_EXACT_BRANCH_COUNT = 2_000  # a larger chain takes longer to solve than to sample to a margin of 2 points


class EscapeChance(NamedTuple):
    """The mean chance of some prey to get away. An unfinished sample counts as half a win, and widens `margin`."""

    chance: float
    margin: float  # at 95% confidence; 0 if `chance` is exact
    undecided: float  # this field and the next are those of `Odds`
    mean_turns: float | None


def summarize_odds(odds: Odds, prey_names: Collection[str] | None = None) -> EscapeChance:
    """Average the chances of `prey_names`, or of all prey for None."""
    chance = fmean(odds.prey_wins[name] for name in prey_names or odds.prey_wins)
    margin = odds.margin or 0.0
    return EscapeChance(round(chance, CHANCE_DIGITS), round(margin, CHANCE_DIGITS), odds.undecided, odds.mean_turns)


def sample_escape_chance(
    sampler: OddsSampler,
    timeout_seconds: float,
    is_sufficient: Callable[[EscapeChance], bool],
    prey_names: Collection[str] | None = None,
) -> EscapeChance:
    """Refine `sampler` until its estimate `is_sufficient` or final, or for `timeout_seconds`."""
    end_time = read_clock() + timeout_seconds
    while True:
        estimate = summarize_odds(sampler.refine_odds(end_time, is_first_estimate=True), prey_names)
        if sampler.is_final or is_sufficient(estimate) or read_clock() > end_time:
            return estimate
