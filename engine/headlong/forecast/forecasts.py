"""Forecasts: the odds of a state together with its what-ifs, as the server and the command line request them.

A forecast is computed in stages: a first estimate, its refinements, then each what-if. Each stage is short, so the odds
of a newer state need not wait long. Importing this module loads no numpy.
"""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from headlong import limits
from headlong.forecast.clock import read_clock
from headlong.forecast.secrecy import find_secrecy_cause
from headlong.forecast.what_ifs import WhatIfCommand, list_what_ifs
from headlong.language.model.ruleset import Ruleset
from headlong.play.model.state import ChaseState
from headlong.play.reducer import apply_to_state
lazy from headlong.forecast.odds import Odds, OddsSampler, compute_odds, get_cached_sampler, solve_odds

CHANCE_DIGITS = 6  # decimal places of a chance that is sent to clients
FULL_SAMPLE_MARGIN = 0.01  # a sample that had all the time it needed has a smaller margin than this
_RANGE_THRESHOLD = 0.005  # the share of unfinished samples from which a chance is shown as a range
_MAX_WHAT_IF_MARGIN = 0.025  # a what-if with a wider margin would mislead
_FIRST_BRANCH_COUNT = 200  # a chase that the solver needs more for gets a sampled first estimate
_FIRST_ESTIMATE_SECONDS = 0.04
_SLICE_SECONDS = 0.3


class Refinement(NamedTuple):
    """The work that has gone into a forecast that is not yet final."""

    seconds: float
    has_tried_solving: bool


class Forecast(NamedTuple):
    """Holds only picklable values, so that a worker process can return it."""

    chances: dict[int, float]  # of escaping, by the prey's runner id
    mean_turns: float | None  # this field and the next two are those of `Odds`
    undecided: float
    margin: float | None
    what_ifs: list[tuple[WhatIfCommand, list[float]]]  # each with the chances after it, in the order of `chances`
    pending_what_ifs: list[WhatIfCommand]
    is_secret: bool  # it depends on something that players may not know
    ranges: dict[int, tuple[float, float]] | None = None  # by the prey's runner id, if many samples did not finish
    catch_chances: tuple[float, ...] = ()  # by the location's index: the mean of `Odds.caught_at` over the running prey
    refinement: Refinement | None = None  # None once the chances are final


def compute_forecast(
    ruleset: Ruleset, state: ChaseState, *, seed: int = 0, timeout_seconds: float = limits.LIVE_ODDS_TIMEOUT_SECONDS
) -> Forecast:
    """Compute the final odds of `state`, and list its what-ifs as pending."""
    return _build_forecast(ruleset, state, compute_odds(ruleset, state, seed=seed, timeout_seconds=timeout_seconds))


def compute_first_forecast(ruleset: Ruleset, state: ChaseState, *, seed: int = 0) -> Forecast:
    """Return exact odds if they are quick, and otherwise an estimate from a few samples, for `refine_forecast`."""
    start_time = read_clock()
    end_time = start_time + limits.LIVE_ODDS_TIMEOUT_SECONDS
    if odds := solve_odds(ruleset, state, end_time, _FIRST_BRANCH_COUNT):
        return _build_forecast(ruleset, state, odds)
    sampler = get_cached_sampler(ruleset, state, seed)
    odds = sampler.refine_odds(end_time, read_clock() + _FIRST_ESTIMATE_SECONDS, is_first_estimate=True)
    return _build_forecast(ruleset, state, odds, Refinement(read_clock() - start_time, has_tried_solving=False))


