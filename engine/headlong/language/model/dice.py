"""Constraints on dice and pools that both the compiler and play apply."""

from collections.abc import Mapping
from itertools import permutations, product

from headlong.language.model.ruleset import Field

type PoolShape = tuple[str, ...]  # one group name for each trait of a pool


def get_minimum_again_face(sides: int) -> int:
    """Return the lowest valid `again` face. At most half the faces may add a die, so that a roll terminates."""
    return (sides + 1) // 2 + 1


def is_valid_pool_shape(traits: tuple[str, ...], fields: Mapping[str, Field], shapes: tuple[PoolShape, ...]) -> bool:
    """Return whether `traits` are distinct and, in some order, belong to the groups of one of `shapes`."""
    return len(set(traits)) == len(traits) and any(
        all(name in fields and group in fields[name].groups for name, group in zip(traits, order, strict=True))
        for shape in shapes
        if len(shape) == len(traits)
        for order in permutations(shape)
    )


def find_first_pool(shape: PoolShape, fields: Mapping[str, Field]) -> tuple[str, ...] | None:
    """Return the first distinct traits, in declaration order, that match `shape`."""
    members = ([name for name, field in fields.items() if group in field.groups][: len(shape)] for group in shape)
    return next((traits for traits in product(*members) if len(set(traits)) == len(traits)), None)
