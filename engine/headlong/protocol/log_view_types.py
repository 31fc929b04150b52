"""The view types of the log."""

from typing import Literal, TypedDict

from headlong.protocol.common_view_types import DeclarationView, Tone
from headlong.protocol.dice_view_types import DieView, PlanView


class EndingView(TypedDict):
    """The result of a finished chase: a heading, and a line for each runner."""

    label: str
    lines: list[str]


class RollView(TypedDict):
    """A completed roll."""

    runner: int
    name: str
    portrait: str | None
    plan: PlanView
    dice: list[DieView]
    typed: bool  # the faces were entered from physical dice
    result: str  # "3 successes", "Total 17", "23 against 45"
    value: int  # the number in `result`
    outcome: str  # "" for a roll that has none, as in a contest
    tone: Tone
    about: str  # the description of the outcome
    purpose: Literal["turn", "contest", "helper", "action", "check", "opposing", "amount"]
    purpose_label: str  # the action or check, such as "Shoot"; "" for a turn's roll and in a contest
    victim: str | None  # the name of the runner that it is aimed at, or whose check it opposes
    difficulty: (
        int | None
    )  # the number that `value` is compared with, as `result` shows; None if there is none or it is secret


class Catch(TypedDict):
    """The ids of a pursuer and of the prey that they caught."""

    pursuer: int
    prey: int


class EntryView(TypedDict):
    """A log entry: what one command did. An entry that the audience may not read is omitted from the log."""

    revision: int
    kind: Literal["note", "declare", "roll", "undo", "redo"]
    text: str  # the headline; it is complete by itself, for screen readers
    lines: list[str]  # the events that followed
    roll: RollView | None
    terms: DeclarationView | None  # the declaration that the command made, proposed or amended
    catches: list[Catch]
    ending: EndingView | None  # set if this command ended the chase
    starts_leg: bool
    is_action: bool  # a runner takes an action or passes, in an event that the audience may read
    strikes: list[int]  # the revisions of the entries that this one undoes or replaces
    restores: list[int]  # the revisions of the struck entries that this one reinstates
    cause: int | None  # the revision of the entry that called for this check or choice, to nest it under
