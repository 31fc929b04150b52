"""A compiled `example` block."""

from typing import Literal, NamedTuple

from headlong.language.model.diagnostics import SourceLocation
from headlong.language.model.formula import Value

EXAMPLE_RUNNERS = ("self", "opponent", "teammate")  # in the order of their ids


class ExampleFact(NamedTuple):
    """One item of an example's `given` or `expect` line."""

    owner: Literal["self", "opponent", "teammate", "scene", "turn", "here", "route", "roll", "option", ""]
    # A field's name, "has CONDITION", "has the edge", "is the leader", "is in a team", "side",
    # "check TRAIT...", or with no owner "pool", "faces", "dice"...
    name: str
    value: Value | tuple[str, ...] | tuple[int, ...]
    location: SourceLocation


class ExampleStep(NamedTuple):
    """A `then` line: one command, or the start or end of a turn."""

    kind: Literal["roll", "act", "choose", "start turn", "end turn"]
    location: SourceLocation
    runner: str = "self"  # one of EXAMPLE_RUNNERS
    action: str | None = None  # for "act"; None is a pass
    victim: str | None = None
    choices: tuple[str, ...] = ()
    dice_indexes: tuple[int, ...] | None = None  # zero-based, of the dice to reroll
    pool: tuple[str, ...] | None = None
    faces: tuple[int, ...] | None = None


class Example(NamedTuple):
    label: str
    location: SourceLocation
    given: tuple[ExampleFact, ...]
    expected: tuple[ExampleFact, ...]
    steps: tuple[ExampleStep, ...] = ()
