"""Computes the probability distribution of a roll's result. Importing this module loads no numpy.

The distribution of one die, with its reroll and the dice that it adds by exploding, is convolved with itself once for
each further die. Only the parts of `RollResult` that the caller reads are tracked, which merges most results.

A `ruleset` parameter only says where the result is cached.
"""

from collections import Counter
from operator import itemgetter
from random import Random
from typing import NamedTuple

from headlong import limits
from headlong.forecast.kept_dice import compute_kept_distribution, compute_value_probabilities
from headlong.forecast.packed_results import (
    DIE_FIELDS,
    Convolver,
    PackedDistribution,
    ResultPacker,
    TooManyResultsError,
    add_result,
    add_weighted,
)
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.dice_declaration import RollStatistic, list_statistics
from headlong.language.model.formula import RollResult
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.dice import evaluate_die, get_again_face, list_faces, roll_dice, summarize_dice
from headlong.play.mechanics.dice_scoring import complete_result, select_score_field
from headlong.play.mechanics.extra_successes import list_extra_success_dependencies
from headlong.play.model.rolls import DiceGroup, DiceSpec

type Distribution = tuple[tuple[RollResult, float], ...]

_APPROXIMATION_ROLL_COUNT = 1_000


class RollFields(NamedTuple):
    """The parts of `RollResult` that a distribution tracks. The others are meaningless."""

    successes: bool
    fumbles: bool
    highest: bool
    lowest: bool
    sum: bool
    score: bool = False
    statistics: tuple[RollStatistic, ...] = ()


def select_roll_fields(dependencies: frozenset[str]) -> RollFields:
    """Return the fields that formulas with these `dependencies` read."""
    successes, fumbles, highest, lowest, face_sum = (f"roll.{name}" in dependencies for name in DIE_FIELDS)
    face_sum |= "roll.total" in dependencies
    statistics = tuple(list_statistics(dependencies))
    return RollFields(successes, fumbles, highest, lowest, face_sum, "roll.score" in dependencies, statistics)


def clamp_dice_count(spec: DiceSpec) -> DiceSpec:
    """Play refuses a pool above `limits.MAX_POOL_SIZE`, so assume that the GM reduces it to that."""
    return spec if spec.dice_count <= limits.MAX_POOL_SIZE else spec._replace(dice_count=limits.MAX_POOL_SIZE)


def concretize_spec(spec: DiceSpec) -> DiceSpec:
    """Return `spec` with its count clamped and no `BatchedInt`, so that the elements that share it roll alike."""
    plus, again = (None if value is None else int(value) for value in (spec.plus, spec.again))
    return clamp_dice_count(spec._replace(dice_count=int(spec.dice_count), plus=plus, again=again))


@cache_per_ruleset(maxsize=1024)
def get_exact_distribution(ruleset: Ruleset, spec: DiceSpec, fields: RollFields) -> Distribution | None:
    """Return each result with its probability, or None if that exceeds `limits.MAX_DISTRIBUTION_PRODUCTS`."""
    if spec.dice_count == 0:
        return ((summarize_dice(spec, ()), 1.0),)
    if fields.score:
        fields = fields._replace(successes=True) if _is_scored_by_successes(spec) else fields._replace(sum=True)
    input_fields = _select_input_fields(spec, fields)
    packer = _create_packer(spec, input_fields)
    try:
        if spec.keep == "all":
            packed = _convolve_dice(ruleset, spec, input_fields)
        else:
            packed = compute_kept_distribution(spec, packer)
    except TooManyResultsError:
        return None
    return _unpack_distribution(spec, fields, packer, packed)


@cache_per_ruleset(maxsize=256)
def get_approximate_distribution(ruleset: Ruleset, spec: DiceSpec, fields: RollFields) -> Distribution:
    """Return the exact distribution if there is one, and otherwise the frequencies in a seeded sample of rolls."""
    if distribution := get_exact_distribution(ruleset, spec, fields):
        return distribution
    random = Random(0)
    counts = Counter(
        summarize_dice(spec, roll_dice(spec, lambda sides: random.randint(1, sides)))
        for _ in range(_APPROXIMATION_ROLL_COUNT)
    )
    return tuple((result, count / _APPROXIMATION_ROLL_COUNT) for result, count in counts.items())


def _is_scored_by_successes(spec: DiceSpec) -> bool:
    return select_score_field(spec) == "successes"


def _select_input_fields(spec: DiceSpec, fields: RollFields) -> RollFields:
    """Return `fields` and those from which `complete_result` derives the successes."""
    if not fields.successes or (spec.under is None and not spec.extra_successes):
        return fields
    extra = select_roll_fields(list_extra_success_dependencies(spec.extra_successes))
    return RollFields(
        successes=True,
        fumbles=fields.fumbles or extra.fumbles,
        highest=fields.highest or extra.highest,
        lowest=fields.lowest or extra.lowest,
        sum=fields.sum or extra.sum or spec.under is not None or (extra.score and not _is_scored_by_successes(spec)),
        statistics=tuple(sorted({*fields.statistics, *extra.statistics})),
    )


