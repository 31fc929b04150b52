"""A cooperative CPU-time limit for play and rendering.

A ruleset's limits bound each of its parts, but its effects, its targets and the runners multiply. The loops over
those call `Deadline.check`, so that work stops at a known point and no signal or thread is needed.
"""

import math
from time import monotonic, thread_time
from typing import override

from headlong.errors import HeadlongError


class DeadlineExceededError(HeadlongError):
    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds

    @override
    def __str__(self) -> str:
        return f"This took more than the limit of {self.seconds:g} seconds. Simplify the ruleset or use fewer runners."


class Deadline:
    """Allows `seconds` of the current thread's CPU time, so a busy or sleeping machine does not exhaust it."""

    __slots__ = ("_cpu_limit", "_next_cpu_check", "seconds")

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._cpu_limit = thread_time() + seconds
        self._next_cpu_check = monotonic() + seconds

    def check(self) -> None:
        """Raise DeadlineExceededError if the time is used up."""
        # CPU time cannot outrun wall time, and the wall clock is much cheaper to read.
        if monotonic() >= self._next_cpu_check:
            remaining_seconds = self._cpu_limit - thread_time()
            if remaining_seconds <= 0:
                raise DeadlineExceededError(self.seconds)
            self._next_cpu_check = monotonic() + remaining_seconds


class _NoDeadline(Deadline):
    """Never expires. Odds call `check` very often, so it does not read the clock."""

    __slots__ = ()

    @override
    def check(self) -> None:
        pass


NO_DEADLINE: Deadline = _NoDeadline(math.inf)
