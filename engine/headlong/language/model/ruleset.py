"""A compiled ruleset, including everything that it inherits.

Names are normalized with `normalize_name`. Labels are as written; `Ruleset.translations` translates them. `about` is
the text of a block's `about` lines. `when` is the predicate of its `if`, and None means always. Mappings are in
declaration order, and a replacement keeps the position of the declaration that it replaces.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from headlong.language.model.diagnostics import Diagnostic
from headlong.language.model.dice_declaration import Dice, Reroll
from headlong.language.model.example import Example
from headlong.language.model.formula import Formula, Value

MAX_CHOICE_USES = 20

Predicate = Formula[bool] | None
Side = Literal["prey", "pursuer", "neutral"]
Subject = Literal[
    "self", "scene", "location", "opponent", "victim", "leader", "next runner",
    "every opponent", "every ally", "every teammate", "every prey", "every pursuer", "everyone",
]  # fmt: skip
Trigger = Literal[
    "start of chase", "start of turn", "end of turn", "start of activation", "end of activation",
    "after a roll", "after a contest", "after moving", "reaching the target",
]  # fmt: skip


class Source(NamedTuple):
    name: str  # the ruleset's name, never a path
    text: str


class Group(NamedTuple):
    name: str
    label: str


class Field(NamedTuple):
    """A trait, circumstance or counter."""

    name: str
    label: str
    kind: Literal["trait", "circumstance", "counter"]
    default: Value  # its type is the field's type
    formula: Formula[int] | None = None  # a derived trait; reads only `me` and `scene`
    groups: tuple[str, ...] = ()  # forms list a trait under its last group
    bounds: tuple[int, int] | None = None  # the minimum and maximum of a numeric circumstance
    choices: Mapping[str, str] | None = None  # the label of each choice of a circumstance, by name
    required: bool = False  # a turn circumstance for which every turn declaration must give a value
    resets_each_leg: bool = False  # a counter that is reset when a new leg starts
    resets_each_turn: bool = False  # a counter that is reset when a turn starts, before its rules
    may_be_negative: bool = False  # of a counter
    display: Literal["if changed", "always", "hidden"] = "if changed"  # on cards; "hidden" also omits it from the log


class Track(NamedTuple):
    """A fixed number of boxes that several counters share, such as a health track."""

    name: str
    label: str
    boxes: Formula[int]  # reads only `me` and `scene`
    counters: tuple[str, ...]  # least severe first
    overflow: tuple[tuple[str, str], ...]  # (from, to): on a full track, the first applicable pair converts one box
    about: str = ""


class Row(NamedTuple):
    label: str
    amount: Formula[int]
    when: Predicate


class Category(NamedTuple):
    name: str
    label: str
    rows: tuple[Row, ...]
    about: str = ""


class Adjustment(NamedTuple):
    """A line that modifies a roll or a trait."""

    kind: Literal["dice", "again", "no again", "rote", "succeed", "becomes", "changes", "halved"]
    label: str  # the line's label, or else its block's
    amount: Formula[int] | None
    trait: str | None  # for becomes, changes and halved, whose formulas read only `me` and `scene`
    when: Predicate  # the line's `if`; in a modifier, its conjunction with the modifier's


class Modifier(NamedTuple):
    name: str
    label: str
    adjustments: tuple[Adjustment, ...]
    about: str
    when: Predicate = None  # already included in the `when` of each adjustment


class Condition(NamedTuple):
    name: str
    label: str
    kind: Literal["condition", "tilt"]
    is_scene_wide: bool
    duration: int | None  # turns after the current one; None: until cleared
    adjustments: tuple[Adjustment, ...]
    skips_roll: bool  # the next roll is skipped, and that ends the condition
    blocks_gains: bool
    end_predicate: Predicate  # evaluated after each roll of the affected runner; None means never
    about: str


class AmountDice(NamedTuple):
    """The dice in an effect's amount, as in `take 1d6 + 2 hurt`. Their sum is added to `Effect.amount`."""

    dice_count: Formula[int]
    sides: int
    is_subtracted: bool = False


class Placeholder(NamedTuple):
    """A `{...}` in an effect's text."""

    source: str  # as written between the braces; a translation repeats it
    subject: Subject | None  # the runner whose name replaces it
    formula: Formula[int] | None  # or else the number that does


