"""The compact form that roll results have while their distribution is computed.

A packed result is a pair of integers. Its *extremes* have a bit field for each tracked highest or lowest value, in
unary code, so that `|` combines two results. Its *sums* have a bit field for each other value, so that `+` does.
"""

from collections.abc import Iterator

from headlong import limits
from headlong.language.model.dice_declaration import RollStatistic
from headlong.play.mechanics.dice_scoring import classify_value, compute_statistic
from headlong.play.model.rolls import DiceGroup, DiceSpec

type PackedDistribution = dict[int, dict[int, float]]  # probabilities by extremes, then by sums

DIE_FIELDS = ("successes", "fumbles", "highest", "lowest", "sum")  # of `RollResult`: those that read each kept die
EXPLOSION_CUTOFF = 1e-13  # exploding dice have infinitely many results, so less probable ones are dropped
_MAX_CHAIN_LENGTH = 45  # at most half the faces explode, so a longer chain of dice is below the cutoff
_SUM_WIDTH = 20  # in bits


class TooManyResultsError(Exception):
    pass


class ResultPacker:
    """Packs the tracked `DIE_FIELDS`, which read the kept dice, and statistics, which read all the dice.

    A *slot* is an index into `DIE_FIELDS` followed by `statistics`.
    """

    def __init__(self, spec: DiceSpec, is_tracked: tuple[bool, ...], statistics: tuple[RollStatistic, ...]) -> None:
        self._spec, self.statistics = spec, statistics
        self._extreme_width = spec.sides * (_MAX_CHAIN_LENGTH if spec.adds_up else 1) + 1
        self._extreme_slots: list[tuple[int, int, bool]] = []  # (slot, bit offset, whether it is a lowest value)
        self._sum_slots: list[tuple[int, int]] = []  # (slot, bit offset)
        for slot, kind in enumerate((*DIE_FIELDS, *(statistic.kind for statistic in statistics))):
            if slot < len(DIE_FIELDS) and not is_tracked[slot]:
                continue
            if kind in ("highest", "lowest"):
                self._extreme_slots.append((slot, len(self._extreme_slots) * self._extreme_width, kind == "lowest"))
            else:
                self._sum_slots.append((slot, len(self._sum_slots) * _SUM_WIDTH))

    def pack_dice(self, group: DiceGroup, value: int, kept_count: int = 1, count: int = 1) -> tuple[int, int]:
        """Return the extremes and sums of `count` dice that have the same value, of which `kept_count` are kept."""
        amounts = [*classify_value(self._spec, group, value), value, value, value]
        for statistic in self.statistics:
            amounts.append(compute_statistic(self._spec, statistic, [(group, value)]))
        extremes = sums = 0
        for slot, offset, is_lowest in self._extreme_slots:
            if amounts[slot] and (kept_count if slot < len(DIE_FIELDS) else count):
                extremes |= ((1 << (self._extreme_width - value if is_lowest else value)) - 1) << offset
        for slot, offset in self._sum_slots:
            sums += amounts[slot] * (kept_count if slot < len(DIE_FIELDS) else count) << offset
        return extremes, sums

    def iterate_values(self, distribution: PackedDistribution) -> Iterator[tuple[list[int], float]]:
        """Yield each result's values by slot, and its probability. The list is reused."""
        values, width = [0] * (len(DIE_FIELDS) + len(self.statistics)), self._extreme_width
        extreme_mask, sum_mask = (1 << width) - 1, (1 << _SUM_WIDTH) - 1
        for extremes, probabilities in distribution.items():
            for slot, offset, is_lowest in self._extreme_slots:
                length = (extremes >> offset & extreme_mask).bit_length()
                values[slot] = width - length if is_lowest and length else length
            for sums, probability in probabilities.items():
                for slot, offset in self._sum_slots:
                    values[slot] = sums >> offset & sum_mask
                yield values, probability


class Convolver:
    """Convolves distributions, and raises TooManyResultsError after `limits.MAX_DISTRIBUTION_PRODUCTS` in total."""

    def __init__(self, spec: DiceSpec) -> None:
        self._cutoff = 0.0 if spec.again is None else EXPLOSION_CUTOFF
        self._product_count = 0

    def convolve_distributions(
        self, left: PackedDistribution, right: PackedDistribution, destination: PackedDistribution | None = None
    ) -> PackedDistribution:
        """Return the convolution, which is added to `destination` if that is given."""
        self._product_count += sum(map(len, left.values())) * sum(map(len, right.values()))
        if self._product_count > limits.MAX_DISTRIBUTION_PRODUCTS:
            raise TooManyResultsError
        combined: PackedDistribution = {} if destination is None else destination
        cutoff = self._cutoff
        # The outer loop is over `right`, which is one die and so has the fewer results.
        for right_extremes, right_probabilities in right.items():
            for left_extremes, left_probabilities in left.items():
                extremes = left_extremes | right_extremes
                probabilities = combined.get(extremes) or {}
                for right_sums, right_probability in right_probabilities.items():
                    for left_sums, left_probability in left_probabilities.items():
                        if (product := left_probability * right_probability) > cutoff:
                            sums = left_sums + right_sums
                            probabilities[sums] = probabilities.get(sums, 0.0) + product
                if probabilities:
                    combined[extremes] = probabilities
        return combined


def add_result(distribution: PackedDistribution, result: tuple[int, int], probability: float) -> None:
    extremes, sums = result
    probabilities = distribution.setdefault(extremes, {})
    probabilities[sums] = probabilities.get(sums, 0.0) + probability


def add_weighted(destination: PackedDistribution, source: PackedDistribution, weight: float) -> None:
    for extremes, source_probabilities in source.items():
        probabilities = destination.setdefault(extremes, {})
        for sums, probability in source_probabilities.items():
            probabilities[sums] = probabilities.get(sums, 0.0) + probability * weight
