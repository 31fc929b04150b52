"""The steps of a simulated chase, each as a `TraceTree` of the policy's function for it.

Traces hold for every state of a ruleset with the same number of runners, so they are cached on the ruleset: the odds
after the next roll, and the what-ifs, need few new ones.
"""

from functools import partial
from itertools import accumulate
from math import sqrt
from operator import attrgetter
from typing import Any, Final, Literal
from weakref import WeakSet

from headlong import limits
from headlong.forecast import policy
from headlong.forecast.distributions import Distribution, get_exact_distribution, select_roll_fields
from headlong.forecast.tracing.symbols import get_value
from headlong.forecast.tracing.trace_tree import TraceBudget, TraceTree
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.guesses import is_guessing_open
from headlong.play.mechanics.policy import UsualRoll, apply_usual_input
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import DiceSpec
from headlong.play.model.state import ChaseState

# What `CompiledPlay.advance` returns if no roll is next.
INPUT_APPLIED: Final = "input applied"
GUESSES_AWAITED: Final = "guesses awaited"
BETWEEN_TURNS: Final = "between turns"

type NextStep = DrawableRoll | Literal["input applied", "guesses awaited", "between turns"]

_MIN_CROWD_SIZE = 5  # teams
_MAX_CACHED_ROLLS = 2_000
_LUCK_FIELDS = ("score", "successes", "total", "highest", "lowest")


class DrawableRoll:
    """A planned roll, with tables from which to draw its result."""

    __slots__ = ("arguments", "check_number", "cumulative_probabilities", "luck", "roll", "runner_id")

    def __init__(self, ruleset: Ruleset, roll: UsualRoll) -> None:
        self.roll, self.runner_id, check = roll, roll.runner_id, roll.request.check
        self.check_number = list(ruleset.checks).index(check.name) + 1 if check else 0
        # The lists are by the index of a result. Where they are empty, the dice are thrown one by one.
        distribution = get_drawable_distribution(ruleset, roll.plan.spec)
        self.arguments = [(roll, result) for result, _ in distribution]  # of `CompiledPlay.apply_roll`
        self.cumulative_probabilities = list(accumulate(probability for _, probability in distribution[:-1]))
        self.luck = _standardize_results(distribution)


def get_drawable_distribution(ruleset: Ruleset, spec: DiceSpec) -> Distribution:
    """Return no results if there are too many, or for a partly drawn deck, whose cards are seldom the same twice."""
    fields = select_roll_fields(ruleset.dependencies)
    return () if spec.excluded_faces else get_exact_distribution(ruleset, spec, fields) or ()


def _standardize_results(distribution: Distribution) -> list[float]:
    """Return for each result its deviation from the mean, in standard deviations, of the first field that varies."""
    for name in _LUCK_FIELDS:
        values = [(attrgetter(name)(result), probability) for result, probability in distribution]
        mean = sum(value * probability for value, probability in values)
        deviation = sqrt(sum((value - mean) ** 2 * probability for value, probability in values))
        if deviation > 1e-3:
            return [(value - mean) / deviation for value, _ in values]
    return [0.0] * len(distribution)


class CompiledPlay:
    def __init__(self, ruleset: Ruleset, *, is_crowd: bool) -> None:
        self._ruleset, self._is_crowd = ruleset, is_crowd
        self.clear_traces()
        _instances.add(self)

    def clear_traces(self) -> None:
        self.budget = TraceBudget(limits.MAX_TRACES)
        self._rolls: dict[UsualRoll, DrawableRoll] = {}
        create_tree = partial(TraceTree[Any], budget=self.budget, is_crowd=self._is_crowd)
        self.start_turn = create_tree(lambda state, _: policy.start_assumed_turn(state))
        self.select_guess = create_tree(policy.select_guess)
        self.advance = create_tree(self._advance)
        self.apply_roll = create_tree(lambda state, pair: policy.apply_assumed_roll(state, pair[0], pair[1]))

    def _advance(self, state: WorkingState, has_guessed: bool) -> NextStep:
        """Apply the next input if it is an action, and otherwise return what play waits for.

        `has_guessed` says that the previous step was GUESSES_AWAITED.
        """
        state.has_exits = False
        if is_guessing_open(state) and not has_guessed:
            return GUESSES_AWAITED
        if apply_usual_input(state):
            return INPUT_APPLIED
        if (roll := policy.plan_assumed_roll(state)) is None:
            return BETWEEN_TURNS
        if (drawable_roll := self._rolls.get(roll)) is None:  # hashing it pins its symbols
            roll = get_value(roll)
            drawable_roll = DrawableRoll(self._ruleset, roll)
            if len(self._rolls) < _MAX_CACHED_ROLLS:
                self._rolls[roll] = drawable_roll
        return drawable_roll


_instances: WeakSet[CompiledPlay] = WeakSet()  # weak, so that each is freed with its ruleset


def get_compiled_play(ruleset: Ruleset, state: ChaseState) -> CompiledPlay:
    """Return the cached steps for `state`. All are cleared once the process holds `limits.MAX_TRACES` traces."""
    if sum(play.budget.used_count for play in _instances) >= limits.MAX_TRACES:
        for play in _instances:
            play.clear_traces()
    team_count = len(state.runners) - sum(len(team.members) - 1 for team in state.teams)
    return _get_cached_play(ruleset, len(state.runners), team_count >= _MIN_CROWD_SIZE)


@cache_per_ruleset(maxsize=8)
def _get_cached_play(ruleset: Ruleset, runner_count: int, is_crowd: bool) -> CompiledPlay:
    return CompiledPlay(ruleset, is_crowd=is_crowd)
