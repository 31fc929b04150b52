"""The view types of forecasts."""

from typing import Any, TypedDict


class Chance(TypedDict):
    """The probability that one prey escapes, or that a team does. A member whose own differs is listed separately."""

    runner: int  # of a team: the leader, if they are among `members`
    name: str  # of the runner or of the team
    members: list[int]  # the ids of the runners that it is for
    chance: float
    upper: float | None  # if not None, the probability is only known to lie between `chance` and this
    history: list[float]  # earlier values of `chance`, oldest first


class CatchChance(TypedDict):
    """The probability that prey is caught or drops out at one location. For several, it is the mean."""

    location: int  # its id
    name: str
    chance: float


class WhatIf(TypedDict):
    """A command that the GM could send, and the probabilities that would follow."""

    label: str
    command: dict[str, Any]
    chances: list[float]  # in the order of `prey`


class OddsView(TypedDict):
    """The forecast of a chase at one revision."""

    revision: int
    label: str  # the event that the probabilities are of
    prey: list[Chance]
    caught: list[CatchChance]  # in the route's order; empty without a route, and once the chase is over
    caught_label: str
    is_final: bool  # False for an estimate that a closer one will replace
    text: str  # expected turns, the margin, or that the chase has stalled
    stalled: bool
    assumes: str  # the assumptions of the forecast
    unshared: str  # only for the GM: why players see no odds although sharing is on
    what_if: list[WhatIf] | None  # only for the GM; None until they are computed
