"""The distribution of dice of which only the highest or lowest are kept.

The values are visited from the first that would be kept to the last. At each value, the number of a group's remaining
dice that have it is binomial, so the only state is the number of remaining dice in each group.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import comb

from headlong.forecast.packed_results import (
    EXPLOSION_CUTOFF,
    Convolver,
    PackedDistribution,
    ResultPacker,
    add_result,
    add_weighted,
)
from headlong.play.mechanics.dice import combine_percentile_digits, get_again_face, list_faces
from headlong.play.model.rolls import DiceSpec


def compute_value_probabilities(spec: DiceSpec, sides: int) -> dict[int, float]:
    """Return the probability of each value of one die, which adds no dice unless they add up."""
    faces, again_face = list_faces(spec, sides), get_again_face(spec, sides) or sides + 1
    finished: dict[int, float] = {}
    exploding = {0: 1.0}
    while exploding:
        subtotals, exploding = exploding, {}
        for subtotal, subtotal_probability in subtotals.items():
            if (probability := subtotal_probability / len(faces)) > EXPLOSION_CUTOFF:
                for face in faces:
                    values = exploding if face >= again_face else finished
                    values[subtotal + face] = values.get(subtotal + face, 0.0) + probability
    return finished


def compute_kept_distribution(spec: DiceSpec, packer: ResultPacker) -> PackedDistribution:
    if spec.keep_count == 1 and not (packer.statistics or spec.groups or spec.adds_up or spec.shares_units):
        return _keep_one_die(spec, packer)
    convolver = Convolver(spec)
    if not spec.shares_units:
        probabilities = [compute_value_probabilities(spec, group.sides) for group in spec.list_groups()]
        return _keep_dice(spec, packer, convolver, probabilities)
    distribution: PackedDistribution = {}
    for units in range(10):  # given the units digit, the dice are independent
        values = {combine_percentile_digits(tens, units): 0.1 for tens in range(10)}
        add_weighted(distribution, _keep_dice(spec, packer, convolver, [values]), 0.1)
    return distribution


def _keep_one_die(spec: DiceSpec, packer: ResultPacker) -> PackedDistribution:
    """The closed form for identical dice, which is several times faster than `_keep_dice`."""
    distribution: PackedDistribution = {}
    (group,), combination_count = spec.list_groups(), spec.sides**spec.dice_count
    previous_count = 0
    for rank in range(1, spec.sides + 1):  # 1 for the face that is kept least often
        count = rank**spec.dice_count
        result = packer.pack_dice(group, rank if spec.keep == "highest" else spec.sides + 1 - rank)
        add_result(distribution, result, (count - previous_count) / combination_count)
        previous_count = count
    return distribution


def _keep_dice(
    spec: DiceSpec, packer: ResultPacker, convolver: Convolver, probabilities: Sequence[Mapping[int, float]]
) -> PackedDistribution:
    """`probabilities` has the probability of each value, for each group."""
    groups = spec.list_groups()
    final_state = (0,) * len(groups)
    states = {tuple(group.dice_count for group in groups): {0: {0: 1.0}}}
    finished = states.pop(final_state, {})
    for value, group_index, probability in _list_steps(spec, probabilities):
        previous_states, states = states, {final_state: finished}
        for remaining, distribution in previous_states.items():
            open_count = max(spec.keep_count - spec.dice_count + sum(remaining), 0)  # still to be kept
            last_count = remaining[group_index] + 1 if packer.statistics else open_count
            for count, weight in _iterate_binomial(remaining[group_index], probability, last_count):
                extremes, sums = packer.pack_dice(groups[group_index], value, min(count, open_count), count)
                state = (*remaining[:group_index], remaining[group_index] - count, *remaining[group_index + 1 :])
                destination = finished if count == last_count else states.setdefault(state, {})
                convolver.convolve_distributions(distribution, {extremes: {sums: weight}}, destination)
        states = {state: distribution for state, distribution in states.items() if distribution and any(state)}
    return finished


def _list_steps(spec: DiceSpec, probabilities: Sequence[Mapping[int, float]]) -> list[tuple[int, int, float]]:
    """Return (value, group index, probability given that a die has no earlier value), in keeping order."""
    sign, steps = -1 if spec.keep == "highest" else 1, []
    for group_index, value_probabilities in enumerate(probabilities):
        tail_probability = 0.0
        for value in sorted(value_probabilities, key=lambda value: -sign * value):
            tail_probability += value_probabilities[value]
            steps.append((value, group_index, value_probabilities[value] / tail_probability))
    return sorted(steps, key=lambda step: (sign * step[0], step[1]))


def _iterate_binomial(trial_count: int, probability: float, last_count: int) -> Iterator[tuple[int, float]]:
    """Yield each possible count with its probability. `last_count` stands for itself and all higher counts."""
    tail_weight = 1.0
    for count in range(min(trial_count + 1, last_count)):
        weight = comb(trial_count, count) * probability**count * (1 - probability) ** (trial_count - count)
        tail_weight -= weight
        if weight:
            yield count, weight
    if last_count <= trial_count and tail_weight > 0:
        yield last_count, tail_weight
