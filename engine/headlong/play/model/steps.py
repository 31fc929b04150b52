"""`Step`: the state of a chase after one accepted command, with that command's log entry and history pointers."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from headlong.language.model.formula import RollResult
from headlong.language.model.ruleset import Ruleset
from headlong.play.model.events import LogEvent, RunnerReference
from headlong.play.model.rolls import Die, RollPlan
from headlong.play.model.state import ChaseState, TurnDeclaration

# "action" is the roll that an `act` command makes, and "opposing" is the victim's roll in an opposed check.
RollKind = Literal["turn", "helper", "contest", "action", "check", "opposing", "amount"]


class RollRecord(NamedTuple):
    runner: RunnerReference
    hidden_opponents: tuple[RunnerReference, ...]  # hidden at the time of the roll; `plan` may depend on their traits
    portrait: str | None
    plan: RollPlan
    choices: tuple[str, ...]  # the names of the before-roll choices
    dice: tuple[Die, ...]
    has_typed_faces: bool  # the command supplied the faces
    result: RollResult
    outcome: str | None  # None unless it is a turn roll, or a check that reads its outcome
    kind: RollKind = "turn"  # also the default of a contest roll that was stored without a kind
    label: str = ""  # of the check, or of the field that an amount changes
    check: str | None = None
    victim: RunnerReference | None = None  # for "opposing", the runner whose check is opposed
    difficulty: int | None = None  # None if the roll has none
    location_id: int | None = None  # of the location whose check gave the difficulty


class LogEntry(NamedTuple):
    """The log record of one command. The first event that an audience may read is that audience's headline."""

    kind: Literal["note", "declare", "roll", "undo", "redo"]
    events: tuple[LogEvent, ...]
    roll: RollRecord | None = None
    declaration: TurnDeclaration | None = None
    catches: tuple[tuple[int, int], ...] = ()  # (pursuer id, prey id)
    ending: tuple[LogEvent, ...] = ()  # one event for each runner, if the command ended the chase
    struck_revisions: tuple[int, ...] = ()  # earlier entries that this entry cancels
    restored_revisions: tuple[int, ...] = ()  # cancelled entries that this entry reinstates
    cause_revision: int | None = None  # the entry that called for the task which this entry resolves


class RerollOption(NamedTuple):
    """An open choice that rerolls dice."""

    choice: str
    indices: tuple[int, ...]  # into `RollRecord.dice`: the dice that it can reroll
    max_count: int | None  # of the dice that the runner picks. None: it rerolls them all


class RevisableRoll(NamedTuple):
    """The latest roll, while a `choose` command can still replay it with other choices."""

    base_revision: int  # the step that precedes the roll
    entry_revision: int  # the step whose entry holds the `RollRecord`
    runner_id: int
    available_choices: tuple[str, ...]  # the open after-roll choices, each repeated once for every allowed use
    choices: tuple[str, ...]  # the after-roll choices in effect
    victims: tuple[int, ...]  # the ids of the opponents on whom the consequence can be imposed
    victim: int | None  # the id of the opponent on whom it is imposed
    gm_may_add: bool  # the outcome lets the GM add a consequence
    blocks_play: bool  # play waits for a `choose` command
    rerolls: tuple[str, ...] = ()  # the prefix of `choices` that rerolled dice, which a later `choose` cannot omit
    reroll_options: tuple[RerollOption, ...] = ()
    record: RollRecord | None = None  # the roll, for the prompt of `reroll_options`; None without any


class HistoryPointers(NamedTuple):
    """References to other steps by revision, which make undo and redo independent of the length of the log."""

    origin_revision: int = 0  # the command that first produced this state
    undo_revision: int | None = None  # the step that `undo` restores
    redo_revision: int | None = None  # the step that `redo` restores
    last_command_revision: int = 0  # the latest step that was not a sync
    prompt_revision: int = 0  # a view older than this shows a different turn or declaration
    revisable_roll: RevisableRoll | None = None


class Step(NamedTuple):
    revision: int
    ruleset: Ruleset
    state: ChaseState
    entry: LogEntry
    pointers: HistoryPointers


type StepLoader = Callable[[int], Step]  # returns the step of the same chase with the given revision
