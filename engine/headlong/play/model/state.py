"""The state of a chase.

It is immutable and hashable, and refers to a ruleset's declarations by name, so it stays valid across a ruleset swap.
`storage/stored_keys.py` maps each field to its stored key. The values of the `Literal` types are stored too.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from headlong.language.model.formula import Value
from headlong.language.model.ruleset import Side

type FieldValues = frozenset[tuple[str, Value]]  # explicitly set values only; the ruleset supplies the defaults
type ActiveConditions = tuple[tuple[str, int | None], ...]  # (name, remaining turn ends, or None for no expiry)
Hidden = Literal["no", "traits", "all"]
HIDDEN_LEVELS = ("no", "traits", "all")  # in increasing order
Status = Literal["running", "won", "lost", "stopped", "removed"]
Fate = Literal["running", "escaped", "caught", "catches", "dropped", "gave_up", "stopped"]  # the cause of a `Status`
Stage = Literal["start", "secrets", "activations", "end"]  # of a turn; "start" and "end" last while tasks are pending


class Reason(NamedTuple):
    """One term of a target or of a pool size."""

    label: str
    amount: int
    is_message_key: bool = False  # `label` is a key of the message catalog rather than a ruleset's text
    reveals_runner: bool = False  # the term depends on the runner's traits
    reveals_opponent: bool = False  # the term depends on an opponent's traits
    category_label: str = ""
    is_counted: bool = True  # False if a larger row of the same category outranks it


class TargetBreakdown(NamedTuple):
    target: int
    reasons: tuple[Reason, ...]


class SheetBaseline(NamedTuple):
    """The `Profile` fields of the same names, as last read from the linked sheet."""

    fields: tuple[str, ...] = ()  # the names of the fields below that have been read
    hidden: Hidden = "no"
    portrait: str | None = None
    players: tuple[str, ...] = ()
    pool: int | None = None
    specialties: tuple[tuple[str, tuple[str, ...]], ...] = ()
    rote: tuple[str, ...] = ()
    again: tuple[tuple[str, int], ...] = ()


class Profile(NamedTuple):
    """The part of a runner that commands edit but rolls and effects only read."""

    name: str
    hidden: Hidden = "no"
    portrait: str | None = None
    players: tuple[str, ...] = ()  # the ids of the players who may act for the runner
    pool: int | None = None  # a flat pool size that replaces the declared traits
    specialties: tuple[tuple[str, tuple[str, ...]], ...] = ()  # (trait, specialty names)
    rote: tuple[str, ...] = ()  # traits whose pools reroll failed dice
    again: tuple[tuple[str, int], ...] = ()  # (trait, lowest face that adds a die)
    link: str | None = None  # the client's reference to the character sheet
    # The sheet's own counters and conditions. Their difference from the runner's is what the chase has changed.
    sheet_counters: FieldValues = frozenset()
    sheet_conditions: tuple[str, ...] = ()
    sheet_values: FieldValues = frozenset()  # traits, circumstances and counters, as last read
    sheet: SheetBaseline | None = None  # None in a state stored without a baseline
    sheet_edits: frozenset[tuple[str, int]] = frozenset()  # each key that a sync changed, with its sequence number
    initial_mark: int | None = None  # the mark that each leg starts with
    initial_position: int | None = None  # the scene's, which each leg starts with. None: the ruleset's


class RollBonus(NamedTuple):
    """The GM's adjustment to a runner's next roll, which the `boon` command sets."""

    modifier: int
    again: int | None
    rote: bool


class Runner(NamedTuple):
    """A runner. Their id is their index in `ChaseState.runners`, so a removed runner stays in that tuple."""

    profile: Profile
    side: Side
    values: FieldValues = frozenset()
    conditions: ActiveConditions = ()
    total: int = 0
    status: Status = "running"
    fate: Fate = "running"
    mark: int | None = None  # the id of the prey that a pursuer follows
    frozen_target: int | None = None  # replaces the base target and the categories
    bonus: RollBonus | None = None
    final_target: TargetBreakdown | None = None  # the target at the moment of leaving the chase
    lapsed_conditions: tuple[str, ...] = ()  # the sheet's own conditions that ended in the chase but stay on the sheet
    position: int | None = None  # a location's index, or units along a line. None until a ruleset has positions
    aid: tuple[tuple[str, int], ...] = ()  # (label, dice) that `gets N dice` effects add to the next turn roll
    actions_left: int = 0  # negative for a debt
    chosen: tuple[str, ...] = ()  # the actions taken since the turn started, in order


class Team(NamedTuple):
    """Runners of one side who share a total, position, mark and fate. Each running member holds a copy of those."""

    name: str
    style: str  # a ruleset that does not declare it uses its first style; one without styles ignores the team
    leader: int  # a runner id; the leader is running if any member is
    members: tuple[int, ...]  # runner ids, sorted, including those who have left the chase


class LocationCheck(NamedTuple):
    pool: tuple[str, ...]
    difficulty: int


class Location(NamedTuple):
    id: int  # stays the same when the route is reordered
    name: str
    about: str = ""
    image: str | None = None
    gm_notes: str = ""
    is_hidden: bool = False
    values: FieldValues = frozenset()  # location circumstances
    checks: tuple[LocationCheck, ...] = ()
    # The declaration that it suggests. An empty `pool` and a `consequence` of None suggest nothing.
    pool: tuple[str, ...] = ()
    consequence: str | None = None
    modifier: int = 0
    story: str = ""
    turn_values: FieldValues = frozenset()


class Route(NamedTuple):
    locations: tuple[Location, ...] = ()
    next_index: int = 0  # of the location that suggests the next turn, unless runners are positioned on the route
    next_id: int = 0  # for the next location that is added


class PendingAmount(NamedTuple):
    """An effect that waits for the dice in its amount."""

    kind: str  # an `Effect.kind`
    name: str | None
    subject_ids: tuple[int, ...]  # empty for the scene or a location
    dice_count: int
    sides: int
    plus: int  # the rest of the amount
    is_subtracted: bool = False
    location_id: int | None = None
    is_after_moving: bool = False  # a rule `after moving` called for it, so its move does not trigger such rules


class PendingTask(NamedTuple):
    """An input that an effect has called for. Play goes on once no task is pending."""

    runner_id: int
    check: str | None = None  # the name of the check to roll
    amount: PendingAmount | None = None  # or the dice of an amount
    actions: tuple[str, ...] = ()  # or the actions to choose between
    victim_id: int | None = None
    difficulty: int | None = None  # of an opposed check: the victim's score, once they have rolled
    cause_revision: int | None = None  # of the command that queued it; only the log reads it


class SecretPick(NamedTuple):
    """A secret action that is not yet revealed."""

    runner_id: int
    action: str | None  # None for a pass
    victim_id: int | None = None


class TurnDeclaration(NamedTuple):
    pool: tuple[str, ...]  # trait names
    consequence: str | None  # the name of a consequence or a condition
    modifier: int = 0
    story: str = ""
    values: FieldValues = frozenset()  # turn circumstances


class Turn(NamedTuple):
    """The turn in progress."""

    declaration: TurnDeclaration
    queue: tuple[int, ...]  # the ids of the runners whose activations have not ended, in rolling order
    has_rolled: bool = False  # at least one runner has rolled
    suffered: frozenset[int] = frozenset()  # the ids of the runners who have suffered this turn's consequence
    guess_option: str | None = None  # the name of the option that enables guessing
    guesses: tuple[tuple[int, int | None], ...] = ()  # (runner id, guess or None for a pass), sorted
    correct_guessers: tuple[int, ...] = ()  # runner ids, in rolling order
    location_id: int | None = None  # of the location that suggested the turn
    stage: Stage = "activations"
    non_rollers: frozenset[int] = frozenset()  # the ids of the runners who have an activation but no turn roll
    started: frozenset[int] = frozenset()  # the ids in `queue` whose activations have started; see `tracks_activations`
    ending: tuple[int, ...] = ()  # the ids of the runners whose end-of-activation rules wait for pending tasks
    picks: tuple[SecretPick, ...] = ()  # sorted


class Contest(NamedTuple):
    """One round of a contest for the Edge."""

    waiting: tuple[int, ...]  # the ids of the runners who have yet to roll
    scores: tuple[tuple[int, int], ...] = ()  # (runner id, score), sorted


class CustomRow(NamedTuple):
    """A one-off term that the GM adds to a target."""

    runner_id: int | None  # None applies it to every runner
    category: str | None
    label: str
    amount: int


class SceneState(NamedTuple):
    """The values and settings that all runners share."""

    name: str
    about: str = ""
    values: FieldValues = frozenset()
    conditions: ActiveConditions = ()
    options: tuple[str, ...] = ()
    custom_rows: tuple[CustomRow, ...] = ()
    real_dice: bool = False
    share_odds: bool = False
    leg: int = 1


class ChaseState(NamedTuple):
    scene: SceneState
    runners: tuple[Runner, ...]
    edge: int | None = None  # the id of the Edge holder
    turn_count: int = 0  # turns declared in this leg
    turn: Turn | None = None
    contest: Contest | None = None  # if `turn` is set too, the contest starts when the turn ends
    proposal: TurnDeclaration | None = None  # a player's declaration that awaits the GM's approval
    last_declaration: TurnDeclaration | None = None  # the latest declaration, or the scene's suggestion
    veto_reason: str | None = None  # of the latest veto; cleared by the next proposal or turn
    teams: tuple[Team, ...] = ()
    route: Route = Route()
    pending: tuple[PendingTask, ...] = ()
    drawn: tuple[tuple[str, int], ...] = ()  # (check, face) of the draws from each deck since its last shuffle

    @property
    def is_over(self) -> bool:
        return all(runner.status != "running" for runner in self.runners)


def merge_values(values: FieldValues, changes: Mapping[str, Value]) -> FieldValues:
    return frozenset({**dict(values), **changes}.items())


def has_play_advanced(before: ChaseState, after: ChaseState) -> bool:
    """Return whether the turn, the pending tasks, or the status of a runner who is in both states, differs."""
    runner_pairs = zip(before.runners, after.runners, strict=False)
    return (before.turn, before.pending) != (after.turn, after.pending) or any(
        old.status != new.status for old, new in runner_pairs
    )
