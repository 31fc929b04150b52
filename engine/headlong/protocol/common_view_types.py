"""The types that several views share.

Every `label`, `about` and `text` in a view is plain text, already localized for the recipient.
"""

from typing import Literal, TypedDict

Value = bool | int | str
Side = Literal["prey", "pursuer", "neutral"]
Tone = Literal["dire", "bad", "mixed", "good", "great"]
Movement = Literal["none", "route", "line"]  # what a runner's position is measured on


class Named(TypedDict):
    """Something that a ruleset declares."""

    name: str  # the identifier that commands accept
    label: str


class Described(Named):
    """A declared item with a description."""

    about: str


class Aliased(Described):
    """A declared item that a client can match against typed text."""

    aliases: list[str]  # its labels in every language


class Reason(TypedDict):
    """One labelled amount in the breakdown of a target or a pool."""

    label: str
    amount: int
    group: str  # the label of its category, or ""
    counts: bool  # False if a larger row of the same category outranks it


class ConditionView(Described):
    """A condition that is active on a runner or on the scene."""

    kind: Literal["condition", "tilt"]  # a Tilt ends with the chase; a condition can outlast it
    lasts: str  # the remaining duration, or "" if it has none


class ValueView(Named):
    """A field's value for display. `name` is empty for a value that is not a field, such as a modifier."""

    text: str  # "" for a flag that is set


class DeclarationView(TypedDict):
    """A declaration: what everyone rolls in a turn, and what a failure costs.

    `pool`, `consequence.name`, `modifier`, `story` and `circumstances` are the fields of a `declare` command.
    """

    pool: str  # trait names joined by " + "; "" if the turn has no pool, and a command then omits it
    pool_label: str
    consequence: Described | None
    modifier: int  # added to every pool in the turn
    story: str
    circumstances: dict[str, Value]
    values: list[ValueView]  # `circumstances` and `modifier` for display


class Vocabulary(TypedDict):
    """The game's terms in this ruleset's wording, for headings and buttons."""

    prey: str
    all_prey: str  # the plural of `prey`
    pursuer: str
    pursuers: str
    edge: str
    give_edge: str
    contest: str
    mark: str
    total: str
    target: str
    pool: str
    consequence: str
    complication: str
    modifier: str
    story: str  # the label of the story input
    guess: str  # the label of the guess input
    give_up: str
    next_leg: str
    runner: str
    hazard: str
    hazards: str
    team: str
    leader: str
    route: str
    location: str
