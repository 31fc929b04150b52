"""The view types of a chase, its character sheets and its rules. The `*_view_types` modules have the other topics.

A chase has two audiences, the GM and the players. All players receive the same view, so it is safe to post publicly.
"""

from typing import Literal, TypedDict

from headlong.protocol.common_view_types import (
    ConditionView,
    DeclarationView,
    Described,
    Named,
    Reason,
    Side,
    Value,
    ValueView,
    Vocabulary,
)
from headlong.protocol.log_view_types import EndingView
from headlong.protocol.prompt_view_types import Prompt
from headlong.protocol.route_view_types import RouteView


class MarksView(Named):
    """A counter that fills boxes of a track, such as one kind of damage."""

    count: int


class TrackView(Named):
    """A row of boxes that counters fill, such as Health."""

    boxes: int
    marks: list[MarksView]  # from the mildest to the most severe


class SheetChanges(TypedDict):
    """The net changes that the chase has made to a linked character sheet, with undone commands excluded."""

    link: str  # the client's identifier of the sheet
    counters: dict[str, int]  # the change of each counter, by name
    gained: list[ConditionView]
    cleared: list[ConditionView]


class RunnerView(TypedDict):
    """A runner: one participant in a chase, as prey, pursuer or a neutral hazard."""

    id: int  # stable for the whole chase
    name: str
    side: Side
    status: Literal["running", "won", "lost", "stopped"]
    status_label: str
    hidden: Literal["no", "traits", "all"]  # what players cannot see; "all" covers the name, progress and rolls too
    portrait: str | None
    players: list[str]  # the players who control the runner
    total: int | None  # progress so far; None, like `target`, if it is hidden or the ruleset has no targets
    target: int | None  # the total at which the runner wins or advances; always None for a hazard
    reasons: list[Reason]  # those with `counts` add up to `target`; the first is the base
    mark: int | None  # the id of the prey that this pursuer chases
    edge: bool  # the runner holds the Edge
    waiting: bool  # play is waiting for this runner's input
    guess: str | None  # the GM gets the guess; players get only that one was made
    tracks: list[TrackView]
    conditions: list[ConditionView]
    values: list[ValueView]  # non-default circumstances and counters, and the bonus to the next roll
    changes: SheetChanges | None  # only for the GM, and only if the runner has a linked sheet
    hides_total: bool  # the ruleset hides `total` from players
    team: str | None  # the name of the runner's team in `ChaseView.teams`
    position: int | None  # see `RouteView.movement`; None if it is hidden or the ruleset has no positions
    position_label: str  # "Market crowd", "120 feet"; "" if `position` is None
    gap: int | None  # the distance to the nearest opponent that the audience may see, in the unit of `position`
    actions_left: int | None  # None unless the runner is taking their turn, or has a debt, under rules with actions
    pick: str | None  # the GM gets the secret action of this turn; players get only that one was picked


class TeamView(TypedDict):
    """Runners who share one total, target, position and fate. Players do not see its wholly hidden members."""

    name: str  # the identifier that commands accept
    side: Side
    style: Described
    leader: int | None  # None if the leader is hidden from the audience
    members: list[int]  # including those who have left the chase
    representative: int  # the member whose total, target, position and status are the team's
    tracks: list[TrackView]  # those that the team shares, which its members' own `tracks` omit
    values: list[ValueView]  # likewise, followed by the dice given to the team's next roll


class RemovedRunner(TypedDict):
    """A removed runner with a linked sheet. The log still names them, so `sync` still updates `hidden`."""

    id: int
    link: str
    hidden: Literal["no", "traits", "all"]


class RowView(TypedDict):
    """A custom row: an amount that the GM has added to the target of one runner or of all."""

    row: int  # the index that `drop_row` takes
    text: str


class GmView(TypedDict):
    """The part of the chase view that only the GM receives."""

    undo: bool  # there is a command to undo
    redo: bool
    rows: list[RowView]
    options: list[str]  # the names of the enabled optional rules
    real_dice: bool  # players may enter the faces of physical dice
    share_odds: bool
    circumstances: dict[str, Value]  # of the scene


class ChaseView(TypedDict):
    """The state of a chase at one revision, as one audience may see it."""

    revision: int  # increases by one with each accepted command
    name: str
    about: str
    ruleset: Named
    digest: str  # of the ruleset; a cached `Form` is valid while this is unchanged
    redaction: str  # an opaque key that changes when what the log hides from players does
    vocabulary: Vocabulary
    phase: Literal["edge", "contest", "declare", "approve", "guess", "pick", "roll", "act", "check", "choose", "over"]
    turn: int  # `turn` and `leg` are the numbers in `turn_label`
    leg: int
    turn_label: str
    status: str  # which input play is waiting for, and from whom
    hint: str  # a short explanation of the current phase
    runners: list[RunnerView]
    removed: list[RemovedRunner]  # empty for players
    order: list[int]  # the ids of the runners who have yet to roll in this turn
    terms: DeclarationView | None  # the declaration of the current turn, or the pending proposal
    values: list[ValueView]  # the scene's non-default values and enabled options
    conditions: list[ConditionView]  # of the scene
    prompts: list[Prompt]
    ending: EndingView | None
    gm: GmView | None
    teams: list[TeamView]
    route: RouteView | None  # None if the scene has no locations and the ruleset has no positions


class ChaseOverview(TypedDict):
    """The part of a `ChaseView` that the lobby lists."""

    name: str
    status: str
    runners: list[str]  # their names
    over: bool


class BoonView(TypedDict):
    """A bonus that the GM has given to a runner's next roll."""

    modifier: int
    again: int | None  # the lowest face that adds a die
    rote: bool  # failed dice are rerolled once


class SheetView(TypedDict):
    """A runner's character sheet, for the GM to edit."""

    given: dict[str, Value]  # only the values that were set explicitly
    values: dict[str, Value]  # every value, including defaults and derived traits
    pool: int | None  # a flat pool size, used instead of traits
    specialties: dict[str, list[str]]  # by trait
    rote: list[str]  # the traits whose pools reroll failed dice
    again: dict[str, int]  # by trait, the lowest face that adds a die
    boon: BoonView | None


class ReferenceSection(TypedDict):
    """One section of a `RulesReference`."""

    title: str
    lines: list[str]


class RulesReference(TypedDict):
    """A ruleset described in sentences, for players to read."""

    title: str
    about: str
    sections: list[ReferenceSection]
