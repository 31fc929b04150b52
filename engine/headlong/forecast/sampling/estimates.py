"""Estimates chances and their margin of error from samples, with control variates.

Much of a chase's result is explained by how lucky each runner's dice were. The true mean of that luck is 0, so the
luck that a set of samples happened to have is regressed out. The margin follows the variance that remains, so the same
margin needs fewer samples. Each fold of the samples is adjusted with coefficients that were fitted to the other folds,
which keeps the estimate unbiased and the margin honest.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from headlong.forecast.exact.batched_int import BoolArray, FloatArray
from headlong.forecast.sampling.sampler import Sample

_Z_SCORE = 1.96  # of 95% confidence
_MAX_VARIANCE = 0.25  # of an event with a chance of 50%
# Divided by the sample count, this is added to each variance, for the events that are too rare to have been seen.
_UNSEEN_EVENT_COUNT = 4
_FOLD_COUNT = 5
_RIDGE_PENALTY = 10.0  # shrinks the coefficients of the rolls that few samples make
_MIN_REGRESSION_SAMPLES = 200


class Estimate(NamedTuple):
    """The lists are in the order of the estimator's `prey_ids`."""

    escape_chances: list[float]  # a prey who is still running in an unfinished sample counts as half an escape
    running_shares: list[float]  # the unfinished samples in which the prey is still running
    catch_chances: list[list[float]]  # by the location's index
    mean_turns: float
    unfinished_share: float
    sampling_error: float  # the widest of any chance, at 95% confidence


class _Columns(NamedTuple):
    outcomes: FloatArray  # each prey's escape, then each prey's loss at each location, and last the number of turns
    is_running: BoolArray  # by runner id
    luck: FloatArray


class Estimator:
    """Holds samples as the rows of arrays."""

    def __init__(self, prey_ids: list[int], location_count: int) -> None:
        self.sample_count = 0
        self._prey_ids, self._location_count = prey_ids, location_count
        self._chunks: list[_Columns] = []

    def add_samples(self, samples: Sequence[Sample]) -> None:
        if not samples:
            return
        self.sample_count += len(samples)
        prey_ids, prey_count = self._prey_ids, len(self._prey_ids)
        statuses = np.array([sample.statuses for sample in samples], object)
        is_running = statuses == "running"
        outcomes = np.zeros((len(samples), prey_count * (1 + self._location_count) + 1))
        outcomes[:, :prey_count] = (statuses[:, prey_ids] == "won") + is_running[:, prey_ids] / 2
        outcomes[:, -1] = [sample.turn_count for sample in samples]
        first_columns = {prey_id: prey_count + index * self._location_count for index, prey_id in enumerate(prey_ids)}
        for row, sample in enumerate(samples):
            for prey_id, location in sample.catch_locations.items():
                if prey_id in first_columns:
                    outcomes[row, first_columns[prey_id] + location] = 1
        self._chunks.append(_Columns(outcomes, is_running, np.array([sample.luck for sample in samples])))

    def estimate_chances(self) -> Estimate:
        sample_count, prey_count = self.sample_count, len(self._prey_ids)
        outcomes, is_running, luck = map(np.concatenate, zip(*self._chunks, strict=True))
        if sample_count >= _MIN_REGRESSION_SAMPLES:
            outcomes = min(outcomes, _subtract_luck(outcomes, luck), key=_find_highest_variance)
        variance = min(_find_highest_variance(outcomes) + _UNSEEN_EVENT_COUNT / sample_count, _MAX_VARIANCE)
        means = outcomes.mean(axis=0)
        return Estimate(
            means[:prey_count].tolist(),
            is_running[:, self._prey_ids].mean(axis=0).tolist(),
            means[prey_count:-1].reshape(prey_count, self._location_count).tolist(),
            float(means[-1]),
            float(is_running.any(axis=1).mean()),
            _Z_SCORE * sqrt(variance / sample_count),
        )


def _find_highest_variance(outcomes: FloatArray) -> float:
    """Return the highest variance of a column that holds a chance."""
    return float(outcomes[:, :-1].var(axis=0).max(initial=0))


def _subtract_luck(outcomes: FloatArray, luck: FloatArray) -> FloatArray:
    """Return `outcomes` without the part that a linear function of `luck` predicts. Both have a row for each sample."""
    luck, centered = luck[:, luck.any(axis=0)], outcomes - outcomes.mean(axis=0)
    folds = [slice(index, None, _FOLD_COUNT) for index in range(_FOLD_COUNT)]
    moments = [(luck[fold].T @ luck[fold], luck[fold].T @ centered[fold]) for fold in folds]
    gram_matrix = sum(gram for gram, _ in moments) + _RIDGE_PENALTY * np.eye(luck.shape[1])
    covariances = sum(covariance for _, covariance in moments)
    adjusted = outcomes.copy()
    for fold, (gram, covariance) in zip(folds, moments, strict=True):
        adjusted[fold] -= luck[fold] @ np.linalg.solve(gram_matrix - gram, covariances - covariance)
    return adjusted
