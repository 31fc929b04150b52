"""Evaluates a `dice` declaration for one roll, which gives its `DiceSpec`."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from headlong import limits
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.dice import get_minimum_again_face
from headlong.language.model.dice_declaration import Dice, Quantity, RollStatistic, list_statistics
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.extra_successes import bind_extra_successes
from headlong.play.model.rolls import DiceGroup, DiceSpec


@dataclass(slots=True)
class DiceChanges:
    """What adjustments, the runner's sheet and the GM's bonus change about the dice, besides their number."""

    again_faces: list[int] = field(default_factory=list)
    is_again_disabled: bool = False
    rerolls_failures: bool = False
    succeed: int | None = None

    def apply_change(self, kind: str, amount: int) -> None:
        """`kind` is an `Adjustment.kind`."""
        match kind:
            case "again":
                self.again_faces.append(amount)
            case "no again":
                self.is_again_disabled = True
            case "rote":
                self.rerolls_failures = True
            case "succeed":
                self.succeed = int(amount)


def build_dice_spec(context: RunnerContext, dice: Dice, changes: DiceChanges) -> DiceSpec:
    """`context.size` must be set. In a forecast, `dice_count`, `plus` and `again` may be a `BatchedInt`."""
    first_term = dice.terms[0]
    if len(dice.terms) == 1 and not first_term.name:
        groups: tuple[DiceGroup, ...] = ()
        sides, dice_count = _evaluate_sides(context, first_term.sides), _evaluate_count(context, first_term.dice_count)
    else:
        groups = _evaluate_groups(context, dice)
        sides, dice_count = max(group.sides for group in groups), sum(group.dice_count for group in groups)
    plus = context.size if dice.plus_pool else None
    if dice.plus is not None:
        plus = (plus or 0) + _evaluate_quantity(context, dice.plus)
    succeed = None
    if dice.succeed is not None:
        succeed = max(_evaluate_quantity(context, dice.succeed) if changes.succeed is None else changes.succeed, 1)
    again_faces = changes.again_faces
    if dice.again is not None:
        again_faces = [*again_faces, sides if dice.is_again_on_highest else _evaluate_quantity(context, dice.again)]
    again = None
    if again_faces and dice.can_add_dice and not changes.is_again_disabled:
        again = max(min(again_faces), get_minimum_again_face(min(group.sides for group in groups) if groups else sides))
    spec = DiceSpec(
        sides,
        dice_count,
        plus,
        succeed,
        fumble=None if dice.fumble is None else _evaluate_quantity(context, dice.fumble),
        again=again,
        rote=(dice.rerolls_failures or changes.rerolls_failures)
        and succeed is not None
        and not (dice.drops_dice or dice.adds_up),
        keep=dice.keep,
        keep_count=max(_evaluate_quantity(context, dice.keep_count), 0),
        groups=groups,
        is_again_on_highest=dice.is_again_on_highest,
        adds_up=dice.adds_up,
        under=None if dice.under is None else _evaluate_limit(context, dice.under),
        extra_successes=bind_extra_successes(dice.extra_successes, context) if dice.extra_successes else "",
        statistics=_list_read_statistics(context.state.ruleset),
    )
    return spec if dice.bonus_dice is None else _add_bonus_dice(spec, _evaluate_quantity(context, dice.bonus_dice))


def exclude_faces(spec: DiceSpec, faces: Iterable[int]) -> DiceSpec:
    """Return `spec` without `faces`. If no face would remain, the deck is reshuffled, so none is excluded."""
    excluded_faces = tuple(sorted({face for face in faces if 1 <= face <= spec.sides}))
    return spec._replace(excluded_faces=excluded_faces if len(excluded_faces) < spec.sides else ())


@cache_per_ruleset(maxsize=1)
def _list_read_statistics(ruleset: Ruleset) -> tuple[RollStatistic, ...]:
    return tuple(list_statistics(ruleset.dependencies))


def _evaluate_quantity(context: RunnerContext, quantity: Quantity) -> int:
    return quantity if isinstance(quantity, int) else int(quantity.evaluate(context))


def _evaluate_limit(context: RunnerContext, limit: Quantity | str) -> int:
    return int(context.size) if isinstance(limit, str) else _evaluate_quantity(context, limit)


def _evaluate_sides(context: RunnerContext, sides: Quantity) -> int:
    return min(max(_evaluate_quantity(context, sides), 2), limits.MAX_DIE_SIDES)


def _evaluate_count(context: RunnerContext, dice_count: Quantity | None) -> int:
    return max(context.size if dice_count is None else _evaluate_quantity(context, dice_count), 0)


def _evaluate_groups(context: RunnerContext, dice: Dice) -> tuple[DiceGroup, ...]:
    groups: list[DiceGroup] = []
    whole_index = 0  # of the group from which a subset takes its dice
    for term in dice.terms:
        dice_count = int(_evaluate_count(context, term.dice_count))
        if term.is_subset:
            whole = groups[whole_index]
            dice_count = min(dice_count, whole.dice_count)
            groups[whole_index] = whole._replace(dice_count=whole.dice_count - dice_count)
        else:
            whole_index = len(groups)
        sides = _evaluate_sides(context, term.sides)
        groups.append(DiceGroup(sides, dice_count, term.name, term.label, term.can_fumble))
    return tuple(groups)


def _add_bonus_dice(spec: DiceSpec, bonus_dice: int) -> DiceSpec:
    """Throw `abs(bonus_dice)` more dice, and keep the original number: the best for a bonus, else the worst."""
    if not bonus_dice or not spec.dice_count:
        return spec
    dice_count = int(spec.dice_count) + abs(bonus_dice)
    return spec._replace(
        dice_count=dice_count,
        groups=tuple(group._replace(dice_count=dice_count) for group in spec.groups),
        keep="highest" if (bonus_dice > 0) == (spec.under is None) else "lowest",
        keep_count=int(spec.dice_count),
        bonus_dice=bonus_dice,
    )
