"""Builds the absorbing Markov chain of a chase, and solves it for every state.

A state is a state key together with a total for each running team. A *block* holds all the states of one key: every
combination of totals within the chain's bounds, reachable or not. Keys are explored breadth-first, and each block is
one batch. The end of the chase is absorption.

Transitions carry *rewards*: 1 in a prey's column when that prey escapes, 1 in their column for a location when they
lose there, and 1 in `TURN_COUNT` when a turn starts. A state's *expected rewards* until absorption are therefore the
chances of those events and the mean number of turns.

A transition that leaves the bounds is *truncated*: it counts as absorption, with a reward in `TRUNCATED`. A state's
solution is exact to within its expected reward in that column.
"""

from collections import deque
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from headlong import limits
from headlong.forecast.clock import read_clock
from headlong.forecast.exact.batched_int import FloatArray, IntArray
from headlong.forecast.exact.branches import Branch, iter_branches
from headlong.forecast.exact.components import iter_strongly_connected_components
from headlong.forecast.exact.linear_system import (
    ABSORBED,
    NEVER_ENDS,
    BlockEquations,
    ChainTimeoutError,
    ChainTooLargeError,
    MatrixEntries,
    solve_component,
)
from headlong.forecast.policy import is_between_turns
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.teams import group_by_team
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState

# The reward columns that follow those of `linear_system`.
TRUNCATED = NEVER_ENDS + 1
TURN_COUNT = NEVER_ENDS + 2
_FIRST_ESCAPE = NEVER_ENDS + 3

_BLOCK_OVERHEAD_STATES = 100  # the fixed cost of exploring a block equals that of this many states
_MIN_BLOCK_SAMPLE = 20  # explored blocks, for their mean number of branches to predict that of the others


class WorkLimits(NamedTuple):
    max_state_count: int
    max_branch_count: int  # of one call of `MarkovChain.solve_from`
    attempt_branch_count: float  # after which this attempt times out
    end_time: float  # of `read_clock`


class ChainBounds(NamedTuple):
    total_limits: tuple[int, ...]  # by runner id, exclusive
    max_depth: int  # see `_Block.depth`


class _Block(NamedTuple):
    id: int
    teams: list[list[int]]  # the ids of the running runners, by team
    shape: list[int]  # the total limit of each team. A state's index is the row-major index of its totals
    depth: int  # in turns from the start, on the first path that was found


