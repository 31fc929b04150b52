"""One open chase: its latest step, its watchers, and the updates that they are sent."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, islice
from typing import NamedTuple

from headlong import limits
from headlong.deadline import Deadline, DeadlineExceededError
from headlong.language.model.ruleset import Ruleset
from headlong.play.model.state import ChaseState
from headlong.play.model.steps import Step
from headlong.play.reducer import apply_command
from headlong.play.upgrade import upgrade_step
from headlong.protocol.encoding import encode_message
from headlong.protocol.errors import RequestError
from headlong.protocol.log_view_types import EntryView
from headlong.protocol.requests import CommandRequest
from headlong.protocol.view_types import ChaseView
from headlong.session.connections import Connection, broadcast_data, broadcast_message
from headlong.session.interfaces import DieRoller, StepStore
from headlong.session.time_slices import RequestDeadline
from headlong.session.view_keys import ViewKey
from headlong.storage.pictures import collect_images
from headlong.storage.records import encode_step
from headlong.views.chase import build_chase_view
from headlong.views.log import build_entry_view
from headlong.views.log_redaction import get_redaction_key
from headlong.views.shared_queries import QueryResults


class Watcher(NamedTuple):
    connection: Connection
    player: str | None  # a relay may watch as several players, besides watching as the GM

    @property
    def required_player(self) -> str | None:
        """The player who must have a runner in the chase. A relay needs none, as everyone in its world sees chat."""
        return self.player if self.connection.needs_runner else None


def create_timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _collect_players(state: ChaseState) -> set[str]:
    return {player for runner in state.runners if runner.status != "removed" for player in runner.profile.players}


class ChaseSession:
    """Methods that apply a command or build views raise DeadlineExceededError, and then have changed nothing."""

    def __init__(self, store: StepStore, chase: str, roll_die: DieRoller) -> None:
        self._store, self._roll_die = store, roll_die
        self.chase = chase
        self.step, self.played_at = store.load_latest_step(chase)
        self.players = _collect_players(self.step.state)  # who have a runner in `step`
        self.feeds: dict[ViewKey, set[Connection]] = {}  # of the watchers that are not suspended
        self._is_upgraded = False
        self._watches: dict[Watcher, list[ViewKey]] = {}
        self._suspended_watchers: set[Watcher] = set()  # whose player has no runner at present
        self._views: dict[ViewKey, ChaseView] = {}  # of `step`, so that a repeated `watch` builds no view

    def load_step(self, revision: int) -> Step:
        return self._store.load_step(self.chase, revision)

    def upgrade_stored_step(self) -> None:
        """Derive, once, what a step stored in an older format lacks. It reads earlier steps, so the lobby skips it."""
        if not self._is_upgraded:
            self._is_upgraded = True
            # A damaged or slow earlier step must not keep the chase from opening.
            with suppress(RequestError, DeadlineExceededError):
                self.step = upgrade_step(self.step, self.load_step, RequestDeadline())

    def compute_step(self, request: CommandRequest, player: str | None, load_ruleset: Callable[[str], Ruleset]) -> Step:
        """Return the step after the command, without storing it. It is the current step if nothing changes."""
        return apply_command(
            self.step,
            request.command,
            player=player,
            seen=request.seen,
            roll_die=self._roll_die,
            load_step=self.load_step,
            load_ruleset=load_ruleset,
            deadline=RequestDeadline(),
        )

    def commit_step(self, step: Step, request_id: str, player: str | None) -> dict[Watcher, list[ViewKey]]:
        """Store `step`, the successor of the current step, and send it. Return the watches that it resumes."""
        deadline, players = RequestDeadline(), _collect_players(step.state)
        suspended_watchers = {
            watcher
            for watcher in self._watches
            if watcher.player not in players and watcher.required_player is not None
        }
        resumed_watches = {watcher: self._watches[watcher] for watcher in self._suspended_watchers - suspended_watchers}
        resumed_keys = set(chain.from_iterable(resumed_watches.values()))

        # The views are built before the commit, so that a state which cannot be shown is never stored.
        query_results: QueryResults = {}
        views = {key: build_chase_view(step, *key, deadline, query_results) for key in resumed_keys.union(self.feeds)}
        updates = {key: self._encode_next_update(step, key, views[key], deadline) for key in self.feeds}
        fresh_updates = {key: self._encode_fresh_update(step, key, views[key], deadline) for key in resumed_keys}
        record = encode_step(step, create_timestamp())
        new_images = collect_images(step.state.route.locations) - collect_images(self.step.state.route.locations)
        self._store.add_step(self.chase, player, request_id, record, step.ruleset, new_images)
        self.step, self.played_at, self.players, self._views = step, record.played, players, views

        self._suspend_watchers(suspended_watchers - self._suspended_watchers)
        for key, connections in self.feeds.items():
            broadcast_data(connections, updates[key])
        if resumed_watches:
            self._suspended_watchers = suspended_watchers
            self._rebuild_feeds()
        for watcher, keys in resumed_watches.items():
            for key in keys:
                watcher.connection.send_data(fresh_updates[key])
        return resumed_watches

    def add_watch(self, watcher: Watcher, keys: list[ViewKey], after: int | None) -> None:
        """Send a fresh update for each of `keys`, and replace any earlier watch of `watcher`."""
        deadline = RequestDeadline()
        updates = [
            self._encode_fresh_update(self.step, key, self._get_view(key, deadline), deadline, after) for key in keys
        ]
        for update in updates:
            watcher.connection.send_data(update)
        self._watches[watcher] = keys
        self._rebuild_feeds()

    def remove_watches(self, predicate: Callable[[Watcher], bool]) -> list[Watcher]:
        """End the active and suspended watches that satisfy `predicate`, and return their watchers."""
        watchers = [watcher for watcher in self._watches if predicate(watcher)]
        for watcher in watchers:
            del self._watches[watcher]
            self._suspended_watchers.discard(watcher)
        if watchers:
            self._rebuild_feeds()
        return watchers

    def close_watches(self) -> None:
        """End every watch, suspended ones included, and send each connection a `deleted` message."""
        connections = {watcher.connection for watcher in self.remove_watches(lambda _: True)}
        broadcast_message(connections, {"type": "deleted", "chase": self.chase, "reason": "deleted"})

    def read_log_page(self, key: ViewKey, before: int) -> list[EntryView]:
        """Return the latest entries whose revision is less than `before`, oldest first."""
        entries = self._iterate_entry_views(self.step, key, RequestDeadline(), before)
        return list(islice(entries, limits.LOG_PAGE_SIZE))[::-1]

    def _get_view(self, key: ViewKey, deadline: Deadline) -> ChaseView:
        if key not in self._views:
            self._views[key] = build_chase_view(self.step, *key, deadline)
        return self._views[key]

    def _suspend_watchers(self, watchers: set[Watcher]) -> None:
        """Stop the feeds of `watchers`, and notify each of their connections that has no other watch on this chase."""
        if watchers:
            self._suspended_watchers |= watchers
            self._rebuild_feeds()
            connections = {watcher.connection for watcher in watchers}.difference(*self.feeds.values())
            broadcast_message(connections, {"type": "deleted", "chase": self.chase, "reason": "no_runner"})

    def _rebuild_feeds(self) -> None:
        self.feeds = {}
        for watcher, keys in self._watches.items():
            if watcher not in self._suspended_watchers:
                for key in keys:
                    self.feeds.setdefault(key, set()).add(watcher.connection)

    def _iterate_entry_views(
        self, step: Step, key: ViewKey, deadline: Deadline, before: int | None = None
    ) -> Iterator[EntryView]:
        """Yield the log up to `step`, latest first, redacted by its state. `step` need not be stored yet."""
        end = step.revision if before is None else min(before, step.revision)
        entries = self._store.iterate_entries(self.chase, range(end - 1, -1, -1))
        if before is None or before > step.revision:
            entries = chain([(step.revision, step.entry, step.ruleset)], entries)
        for revision, entry, ruleset in entries:
            deadline.check()
            if view := build_entry_view(revision, entry, ruleset, step.state, *key):
                yield view

    def _encode_fresh_update(
        self, step: Step, key: ViewKey, view: ChaseView, deadline: Deadline, after: int | None = None
    ) -> bytes:
        """Encode an update with the latest page of the log or, with `after`, the entries after that revision."""
        max_entry_count = limits.LOG_PAGE_SIZE if after is None else limits.MAX_CATCH_UP_ENTRIES
        entries: list[EntryView] = []
        has_earlier = False
        for entry in self._iterate_entry_views(step, key, deadline):
            if has_earlier := len(entries) == max_entry_count or (after is not None and entry["revision"] <= after):
                break
            entries.append(entry)
        return self._encode_update(key, view, entries[::-1], is_fresh=True, has_earlier=has_earlier)

    def _encode_next_update(self, step: Step, key: ViewKey, view: ChaseView, deadline: Deadline) -> bytes:
        """Encode the update from the current step to `step`. A change of visibility replaces the players' log."""
        if key.audience == "players" and view["redaction"] != get_redaction_key(self.step.ruleset, self.step.state):
            return self._encode_fresh_update(step, key, view, deadline)
        entry = build_entry_view(step.revision, step.entry, step.ruleset, step.state, *key)
        return self._encode_update(key, view, [entry] if entry else [], is_fresh=False, has_earlier=False)

    def _encode_update(
        self, key: ViewKey, view: ChaseView, entries: list[EntryView], *, is_fresh: bool, has_earlier: bool
    ) -> bytes:
        return encode_message(
            {
                "type": "update",
                "chase": self.chase,
                "audience": key.audience,
                "language": key.language,
                "view": view,
                "entries": entries,
                "fresh": is_fresh,
                "earlier": has_earlier,
            }
        )
