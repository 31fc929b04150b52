"""Throws dice. The caller supplies the faces, from a random source or from real dice."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from headlong.language.model.dice import get_minimum_again_face
from headlong.play.mechanics.dice_scoring import classify_value, mark_dice
from headlong.play.mechanics.dice_scoring import replace_successes as replace_successes
from headlong.play.mechanics.dice_scoring import summarize_dice as summarize_dice
from headlong.play.model.events import CommandError
from headlong.play.model.rolls import PERCENTILE_SIDES, DiceGroup, DiceSpec, Die, Origin

type DieRoller = Callable[[int], int]  # takes the number of sides and returns a face


class DieRequest(NamedTuple):
    """A die that is about to be thrown. The fields are those of `Die`."""

    origin: Origin
    group: int
    source: int | None = None


def get_again_face(spec: DiceSpec, sides: int) -> int | None:
    """Return the lowest face that adds a die on a die of `sides` sides, which may be above its highest face."""
    if spec.again is None:
        return None
    return max(min(spec.again, sides) if spec.is_again_on_highest else spec.again, get_minimum_again_face(sides))


def list_faces(spec: DiceSpec, sides: int) -> Sequence[int]:
    """Return the faces that a die of `sides` sides can show."""
    faces = range(1, sides + 1)
    return [face for face in faces if face not in spec.excluded_faces] if spec.excluded_faces else faces


def evaluate_die(
    spec: DiceSpec,
    group: DiceGroup,
    face: int,
    origin: Origin,
    group_index: int = 0,
    source: int | None = None,
    throw: int = 0,
) -> Die:
    """Return the die as if it were thrown alone. `mark_dice` applies the rules that involve several dice."""
    is_success, is_fumble = classify_value(spec, group, face)
    is_rerolled = spec.rote and origin == "first" and not is_success and not is_fumble
    again_face = get_again_face(spec, group.sides)
    explodes = again_face is not None and face >= again_face and not is_rerolled
    return Die(face, origin, not is_rerolled, is_success, is_fumble, explodes, group_index, source, throw)


def roll_dice(spec: DiceSpec, roll_die: DieRoller) -> tuple[Die, ...]:
    """Return the dice in throwing order: the first throw, group by group, then the rerolls, then the added dice."""
    if spec.shares_units:
        return extend_dice(spec, (), _request_first_throw(spec), roll_die, None)
    dice = [outcomes[roll_die(len(outcomes)) - 1] for outcomes in _tabulate_first_throw(spec)]
    return _throw_requests(spec, dice, 0, (), partial(_roll_face, spec, roll_die))


def evaluate_entered_faces(spec: DiceSpec, faces: Sequence[int]) -> tuple[Die, ...]:
    """Return the dice for `faces`, in throwing order. Raise CommandError if a face or the number of faces is wrong."""
    return _throw_entered_faces(spec, (), _request_first_throw(spec), faces)


def throw_dice(spec: DiceSpec, roll_die: DieRoller, faces: Sequence[int] | None) -> tuple[Die, ...]:
    """Return the dice for `faces` or, if that is None, for the faces that `roll_die` returns."""
    return roll_dice(spec, roll_die) if faces is None else evaluate_entered_faces(spec, faces)


def extend_dice(
    spec: DiceSpec,
    dice: Sequence[Die],
    requests: Sequence[DieRequest],
    roll_die: DieRoller,
    faces: Sequence[int] | None,
) -> tuple[Die, ...]:
    """Return `dice`, followed by the requested dice and those that they cause. `faces` overrides `roll_die`."""
    if faces is not None:
        return _throw_entered_faces(spec, dice, requests, faces)
    return _throw_requests(spec, list(dice), len(dice), requests, partial(_roll_face, spec, roll_die))


def _roll_face(spec: DiceSpec, roll_die: DieRoller, group: DiceGroup, units: int | None) -> int:
    if units is not None:
        return combine_percentile_digits(roll_die(10) % 10, units)
    faces = list_faces(spec, group.sides)
    return faces[roll_die(len(faces)) - 1]


@lru_cache(maxsize=256)
def _tabulate_first_throw(spec: DiceSpec) -> list[list[Die]]:
    """Return, for each die of the first throw, a `Die` for each of its faces. Sampled odds throw millions of dice."""
    tables: list[list[Die]] = []
    for index, group in enumerate(spec.list_groups()):
        dice = [evaluate_die(spec, group, face, "first", index) for face in list_faces(spec, group.sides)]
        tables += [dice] * group.dice_count
    return tables


def combine_percentile_digits(tens: int, units: int) -> int:
    return 10 * tens + units or PERCENTILE_SIDES


def _request_first_throw(spec: DiceSpec) -> list[DieRequest]:
    groups = enumerate(spec.list_groups())
    return [request for index, group in groups for request in [DieRequest("first", index)] * group.dice_count]


def _throw_requests(
    spec: DiceSpec,
    dice: list[Die],
    start: int,
    requests: Iterable[DieRequest],
    get_face: Callable[[DiceGroup, int | None], int],
) -> tuple[Die, ...]:
    """Append the requested dice to `dice`, then those that the dice from index `start` cause.

    `get_face` takes the die's group and, for an extra tens die, the units digit that it shares.
    """
    throw = dice[start - 1].throw + 1 if start else 0

    def throw_die(origin: Origin, group_index: int, source: int | None) -> None:
        group = spec.list_groups()[group_index]
        units = dice[start].face % 10 if spec.shares_units and len(dice) > start else None
        dice.append(evaluate_die(spec, group, get_face(group, units), origin, group_index, source, throw))

    for request in requests:
        throw_die(*request)
    for index in range(start, len(dice)) if spec.rote else ():
        if not dice[index].is_counted:
            throw_die("reroll", dice[index].group, index)
    for index, die in enumerate(dice):  # also iterates over the appended dice, which can explode too
        if die.explodes and index >= start:
            throw_die("added", die.group, index)
    return mark_dice(spec, dice)


def _throw_entered_faces(
    spec: DiceSpec, earlier_dice: Sequence[Die], requests: Sequence[DieRequest], faces: Sequence[int]
) -> tuple[Die, ...]:
    remaining_faces = enumerate(faces, 1)

    def read_face(group: DiceGroup, units: int | None) -> int:
        position, face = next(remaining_faces, (0, None))
        if face is None:  # padding that needs no further die makes the error report the minimum number of faces
            return min(list_faces(spec, group.sides), key=lambda face: _needs_another_die(spec, group, face))
        if units is not None:
            return _read_tens_die(face, units)
        _validate_face(spec, group, face, position)
        return face

    dice = _throw_requests(spec, list(earlier_dice), len(earlier_dice), requests, read_face)
    if (needed := len(dice) - len(earlier_dice)) != len(faces):
        extra_count = needed - len(requests)
        code = "faces_with_extra" if extra_count else "percentile_faces" if spec.shares_units else "faces"
        raise CommandError(code, needed=needed, given=len(faces), first=len(requests), extra=extra_count)
    return dice


def _read_tens_die(face: int, units: int) -> int:
    """`face` is what the tens die shows, where 00 is 0 or 100, or else the result that it gives with `units`."""
    if not 0 <= face <= PERCENTILE_SIDES or face % 10 not in (0, units):
        raise CommandError("no_such_tens", face=face)
    return combine_percentile_digits(face // 10 % 10, units)


def _validate_face(spec: DiceSpec, group: DiceGroup, face: int, position: int) -> None:
    if not 1 <= face <= group.sides:
        if any(other.sides != group.sides for other in spec.groups):
            raise CommandError("no_such_face_at", face=face, sides=group.sides, position=position)
        raise CommandError("no_such_face", face=face, sides=group.sides)
    if face in spec.excluded_faces:
        raise CommandError("face_drawn", face=face)


def _needs_another_die(spec: DiceSpec, group: DiceGroup, face: int) -> tuple[bool, bool]:
    """Return whether `face` adds a die, and whether it is rerolled on the first throw."""
    return evaluate_die(spec, group, face, "added").explodes, not evaluate_die(spec, group, face, "first").is_counted