def refine_forecast(
    ruleset: Ruleset,
    state: ChaseState,
    forecast: Forecast,
    *,
    seed: int = 0,
    timeout_seconds: float = limits.LIVE_ODDS_TIMEOUT_SECONDS,
) -> Forecast:
    """Return exact odds if there are any, and otherwise narrow the margin. `forecast.refinement` must not be None."""
    assert forecast.refinement is not None
    (spent_seconds, has_tried_solving), start_time = forecast.refinement, read_clock()
    remaining_seconds = timeout_seconds - spent_seconds
    if not has_tried_solving and (odds := solve_odds(ruleset, state, start_time + remaining_seconds * 2 / 3)):
        return _build_forecast(ruleset, state, odds)
    sampler, end_time = get_cached_sampler(ruleset, state, seed), start_time + remaining_seconds
    odds = sampler.refine_odds(end_time, read_clock() + _SLICE_SECONDS)
    if sampler.is_final or (current_time := read_clock()) >= end_time:
        return _build_forecast(ruleset, state, odds)
    return _build_forecast(ruleset, state, odds, Refinement(spent_seconds + current_time - start_time, True))


def _build_forecast(ruleset: Ruleset, state: ChaseState, odds: Odds, refinement: Refinement | None = None) -> Forecast:
    """Only final odds with a narrow margin get what-ifs."""
    chances = _get_chances_by_id(state, odds)
    pending_what_ifs = []
    if refinement is None and (odds.margin or 0) < _MAX_WHAT_IF_MARGIN / 2:
        pending_what_ifs = list_what_ifs(ruleset, state)[: limits.MAX_WHAT_IFS]
    ranges = None
    if odds.prey_wins_range and odds.undecided >= _RANGE_THRESHOLD:
        ranges = dict(zip(chances, odds.prey_wins_range.values(), strict=True))
    catch_columns = zip(*(odds.caught_at or {}).values(), strict=True)
    return Forecast(
        chances,
        odds.mean_turns,
        odds.undecided,
        odds.margin,
        [],
        pending_what_ifs,
        find_secrecy_cause(ruleset, state) is not None,
        ranges,
        tuple(round(fmean(column), CHANCE_DIGITS) for column in catch_columns),
        refinement,
    )


def compute_next_what_if(ruleset: Ruleset, state: ChaseState, forecast: Forecast, *, seed: int = 0) -> Forecast:
    """Return `forecast` with its first pending what-if computed.

    If that what-if's margin is too wide, it and all other pending what-ifs are dropped.
    """
    command, *pending_what_ifs = forecast.pending_what_ifs
    changed_state = apply_to_state(ruleset, state, command)
    if forecast.margin is None:
        odds = compute_odds(ruleset, changed_state, seed=seed, timeout_seconds=limits.WHAT_IF_TIMEOUT_SECONDS)
    else:  # a small change seldom makes a chase solvable
        odds = OddsSampler(ruleset, changed_state, seed).refine_odds(read_clock() + limits.WHAT_IF_TIMEOUT_SECONDS)
    if (odds.margin or 0) > _MAX_WHAT_IF_MARGIN:
        return forecast._replace(pending_what_ifs=[])
    what_if = command, list(_get_chances_by_id(state, odds).values())
    return forecast._replace(what_ifs=[*forecast.what_ifs, what_if], pending_what_ifs=pending_what_ifs)


def iterate_forecasts(ruleset: Ruleset, state: ChaseState, *, seed: int = 0) -> Iterator[Forecast]:
    """Yield the forecast of `state` after each stage. The last has the final odds and all the what-ifs."""
    yield (forecast := compute_first_forecast(ruleset, state, seed=seed))
    while forecast.refinement:
        forecast = refine_forecast(ruleset, state, forecast, seed=seed, timeout_seconds=limits.ODDS_TIMEOUT_SECONDS)
        yield forecast
    while forecast.pending_what_ifs:
        yield (forecast := compute_next_what_if(ruleset, state, forecast, seed=seed))


def compute_full_forecast(ruleset: Ruleset, state: ChaseState, *, seed: int = 0) -> Forecast:
    """Compute the odds of `state` and all its what-ifs."""
    *_, forecast = iterate_forecasts(ruleset, state, seed=seed)
    return forecast


def _get_chances_by_id(state: ChaseState, odds: Odds) -> dict[int, float]:
    prey_ids = (
        runner_id
        for runner_id, runner in enumerate(state.runners)
        if runner.side == "prey" and runner.status != "removed"
    )
    chances = (round(chance, CHANCE_DIGITS) for chance in odds.prey_wins.values())
    return dict(zip(prey_ids, chances, strict=True))
