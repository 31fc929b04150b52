"""An event loop with no threads and no real waiting, so that a test that uses it is deterministic."""

import asyncio
import selectors


class _VirtualTimeSelector(selectors.SelectSelector):
    """Advances the clock instead of sleeping."""

    seconds = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "The event loop is idle, so what the test is waiting for will never happen."
        self.seconds += timeout
        return []


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _VirtualTimeSelector()
        super().__init__(self._clock)
        self.iteration_count = 0
        self.is_in_executor = False  # the running code stands for work in another thread or process

    def time(self):
        return self._clock.seconds

    def run_in_executor(self, executor, function, *arguments):
        """Call `function` in a later iteration of this loop."""

        async def call_function():
            self.is_in_executor = True
            try:
                return function(*arguments)
            finally:
                self.is_in_executor = False

        return self.create_task(call_function())

    def _run_once(self):
        self.iteration_count += 1
        super()._run_once()
