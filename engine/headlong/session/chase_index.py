"""Caches each chase's encoded lobby summary, and indexes the chases by player."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from headlong.protocol.encoding import EncodedJson, encode_object
from headlong.protocol.errors import RequestError, format_server_message
from headlong.protocol.messages import ChaseSummary
from headlong.session.chase_registry import ChaseRegistry
from headlong.session.time_slices import run_in_slices
from headlong.session.view_keys import ViewKey, get_view_key
from headlong.views.chase import build_chase_summary


class _CachedSummary(NamedTuple):
    played_at: str
    encoded: EncodedJson


class ChaseIndex:
    def __init__(self, chases: ChaseRegistry) -> None:
        self._chases = chases
        self._summaries: defaultdict[ViewKey, dict[str, _CachedSummary]] = defaultdict(dict)
        self._chases_by_player: defaultdict[str, set[str]] = defaultdict(set)
        self._unindexed_chases = set(chases)  # stored by an earlier process, and not yet in `_chases_by_player`

    async def fill_cache(self, player: str | None, language: str) -> None:
        """Summarize the chases that `player` may see, in time slices between which other requests are served."""
        await self._chases.compile_rulesets(None)
        if player is not None:
            await run_in_slices(self._index_stored_chase, list(self._unindexed_chases))
        key = get_view_key(player, language)
        uncached = [chase for chase in self.list_chases(player) if chase not in self._summaries[key]]
        await run_in_slices(lambda chase: self.is_listed(chase, player) and self._get_summary(chase, key), uncached)

    def invalidate_chase(self, chase: str, players: set[str]) -> None:
        """Record that `chase` was added, changed or deleted. `players` had a runner in it before or after."""
        for summaries in self._summaries.values():
            summaries.pop(chase, None)
        for player in players:
            self._chases_by_player[player].discard(chase)
        self._index_players(chase)

    def list_chases(self, player: str | None) -> Iterable[str]:
        return self._chases if player is None else self._chases_by_player[player]

    def is_listed(self, chase: str, player: str | None) -> bool:
        return chase in self.list_chases(player)

    def encode_summaries(self, chases: Iterable[str], key: ViewKey) -> EncodedJson:
        """Join the summaries of `chases` into a JSON array, most recently played first."""
        cache = self._summaries[key]
        summaries = [cache.get(chase) or self._get_summary(chase, key) for chase in chases]
        summaries.sort(key=attrgetter("played_at"), reverse=True)
        return EncodedJson(b"[%b]" % b",".join([summary.encoded for summary in summaries]))

    def _index_stored_chase(self, chase: str) -> None:
        self._index_players(chase)
        self._unindexed_chases.discard(chase)

    def _index_players(self, chase: str) -> None:
        with suppress(RequestError):  # A deleted or damaged chase is in no player's lobby.
            for player in self._chases.open_chase(chase).players:
                self._chases_by_player[player].add(chase)

    def _get_summary(self, chase: str, key: ViewKey) -> _CachedSummary:
        cache = self._summaries[key]
        if chase not in cache:
            summary = self._build_summary(chase, key)
            cache[chase] = _CachedSummary(summary["played"], encode_object(**summary))
        return cache[chase]

    def _build_summary(self, chase: str, key: ViewKey) -> ChaseSummary:
        """A damaged chase is listed with the error as its status, so that the GM can delete it."""
        try:
            session = self._chases.open_chase(chase)
        except RequestError as error:
            status = format_server_message(key.language, error.code, **error.parameters)
            return {"chase": chase, "name": chase, "status": status, "runners": [], "over": True, "played": ""}
        return {"chase": chase, **build_chase_summary(session.step, *key), "played": session.played_at}
