"""The plan of a roll, and the dice that it produces."""

from typing import Literal, NamedTuple

from headlong.language.model.dice_declaration import Keep, RollStatistic
from headlong.language.model.formula import Pool
from headlong.play.model.state import Reason

Origin = Literal["first", "reroll", "added"]

PERCENTILE_SIDES = 100


class DiceGroup(NamedTuple):
    """Dice of one size that are thrown together. `name` and `label` are empty if the ruleset gives none."""

    sides: int
    dice_count: int
    name: str = ""
    label: str = ""
    can_fumble: bool = True


class DiceSpec(NamedTuple):
    """Every parameter that determines the distribution of a roll. The fields are named after the `dice` keywords."""

    sides: int  # of the largest die
    dice_count: int  # of the first throw, including every group and the bonus or penalty dice
    plus: int | None = None  # added to the sum of the faces
    succeed: int | None = None  # the lowest face that is a success
    fumble: int | None = None  # the highest face that is a fumble
    again: int | None = None  # the lowest face that adds a die
    rote: bool = False  # `reroll failures`: failed dice of the first throw are rerolled once
    keep: Keep = "all"
    keep_count: int = 1
    groups: tuple[DiceGroup, ...] = ()  # empty for one unnamed group; see `list_groups`
    is_again_on_highest: bool = False  # the highest face of a die adds a die, even if it is below `again`
    adds_up: bool = False  # an added die is summed into the die that added it
    under: int | None = None  # the limit of a roll-under
    bonus_dice: int = 0  # negative for penalty dice; `dice_count`, `keep` and `keep_count` already reflect it
    excluded_faces: tuple[int, ...] = ()  # those already drawn from a deck
    extra_successes: str = ""  # see `mechanics/extra_successes.py`
    statistics: tuple[RollStatistic, ...] = ()  # those that `RollResult.statistics` holds, in order

    @property
    def shares_units(self) -> bool:
        """Whether the dice are a d100 with extra tens dice, so that they all have the same units digit."""
        return self.bonus_dice != 0 and self.sides == PERCENTILE_SIDES and self.keep_count == 1

    def list_groups(self) -> tuple[DiceGroup, ...]:
        """Return the groups in throwing order, with no more than `dice_count` dice in all."""
        if not self.groups:
            return (DiceGroup(self.sides, self.dice_count),)
        groups, remaining_count = [], self.dice_count
        for group in self.groups:
            groups.append(group._replace(dice_count=min(group.dice_count, remaining_count)))
            remaining_count -= groups[-1].dice_count
        return tuple(groups)


class Die(NamedTuple):
    """One thrown die. Dice that add up are scored on the first of them, and the others neither succeed nor fumble."""

    face: int
    origin: Origin
    is_counted: bool  # False if the die was rerolled, or discarded by `DiceSpec.keep`
    is_success: bool
    is_fumble: bool
    explodes: bool  # the die adds another die
    group: int = 0  # an index into `DiceSpec.list_groups()`
    source: int | None = None  # the index of the die that it replaces, or that added it
    throw: int = 0  # the number of the reroll choice that threw it, or 0 for the roll itself


class RollPlan(NamedTuple):
    """The dice that a runner rolls, with the terms that add up to `size`."""

    pool: Pool
    size: int  # may be negative
    label: str  # of the `dice` declaration; empty for the default dice
    spec: DiceSpec
    reasons: tuple[Reason, ...]
