"""A row of the benchmark report, and interleaved timing."""

from collections.abc import Callable
from typing import NamedTuple

type Timer = Callable[[], float]  # runs the work once, and returns the seconds that it took


class Measurement(NamedTuple):
    label: str
    seconds: float
    baseline_seconds: float
    show_speedup: bool = False  # format a lead as "Nx faster", not as a fraction of the time

    def __str__(self) -> str:
        speedup = self.baseline_seconds / self.seconds
        ratio = f"{speedup:,.1f}x faster" if self.show_speedup and speedup > 1 else f"{1 / speedup:.2f}x the time"
        durations = _format_duration(self.seconds), _format_duration(self.baseline_seconds)
        return f"| {' | '.join([self.label, *durations, ratio])} |"


def _format_duration(seconds: float) -> str:
    unit, scale = ("µs", 1e6) if seconds < 1e-3 else ("ms", 1e3) if seconds < 1 else ("s", 1)
    return f"{seconds * scale:.3g} {unit}"


def measure_minimums(round_count: int, *timers: Timer) -> list[float]:
    """Return each timer's minimum over `round_count` rounds. Timers are interleaved, so all see the same load."""
    return [min(times) for times in zip(*([timer() for timer in timers] for _ in range(round_count)), strict=True)]
