"""The forecasts of one chase's recent steps, from which its odds views are built."""

from itertools import groupby
from typing import NamedTuple

from headlong.forecast.forecasts import Forecast
from headlong.play.model.steps import Step
from headlong.protocol.odds_view_types import OddsView
from headlong.session.view_keys import ViewKey
from headlong.views.odds import build_odds_view

MAX_HISTORY_STEPS = 60


class _HistoryPoint(NamedTuple):
    previous_revision: int | None  # of the latest earlier step that is not undone
    leg: int
    forecast: Forecast | None  # None if it was skipped or failed


class OddsHistory:
    def __init__(self) -> None:
        self._points: dict[int, _HistoryPoint] = {}  # by revision

    def __contains__(self, revision: int) -> bool:
        return revision in self._points

    def get_forecast(self, revision: int) -> Forecast | None:
        point = self._points.get(revision)
        return point.forecast if point else None

    def set_forecast(self, step: Step, forecast: Forecast | None) -> None:
        self._points[step.revision] = _HistoryPoint(step.pointers.undo_revision, step.state.scene.leg, forecast)

    def prune_points(self, revision: int) -> None:
        """Keep only the points that lead to `revision`, and the latest ones, which a redo may need."""
        self._points = self._collect_ancestors(revision)[0] | dict(sorted(self._points.items())[-MAX_HISTORY_STEPS:])

    def find_missing_revision(self, revision: int) -> int | None:
        """Return the latest revision that leads to `revision` and has no point, within `MAX_HISTORY_STEPS`."""
        return self._collect_ancestors(revision)[1]

    def build_view(self, step: Step, key: ViewKey) -> OddsView | None:
        """Build the odds of `step` with their history in its leg, in which repeated odds appear once."""
        points = list(self._collect_ancestors(step.revision)[0].values())
        if not points or not (current := points[0].forecast):
            return None
        forecasts = (point.forecast for point in points if point.forecast and point.leg == points[0].leg)
        runs = groupby(forecasts, lambda forecast: (forecast.chances, forecast.is_secret))
        _, *earlier = (next(run) for _, run in runs)
        return build_odds_view(step, current, earlier[::-1], *key)

    def _collect_ancestors(self, revision: int | None) -> tuple[dict[int, _HistoryPoint], int | None]:
        """Return the points that lead to `revision`, latest first, and the revision at which one is missing."""
        points: dict[int, _HistoryPoint] = {}
        while revision in self._points and len(points) < MAX_HISTORY_STEPS:
            points[revision] = self._points[revision]
            revision = points[revision].previous_revision
        return points, revision if len(points) < MAX_HISTORY_STEPS else None
