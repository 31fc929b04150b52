"""Limits the request rate of the GM and of each player, across all their connections."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from headlong import limits
from headlong.protocol.errors import RequestError

# A player's request that uses more CPU time than this is charged extra, which caps the player's share of the CPU.
HEAVY_REQUEST_SECONDS = 0.02
MAX_PLAYER_CPU_SHARE = 0.1
MAX_EXTRA_CHARGE_SECONDS = 2.0  # The first request after a start may have to open every chase.


class RateLimiter:
    """A leaky bucket: each request moves the time at which its sender's bucket is empty further into the future."""

    def __init__(self) -> None:
        self._empty_times: defaultdict[str | None, float] = defaultdict(float)  # by player; None is the GM

    @contextmanager
    def charge_request(self, player: str | None) -> Iterator[None]:
        rate = limits.GM_REQUESTS_PER_SECOND if player is None else limits.PLAYER_REQUESTS_PER_SECOND
        current_time, start_cpu_seconds = time.monotonic(), time.thread_time()
        empty_time = max(self._empty_times[player], current_time) + 1 / rate
        if empty_time > current_time + limits.RATE_BURST_SECONDS:
            raise RequestError("too_fast", {"limit": rate})
        self._empty_times[player] = empty_time
        try:
            yield
        finally:
            if player and (cpu_seconds := time.thread_time() - start_cpu_seconds) > HEAVY_REQUEST_SECONDS:
                self._empty_times[player] += min(cpu_seconds / MAX_PLAYER_CPU_SHARE, MAX_EXTRA_CHARGE_SECONDS)
