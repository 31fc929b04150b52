"""Runs jobs in a child process, so that they never block the event loop and can be killed on a timeout."""

import asyncio
import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from multiprocessing.process import BaseProcess
from typing import Literal, cast

from headlong.errors import HeadlongError
from headlong.forecast.clock import ComputationCancelledError, cancellation_check
from headlong.protocol.errors import RequestError
from headlong.session.jobs import Job, JobContext, ProgressCallback

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Pipe
else:
    from multiprocessing.connection import Connection as Pipe

CANCEL_TIMEOUT_SECONDS = 5  # for a cancelled job to stop by itself, which keeps the process and its caches

type _Reply = (
    tuple[Literal["progress"], tuple[int, int, object]]
    | tuple[Literal["result"], object]
    | tuple[Literal["error"], Exception]
)


class JobCrashError(Exception):
    """A job raised an unexpected exception. The text is its traceback in the child process."""


class JobProcess:
    """Implements `session.interfaces.JobRunner`. The process starts with the first job, and again if it has ended."""

    def __init__(self, *, is_low_priority: bool) -> None:
        self._is_low_priority = is_low_priority
        self._lock = asyncio.Lock()
        self._child: tuple[BaseProcess, Pipe, ctypes.c_bool] | None = None

    async def run_job[T](self, job: Job[T], *, timeout_seconds: int, on_progress: ProgressCallback | None = None) -> T:
        """Raises `worker_lost` if the process dies. A timeout kills it, and so does a cancelled job that goes on."""
        async with self._lock:
            pipe, is_cancelled = self._start_process()
            is_cancelled.value = False
            exchange = asyncio.create_task(_exchange_messages(pipe, job, is_cancelled, on_progress))
            try:
                await asyncio.wait([exchange], timeout=timeout_seconds)
            except asyncio.CancelledError:
                is_cancelled.value = True
                await asyncio.wait([exchange], timeout=CANCEL_TIMEOUT_SECONDS)
                raise
            finally:
                has_timed_out = exchange.cancel()
                if has_timed_out or exchange.cancelled() or exchange.exception():
                    self.close()
        if has_timed_out:
            raise RequestError("too_slow", {"limit": timeout_seconds})
        reply = exchange.result()
        if reply[0] == "error":
            raise reply[1]
        return cast(T, reply[1])

    def close(self) -> None:
        """Kill the process, if it is running."""
        if self._child:
            process = self._child[0]
            process.kill()
            process.join()
            self._child = None

    def _start_process(self) -> tuple[Pipe, ctypes.c_bool]:
        """Return the pipe to the process, and the shared flag that cancels its job."""
        if not self._child or not self._child[0].is_alive():
            context = multiprocessing.get_context("spawn")
            parent_pipe, child_pipe = context.Pipe()
            is_cancelled = context.RawValue(ctypes.c_bool)
            arguments = child_pipe, is_cancelled, self._is_low_priority
            process = context.Process(target=_serve_jobs, args=arguments, daemon=True)
            process.start()
            child_pipe.close()
            self._child = process, parent_pipe, is_cancelled
        return self._child[1:]


async def _exchange_messages(
    pipe: Pipe, job: Job[object], is_cancelled: ctypes.c_bool, on_progress: ProgressCallback | None
) -> _Reply:
    """Send `job` to the child process, and return its last reply."""
    try:
        await asyncio.to_thread(pipe.send_bytes, pickle.dumps(job))
        reply: _Reply = await asyncio.to_thread(pipe.recv)
        while reply[0] == "progress":
            if on_progress and not is_cancelled.value:
                on_progress(*reply[1])
            reply = await asyncio.to_thread(pipe.recv)
    except (EOFError, OSError) as error:
        raise RequestError("worker_lost") from error
    return reply


def _serve_jobs(pipe: Pipe, is_cancelled: ctypes.c_bool, is_low_priority: bool) -> None:
    """The main function of the child process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group, and the parent handles it.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # This leaves the other cores to the event loop.
    if sys.platform != "win32" and is_low_priority:
        os.nice(10)
    cancellation_check.set(lambda: is_cancelled.value)
    context = JobContext(lambda *progress: pipe.send(("progress", progress)))
    try:
        while True:
            pipe.send(_execute_job(pipe.recv(), context))
    except EOFError, OSError:
        return  # The parent has exited.


def _execute_job(job: Job[object], context: JobContext) -> _Reply:
    """Errors other than RequestError are reduced to their text, as they may not survive pickling."""
    try:
        return "result", job(context)
    except ComputationCancelledError:
        return "error", RequestError("cancelled")
    except RequestError as error:
        return "error", error
    except HeadlongError as error:
        return "error", HeadlongError(str(error))
    except Exception:
        return "error", JobCrashError(traceback.format_exc())


def _exit_with_parent() -> None:
    """End this process when the parent ends, even if the parent is killed during a job."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
