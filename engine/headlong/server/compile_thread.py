"""The thread that compiles rulesets. A compiled ruleset cannot be pickled, so a job process could not return one."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor


class CompileThread:
    def __init__(self) -> None:
        # With one thread, calls end in the order submitted, and a text that is requested twice is compiled once.
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="compile")

    def run_function[*Arguments, T](
        self, function: Callable[[*Arguments], T], /, *arguments: *Arguments
    ) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._executor, function, *arguments)

    def close(self) -> None:
        """Drop the queued calls. The one that is running finishes before the interpreter exits."""
        self._executor.shutdown(wait=False, cancel_futures=True)
