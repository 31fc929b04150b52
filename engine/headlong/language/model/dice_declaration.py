"""A compiled `dice` declaration, and the statistics of a roll that formulas can read."""

from typing import Literal, NamedTuple

from headlong.language.model.formula import Formula

type Quantity = int | Formula[int]  # an int if the ruleset gives a literal
type Keep = Literal["all", "highest", "lowest"]


class DiceTerm(NamedTuple):
    """The dice of one size and group in a `roll` line, such as `1 d6 as wild`."""

    sides: Quantity
    dice_count: Quantity | None  # None: the pool size
    name: str = ""  # of its group
    label: str = ""
    is_subset: bool = False  # `N of them`: its dice replace some of those of the nearest earlier term that is not one
    can_fumble: bool = True


class Dice(NamedTuple):
    name: str  # "" for the ordinary dice
    label: str
    when: Formula[bool] | None
    terms: tuple[DiceTerm, ...]
    sides: int  # of the largest die that a term can have
    plus_pool: bool = False  # the pool size is added to `roll.total`
    plus: Quantity | None = None  # also added to `roll.total`
    succeed: Quantity | None = None  # this face or higher is a success
    fumble: Quantity | None = None  # this face or lower is a fumble, which is never rerolled as a failure
    again: Quantity | None = None  # this face or higher adds a die
    is_again_on_highest: bool = False  # so does the highest face of a die that has fewer than `again` sides
    adds_up: bool = False  # an added die is summed into the die that added it
    never_again: bool = False  # "again" adjustments do not apply
    rerolls_failures: bool = False
    keep: Keep = "all"  # which dice count
    keep_count: Quantity = 1
    under: Quantity | Literal["pool"] | None = None  # the limit of a roll-under
    bonus_dice: Quantity | None = None  # negative for penalty dice
    extra_successes: Formula[int] | None = None
    has_repeats: bool = True  # False: its one die is drawn like a deck
    about: str = ""

    @property
    def uses_pool_as_count(self) -> bool:
        return any(term.dice_count is None for term in self.terms)

    @property
    def reads_pool(self) -> bool:
        """Whether the pool size is the number of dice, added to them, or their limit."""
        return self.uses_pool_as_count or self.plus_pool or self.under == "pool"

    @property
    def can_succeed(self) -> bool:
        return self.succeed is not None or self.under is not None or self.extra_successes is not None

    @property
    def drops_dice(self) -> bool:
        return self.keep != "all" or self.bonus_dice is not None

    @property
    def can_add_dice(self) -> bool:
        """Whether `again` adjustments apply."""
        return not self.never_again and self.under is None and (self.adds_up or not self.drops_dice)

    def list_formulas(self) -> list[Formula[int]]:
        """Return every formula but the predicate."""
        values = (*self._replace(when=None), *(value for term in self.terms for value in term))
        return [value for value in values if isinstance(value, Formula)]


class Reroll(NamedTuple):
    """The `reroll` line of an after-roll choice."""

    selection: Literal["picked", "failures", "all"]
    max_count: Formula[int] | None = None  # for "picked"
    excluded_groups: tuple[str, ...] = ()


class RollStatistic(NamedTuple):
    """A number such as `count of 10 in hunger` or `wild.highest`. It reads every die not rerolled, kept or not."""

    kind: Literal["count", "successes", "fumbles", "highest", "lowest", "sum"]
    group: str = ""  # "" for all the dice
    minimum_face: int = 0  # `count` counts the faces in this inclusive range
    maximum_face: int = 0

    def to_key(self) -> str:
        """Return its key in `RollResult.statistics`. A formula that reads it has the dependency "roll.KEY"."""
        return f"{self.kind} {self.minimum_face} {self.maximum_face} {self.group}"


def list_statistics(dependencies: frozenset[str]) -> list[RollStatistic]:
    """Return the statistics that `dependencies` name, in sorted order."""
    keys = sorted(path.removeprefix("roll.") for path in dependencies if path.startswith("roll.") and " " in path)
    return [
        RollStatistic(kind, group, int(minimum), int(maximum))  # type: ignore[arg-type]
        for kind, minimum, maximum, group in (key.split(" ") for key in keys)
    ]