class MarkovChain:
    def __init__(self, ruleset: Ruleset, bounds: ChainBounds, location_count: int) -> None:
        self.suggested_bounds = bounds  # grows whenever a transition is truncated
        self.state_count = 0
        self._ruleset, self._bounds = ruleset, bounds
        self._columns_per_runner = 1 + location_count
        self._transition_count = self._branch_count = 0  # in the current call of `solve_from`
        self._blocks: dict[ChaseState, _Block] = {}
        self._unexplored: deque[tuple[ChaseState, _Block]] = deque()
        self._solutions: dict[int, FloatArray] = {}  # by block id

    def get_expected_rewards(self, state_key: ChaseState, totals: Sequence[int]) -> list[float] | None:
        """Return the solution for a state, or None if it is not in the chain. `totals` is indexed by runner id."""
        block = self._blocks.get(state_key)
        if block is None:
            return None
        state_index = 0
        for member_ids, total_limit in zip(block.teams, block.shape, strict=True):
            if (total := totals[member_ids[0]]) >= total_limit:
                return None
            state_index = state_index * total_limit + total
        rewards: list[float] = self._solutions[block.id][state_index].tolist()
        return rewards

    def get_escape_column(self, runner_id: int) -> int:
        """Return the reward column of the runner's escape. It is followed by one for their loss at each location."""
        return _FIRST_ESCAPE + runner_id * self._columns_per_runner

    def solve_from(self, start_key: ChaseState, work_limits: WorkLimits) -> None:
        """Add and solve every block that is reachable from `start_key` and not yet in the chain.

        Raises ChainTooLargeError if that exceeds `work_limits` or another limit. The chain must then be discarded.
        """
        self._get_or_add_block(start_key, 0)
        self._transition_count = self._branch_count = 0
        equations: dict[int, BlockEquations] = {}
        while self._unexplored:
            self._check_size(work_limits, len(equations), len(start_key.runners))
            state_key, block = self._unexplored.popleft()
            equations[block.id] = self._build_equations(state_key, block, work_limits)
        successors = {block_id: block_equations.transitions for block_id, block_equations in equations.items()}
        for block_ids in iter_strongly_connected_components(successors):
            if read_clock() > work_limits.end_time:
                raise ChainTimeoutError
            component = {block_id: equations.pop(block_id) for block_id in block_ids}
            self._solutions |= solve_component(component, self._solutions)

    def _check_size(self, work_limits: WorkLimits, explored_count: int, runner_count: int) -> None:
        """Raise ChainTooLargeError if the chain is over a limit, or is likely to be once it is explored."""
        expected_branch_count = self._branch_count * (
            1 + len(self._unexplored) / max(explored_count, _MIN_BLOCK_SAMPLE)
        )
        if (
            self.state_count + len(self._blocks) * _BLOCK_OVERHEAD_STATES > work_limits.max_state_count
            or self.state_count * self.get_escape_column(runner_count) > limits.MAX_REWARD_CELLS
            or self._transition_count > limits.MAX_TRANSITIONS
            or expected_branch_count > work_limits.max_branch_count
        ):
            raise ChainTooLargeError

    def _get_or_add_block(self, state_key: ChaseState, depth: int) -> _Block | None:
        """Return the block of `state_key`, or None if it is new and `depth` is out of bounds."""
        block = self._blocks.get(state_key)
        if block is None and depth <= self._bounds.max_depth:
            teams = list_running_teams(WorkingState(self._ruleset, state_key))
            shape = [self._bounds.total_limits[member_ids[0]] for member_ids in teams]
            block = self._blocks[state_key] = _Block(len(self._blocks), teams, shape, depth)
            self.state_count += prod(shape)
            self._unexplored.append((state_key, block))
        return block

    def _build_equations(self, state_key: ChaseState, block: _Block, work_limits: WorkLimits) -> BlockEquations:
        """Apply the next transition to every state of `block`, and queue the new blocks that it leads to."""
        block_size, starts_turn = prod(block.shape), is_between_turns(state_key)
        equations = BlockEquations({}, np.zeros((block_size, self.get_escape_column(len(state_key.runners)))))
        equations.rewards[:, TURN_COUNT] = starts_turn
        totals = np.array(np.unravel_index(np.arange(block_size), block.shape))
        for branch in iter_branches(self._ruleset, state_key, block.teams, totals):
            self._branch_count += 1
            if read_clock() > work_limits.end_time or self._branch_count > work_limits.attempt_branch_count:
                raise ChainTimeoutError
            _, next_key, escaped_ids, catches = branch.result
            columns = [self.get_escape_column(runner_id) for runner_id in escaped_ids]
            columns += [self.get_escape_column(runner_id) + 1 + location for runner_id, location in catches]
            if next_key is None:
                columns.append(ABSORBED)
            elif destination := self._get_or_add_block(next_key, block.depth + starts_turn):
                self._add_transitions(equations, branch, destination)
            else:
                columns += ABSORBED, TRUNCATED
                self.suggested_bounds = self.suggested_bounds._replace(max_depth=self._bounds.max_depth * 2)
            if columns:
                _add_rewards(equations, columns, branch.element_indices, branch.probabilities)
        return equations

    def _add_transitions(self, equations: BlockEquations, branch: Branch, destination: _Block) -> None:
        sources = branch.element_indices
        totals = [branch.get_totals(member_ids[0]) for member_ids in destination.teams]
        probabilities = np.ones(sources.size) if branch.probabilities is None else branch.probabilities
        state_indices, is_truncated = np.zeros(sources.size, np.int64), np.zeros(sources.size, np.bool_)
        for total_limit, total in zip(destination.shape, totals, strict=True):
            state_indices *= total_limit
            state_indices += total
            is_truncated |= total >= total_limit
        if np.count_nonzero(is_truncated):
            self._suggest_total_limits(destination, totals)
            _add_rewards(equations, [ABSORBED, TRUNCATED], sources[is_truncated], probabilities[is_truncated])
            in_bounds = ~is_truncated
            sources, state_indices = sources[in_bounds], state_indices[in_bounds]
            probabilities = probabilities[in_bounds]
        self._transition_count += sources.size
        entries = MatrixEntries(sources, state_indices, probabilities)
        equations.transitions.setdefault(destination.id, []).append(entries)

    def _suggest_total_limits(self, block: _Block, totals: list[IntArray | int]) -> None:
        """Raise each suggested limit that `totals` reaches by at least half, so that few retries are needed."""
        total_limits = list(self.suggested_bounds.total_limits)
        for (runner_id, *_), limit, maximum in zip(block.teams, block.shape, map(np.max, totals), strict=True):
            if maximum >= limit:
                total_limits[runner_id] = max(total_limits[runner_id], int(maximum) + 1, limit * 3 // 2)
        self.suggested_bounds = self.suggested_bounds._replace(total_limits=tuple(total_limits))


def list_running_teams(state: WorkingState) -> list[list[int]]:
    """Return the ids of the running runners, grouped by the total that they share."""
    return group_by_team(state, state.list_running())


def _add_rewards(
    equations: BlockEquations, columns: list[int], sources: IntArray, probabilities: FloatArray | None
) -> None:
    """Give a reward of 1 in each of `columns` to the transitions from `sources`. None means probabilities of 1."""
    expected_rewards = np.bincount(sources, probabilities, len(equations.rewards))
    for column in columns:
        equations.rewards[:, column] += expected_rewards
