"""Solves `x = rewards + P @ x` for one strongly connected component of an absorbing Markov chain.

`P` holds the transition probabilities. `rewards` has a row for each state and a column for each quantity, and holds
what the state's next transition is expected to add. `x` is then the expected total until absorption. States are
grouped in numbered *blocks*, and `P` is stored as one matrix for each pair of blocks with a transition between them.

There are three methods:

- Dense block elimination, for small components.
- Sparse LU factorization, for large ones.
- The elimination of Grassmann, Taksar and Heyman (GTH), for a block that takes very many transitions to leave, or is
  never left. The other two lose precision there, or fail.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
lazy from scipy.sparse import block_array, csr_array, eye_array
lazy from scipy.sparse.linalg import splu

from headlong import limits
from headlong.forecast.exact.batched_int import FloatArray, IntArray

# The first two reward columns.
ABSORBED = 0  # the probability of a transition that is not in `P`. In `x` it is 1
NEVER_ENDS = 1  # the probability of entering a set of states that is never left, which then counts as absorption

# Up to these sizes, dense matrices take less time than importing scipy.
_MAX_DENSE_BLOCK_SIZE = 512
_MAX_DENSE_BLOCK_COUNT = 200
# Ordinary elimination loses a digit of precision for each digit of the expected number of transitions.
_MAX_EXPECTED_TRANSITIONS = 1e4


class ChainTooLargeError(Exception):
    """The chain cannot be built and solved within the size limits."""


class ChainTimeoutError(ChainTooLargeError):
    """The chain is not solved in the time, or the branches, that this attempt was given."""


class MatrixEntries(NamedTuple):
    """Transitions from the states of one block to those of another, in coordinate format. Duplicates add up."""

    sources: IntArray
    destinations: IntArray
    probabilities: FloatArray


class BlockEquations(NamedTuple):
    """One block's rows of `P` and of `rewards`."""

    transitions: dict[int, list[MatrixEntries]]  # by destination block
    rewards: FloatArray


def solve_component(component: Mapping[int, BlockEquations], solved: Mapping[int, FloatArray]) -> dict[int, FloatArray]:
    """Return `x` for each block of `component`, given `x` in `solved` for every other block that it leads to.

    Overwrites the rewards in `component`. Raises ChainTooLargeError.
    """
    block_sizes = [len(equations.rewards) for equations in component.values()]
    state_count, largest_size = sum(block_sizes), max(block_sizes)
    if state_count > limits.MAX_COMPONENT_STATES:
        raise ChainTooLargeError
    can_be_dense = (
        len(component) <= _MAX_DENSE_BLOCK_COUNT and largest_size * state_count <= limits.MAX_DENSE_MATRIX_CELLS
    )
    is_dense = can_be_dense and largest_size <= _MAX_DENSE_BLOCK_SIZE
    matrices: dict[int, dict[int, Any]] = {}  # by source block, then by destination block
    rewards: dict[int, FloatArray] = {}
    for source, equations in component.items():
        matrices[source], rewards[source] = {}, equations.rewards
        for destination, entries in equations.transitions.items():
            is_internal = destination in component
            column_count = len(component[destination].rewards if is_internal else solved[destination])
            matrix = _build_matrix(entries, len(equations.rewards), column_count, is_dense=is_dense)
            if is_internal:
                matrices[source][destination] = matrix
            else:
                rewards[source] += matrix @ solved[destination]
    if not is_dense and any(matrices.values()):
        if solution := _solve_sparse(matrices, rewards):
            return solution
        if not can_be_dense:
            raise ChainTooLargeError
        matrices = {
            source: {destination: matrix.toarray() for destination, matrix in row.items()}
            for source, row in matrices.items()
        }
    return _solve_dense(matrices, rewards)


def _build_matrix(entries: list[MatrixEntries], row_count: int, column_count: int, *, is_dense: bool) -> Any:
    rows, columns, probabilities = entries[0] if len(entries) == 1 else map(np.concatenate, zip(*entries, strict=True))
    if is_dense:
        cells = np.bincount(rows * column_count + columns, probabilities, row_count * column_count)
        return cells.reshape(row_count, column_count)
    return csr_array((probabilities, (rows, columns)), (row_count, column_count))


