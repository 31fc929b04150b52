"""The input model of each command. A `RunnerRef` is a runner's name, or the `id` that views show.

Field names and `do` values are released protocol keys. Docstrings and descriptions go into the protocol schema.
"""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from headlong import limits
from headlong.play.input.scene import (
    AgainFaces,
    Count,
    Declaration,
    FlatPool,
    Hidden,
    Link,
    Name,
    Names,
    Number,
    PoolText,
    RunnerRef,
    RunnerSpec,
    Sheet,
    Specialties,
    Status,
    StrictModel,
    Text,
    ValueTable,
)
from headlong.play.input.structure_commands import EditLocation, StructureCommand

Faces = Annotated[list[Number], Field(max_length=limits.MAX_TYPED_FACES)]


class GiveEdge(StrictModel):
    do: Literal["edge"]
    runner: RunnerRef


class StartContest(StrictModel):
    """Starts a contest for the Edge. Every running runner then sends `roll`, in any order."""

    do: Literal["contest"]


class Declare(Declaration):
    """From the GM it starts the turn. From a player it is a proposal, which the GM declares or vetoes."""

    do: Literal["declare"]


class Veto(StrictModel):
    do: Literal["veto"]
    reason: Text = ""


class Amend(StrictModel):
    """Changes the turn in progress. The pool cannot change after the first roll."""

    do: Literal["amend"]
    pool: PoolText | None = None
    consequence: Name | None = Field(None, description="null clears it, under rules with no default consequence.")
    modifier: Number | None = None
    story: Text | None = None
    circumstances: ValueTable = {}


class Guess(StrictModel):
    do: Literal["guess"]
    runner: RunnerRef
    successes: Count | None = Field(description="null is a pass.")


class Roll(StrictModel):
    """Rolls the runner's first pending check or amount or, with none pending, their roll for the turn or contest."""

    do: Literal["roll"]
    runner: RunnerRef
    pool: PoolText | None = None
    use: Names = Field([], description="The ruleset's choices to make before the roll.")
    faces: Faces | None = None
    check: Name | None = Field(None, description="If given, the roll must be for this pending check.")


class Act(StrictModel):
    """Takes an action and makes its roll, picks a secret action, or answers a choice between actions."""

    do: Literal["act"]
    runner: RunnerRef
    action: Name | None = Field(description="null is a pass.")
    victim: RunnerRef | None = Field(None, description="The default is the runner's opponent, or the first candidate.")
    pool: PoolText | None = Field(None, description="For an action that rolls one of the location's checks.")
    use: Names = Field([], description="The ruleset's choices to make before the roll.")
    faces: Faces | None = None


class Choose(StrictModel):
    """Replays the latest roll with other choices. Without `use` and `impose` it confirms the defaults.

    A choice that has rerolled dice stays in effect, whether or not a later `use` repeats it.
    """

    do: Literal["choose"]
    runner: RunnerRef
    use: Names = Field([], description="The ruleset's choices to make after the roll.")
    impose: RunnerRef | StrictBool = Field(True, description="A runner, true for the default opponent, false for none.")
    dice: Annotated[list[Count], Field(max_length=limits.MAX_TYPED_FACES)] | None = Field(
        None, description="For a choice that rerolls picked dice: their zero-based indices in the roll's dice."
    )
    faces: Faces | None = Field(None, description="The new faces of the rerolled dice.")


class Mark(StrictModel):
    do: Literal["mark"]
    runner: RunnerRef
    prey: RunnerRef


class GiveUp(StrictModel):
    do: Literal["give_up"]
    runner: RunnerRef


