"""The composition root: builds an `Engine` from its real dependencies, and serves it until it is stopped."""

import asyncio
import logging
import secrets
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from importlib.metadata import version
from pathlib import Path
lazy import resource

from pydantic import ValidationError

from headlong import limits
from headlong.catalog.file_writes import create_private_directory
from headlong.catalog.ruleset_registry import RulesetRegistry
from headlong.directories import get_rulesets_directory
from headlong.language.loader import RulesetLoader
from headlong.protocol.errors import RequestError, describe_first_error
from headlong.server.addresses import Addresses, is_loopback
from headlong.server.compile_thread import CompileThread
from headlong.server.connection_handler import ConnectionHandler
from headlong.server.credentials import KEYS_FILE_NAME, FileCredentials
from headlong.server.file_watcher import watch_directory
from headlong.server.foundry_installation import FoundryInstallation
from headlong.server.job_process import JobProcess
from headlong.server.listeners import Listeners
from headlong.server.log_output import redirect_log
from headlong.server.network_access import NetworkAccess
from headlong.server.problem_log import ProblemLog
from headlong.server.rate_limiter import RateLimiter
from headlong.session.engine import Engine
from headlong.session.interfaces import Desktop, JobRunners
from headlong.storage.database import open_database
from headlong.storage.store import Store

__all__ = ["Addresses", "serve"]

DATABASE_FILE_NAME = "chases.sqlite"

_logger = logging.getLogger(__name__)


async def serve(
    data_directory: Path,
    host: str,
    port: int | None,
    on_listening: Callable[[Addresses], None],
    write_log_line: Callable[[str], None],
    *,
    new_token: bool = False,
) -> None:
    """Listen on `host` and `port`, or on the previous port if that is None. Raises RequestError if it cannot start."""
    _create_directories(data_directory)
    _raise_open_file_limit()
    async with AsyncExitStack() as stack:
        loop, problems, quit_event = asyncio.get_running_loop(), ProblemLog(), asyncio.Event()
        stack.enter_context(redirect_log(write_log_line, problems))
        database = stack.enter_context(closing(open_database(data_directory / DATABASE_FILE_NAME, _logger.warning)))
        credentials = FileCredentials(data_directory / KEYS_FILE_NAME)
        listeners = Listeners(stack, lambda socket: connection_handler.handle_socket(socket))
        network = NetworkAccess(listeners, credentials)
        desktop = Desktop(data_directory, network, FoundryInstallation(data_directory), problems, quit_event.set)
        engine = _create_engine(stack, desktop, Store(database), credentials)
        connection_handler: ConnectionHandler = ConnectionHandler(engine)
        problems.on_change = lambda: loop.call_soon_threadsafe(engine.status.invalidate_status)
        stack.callback(engine.store.finish_erasure)
        if new_token:
            credentials.replace_token()
        stack.callback(asyncio.create_task(watch_directory(engine.rulesets.directory, engine.reload_rulesets)).cancel)
        await asyncio.sleep(0)  # The watcher starts before the first reload, so that no save is missed.
        await engine.reload_rulesets()
        await network.start_listening(host, credentials.port if port is None else port)
        on_listening(Addresses(credentials.get_gm_link(), credentials.get_pairing_code(), not is_loopback(host)))
        # These tasks end before the servers close, or the first would reopen them.
        async with asyncio.TaskGroup() as group:
            tasks = group.create_task(listeners.reopen_closed_sockets()), group.create_task(engine.odds.run_forever())
            await quit_event.wait()
            for task in tasks:
                task.cancel()


def roll_secure_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def _create_engine(stack: AsyncExitStack, desktop: Desktop, store: Store, credentials: FileCredentials) -> Engine:
    """Build the engine, and put the cleanup of its thread and its processes on `stack`."""

    def create_job_process(*, is_low_priority: bool) -> JobProcess:
        return stack.enter_context(closing(JobProcess(is_low_priority=is_low_priority)))

    data_directory = desktop.data_directory
    run_in_compile_thread = stack.enter_context(closing(CompileThread())).run_function
    try:
        return Engine(
            version=version("headlong"),
            store=store,
            rulesets=RulesetRegistry(get_rulesets_directory(data_directory), RulesetLoader(), run_in_compile_thread),
            credentials=credentials,
            desktop=desktop,
            request_limiter=RateLimiter(),
            job_runners=JobRunners(
                odds=create_job_process(is_low_priority=True),
                checks=create_job_process(is_low_priority=False),
                comparisons=create_job_process(is_low_priority=True),
            ),
            run_in_compile_thread=run_in_compile_thread,
            roll_die=roll_secure_die,
        )
    except ValidationError as error:
        path = data_directory / DATABASE_FILE_NAME
        raise RequestError("damaged_database", {"path": path, "cause": describe_first_error(error)}) from error


def _create_directories(data_directory: Path) -> None:
    try:
        create_private_directory(data_directory)
        get_rulesets_directory(data_directory).mkdir(exist_ok=True)
    except OSError as error:
        raise RequestError("cannot_open", {"path": data_directory, "cause": error.strerror}) from error


def _raise_open_file_limit() -> None:
    """The default soft limit is 256 on macOS and often 1,024 on Linux, which is less than MAX_CONNECTIONS."""
    if sys.platform != "win32":
        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        required_limit = min(hard_limit, 2 * limits.MAX_CONNECTIONS)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, required_limit), hard_limit))
