"""Replaces the clock that odds read, so that no result depends on the speed of the machine."""

from headlong.forecast import clock as forecast_clock


class FakeClock:
    """Advances by `tick_seconds` each time it is read. By default it stands still, so nothing times out."""

    def __init__(self):
        self.seconds = self.tick_seconds = 0.0

    def read_time(self):
        self.seconds += self.tick_seconds
        return self.seconds


def install_fake_clock(monkeypatch):
    clock = FakeClock()
    monkeypatch.setattr(forecast_clock, "monotonic", clock.read_time)
    return clock