class SetValues(StrictModel):
    """Changes a runner or, with none named, the scene. Only the fields that are sent change."""

    do: Literal["set"]
    runner: RunnerRef | None = None
    name: Name | None = None
    circumstances: ValueTable = {}
    counters: ValueTable = {}
    # Only with `runner`
    traits: ValueTable = {}
    unset: Names = Field([], description="Traits to reset to the ruleset's value.")
    total: Count | None = None
    position: Number | None = Field(None, description="Without `runner`: the index of the next turn's location.")
    status: Status | None = None
    hidden: Hidden | None = None
    pool: FlatPool | None = Field(None, description="null removes the flat pool, so the runner rolls traits.")
    players: Names | None = None
    portrait: Link | None = None
    specialties: Specialties | None = Field(None, description="Replaces all of the runner's specialties.")
    rote: Names | None = Field(None, description="Replaces all of the runner's rote traits.")
    again: AgainFaces | None = Field(None, description="Replaces all of the runner's again faces.")
    # Only without `runner`
    options: Names | None = None
    real_dice: StrictBool | None = None
    share_odds: StrictBool | None = None


class Sync(Sheet):
    """A linked sheet as it would be without this chase's changes. Undo skips it, and it can be a no-op.

    Only the fields that are sent count. A value is applied if it differs from the previous reading of the sheet;
    otherwise the GM's value is kept. With no previous reading of `hidden`, a sync can only hide.
    """

    do: Literal["sync"]
    runner: RunnerRef
    cleared: Names = Field([], description="Conditions that the chase added and a user deleted from the sheet.")
    inflicted: Names = Field([], description="Conditions that the chase removed from the sheet and a user restored.")


class Suffer(StrictModel):
    """Applies a consequence or condition to a runner, or a condition to the scene."""

    do: Literal["suffer"]
    runner: RunnerRef | None = None
    consequence: Name


class Clear(StrictModel):
    do: Literal["clear"]
    runner: RunnerRef | None = None
    condition: Name


class AddRow(StrictModel):
    """Adds a one-off row to the target of `runner` or, without one, to every target."""

    do: Literal["row"]
    runner: RunnerRef | None = None
    category: Name | None = Field(None, description="A declared or new category. With null, the row always counts.")
    label: Name
    amount: Number


class DropRow(StrictModel):
    do: Literal["drop_row"]
    row: Count = Field(description="The zero-based index among the one-off rows.")


class SetBonus(StrictModel):
    """Adjusts a runner's next roll. It replaces any earlier boon."""

    do: Literal["boon"]
    runner: RunnerRef
    modifier: Number = 0
    again: Count | None = None
    rote: StrictBool = False


class AddRunner(RunnerSpec):
    do: Literal["add"]


class RemoveRunner(StrictModel):
    do: Literal["remove"]
    runner: RunnerRef


class NextLeg(StrictModel):
    do: Literal["leg"]


class SwapRunnerValues(StrictModel):
    runner: RunnerRef
    traits: ValueTable = {}
    circumstances: ValueTable = {}


class Swap(StrictModel):
    """Moves the chase to another ruleset, or to the latest save of its own."""

    do: Literal["swap"]
    ruleset: Link
    digest: Link | None = Field(None, description="The previewed ruleset's digest. Any other version is refused.")
    circumstances: ValueTable = {}
    runners: Annotated[list[SwapRunnerValues], Field(max_length=limits.MAX_RUNNERS)] = []


class Batch(StrictModel):
    """Applies several edits as one command, with one log entry and one undo. If any is refused, none applies."""

    do: Literal["batch"]
    commands: Annotated[
        list[Annotated[SetValues | EditLocation, Field(discriminator="do")]],
        Field(min_length=1, max_length=limits.MAX_COLLECTION_SIZE),
    ]


class Undo(StrictModel):
    do: Literal["undo"]


class Redo(StrictModel):
    do: Literal["redo"]


Command = Annotated[
    GiveEdge | StartContest | Declare | Veto | Amend | Guess | Roll | Act | Choose | Mark | GiveUp | SetValues | Sync
    | Suffer | Clear | AddRow | DropRow | SetBonus | AddRunner | RemoveRunner | NextLeg | Swap | Undo | Redo
    | StructureCommand | Batch,
    Field(discriminator="do"),
]  # fmt: skip
