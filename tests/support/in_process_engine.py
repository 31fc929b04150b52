"""The session package in the test's own process, with a real SQLite store and real ruleset and key files.

Connections are in memory and jobs run inline. The event loop runs only while a client waits for a message, and its
timers take no real time.
"""

import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from headlong.catalog.ruleset_registry import RulesetRegistry
from headlong.directories import get_rulesets_directory
from headlong.language.loader import RulesetLoader
from headlong.server.app import DATABASE_FILE_NAME, roll_secure_die
from headlong.server.credentials import KEYS_FILE_NAME, FileCredentials
from headlong.server.problem_log import ProblemLog
from headlong.server.rate_limiter import RateLimiter
from headlong.session.connection_loop import accept_connection, serve_connection
from headlong.session.engine import Engine
from headlong.session.interfaces import Desktop, JobRunners
from headlong.session.jobs import JobContext
from headlong.storage.database import open_database
from headlong.storage.store import Store
from tests.support.protocol_client import ClientFactory, ProtocolClient
from tests.support.virtual_time import VirtualTimeLoop

BUNDLED_LOADER = RulesetLoader()  # shared, so that each bundled ruleset is compiled once


class SocketClosedError(Exception):
    """The engine has closed the connection, and all its messages have been read."""


class InlineJobRunner:
    """Runs each job in the event loop's thread. While `is_running` is clear, jobs wait."""

    _context = JobContext(None)  # shared for its cache of compiled rulesets

    def __init__(self):
        self.is_running = asyncio.Event()
        self.is_running.set()
        self.blocked_jobs = set()  # the names of the functions whose jobs wait until they are cancelled
        self.submitted_jobs = []  # the names of their functions

    async def run_job(self, job, *, timeout_seconds, on_progress=None):
        self.submitted_jobs.append(job.func.__name__)
        await self.is_running.wait()
        if job.func.__name__ in self.blocked_jobs:
            await asyncio.Future()

        def execute_job():
            self._context.report_progress = on_progress
            return pickle.loads(pickle.dumps(job))(self._context)

        return await asyncio.to_thread(execute_job)


class _OfflineNetwork:
    def get_status(self):
        return {"address": None, "lost": False}


class _MemoryTransport:
    def __init__(self):
        self.to_engine, self.to_client = asyncio.Queue(), asyncio.Queue()
        self.is_closed = False

    def send_data(self, data):
        if not self.is_closed:
            self.to_client.put_nowait(data.decode())

    def close(self):
        self.is_closed = True
        self.to_engine.shutdown()
        self.to_client.shutdown()

    async def serve_client(self, engine):
        if connection := accept_connection(engine, self, await self.to_engine.get()):
            await serve_connection(engine, connection, self._iterate_messages())

    async def _iterate_messages(self):
        try:
            while True:
                yield await self.to_engine.get()
        except asyncio.QueueShutDown:
            return


class _MemorySocket:
    """The client's end of a `_MemoryTransport`, with the methods of a synchronous websocket."""

    def __init__(self, engine):
        self._engine, self._transport = engine, _MemoryTransport()
        self._task = engine.loop.create_task(self._transport.serve_client(engine.core))

    def send(self, text):
        if self._transport.is_closed:
            raise SocketClosedError
        self._transport.to_engine.put_nowait(text)

    def recv(self, timeout):
        try:
            if not self._transport.to_client.empty():
                return self._transport.to_client.get_nowait()
            return self._engine.run_until_complete(asyncio.wait_for(self._transport.to_client.get(), timeout))
        except asyncio.QueueShutDown:
            raise SocketClosedError from None

    def close(self):
        self._transport.close()
        self._engine.run_until_complete(self._task)


class InMemoryClient(ProtocolClient):
    def open_socket(self, engine):
        return closing(_MemorySocket(engine))


class InProcessEngine(ClientFactory):
    """Has the methods of `ServerProcess` that do not concern the process. `core` is the `Engine` under test."""

    def __init__(self, data_directory):
        super().__init__()
        self.data = Path(data_directory)
        self.rulesets_directory = get_rulesets_directory(self.data)
        self.rulesets_directory.mkdir(parents=True)
        self.loop = None

    def start(self):
        # Playwright leaves an event loop running in the main thread, which would keep this one from starting there.
        self._thread, self.loop = ThreadPoolExecutor(1), VirtualTimeLoop()
        self.run_until_complete(self._start_core())
        return self

    def stop(self):
        if self.loop:
            self.close_clients()
            self.run_until_complete(self._stop_core())
            self._thread.shutdown()
            self.loop.close()
            self.loop = None

    def restart(self):
        self.stop()
        self.start()

    def create_client(self, key, **hello):
        return InMemoryClient(self, key, **hello)

    def run_until_complete(self, awaitable):
        return self._thread.submit(self.loop.run_until_complete, awaitable).result()

    def advance_time(self, seconds):
        """Run the engine until `seconds` of virtual time have passed and it is idle."""
        self.run_until_complete(asyncio.sleep(seconds))

    async def _start_core(self):
        self.database = open_database(self.data / DATABASE_FILE_NAME, print)
        self.database.execute("PRAGMA synchronous = OFF")  # tests/storage covers durability.
        credentials = FileCredentials(self.data / KEYS_FILE_NAME)
        self.token = credentials.get_pairing_code().partition("#")[2]
        run_in_compile_thread = partial(self.loop.run_in_executor, None)
        self.core = Engine(
            version="0.0.0",
            store=Store(self.database),
            rulesets=RulesetRegistry(self.rulesets_directory, BUNDLED_LOADER, run_in_compile_thread),
            credentials=credentials,
            desktop=Desktop(self.data, _OfflineNetwork(), None, ProblemLog(), None),  # tests/server covers the rest.
            request_limiter=RateLimiter(),
            job_runners=JobRunners(InlineJobRunner(), InlineJobRunner(), InlineJobRunner()),
            run_in_compile_thread=run_in_compile_thread,
            roll_die=roll_secure_die,
        )
        await self.core.reload_rulesets()
        self._odds_task = asyncio.create_task(self.core.odds.run_forever())

    async def _stop_core(self):
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await self.loop.shutdown_asyncgens()
        self.database.close()