class Effect(NamedTuple):
    kind: Literal[
        "gain", "lose", "take", "add", "set", "get", "clear", "suffer", "impose", "gm may add", "take the edge",
        "call a contest", "freeze", "drop out", "prey wins", "pursuers win", "note",
        "get away", "be caught", "move", "move to", "get dice", "gain actions", "lose actions", "leave the team",
        "make", "choose", "set total",
    ]  # fmt: skip
    subject: Subject  # "scene" if it needs no runner
    name: str | None  # the counter, circumstance, condition or check
    amount: Formula[Value] | None
    text: str | None  # for "get dice", the label of the dice: the line's, or else its block's
    when: Predicate
    is_here_only: bool = False  # of an "every" subject: only the runners at the position of `self`
    dice: AmountDice | None = None
    actions: tuple[str, ...] = ()  # for "choose"
    placeholders: tuple[Placeholder, ...] = ()
    row: tuple[int, int] | None = None  # in a check's table: the inclusive range of `roll.score` for which it applies


class Consequence(NamedTuple):
    name: str
    label: str
    effects: tuple[Effect, ...]  # never suffer or impose; their formulas read no pool or roll
    about: str


class Outcome(NamedTuple):
    name: str
    label: str
    when: Predicate  # play selects the last outcome whose `if` holds, or else the last with no `if`
    tone: Literal["dire", "bad", "mixed", "good", "great"]
    effects: tuple[Effect, ...]
    about: str


class Choice(NamedTuple):
    """An optional action that a runner can select before or after a roll."""

    name: str
    label: str
    timing: Literal["before", "after"]
    when: Predicate
    adjustments: tuple[Adjustment, ...]  # before only; never trait adjustments
    counts_as: str | None  # the name of an outcome; before a roll, it means that no dice are rolled
    successes: Formula[int] | None  # after only: replaces the roll's successes
    blocks_play: bool  # after only: play waits until the runner decides
    effects: tuple[Effect, ...]  # never suffer or impose
    about: str
    max_uses: Formula[int] | None = None  # per roll, from 0 to MAX_CHOICE_USES. None: once
    adjustment_offsets: tuple[int, ...] = ()  # for each of `adjustments`, the number of `effects` above it
    reroll: Reroll | None = None  # after only


class Rule(NamedTuple):
    name: str
    label: str
    trigger: Trigger
    for_each: Literal["runner", "prey", "pursuer", "neutral"] | None  # None: once, for no runner or for the trigger's
    when: Predicate
    effects: tuple[Effect, ...]  # never impose
    about: str = ""


class Ending(NamedTuple):
    """Effects that are evaluated for a runner whenever that runner or the scene changes."""

    name: str
    label: str
    effects: tuple[Effect, ...]  # only drop out, get away, be caught, prey wins and pursuers win
    about: str = ""


class Check(NamedTuple):
    """A named roll besides the turn's roll. The roll of an action is the check that has the action's name."""

    name: str
    label: str
    pool: tuple[str, ...] = ()  # trait names; empty if it has only its own `dice`, or a pool of the location or turn
    uses_location_pool: bool = False  # the roller picks one of their location's checks, which gives the difficulty
    dice: Dice | None = None  # None: the ruleset's dice for the pool
    difficulty: Formula[int] | None = None
    opposing_pool: tuple[str, ...] = ()  # the victim rolls this first, and their score is the difficulty
    adjustments: tuple[Adjustment, ...] = ()
    effects: tuple[Effect, ...] = ()  # never impose
    has_outcome: bool = False  # its lines read `outcome`, so one is selected and shown, without its effects
    has_repeats: bool = True  # False: its one die is drawn like a deck
    about: str = ""
    uses_turn_pool: bool = False  # the roller rolls the pool that the turn declared

    @property
    def has_pool(self) -> bool:
        return bool(self.pool) or self.uses_location_pool or self.uses_turn_pool


class Action(NamedTuple):
    """Something that a runner does besides the turn's roll, or in place of it."""

    name: str
    label: str
    when: Predicate  # may read the victim; the action is available if it holds for some candidate
    victims: Literal["opponent", "ally", "teammate", "anyone"] | None = None  # never the acting runner
    timing: Literal["activation", "any time", "secret", "offered"] = "activation"  # "offered": only by `choose`
    cost: int = 1  # in actions; 0 if it is free. Only the timing "activation" pays it.
    replaces_roll: bool = False  # it ends the runner's activation
    is_once_a_turn: bool = False
    effects: tuple[Effect, ...] = ()  # those above its roll, which apply before the pool is counted
    has_check: bool = False  # `Ruleset.checks` has its roll
    about: str = ""


