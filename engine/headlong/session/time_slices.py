"""Limits on computation in the event loop: a deadline for each stage of a request, and time slices."""

import asyncio
from collections.abc import Callable, Iterable
from time import thread_time

from headlong import limits
from headlong.deadline import Deadline
from headlong.play.mechanics.targets import compute_target
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.steps import Step


class RequestDeadline(Deadline):
    """The deadline of one stage of a request. It must span no `await` other than its own `yield_control`."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(limits.REQUEST_TIMEOUT_SECONDS)

    async def yield_control(self) -> None:
        """Let the event loop serve other requests, and extend the deadline by the CPU time that they take."""
        start_seconds = thread_time()
        await asyncio.sleep(0)
        self._cpu_limit += thread_time() - start_seconds


async def run_in_slices[T](
    process_item: Callable[[T], object], items: Iterable[T], deadline: RequestDeadline | None = None
) -> None:
    """Call `process_item` on each of `items`. Work that fits in one slice never yields to the event loop."""
    slice_start = thread_time()
    for item in items:
        process_item(item)
        if thread_time() - slice_start >= limits.SLICE_SECONDS:
            await (deadline.yield_control() if deadline else asyncio.sleep(0))
            slice_start = thread_time()


async def precompute_targets(step: Step) -> None:
    """Fill the target cache for `step`, one runner at a time, so that building its views blocks only briefly.

    Targets dominate the cost of a view, since each prey is compared with every pursuer. Raises DeadlineExceededError.
    """
    deadline = RequestDeadline()
    state = WorkingState(step.ruleset, step.state, deadline=deadline)

    def cache_target(runner_id: int) -> None:
        deadline.check()
        compute_target(state, runner_id)

    await run_in_slices(cache_target, state.list_running(), deadline)
