"""Computes each prey's chance to escape and the expected number of turns, under the assumptions in `policy`."""

from math import inf
from typing import Literal, NamedTuple

from headlong import limits
from headlong.forecast.clock import read_clock
from headlong.forecast.exact import solver
from headlong.forecast.policy import list_start_states
from headlong.forecast.prey_exits import find_turn_location, list_prey_exits
from headlong.forecast.simplified_rules import simplify_ruleset
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState
lazy from headlong.forecast.sampling.estimates import Estimate, Estimator
lazy from headlong.forecast.sampling.sampler import Simulation

_FIRST_SAMPLE_COUNT = 100  # for a margin below 10 points
_MAX_GROWTH = 8  # of the number of samples between two estimates
_MIN_GROWTH = 1.04


class Odds(NamedTuple):
    """The result of `headlong.odds`. Its field names are part of the Python API and of `headlong odds --json`."""

    method: Literal["exact", "sampled"]
    prey_wins: dict[str, float]  # by name, in the scene's order
    mean_turns: float | None  # remaining turns, including the current one. None if the chase may never end
    undecided: float = 0.0  # the chance that it never ends or, if sampled, the share of unfinished samples
    margin: float | None = None  # of sampled chances, at 95% confidence, however the unfinished samples would end
    # If some samples did not finish: each prey's minimum and maximum chance, including the sampling error.
    prey_wins_range: dict[str, tuple[float, float]] | None = None
    # With a route: for each running prey, the chance of being caught or dropping out at each location.
    caught_at: dict[str, list[float]] | None = None


def compute_odds(
    ruleset: Ruleset, state: ChaseState, *, seed: int = 0, timeout_seconds: float = limits.ODDS_TIMEOUT_SECONDS
) -> Odds:
    """Return exact odds if the chase can be solved within two thirds of `timeout_seconds`, and otherwise sample it.

    If the remaining time does not allow for `limits.TARGET_MARGIN`, the margin is wider.
    """
    start_time = read_clock()
    odds = solve_odds(ruleset, state, start_time + timeout_seconds * 2 / 3)
    return odds or OddsSampler(ruleset, state, seed).refine_odds(start_time + timeout_seconds)


def solve_odds(ruleset: Ruleset, state: ChaseState, end_time: float, max_branch_count: float = inf) -> Odds | None:
    """Return exact odds, or None if that takes until `end_time`, or runs play more than `max_branch_count` times."""
    if state.is_over:
        return Odds("exact", _get_chances_by_name(state, []), 0.0)
    solutions = []
    for start_state in list_start_states(simplify_ruleset(ruleset), state):
        solution = solver.solve_state(start_state, end_time, max_branch_count)
        if solution is None:
            return None
        solutions.append(_add_early_exits(solution, start_state))
    solution = solver.average_solutions(solutions)
    undecided = _round_chance(solution.never_ends)
    mean_turns = None if undecided else solution.turn_count + (state.turn is not None)
    rows = [solution.chances[prey_id] for prey_id in _list_running_prey(state)]
    caught_at = _get_catch_chances_by_name(state, [row[1:] for row in rows])
    return Odds(
        "exact", _get_chances_by_name(state, [row[0] for row in rows]), mean_turns, undecided, None, None, caught_at
    )


def _add_early_exits(solution: solver.Solution, start_state: WorkingState) -> solver.Solution:
    """Add the prey who have left by `start_state`, perhaps through the usual actions that led to it."""
    escaped_ids, catches = list_prey_exits(start_state, find_turn_location(start_state))
    for prey_id, column in [(prey_id, 0) for prey_id in escaped_ids] + [(i, 1 + location) for i, location in catches]:
        solution.chances[prey_id][column] = 1
    return solution


