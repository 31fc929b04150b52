"""The input models of the commands that edit teams and the route. Their docstrings go into the protocol schema."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from headlong import limits
from headlong.play.input.scene import (
    Count,
    Link,
    LocationChecks,
    LocationSpec,
    Name,
    Number,
    PoolText,
    RunnerRef,
    StrictModel,
    Text,
    ValueTable,
)

LocationRef = Annotated[Count | Name, Field(description="A location's name, or the `id` that views show.")]


class SetTeam(StrictModel):
    """Creates a team or changes one, between turns. Only the fields that are sent change."""

    do: Literal["team"]
    team: Name
    name: Name | None = Field(None, description="A new name.")
    style: Name | None = None
    leader: RunnerRef | None = None
    members: Annotated[list[RunnerRef], Field(max_length=limits.MAX_RUNNERS)] | None = Field(
        None, description="Replaces the running members. An empty list dissolves the team."
    )


class Split(StrictModel):
    """A member leaves their team between turns, and keeps its total."""

    do: Literal["split"]
    runner: RunnerRef


class Join(StrictModel):
    """A runner joins a team between turns. The team takes the lower of the two totals."""

    do: Literal["join"]
    runner: RunnerRef
    team: Name


class AddLocation(LocationSpec):
    do: Literal["add_location"]
    before: LocationRef | None = Field(None, description="The location that will follow it. null appends it.")


class EditLocation(StrictModel):
    """Only the fields that are sent change. `checks` replaces all checks; `circumstances` are merged."""

    do: Literal["edit_location"]
    location: LocationRef
    name: Name | None = None
    about: Text | None = None
    image: Link | None = None
    gm_notes: Text | None = None
    hidden: StrictBool | None = None
    circumstances: ValueTable = Field({}, description="Location circumstances and turn circumstances.")
    checks: LocationChecks | None = None
    pool: PoolText | None = None
    consequence: Name | None = None
    modifier: Number | None = None
    story: Text | None = None


class MoveLocation(StrictModel):
    """Reorders the route. Runners stay at their locations."""

    do: Literal["move_location"]
    location: LocationRef
    before: LocationRef | None = Field(description="The location that will follow it. null makes it the last.")


class RemoveLocation(StrictModel):
    """Runners who are there go on to the next location or, from the last, back to the previous one."""

    do: Literal["remove_location"]
    location: LocationRef


StructureCommand = SetTeam | Split | Join | AddLocation | EditLocation | MoveLocation | RemoveLocation
