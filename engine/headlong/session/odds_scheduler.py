"""Schedules the odds of watched chases on a job runner, and sends them when they are ready.

The first estimate of each changed chase comes first. Refinements, what-ifs and gaps in the history are computed one
short job at a time while no chase has changed. A command cancels such a job of its own chase, and waits for another's.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from headlong import limits
from headlong.errors import HeadlongError
from headlong.forecast.forecasts import FULL_SAMPLE_MARGIN, Forecast
from headlong.forecast.secrecy import can_players_see_odds
from headlong.play.model.steps import Step
from headlong.protocol.odds_view_types import OddsView
from headlong.session import jobs
from headlong.session.chase_session import ChaseSession
from headlong.session.connections import Connection, broadcast_message
from headlong.session.error_log import log_and_suppress_errors
from headlong.session.interfaces import JobRunner
from headlong.session.odds_history import OddsHistory
from headlong.session.view_keys import ViewKey
from headlong.views.odds import build_odds_view

THROTTLE_SECONDS = 0.05  # between two rounds of first estimates, so that a burst of commands costs few jobs
BACKFILL_BUDGET_SECONDS = 5.0  # of the runner's time, for each chase's steps that were played with no watcher


@dataclass
class _ChaseOdds:
    history: OddsHistory = field(default_factory=OddsHistory)
    sent_views: dict[ViewKey, OddsView | None] = field(default_factory=dict)
    backfill_seconds: float = BACKFILL_BUDGET_SECONDS  # that remain
    extension: tuple[Step, asyncio.Task[None]] | None = None  # the running `_extend_odds`, and the step that it is for


class OddsScheduler:
    def __init__(self, job_runner: JobRunner) -> None:
        self._job_runner = job_runner
        self._job_lock = asyncio.Lock()  # held from choosing a job until it ends, so that no queued job is outdated
        self._odds_by_session: WeakKeyDictionary[ChaseSession, _ChaseOdds] = WeakKeyDictionary()
        self._latest_previews: WeakKeyDictionary[Connection, Step] = WeakKeyDictionary()
        # These two are ordered sets.
        self._changed_sessions: dict[ChaseSession, None] = {}
        self._incomplete_sessions: dict[ChaseSession, None] = {}  # may lack refinements, what-ifs or history
        self._has_changes = asyncio.Event()

    def schedule_odds(self, session: ChaseSession) -> None:
        """Queue the odds of the latest step of `session`, if it has watchers."""
        if session.feeds:
            if not can_players_see_odds(session.step.ruleset, session.step.state):
                self._withdraw_shared_odds(session)
            if (extension := self._get_odds(session).extension) and extension[0] is not session.step:
                extension[1].cancel()
            self._changed_sessions[session] = None
            self._has_changes.set()

    def send_initial_odds(self, session: ChaseSession, connection: Connection, keys: list[ViewKey]) -> None:
        """Send a new watcher the known odds. A player is sent even null, to clear any odds from an earlier watch."""
        odds = self._get_odds(session)
        for key in keys:
            if session.step.revision in odds.history or key.audience == "players":
                view = odds.history.build_view(session.step, key)
                _send_odds(session, key, [connection], view)
                odds.sent_views.setdefault(key, view)
            else:
                odds.sent_views.pop(key, None)
        self.schedule_odds(session)

    async def compute_preview_odds(
        self, connection: Connection, step: Step, key: ViewKey, send_estimate: Callable[[OddsView, int], None]
    ) -> OddsView | None:
        """Compute the odds of an unstored `step`, or return None if a later preview supersedes it in the queue.

        `send_estimate` receives each view before the final one, with the percentage of the samples that it has.
        """
        self._latest_previews[connection] = step
        async with self._job_lock:
            forecast = await self._start_forecast(step) if self._latest_previews[connection] is step else None
        while forecast and forecast.refinement:
            if view := build_odds_view(step, forecast, [], *key):
                send_estimate(view, int(100 * min(FULL_SAMPLE_MARGIN / (forecast.margin or 1), 1) ** 2))
            async with self._job_lock:
                forecast = await self._extend_forecast(step, forecast)
        return build_odds_view(step, forecast, [], *key) if forecast else None

    async def run_forever(self) -> None:
        while True:
            await self._has_changes.wait()
            self._has_changes.clear()
            next_round = asyncio.get_running_loop().time() + THROTTLE_SECONDS
            for session in list(self._changed_sessions):
                await self._run_exclusively(self._update_current_odds, session)
            while self._incomplete_sessions and not self._changed_sessions:
                await self._run_extension(next(iter(self._incomplete_sessions)))
            await asyncio.sleep(next_round - asyncio.get_running_loop().time())

    async def _run_extension(self, session: ChaseSession) -> None:
        """Run `_extend_odds` as a task of its own, which `schedule_odds` may cancel."""
        odds = self._get_odds(session)
        async with asyncio.TaskGroup() as group:
            odds.extension = session.step, group.create_task(self._run_exclusively(self._extend_odds, session))
        odds.extension = None

    async def _run_exclusively(
        self, update_odds: Callable[[ChaseSession, _ChaseOdds], Awaitable[None]], session: ChaseSession
    ) -> None:
        async with self._job_lock:
            with log_and_suppress_errors():
                await update_odds(session, self._get_odds(session))
        await asyncio.sleep(0)

    async def _update_current_odds(self, session: ChaseSession, odds: _ChaseOdds) -> None:
        del self._changed_sessions[session]
        step = session.step
        if step.revision not in odds.history and _has_odds_watcher(session):
            odds.history.set_forecast(step, await self._start_forecast(step))
            odds.history.prune_points(step.revision)
        # Also for a known revision: its refinements and what-ifs stop when the last watcher leaves.
        self._incomplete_sessions[session] = None
        _publish_odds(session, odds, step)

    async def _extend_odds(self, session: ChaseSession, odds: _ChaseOdds) -> None:
        """Compute the next refinement or what-if of the latest step, or else the next point of the history."""
        del self._incomplete_sessions[session]
        step = session.step
        forecast = odds.history.get_forecast(step.revision)
        if not (forecast and (forecast.refinement or forecast.pending_what_ifs) and _has_odds_watcher(session)):
            await self._backfill_history(session, odds)
            return
        odds.history.set_forecast(step, await self._extend_forecast(step, forecast))
        self._incomplete_sessions[session] = None
        if session.step is step:
            _publish_odds(session, odds, step)

    async def _backfill_history(self, session: ChaseSession, odds: _ChaseOdds) -> None:
        """Add one missing point. Only a step between two turns of the current leg gets a forecast."""
        revision = odds.history.find_missing_revision(session.step.revision)
        if revision is None or not _has_odds_watcher(session):
            _publish_odds(session, odds, session.step)
            return
        step, start_time = session.load_step(revision), time.monotonic()
        is_relevant = step.state.turn is None and step.state.scene.leg == session.step.state.scene.leg
        forecast = await self._compute_forecast(step) if is_relevant and odds.backfill_seconds > 0 else None
        odds.history.set_forecast(step, forecast)
        odds.backfill_seconds -= time.monotonic() - start_time
        self._incomplete_sessions[session] = None

    async def _start_forecast(self, step: Step) -> Forecast | None:
        return await self._run_job(partial(jobs.compute_first_forecast, step.ruleset.sources, step.state))

    async def _extend_forecast(self, step: Step, forecast: Forecast) -> Forecast:
        """Return `forecast` after its next refinement or what-if. If that job fails, it gets no further one."""
        function = jobs.refine_forecast if forecast.refinement else jobs.compute_next_what_if
        extended = await self._run_job(partial(function, step.ruleset.sources, step.state, forecast))
        return extended or forecast._replace(refinement=None, pending_what_ifs=[])

    async def _compute_forecast(self, step: Step) -> Forecast | None:
        return await self._run_job(partial(jobs.compute_forecast, step.ruleset.sources, step.state))

    async def _run_job(self, job: jobs.Job[Forecast]) -> Forecast | None:
        """Return None if the job is refused or times out."""
        try:
            return await self._job_runner.run_job(job, timeout_seconds=limits.JOB_TIMEOUT_SECONDS)
        except HeadlongError:
            return None

    def _withdraw_shared_odds(self, session: ChaseSession) -> None:
        """Clear the players' odds without waiting for a job, since they may name a runner who is now hidden."""
        sent_views = self._get_odds(session).sent_views
        for key, connections in session.feeds.items():
            if key.audience == "players" and sent_views.get(key):
                sent_views[key] = None
                _send_odds(session, key, connections, None)

    def _get_odds(self, session: ChaseSession) -> _ChaseOdds:
        return self._odds_by_session.get(session) or self._odds_by_session.setdefault(session, _ChaseOdds())


def _has_odds_watcher(session: ChaseSession) -> bool:
    return any(
        key.audience == "gm" or can_players_see_odds(session.step.ruleset, session.step.state) for key in session.feeds
    )


def _publish_odds(session: ChaseSession, odds: _ChaseOdds, step: Step) -> None:
    """Send the odds of `step` to each feed for which they changed.

    If `step` is no longer the latest, only the GM gets them, who would otherwise see none while play outpaces the jobs.
    """
    views = {
        key: odds.history.build_view(step, key) for key in session.feeds if step is session.step or key.audience == "gm"
    }
    for key, view in views.items():
        if key not in odds.sent_views or view != odds.sent_views[key]:
            _send_odds(session, key, session.feeds[key], view)
    odds.sent_views = {key: view for key, view in odds.sent_views.items() if key in session.feeds} | views


def _send_odds(session: ChaseSession, key: ViewKey, connections: Iterable[Connection], view: OddsView | None) -> None:
    broadcast_message(
        connections,
        {"type": "odds", "chase": session.chase, "audience": key.audience, "language": key.language, "odds": view},
    )
