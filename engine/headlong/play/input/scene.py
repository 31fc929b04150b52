"""The input model of a scene, which a chase starts from, and the constrained types that commands share with it.

Field names are released keys of scene files and of the protocol. Docstrings and descriptions go into its schema.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt, StringConstraints

from headlong import limits


def _normalize_literal(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.MAX_NAME_LENGTH)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.MAX_TEXT_LENGTH)]
Link = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.MAX_LINK_LENGTH)]
PoolText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.MAX_NAME_LENGTH * 3)]
Number = Annotated[StrictInt, Field(ge=-limits.MAX_NUMBER, le=limits.MAX_NUMBER)]
Count = Annotated[StrictInt, Field(ge=0, le=limits.MAX_NUMBER)]
FlatPool = Annotated[StrictInt, Field(ge=-limits.MAX_POOL_SIZE, le=limits.MAX_POOL_SIZE)]
CollectionLimit = Field(max_length=limits.MAX_COLLECTION_SIZE)
Names = Annotated[list[Name], CollectionLimit]
ValueTable = Annotated[dict[Name, StrictBool | Number | Name], CollectionLimit]
Side = Annotated[Literal["prey", "pursuer", "neutral"], BeforeValidator(_normalize_literal)]
Hidden = Annotated[Literal["no", "traits", "all"], BeforeValidator(_normalize_literal)]
Status = Annotated[Literal["running", "won", "lost", "stopped"], BeforeValidator(_normalize_literal)]
RunnerRef = Count | Name
Specialties = Annotated[dict[Name, Names], CollectionLimit]
LocationChecks = Annotated[dict[PoolText, Number], Field(max_length=limits.MAX_LOCATION_CHECKS)]
AgainFaces = Annotated[dict[Name, Count], CollectionLimit]


class StrictModel(BaseModel):
    """The base of external input. An unknown key is a validation error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Sheet(StrictModel):
    """A runner's values as read from a character sheet."""

    traits: ValueTable = {}
    circumstances: ValueTable = {}
    counters: ValueTable = Field({}, description="The runner's initial counters, such as wounds.")
    conditions: Names = []
    pool: FlatPool | None = Field(None, description="A flat pool size that replaces the declared traits.")
    specialties: Specialties = {}
    rote: Names = Field([], description="Traits whose pools reroll failed dice.")
    again: AgainFaces = Field({}, description="Traits whose pools add dice on a lower face.")
    portrait: Link | None = None
    players: Names = Field([], description="The players who may act for the runner, besides the GM.")
    hidden: Hidden = "no"


class RunnerSpec(Sheet):
    name: Name
    side: Side
    mark: Name | None = None
    team: Name | None = None
    position: Number | None = Field(None, description="A location's index, from 0, or units along a line.")
    link: Link | None = Field(None, description="A client's own reference to the sheet. Only the GM sees it.")
    sheet: Sheet | None = Field(
        None, description="The linked sheet as last read. A value of the runner that differs is the GM's override."
    )


class TeamSpec(StrictModel):
    name: Name
    style: Name | None = Field(None, description="One that the ruleset declares. The default is its first.")
    leader: Name | None = Field(None, description="The default is the first member.")


class Declaration(StrictModel):
    pool: PoolText | None = Field(None, description="Optional on a route, and under rules with no turn roll.")
    consequence: Name | None = None
    modifier: Number = 0
    story: Text = ""
    circumstances: ValueTable = Field({}, description="Turn circumstances, such as an obstacle's difficulty.")


class LocationSpec(Declaration):
    """A location of a route. The fields of a declaration suggest the turn that is played there."""

    name: Name
    about: Text = ""
    image: Link | None = None
    gm_notes: Text = ""
    hidden: StrictBool = Field(False, description="Players see only that a location is there, until it is reached.")
    circumstances: ValueTable = Field({}, description="Location circumstances and turn circumstances.")
    checks: LocationChecks = Field({}, description="The pools on offer, each with its difficulty.")


class Scene(StrictModel):
    name: Name = "Chase"
    about: Text = ""
    ruleset: Link
    edge: Name | None = None
    options: Names = []
    circumstances: ValueTable = {}
    conditions: Names = Field([], description="Scene-wide conditions.")
    real_dice: StrictBool = Field(False, description="Players may type in the faces of real dice.")
    share_odds: StrictBool = False
    turn: Declaration | None = Field(None, description="The suggested first declaration.")
    runner: Annotated[list[RunnerSpec], Field(max_length=limits.MAX_RUNNERS)]
    team: Annotated[list[TeamSpec], Field(max_length=limits.MAX_RUNNERS)] = []
    location: Annotated[list[LocationSpec], Field(max_length=limits.MAX_LOCATIONS)] = []
