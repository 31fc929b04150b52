"""The error and the predicates that the validators of imported steps share."""

from collections.abc import Iterable, Sequence

from headlong import limits
from headlong.errors import HeadlongError


class InvariantError(HeadlongError):
    """The message names the offending field."""


def check_field(condition: object, field: str) -> None:
    """Raise InvariantError for the stored key `field` unless `condition` is true."""
    if not condition:
        raise InvariantError(field)


def are_distinct(items: Sequence[object]) -> bool:
    return len(set(items)) == len(items)


def are_in_range(values: Iterable[object]) -> bool:
    return all(abs(value) <= limits.MAX_NUMBER for value in values if isinstance(value, int))