def _create_packer(spec: DiceSpec, fields: RollFields) -> ResultPacker:
    return ResultPacker(spec, fields[:5], fields.statistics)


def _convolve_dice(ruleset: Ruleset, spec: DiceSpec, fields: RollFields) -> PackedDistribution:
    die_spec = spec._replace(dice_count=1, plus=None, groups=(), under=None, extra_successes="")
    convolver, pool = Convolver(spec), None
    for group in spec.list_groups():
        if group.dice_count:
            die = _get_die_distribution(ruleset, die_spec, group._replace(dice_count=1), fields)
            for _ in range(group.dice_count):
                pool = die if pool is None else convolver.convolve_distributions(pool, die)
    assert pool is not None
    return pool


@cache_per_ruleset(maxsize=64)
def _get_die_distribution(_: Ruleset, spec: DiceSpec, group: DiceGroup, fields: RollFields) -> PackedDistribution:
    """Return the distribution of one die, including its reroll and all the dice that it adds."""
    packer = _create_packer(spec, fields)
    finished: PackedDistribution = {}
    if spec.adds_up:
        for value, probability in compute_value_probabilities(spec, group.sides).items():
            add_result(finished, packer.pack_dice(group, value), probability)
        return finished
    faces, again_face = list_faces(spec, group.sides), get_again_face(spec, group.sides) or group.sides + 1
    results, face_probability = {face: packer.pack_dice(group, face) for face in faces}, 1 / len(faces)
    exploding: PackedDistribution = {}
    for face, result in results.items():
        add_result(exploding if face >= again_face else finished, result, face_probability)
    convolver, distribution = Convolver(spec), _copy_distribution(finished) if exploding else finished
    chains = exploding
    while chains:  # it becomes empty at `EXPLOSION_CUTOFF`
        convolver.convolve_distributions(chains, finished, distribution)
        chains = convolver.convolve_distributions(chains, exploding)
    if not spec.rote:
        return distribution
    final_faces = [face for face in faces if evaluate_die(spec, group, face, "first").is_counted]
    first_die = _copy_distribution(distribution, 1 - len(final_faces) / len(faces))  # a reroll is an ordinary die
    exploding = {}
    for face in final_faces:
        add_result(exploding if face >= again_face else first_die, results[face], face_probability)
    return convolver.convolve_distributions(distribution, exploding, first_die)


def _copy_distribution(source: PackedDistribution, weight: float = 1.0) -> PackedDistribution:
    copy: PackedDistribution = {}
    if weight:
        add_weighted(copy, source, weight)
    return copy


def _unpack_distribution(
    spec: DiceSpec, fields: RollFields, packer: ResultPacker, packed: PackedDistribution
) -> Distribution:
    """Return the results in sorted order, with their probabilities normalized to make up for the cutoff."""
    total_probability = sum(sum(probabilities.values()) for probabilities in packed.values())
    slots = {statistic: slot for slot, statistic in enumerate(packer.statistics, len(DIE_FIELDS))}
    statistic_slots = [(statistic.to_key(), slots.get(statistic)) for statistic in spec.statistics]
    # With these, `complete_result` reads fields that the caller does not track, or sets ones that it does not.
    needs_clearing = spec.under is not None or bool(spec.extra_successes)
    distribution: dict[RollResult, float] = {}
    statistics: tuple[tuple[str, int], ...] = ()
    for values, probability in packer.iterate_values(packed):
        if statistic_slots:
            statistics = tuple([(key, values[slot] if slot else 0) for key, slot in statistic_slots])
        result = complete_result(spec, values, statistics)
        if needs_clearing:
            result = _clear_untracked_fields(spec, fields, result)
        distribution[result] = distribution.get(result, 0.0) + probability / total_probability
    return tuple(sorted(distribution.items(), key=itemgetter(0)))


def _clear_untracked_fields(spec: DiceSpec, fields: RollFields, result: RollResult) -> RollResult:
    has_score = fields.successes if _is_scored_by_successes(spec) else fields.sum
    statistics = zip(spec.statistics, result.statistics, strict=True)
    return RollResult(
        result.successes * fields.successes,
        result.fumbles * fields.fumbles,
        result.highest * fields.highest,
        result.lowest * fields.lowest,
        result.sum * fields.sum,
        result.sum * fields.sum + (spec.plus or 0),
        result.score * has_score,
        tuple([(key, value * (statistic in fields.statistics)) for statistic, (key, value) in statistics]),
    )
