"""All stored chases, by id. A chase's session is loaded from the store when it is first opened."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from weakref import WeakSet

from headlong import limits
from headlong.catalog.ruleset_registry import ThreadRunner
from headlong.language.model.ruleset import Ruleset
from headlong.protocol.errors import RequestError
from headlong.session.chase_session import ChaseSession, Watcher
from headlong.session.connections import Connection
from headlong.session.interfaces import DieRoller
from headlong.session.view_keys import ViewKey
from headlong.storage.errors import StorageError
from headlong.storage.records import StepRow
from headlong.storage.store import Store


class ChaseRegistry:
    def __init__(self, store: Store, run_in_compile_thread: ThreadRunner, roll_die: DieRoller) -> None:
        self._store, self._run_in_compile_thread, self._roll_die = store, run_in_compile_thread, roll_die
        self._sessions: dict[str, ChaseSession | None] = dict.fromkeys(store.list_chases())
        self._watched_sessions: defaultdict[Connection, WeakSet[ChaseSession]] = defaultdict(WeakSet)
        self._uncompiled_chases: set[str | None] = {None, *self._sessions}  # arguments of `compile_rulesets`

    def __iter__(self) -> Iterator[str]:
        return iter(self._sessions)

    def __contains__(self, chase: object) -> bool:
        return chase in self._sessions

    def list_watched_sessions(self) -> list[ChaseSession]:
        return [session for session in self._sessions.values() if session and session.feeds]

    async def compile_rulesets(self, chase: str | None) -> None:
        """Compile the stored rulesets of `chase` or, for None, of each chase's latest step.

        It must be awaited before a chase that an earlier process stored is opened.
        """
        if chase in self._uncompiled_chases:
            for digest, sources in self._store.rulesets.list_uncompiled(chase):
                await self._run_in_compile_thread(self._store.rulesets.compile_sources, digest, sources)
            self._uncompiled_chases.discard(chase)

    def open_chase(self, chase: str, player: str | None = None) -> ChaseSession:
        """Raises `no_chase` or `damaged_chase`. A `player` who has no runner in `chase` always gets `no_chase`."""
        if player is None:
            return self._load_session(chase)
        with suppress(RequestError):
            if player in (session := self._load_session(chase)).players:
                return session
        raise RequestError("no_chase")

    def add_chase(
        self, request_id: str, rows: Iterable[StepRow], rulesets: Iterable[Ruleset], images: Iterable[str]
    ) -> ChaseSession:
        if len(self._sessions) >= limits.MAX_CHASES:
            raise RequestError("too_many_chases", {"limit": limits.MAX_CHASES})
        chase = secrets.token_hex(8)
        self._store.add_chase(chase, request_id, rows, rulesets, images)
        self._sessions[chase] = None
        return self.open_chase(chase)

    async def delete_chase(self, chase: str) -> set[str]:
        """Erase `chase` and end its watches. Return the players who had a runner in it, if it was open."""
        await asyncio.to_thread(self._store.backup.erase_chase, chase)  # the slow part of `Store.delete_chase`
        self._store.delete_chase(chase)
        if not (session := self._sessions.pop(chase, None)):
            return set()
        session.close_watches()
        return session.players

    def add_watch(self, session: ChaseSession, watcher: Watcher, keys: list[ViewKey], after: int | None) -> None:
        session.add_watch(watcher, keys, after)
        self._watched_sessions[watcher.connection].add(session)

    def remove_watch(self, chase: str, watcher: Watcher) -> bool:
        """End the active or suspended watch of `watcher` on `chase`, and return whether there was one."""
        session = self._sessions.get(chase)
        return bool(session and session.remove_watches(lambda candidate: candidate == watcher))

    def remove_all_watches(self, connection: Connection) -> None:
        for session in self._watched_sessions.pop(connection, ()):
            session.remove_watches(lambda watcher: watcher.connection is connection)

    def _load_session(self, chase: str) -> ChaseSession:
        if chase not in self._sessions:
            raise RequestError("no_chase")
        try:
            session = self._sessions[chase] = self._sessions[chase] or ChaseSession(self._store, chase, self._roll_die)
        except StorageError as error:
            raise RequestError("damaged_chase", {"cause": error}) from error
        return session
