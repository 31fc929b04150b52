"""The clock of the time limits in this package. Each reading is also a point at which the work can be cancelled."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from time import monotonic

PROGRESS_INTERVAL_SECONDS = 0.1

# A job runner sets this to a predicate that becomes true when the result of its job is no longer needed.
cancellation_check: ContextVar[Callable[[], bool] | None] = ContextVar("cancellation_check", default=None)


class ComputationCancelledError(Exception):
    """Caches stay valid, so a later computation can resume from them."""


def read_clock() -> float:
    """Return `time.monotonic()`. Raise ComputationCancelledError if `cancellation_check` holds."""
    if (is_cancelled := cancellation_check.get()) and is_cancelled():
        raise ComputationCancelledError
    return monotonic()


def throttle_items[T](items: Iterable[T]) -> Iterator[T]:
    """Yield the first and the last of `items`, and in between at most one each `PROGRESS_INTERVAL_SECONDS`."""
    next_time, skipped_items = read_clock(), []
    for item in items:
        skipped_items = [item]
        if read_clock() >= next_time:
            yield skipped_items.pop()
            next_time = read_clock() + PROGRESS_INTERVAL_SECONDS
    yield from skipped_items