class UsualAction(NamedTuple):
    """A `usually` line. The policy takes the first whose action is available and whose predicate holds."""

    action: str
    when: Predicate
    victim_score: Formula[int] | None = None  # evaluated for each candidate as `self`; the highest is the victim


class TeamStyle(NamedTuple):
    """How the members of a team take their turn."""

    name: str
    label: str
    rollers: Literal["one", "leader", "helpers", "every"]
    is_leader_only: bool = False  # only the leader's values count for targets
    shared_fields: tuple[str, ...] = ()  # fields that have one value for the whole team
    helper_effects: tuple[Effect, ...] = ()  # applied after a helper's roll, in place of an outcome
    about: str = ""


class Option(NamedTuple):
    name: str
    label: str
    guess: Formula[int] | None  # the value that runners guess; reads only `roll`
    about: str


class Complication(NamedTuple):
    name: str
    label: str
    pool: tuple[str, ...]
    consequence: str | None  # the consequence or condition of its `risks` line
    circumstances: Mapping[str, Value]  # turn circumstances
    about: str
    terrains: tuple[str, ...] = ()  # empty: it suits any terrain
    checks: tuple[tuple[tuple[str, ...], int], ...] = ()  # (pool, difficulty), for a location drawn from it
    location_values: Mapping[str, Value] = frozendict()  # location circumstances, for the same


class Translation(NamedTuple):
    labels: Mapping[str, str]  # by the ruleset's original text
    messages: Mapping[str, str]  # overrides of the engine's messages, by message key


@dataclass(frozen=True, eq=False)
class Ruleset:
    name: str
    title: str
    about: str
    sources: tuple[Source, ...]  # its own source, then those of its ancestors
    digest: str  # the SHA-256 of `sources`

    groups: Mapping[str, Group]
    fields: Mapping[str, Field]  # of a runner
    scene_fields: Mapping[str, Field]
    turn_fields: Mapping[str, Field]
    tracks: Mapping[str, Track]

    target: Formula[int]
    minimum_target: int
    categories: Mapping[str, Category]

    pools: tuple[tuple[str, ...], ...]  # the valid shapes: a group for each trait of a pool, in any order
    dice: Mapping[str, Dice]  # play selects the last whose `if` holds, or else the ordinary dice
    modifiers: Mapping[str, Modifier]
    outcomes: Mapping[str, Outcome]
    choices: Mapping[str, Choice]

    conditions: Mapping[str, Condition]
    consequences: Mapping[str, Consequence]
    default_consequence: str | None  # None: turns have no consequence

    uses_edge: bool
    order: Formula[int] | None  # the runner with the highest value rolls first; reads only `me` and `scene`
    has_unordered_ties: bool  # adjacent teams of equal `order` act in any order
    roller_predicate: Predicate  # whether a runner rolls; reads only `me`, `scene` and `edge`
    contest: Formula[int] | None  # the highest value wins; reads only `roll`. None: there are no contests
    contest_pools: tuple[tuple[str, ...], ...]

    rules: Mapping[str, Rule]
    endings: Mapping[str, Ending]
    options: Mapping[str, Option]
    complications: Mapping[str, Complication]
    translations: Mapping[str, Translation]  # by language

    dependencies: frozenset[str]  # the union of the dependencies of all its formulas

    playable: bool  # False if it is only for extending
    examples: tuple[Example, ...]  # examples are not inherited
    warnings: tuple[Diagnostic, ...]

    team_styles: Mapping[str, TeamStyle] = frozendict()
    actions: Mapping[str, Action] = frozendict()
    checks: Mapping[str, Check] = frozendict()
    actions_each_turn: Formula[int] | None = None  # evaluated at the start of an activation. None: 1
    usual_actions: tuple[UsualAction, ...] = ()
    usual_pool_score: Formula[int] | None = None  # the policy rolls the location's check with the highest value
    has_turn_roll: bool = True  # False: runners only take actions, and a declaration has no pool
    has_target: bool = True  # False: totals are neither shown nor tested
    hidden_total: Predicate = None  # whether players are denied a runner's total; reads `me` and `scene`. None: never

    movement: Literal["none", "route", "line"] = "none"  # what a runner's position is measured on
    unit: str = ""  # the label of a line's unit
    start_position: Formula[int] | None = None  # where a scene gives none; reads only `me` and `scene`. None: 0
    location_fields: Mapping[str, Field] = frozendict()
    terrains: Mapping[str, Group] = frozendict()

    caches: dict[object, Callable[..., object]] = field(default_factory=dict, repr=False)  # see `caching.py`
