"""Applies the next transition to a batch of states that share a state key.

A *transition* is the start of a turn or one roll, with the inputs after it that need no dice. A *branch* is one path
through play's code during a transition: all its elements arrive at the same state key, each with its own totals. A roll
is batched twice. First its dice are planned, since they may depend on the totals. Then it is resolved, with every
result of the dice as more inputs.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from headlong import limits
from headlong.forecast import policy
from headlong.forecast.distributions import get_exact_distribution, select_roll_fields
from headlong.forecast.exact.batched_int import BoolArray, FloatArray, IntArray, iter_paths, select_values
from headlong.forecast.exact.linear_system import ChainTooLargeError
from headlong.forecast.exact.state_keys import get_state_key_builder, replace_total
from headlong.forecast.prey_exits import find_turn_location, list_prey_exits
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import RollResult
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.policy import UsualRoll
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import DiceSpec
from headlong.play.model.state import ChaseState, Runner

_INTEGER_FIELD_COUNT = RollResult._fields.index("statistics")


class PathResult(NamedTuple):
    runners: list[Runner]  # after the transition. Their totals may be `BatchedInt`s
    state_key: ChaseState | None  # None if the chase is over
    escaped_ids: list[int]  # of the prey who escaped in this transition. A state key does not record earlier escapes
    catches: list[tuple[int, int]]  # (prey id, location index) of those who lost at a location in this transition


class Branch(NamedTuple):
    element_indices: IntArray  # an element appears once for each of its roll results that takes this branch
    probabilities: FloatArray | None  # of those results. None if each is certain
    mask: BoolArray  # selects the branch's elements from a `BatchedInt` in `result`
    result: PathResult

    def get_totals(self, runner_id: int) -> IntArray | int:
        return select_values(self.result.runners[runner_id].total, self.mask)


def iter_branches(
    ruleset: Ruleset, state_key: ChaseState, teams: list[list[int]], totals: IntArray
) -> Iterator[Branch]:
    """Yield the branches of the transition from `state_key`. Raises ChainTooLargeError for too many roll results.

    `teams` holds the ids of the running runners, grouped by team. `totals` has a row for each team and a column for
    each element.
    """
    key_builder, turn_location = get_state_key_builder(ruleset), find_turn_location(state_key)

    def create_state(values: list[Any]) -> WorkingState:
        state = WorkingState(ruleset, state_key)
        for member_ids, total in zip(teams, values, strict=False):
            for runner_id in member_ids:
                state.runners[runner_id] = replace_total(state.runners[runner_id], total)
        return state

    def apply_transition(
        roll: UsualRoll | None, distribution: _DistributionArrays | None, values: list[Any]
    ) -> PathResult:
        state = create_state(values)
        initial_runners = state.runners.copy()
        if roll is None or distribution is None:
            policy.start_assumed_turn(state)
        else:
            policy.apply_assumed_roll(state, roll, _build_result(distribution, values[len(teams) :]))
        policy.apply_assumed_inputs(state)
        next_key = key_builder.build_key(state, state_key, initial_runners) if state.list_running() else None
        return PathResult(state.runners, next_key, *list_prey_exits(state, turn_location))

    if policy.is_between_turns(state_key):
        for indices, mask, result in iter_paths(totals, partial(apply_transition, None, None)):
            yield Branch(indices, None, mask, result)
        return
    for plan_indices, _, roll in iter_paths(totals, lambda values: policy.plan_assumed_roll(create_state(values))):
        assert roll is not None
        distribution = _get_distribution_arrays(ruleset, roll.plan.spec)
        if distribution is None or distribution.probabilities.size * plan_indices.size > limits.MAX_BATCH_SIZE:
            raise ChainTooLargeError
        # Every element is paired with every result.
        element_indices = plan_indices[None].repeat(distribution.probabilities.size, axis=0).ravel()
        probabilities = distribution.probabilities.repeat(plan_indices.size)
        results = distribution.results.repeat(plan_indices.size, axis=1)
        inputs = np.concatenate([totals.take(element_indices, axis=1), results])
        for indices, mask, result in iter_paths(inputs, partial(apply_transition, roll, distribution)):
            yield Branch(element_indices[indices], probabilities[indices], mask, result)


class _DistributionArrays(NamedTuple):
    """A result is *flat* with its statistics' values in place of `RollResult.statistics`."""

    first_result: list[int]  # flat
    statistic_keys: list[str]
    varying_indices: list[int]  # into a flat result. Its other items are the same in every result, and are not batched
    results: IntArray  # a row for each of `varying_indices`, a column for each possible result
    probabilities: FloatArray


@cache_per_ruleset(maxsize=1024)
def _get_distribution_arrays(ruleset: Ruleset, spec: DiceSpec) -> _DistributionArrays | None:
    """Return the distribution of the roll fields that `ruleset` reads, or None if it has too many results."""
    distribution = get_exact_distribution(ruleset, spec, select_roll_fields(ruleset.dependencies))
    if distribution is None:
        return None
    results, probabilities = zip(*distribution, strict=True)
    columns = [(*result[:_INTEGER_FIELD_COUNT], *(value for _, value in result.statistics)) for result in results]
    rows = {index: row for index, row in enumerate(zip(*columns, strict=True)) if min(row) != max(row)}
    array = np.array(list(rows.values()), np.int64).reshape(len(rows), len(columns))
    keys = [key for key, _ in results[0].statistics]
    return _DistributionArrays(list(columns[0]), keys, list(rows), array, np.array(probabilities))


def _build_result(distribution: _DistributionArrays, varying_values: list[Any]) -> RollResult:
    values = distribution.first_result.copy()
    for index, value in zip(distribution.varying_indices, varying_values, strict=True):
        values[index] = value
    statistics = tuple(zip(distribution.statistic_keys, values[_INTEGER_FIELD_COUNT:], strict=True))
    return RollResult._make((*values[:_INTEGER_FIELD_COUNT], statistics))
