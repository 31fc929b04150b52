"""The view types of roll plans and dice."""

from typing import Literal, TypedDict

from headlong.protocol.common_view_types import Described, Reason


class ChoiceView(Described):
    """A choice: an optional rule that a runner can apply to a roll, such as spending Willpower."""

    max_uses: int  # how many times `use` may name it in one roll


class DiceGroupView(TypedDict):
    """Dice of one size in a roll. Typed faces follow the order of the groups."""

    name: str  # "" if the ruleset gives none
    label: str
    count: int
    sides: int


class PlanView(TypedDict):
    """A roll plan: the dice that a roll uses, and the reasons for their number."""

    pool: str
    pool_label: str
    label: str  # "6 dice", "Chance die", "d20 + 4"
    count: int  # the number of dice before rerolls and added dice
    sides: int  # of the largest die
    groups: list[DiceGroupView]  # those that have dice
    faces_hint: str  # the order of typed faces, or "" if all the dice are alike
    reasons: list[Reason]
    notes: list[str]  # "8 or more succeeds", "Rote"
    choices: list[ChoiceView]  # available before this roll; the command's `use` takes their names


class DieView(TypedDict):
    """One rolled die."""

    face: int  # as thrown. For an extra tens die of a d100, the result that it gives with the units die
    origin: Literal["first", "reroll", "added"]
    counts: bool  # False if it was rerolled or not kept
    success: bool
    fumble: bool
    adds: bool  # it added another die to the roll
    sides: int
    group: str  # the name of its group, or ""
    group_label: str
    group_index: int
    rerolled: bool  # a later die replaces it, or replaces the die that added it
    total: int | None  # if dice add up and this is the first of several, their sum
    source: int | None  # the index of the die that it replaces, or that added it
    throw: int  # 0 for the roll itself, or n for its nth reroll choice, which appends dice to those of the roll