def _solve_dense(matrices: dict[int, dict[int, FloatArray]], rewards: dict[int, FloatArray]) -> dict[int, FloatArray]:
    """Eliminate the blocks from last to first, then substitute back. Overwrites both arguments.

    In this order the blocks of a turn are substituted into its first block, and only that one needs an inversion.
    """
    remaining_blocks = list(matrices)
    while remaining_blocks:
        block = remaining_blocks.pop()
        row = matrices[block]
        if block in row:
            self_loop = row.pop(block)
            offsets = np.cumsum([matrix.shape[1] for matrix in row.values()], dtype=int)
            exits = _eliminate_self_loop(self_loop, np.hstack([*row.values(), rewards[block]]), rewards[block].shape[1])
            *exit_matrices, rewards[block] = np.hsplit(exits, offsets)
            row.update(zip(row, exit_matrices, strict=True))
        for source in remaining_blocks:
            if (incoming := matrices[source].pop(block, None)) is not None:
                rewards[source] += incoming @ rewards[block]
                for destination, matrix in row.items():
                    matrices[source][destination] = matrices[source].get(destination, 0) + incoming @ matrix
    for block, row in matrices.items():
        for destination, matrix in row.items():
            rewards[block] += matrix @ rewards[destination]
    return rewards


def _eliminate_self_loop(self_loop: FloatArray, exits: FloatArray, reward_count: int) -> FloatArray:
    """Return `inverse(I - self_loop) @ exits`: where each state finally leaves its block, and the rewards until then.

    The columns of `exits` are the states of other blocks, followed by `reward_count` rewards.
    """
    try:
        # The transpose is inverted without row exchanges, which would lose the smallest probabilities.
        expected_visits = np.linalg.inv(np.eye(len(self_loop)) - self_loop.T).T
        if _is_well_conditioned(expected_visits.sum(axis=1)):
            return np.asarray(expected_visits @ exits)
    except np.linalg.LinAlgError:  # some states are never left
        pass
    return _eliminate_by_gth(np.hstack([self_loop, exits]), reward_count)


def _eliminate_by_gth(matrix: FloatArray, reward_count: int) -> FloatArray:
    """Do the work of `_eliminate_self_loop` on `matrix = [self_loop | exits]`, recursively by halves.

    This is slower, but it never subtracts, so it keeps its precision in a chase of any length.
    """
    size = len(matrix)
    if size == 1:
        exits = matrix[:, 1:]
        first_reward = exits.shape[1] - reward_count
        if exit_probability := exits[0, : first_reward + ABSORBED + 1].sum():
            return np.asarray(exits / exit_probability)
        never_left = np.zeros_like(exits)
        never_left[0, first_reward + ABSORBED] = never_left[0, first_reward + NEVER_ENDS] = 1
        return never_left
    half = size // 2
    upper = _eliminate_by_gth(matrix[:half], reward_count)
    lower = _eliminate_by_gth(matrix[half:, half:] + matrix[half:, :half] @ upper, reward_count)
    return np.vstack([upper[:, size - half :] + upper[:, : size - half] @ lower, lower])


def _solve_sparse(matrices: dict[int, dict[int, Any]], rewards: dict[int, FloatArray]) -> dict[int, FloatArray] | None:
    """Return the solution by sparse LU factorization, or None if the system is singular or ill-conditioned."""
    transitions = block_array([[row.get(destination) for destination in matrices] for row in matrices.values()])
    stacked_rewards = np.vstack([*rewards.values()])
    state_count = len(stacked_rewards)
    try:
        factors = splu((eye_array(state_count) - transitions).tocsc())
    except RuntimeError:  # some states are never left
        return None
    # An extra reward of 1 for each transition gives the expected number of transitions.
    solution = factors.solve(np.column_stack([stacked_rewards, np.ones(state_count)]))
    if not _is_well_conditioned(solution[:, -1]):
        return None
    offsets = np.cumsum([len(block_rewards) for block_rewards in rewards.values()])[:-1]
    return dict(zip(matrices, np.vsplit(solution[:, :-1], offsets), strict=True))


def _is_well_conditioned(expected_transitions: FloatArray) -> bool:
    return bool(expected_transitions.min() > 0 and expected_transitions.max() < _MAX_EXPECTED_TRANSITIONS)
