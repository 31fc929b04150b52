"""The view types of a route and its locations."""

from typing import TypedDict

from headlong.protocol.common_view_types import DeclarationView, Movement, Named, Value, ValueView


class LocationCheckView(TypedDict):
    """A pool that can be rolled at a location."""

    pool: str  # trait names joined by " + "
    label: str
    difficulty: int


class LocationFields(TypedDict):
    """The editable fields of a location. It is a valid `LocationSpec`, and the body of an `add_location` command."""

    name: str
    about: str
    image: str | None
    gm_notes: str
    hidden: bool
    circumstances: dict[str, Value]  # the explicit values of `Form.location_fields` and `Form.turn_fields`
    checks: dict[str, int]  # the difficulty of each pool
    pool: str | None
    consequence: str | None
    modifier: int
    story: str


class LocationView(TypedDict):
    """A location of a route. For players, a hidden one has only `id`, `hidden` and a placeholder `name`."""

    id: int  # the identifier that commands accept; it stays the same when the route is reordered
    name: str
    about: str
    image: str | None
    hidden: bool  # from players
    values: list[ValueView]  # its circumstances for display
    checks: list[LocationCheckView]
    terms: DeclarationView | None  # the declaration that it suggests, if it names a pool
    gm: LocationFields | None  # only for the GM


class RouteView(TypedDict):
    """The locations of a chase, and what positions are measured on.

    With the `movement` "route", a runner's position is an index into `locations`, or their number once past the last.
    With "line" it is a distance in `unit`. With "none" runners have no positions, and each turn takes a location.
    """

    movement: Movement
    unit: str  # the unit of a line, such as "feet"; otherwise ""
    locations: list[LocationView]  # the same number for every audience; can be empty on a line
    current: int | None  # the index of the location to feature: that of the turn, or of the runner who is to act
    gap_label: str  # the smallest gap that the audience may see, such as "Gap: 70 feet"; "" if there is none


class LocationTemplate(Named):
    """A complication of the ruleset as a location, from which a client can draw a route."""

    terrains: list[str]  # the names of the terrains that it suits; empty if it suits all
    location: LocationFields
