"""Rerolls that a runner chooses after seeing the result."""

from collections.abc import Sequence

from headlong.language.model.dice_declaration import Reroll
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.dice import DieRequest, DieRoller, extend_dice
from headlong.play.mechanics.dice_scoring import compute_standing_values
from headlong.play.model.events import CommandError
from headlong.play.model.rolls import DiceSpec, Die


def list_rerollable_dice(spec: DiceSpec, dice: Sequence[Die], reroll: Reroll) -> tuple[int, ...]:
    """Return the indices of the dice that `reroll` throws again or, if the player picks, may be picked."""
    groups = spec.list_groups()
    indices = [
        index
        for index in compute_standing_values(spec, dice)
        if groups[dice[index].group].name not in reroll.excluded_groups
    ]
    if reroll.selection == "failures":
        if spec.under is not None and any(die.is_success for die in dice):  # a roll-under succeeds as a whole
            return ()
        indices = [index for index in indices if not dice[index].is_success and not dice[index].is_fumble]
    return tuple(indices if reroll.selection == "picked" else _omit_added_dice(dice, indices))


def get_max_picks(context: RunnerContext, reroll: Reroll) -> int | None:
    """Return how many dice the player may pick, or None if `reroll` itself selects the dice."""
    return None if reroll.max_count is None else max(reroll.max_count.evaluate(context), 0)


def apply_reroll(
    context: RunnerContext,
    spec: DiceSpec,
    dice: Sequence[Die],
    reroll: Reroll,
    picked: Sequence[int] | None,
    roll_die: DieRoller,
    faces: Sequence[int] | None,
) -> tuple[Die, ...]:
    """Return `dice`, followed by the new dice. `faces`, if given, are for the rerolled dice by group and index.

    Raise CommandError if no die can be rerolled, or if the `picked` indices or the `faces` are invalid.
    """
    indices: Sequence[int] = list_rerollable_dice(spec, dice, reroll)
    if not indices:
        raise CommandError("nothing_to_reroll")
    if (max_picks := get_max_picks(context, reroll)) is None:
        if picked and sorted(picked) != list(indices):
            raise CommandError("reroll_without_picks")
    else:
        _validate_picks(picked or (), indices, max_picks)
        if not spec.shares_units:  # dice that share their units die can only be rerolled together
            indices = _omit_added_dice(dice, sorted(picked or ()))
    requests = sorted(DieRequest("reroll", dice[index].group, index) for index in indices)
    return extend_dice(spec, dice, requests, roll_die, faces)


def _validate_picks(picked: Sequence[int], allowed_indices: Sequence[int], max_picks: int) -> None:
    if not 1 <= len(picked) <= max_picks:
        raise CommandError("reroll_pick_count", limit=max_picks, given=len(picked))
    for position, index in enumerate(picked):
        if index not in allowed_indices:
            raise CommandError("die_not_rerollable", index=index, allowed=", ".join(map(str, allowed_indices)))
        if index in picked[:position]:
            raise CommandError("die_picked_twice", index=index)


def _omit_added_dice(dice: Sequence[Die], indices: Sequence[int]) -> list[int]:
    """Return `indices` without the dice that one of them added, since rerolling a die removes those."""
    selected = set(indices)
    removed: set[int] = set()
    for index, die in enumerate(dice):
        if die.origin == "added" and (die.source in selected or die.source in removed):
            removed.add(index)
    return [index for index in indices if index not in removed]
