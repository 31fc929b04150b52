"""Compiled expressions, and the context in which they are evaluated."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

Value = int | bool | str  # a str is the name of one of a circumstance's choices
Relation = Literal["opponent", "victim", "leader"]
RunnerGroup = Literal["everyone", "team", "side", "opponents", "opposing team", "prey", "pursuer", "neutral"]


class Pool(NamedTuple):
    """The pool of a roll. Its field names appear in "fact" expressions, such as "pool.declared"."""

    traits: tuple[str, ...]
    declared: bool  # it is the pool that the turn declared; always True in a contest and for a flat pool
    specialty: bool  # the runner has a specialty in one of its traits
    flat: bool  # the runner has one fixed pool size instead of traits, so `pool has TRAIT at N` is false
    specialties: int = 0  # the number of specialties that the runner has in its traits


class RollResult(NamedTuple):
    """Statistics of the counted dice. The field names are the language's `roll.NAME`, so they cannot be renamed."""

    successes: int = 0
    fumbles: int = 0
    highest: int = 0
    lowest: int = 0
    sum: int = 0
    total: int = 0  # `sum`, plus the pool size if the dice are "plus the pool"
    score: int = 0  # what is compared with a difficulty: `successes`, `total`, or the margin of a roll-under
    statistics: tuple[tuple[str, int], ...] = ()  # (`RollStatistic.to_key`, value); not in the language by this name


class EvaluationContext(Protocol):
    """What a formula can read, from one runner's point of view. `analysis.scopes` limits what each line may use.

    The attribute names appear as strings in `Expression` leaves, `Formula.dependencies` and message keys.

    me, opponent: the current value of each trait, circumstance and counter, and the keys "side", "has CONDITION"
        and "unchanged TRAIT". `me` is the language's `self`.
    scene: the scene's fields, and the keys "has CONDITION" and "option OPTION".
    terms: the turn's circumstances, which the language writes `turn.NAME`.
    turn: the turn number, which is 0 at the start of a chase.
    total, target, opponent_total, opponent_target: the language's `self.total` and so on.
    edge: whether the runner's side has the Edge, or None if neither side has it.
    size: the language's `pool.size`.
    outcome: the name of the roll's outcome.
    difficulty: the language's `pool.difficulty`: of the check, or of the location's check that is rolled, or else 0.
    purpose: the name of the action or check that is rolled, "the turn" or "a contest".
    here: the circumstances of the runner's location, and the key "has checks".
    position, gap, route_length: the language's `self.position`, `gap` and `route.length`.
    actions_left: the language's `self.actions`.
    chosen: the names of the actions that the runner has taken in this turn.
    is_leader: whether the runner leads their team. A runner without a team is their own leader.
    style: the name of the style of the runner's team, or "".
    """

    @property
    def me(self) -> Mapping[str, Any]: ...
    @property
    def opponent(self) -> Mapping[str, Any]: ...
    @property
    def scene(self) -> Mapping[str, Any]: ...
    @property
    def terms(self) -> Mapping[str, Any]: ...
    @property
    def turn(self) -> int: ...
    @property
    def total(self) -> int: ...
    @property
    def opponent_total(self) -> int: ...
    @property
    def target(self) -> int: ...
    @property
    def opponent_target(self) -> int: ...
    @property
    def edge(self) -> bool | None: ...
    @property
    def pool(self) -> Pool: ...
    @property
    def size(self) -> int: ...
    @property
    def roll(self) -> RollResult: ...
    @property
    def outcome(self) -> str: ...
    @property
    def difficulty(self) -> int: ...
    @property
    def purpose(self) -> str: ...
    @property
    def here(self) -> Mapping[str, Any]: ...
    @property
    def position(self) -> int: ...
    @property
    def gap(self) -> int: ...
    @property
    def route_length(self) -> int: ...
    @property
    def actions_left(self) -> int: ...
    @property
    def chosen(self) -> tuple[str, ...]: ...
    @property
    def is_leader(self) -> bool: ...
    @property
    def style(self) -> str: ...

    def get_related(self, relation: Relation) -> EvaluationContext:
        """Return the context of another runner, with the same roll."""

    def list_group(self, group: RunnerGroup, is_here_only: bool) -> Sequence[EvaluationContext]:
        """Return the context of each running runner in `group`, with the same roll."""


class Expression(NamedTuple):
    """A checked expression tree, used for compilation, interval analysis and the rules reference.

    The operands of each operator are:

    "constant": the value.
    "read": a mapping attribute of `EvaluationContext`, and a key.
    "fact": a dotted attribute path into `EvaluationContext`.
    "pool has": the names as written, the set of traits that they match, and the required value or None.
    "named": the label, the expression and the kind of a `define` or `kind of pool`.
    "chose": the name of an action.
    "statistic": a `RollStatistic`, and the label of its group of dice.
    "related": a `Relation`, and the expression that is evaluated for that runner.
    "aggregate": "lowest", "highest", "sum" or "number", a `RunnerGroup`, whether only the runners at the position of
        `self` count, and the expression that is evaluated for each of them.
    "clamp": an expression, the minimum and the maximum. It never appears in `Formula.expression`.
    Any other operator: expressions.
    """

    operator: str
    operands: tuple[Any, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Formula[Result]:
    """A checked and compiled expression."""

    evaluate: Callable[[EvaluationContext], Result]
    # The paths into `EvaluationContext` that it reads, such as "turn", "pool", "me.speed" and "roll.successes".
    # What it reads as `me.KEY` of another runner is "others.KEY". Any other read of one adds "others" to its own path.
    dependencies: frozenset[str]
    expression: Expression