class OddsSampler:
    """Samples the odds of one state. Pauses do not change the final odds."""

    def __init__(self, ruleset: Ruleset, state: ChaseState, seed: int) -> None:
        self.is_final = False  # the margin has reached its target
        self._state, self._simulation = state, Simulation(list_start_states(simplify_ruleset(ruleset), state), seed)
        self._estimator = Estimator(_list_running_prey(state), len(state.route.locations))
        self._next_sample_count = min(_FIRST_SAMPLE_COUNT, limits.MAX_SAMPLE_COUNT)

    def refine_odds(self, end_time: float, pause_time: float = inf, *, is_first_estimate: bool = False) -> Odds:
        """Add samples until the odds are final, and return them. The times are those of `Simulation.add_samples`."""
        while True:
            has_time_left = self._simulation.add_samples(self._next_sample_count, end_time, pause_time)
            self._estimator.add_samples(self._simulation.take_samples())
            estimate = self._estimator.estimate_chances()
            if has_time_left and not self.is_final:
                self._plan_samples(self._estimator.sample_count, estimate)
            if self.is_final or is_first_estimate or not has_time_left:
                return _build_sampled_odds(self._state, estimate)

    def _plan_samples(self, sample_count: int, estimate: Estimate) -> None:
        # Precision far below the width that the unfinished samples give to a range would not show.
        target_error = max(limits.TARGET_MARGIN, max(estimate.running_shares, default=0) / 10)
        self.is_final = estimate.sampling_error <= target_error or sample_count >= limits.MAX_SAMPLE_COUNT
        if not self.is_final:
            # The variance falls as the regression improves, so this stops short of the count that it implies.
            growth = max(min((estimate.sampling_error / target_error) ** 1.8, _MAX_GROWTH), _MIN_GROWTH)
            self._next_sample_count = min(int(sample_count * growth), limits.MAX_SAMPLE_COUNT)


@cache_per_ruleset(maxsize=2)
def get_cached_sampler(ruleset: Ruleset, state: ChaseState, seed: int) -> OddsSampler:
    """Return the sampler that an earlier call has started for these arguments, or else a new one."""
    return OddsSampler(ruleset, state, seed)


def _build_sampled_odds(state: ChaseState, estimate: Estimate) -> Odds:
    """A prey who is still running in an unfinished sample may win or lose, which gives their chance a range."""
    centers, error = estimate.escape_chances, estimate.sampling_error
    prey_wins = _get_chances_by_name(state, centers)
    caught_at = _get_catch_chances_by_name(state, estimate.catch_chances)
    if not estimate.unfinished_share:
        return Odds("sampled", prey_wins, estimate.mean_turns + (state.turn is not None), 0.0, error, None, caught_at)
    intervals = [(center, share / 2 + error) for center, share in zip(centers, estimate.running_shares, strict=True)]
    lower = _get_chances_by_name(state, [center - radius for center, radius in intervals])
    upper = _get_chances_by_name(state, [center + radius for center, radius in intervals])
    ranges = {name: (lower[name], upper[name]) for name in prey_wins}
    margin = max(radius for _, radius in intervals)
    return Odds("sampled", prey_wins, None, estimate.unfinished_share, margin, ranges, caught_at)


def _list_running_prey(state: ChaseState) -> list[int]:
    runners = enumerate(state.runners)
    return [runner_id for runner_id, runner in runners if runner.side == "prey" and runner.status == "running"]


def _get_chances_by_name(state: ChaseState, running_chances: list[float]) -> dict[str, float]:
    """Return each prey's chance: the next of `running_chances` if they are running, and otherwise 1 or 0."""
    chances = map(_round_chance, running_chances)
    return {
        runner.profile.name: next(chances) if runner.status == "running" else float(runner.status == "won")
        for runner in state.runners
        if runner.side == "prey" and runner.status != "removed"
    }


def _get_catch_chances_by_name(state: ChaseState, rows: list[list[float]]) -> dict[str, list[float]] | None:
    if not state.route.locations:
        return None
    names = (state.runners[prey_id].profile.name for prey_id in _list_running_prey(state))
    return {name: list(map(_round_chance, row)) for name, row in zip(names, rows, strict=True)}


def _round_chance(chance: float) -> float:
    """Clamp `chance` to [0, 1], and drop the digits that hold only the solver's rounding error."""
    return min(round(chance, 12), 1.0) if chance > 0 else 0.0
