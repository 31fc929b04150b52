"""The view types of the GM's two balancing tools: comparisons of rulesets, and changes that make a chase fair."""

from typing import Any, TypedDict


class HeatMap(TypedDict):
    """A table of the prey's probability of escape, or of the difference between two such tables."""

    label: str
    # A row for each of the prey's pools, a column for each of the pursuer's. Only a `progress` message has a None.
    cells: list[list[float | None]]
    margins: list[list[float | None]]  # of each cell, at 95% confidence, however its unfinished samples would end


class Comparison(TypedDict):
    """The odds of a duel or a whole scene under two rulesets, for each pair of the two sides' pools."""

    pools: list[int]  # along each axis: the pool sizes or, for a whole scene, what is added to each pool
    whole_scene: bool
    first: HeatMap
    second: HeatMap
    difference: HeatMap
    assumes: str


class SceneEdit(TypedDict):
    """A value to write into a scene. A missing table on its path is created."""

    path: list[str | int]
    value: Any


class FairChange(TypedDict):
    """A change, and the probability that would follow."""

    label: str
    chance: float
    margin: float  # 0 if `chance` is exact
    command: dict[str, Any] | None  # for a chase in play
    edits: list[SceneEdit]  # for a scene


class FairChanges(TypedDict):
    """The smallest changes that bring the probability of escape to a target, or else those that come nearest."""

    revision: int | None  # of the chase that they were computed for; None for a scene
    chance: float  # without a change
    margin: float
    reached: bool  # `chance`, or that of each of `changes`, is near enough to the target
    changes: list[FairChange]
    text: str
