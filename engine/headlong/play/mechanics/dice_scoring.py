"""Scores thrown dice: which of them count, and their `RollResult`.

A die is *replaced* if it was rerolled, or if a replaced die added it. The others are *standing*. A die's *value* is its
face or, if the dice add up, the sum of its face and those that it added, which then have no value of their own.
"""

from collections.abc import Sequence
from typing import Literal

from headlong.language.model.dice_declaration import RollStatistic
from headlong.language.model.formula import RollResult
from headlong.play.mechanics.extra_successes import evaluate_extra_successes
from headlong.play.model.rolls import DiceGroup, DiceSpec, Die


def classify_value(spec: DiceSpec, group: DiceGroup, value: int) -> tuple[bool, bool]:
    """Return whether a die of this value is a success, and whether it is a fumble. A success is never a fumble."""
    is_success = spec.succeed is not None and value >= spec.succeed
    return is_success, spec.fumble is not None and value <= spec.fumble and group.can_fumble and not is_success


def find_replaced_dice(spec: DiceSpec, dice: Sequence[Die]) -> set[int]:
    """Return the indices of the replaced dice."""
    replaced = {die.source for die in dice if die.origin == "reroll" and die.source is not None}
    for index, die in enumerate(dice):
        # Format 1 stored no `source`. It rerolled dice only if all were kept.
        if (die.origin == "added" and die.source in replaced) or (spec.keep == "all" and not die.is_counted):
            replaced.add(index)
    return replaced


def list_scoring_indices(spec: DiceSpec, dice: Sequence[Die]) -> list[int]:
    """Return, for each die, the index of the die whose value includes its face."""
    indices: list[int] = []
    for index, die in enumerate(dice):
        is_summed = spec.adds_up and die.origin == "added"
        indices.append(indices[die.source] if is_summed and die.source is not None else index)
    return indices


def compute_values(spec: DiceSpec, dice: Sequence[Die]) -> dict[int, int]:
    """Return the value of each die that has one, by index."""
    values: dict[int, int] = {}
    for index, die in zip(list_scoring_indices(spec, dice), dice, strict=True):
        values[index] = values.get(index, 0) + die.face
    return values


def compute_standing_values(spec: DiceSpec, dice: Sequence[Die]) -> dict[int, int]:
    replaced = find_replaced_dice(spec, dice)
    return {index: value for index, value in compute_values(spec, dice).items() if index not in replaced}


def mark_dice(spec: DiceSpec, dice: Sequence[Die]) -> tuple[Die, ...]:
    """Return `dice` with `is_counted`, `is_success` and `is_fumble` set from the whole roll."""
    if not dice or (spec.keep == "all" and not spec.adds_up and spec.under is None and not dice[-1].throw):
        return tuple(dice)
    groups, values = spec.list_groups(), compute_values(spec, dice)
    kept_indices = list(compute_standing_values(spec, dice))
    if spec.keep != "all":  # a tie goes to the earlier group, and then to the earlier die
        sign = -1 if spec.keep == "highest" else 1
        kept_indices.sort(key=lambda index: (sign * values[index], dice[index].group))
        del kept_indices[spec.keep_count :]
    is_under = spec.under is not None and sum(map(values.__getitem__, kept_indices)) + (spec.plus or 0) <= spec.under
    marked_dice, kept = [], set(kept_indices)
    for index, (scoring_index, die) in enumerate(zip(list_scoring_indices(spec, dice), dice, strict=True)):
        is_success = is_fumble = False
        if index in values:
            is_success, is_fumble = classify_value(spec, groups[die.group], values[index])
        is_counted = scoring_index in kept
        is_success |= is_under and is_counted
        marked_dice.append(die._replace(is_counted=is_counted, is_success=is_success, is_fumble=is_fumble))
    return tuple(marked_dice)


def summarize_dice(spec: DiceSpec, dice: Sequence[Die]) -> RollResult:
    counted_dice = [die for die in dice if die.is_counted]
    if spec.adds_up:
        values = [value for index, value in compute_values(spec, dice).items() if dice[index].is_counted]
    else:
        values = [die.face for die in counted_dice]
    statistics: tuple[tuple[str, int], ...] = ()
    if spec.statistics:
        groups = spec.list_groups()
        standing = [(groups[dice[index].group], value) for index, value in compute_standing_values(spec, dice).items()]
        statistics = tuple((item.to_key(), compute_statistic(spec, item, standing)) for item in spec.statistics)
    successes, fumbles = sum([die.is_success for die in counted_dice]), sum([die.is_fumble for die in counted_dice])
    values = values or [0]
    return complete_result(spec, (successes, fumbles, max(values), min(values), sum(values)), statistics)


def compute_statistic(spec: DiceSpec, statistic: RollStatistic, dice: Sequence[tuple[DiceGroup, int]]) -> int:
    """`dice` holds the group and value of each standing die. The statistic of no dice is 0."""
    dice = [(group, value) for group, value in dice if statistic.group in ("", group.name)]
    values = [value for _, value in dice]
    match statistic.kind:
        case "count":
            return sum(statistic.minimum_face <= value <= statistic.maximum_face for value in values)
        case "successes" | "fumbles":
            return sum(classify_value(spec, *die)[statistic.kind == "fumbles"] for die in dice)
        case "highest":
            return max(values, default=0)
        case "lowest":
            return min(values, default=0)
    return sum(values)


def complete_result(spec: DiceSpec, die_fields: Sequence[int], statistics: tuple[tuple[str, int], ...]) -> RollResult:
    """Add the total, the score and the successes that belong to no single die to the first fields of `RollResult`."""
    successes, fumbles, highest, lowest, face_sum = die_fields[:5]
    score = total = face_sum + (spec.plus or 0)
    if spec.under is not None:
        successes, score = int(face_sum > 0 and total <= spec.under), spec.under - total
    elif select_score_field(spec) == "successes":
        score = successes
    result = RollResult._make((successes, fumbles, highest, lowest, face_sum, total, score, statistics))
    if not spec.extra_successes:
        return result
    return replace_successes(spec, result, max(successes + evaluate_extra_successes(spec.extra_successes, result), 0))


def select_score_field(spec: DiceSpec) -> Literal["successes", "total"]:
    """Return the field of `RollResult` from which the score is derived."""
    counts_successes = spec.succeed is not None or bool(spec.extra_successes)
    return "successes" if counts_successes and spec.plus is None and spec.under is None else "total"


def replace_successes(spec: DiceSpec, result: RollResult, successes: int) -> RollResult:
    """Return `result` with `successes`, which is also its score if the dice are scored by successes."""
    score = successes if select_score_field(spec) == "successes" else result.score
    return result._replace(successes=successes, score=score)
