"""Sends the lists of chases, scenes and rulesets to subscribers, and then their changes."""

import asyncio
from collections import defaultdict
from typing import NamedTuple

from pydantic_core import to_json

from headlong.catalog.ready_scenes import load_ready_scenes
from headlong.catalog.ruleset_registry import RulesetRegistry
from headlong.language.model.names import normalize_name
from headlong.play.input.scene import Scene
from headlong.protocol.encoding import EncodedJson, encode_object
from headlong.protocol.messages import SceneSummary
from headlong.session.chase_index import ChaseIndex
from headlong.session.chase_registry import ChaseRegistry
from headlong.session.connections import Connection, broadcast_data
from headlong.session.scene_registry import SceneRegistry
from headlong.session.view_keys import get_view_key

DEBOUNCE_SECONDS = 0.3


class _Subscription(NamedTuple):
    language: str
    is_incremental: bool


class _GmLists(NamedTuple):
    scenes: EncodedJson
    rulesets: EncodedJson


_EMPTY_LISTS = _GmLists(EncodedJson(b"[]"), EncodedJson(b"[]"))


class LobbyPublisher:
    def __init__(self, chases: ChaseRegistry, scenes: SceneRegistry, rulesets: RulesetRegistry) -> None:
        self._index, self._scenes, self._rulesets = ChaseIndex(chases), scenes, rulesets
        self._subscriptions: defaultdict[str | None, dict[Connection, _Subscription]] = defaultdict(dict)  # by player
        self._gm_lists: dict[str, _GmLists] = {}  # by language
        self._changed_chases: dict[str | None, set[str]] = {}  # by player; a key means that a message is due
        self._scenes_changed = self._rulesets_changed = False

    async def fill_cache(self, player: str | None, language: str) -> None:
        """Do the slow part of `add_subscriber` without blocking the event loop. It must be awaited first."""
        if player is None:
            await self._rulesets.compile_bundled()
        await self._index.fill_cache(player, language)

    def add_subscriber(self, connection: Connection, language: str, *, is_incremental: bool) -> EncodedJson:
        """Return the encoded `Lobby` of `connection`, and replace its subscription."""
        lobby = self._encode_lobby(connection.player, language)
        self._subscriptions[connection.player][connection] = _Subscription(language, is_incremental)
        return lobby

    def remove_subscriber(self, connection: Connection) -> None:
        self._subscriptions[connection.player].pop(connection, None)

    def invalidate_chase(self, chase: str, players: set[str]) -> None:
        """Record that `chase` was added, changed or deleted. `players` had a runner in it before or after."""
        self._index.invalidate_chase(chase, players)
        for player in (None, *players):
            self._schedule_message(player, chase)

    def invalidate_scenes(self) -> None:
        self._gm_lists.clear()
        if self._subscriptions[None]:
            self._scenes_changed = True
            self._schedule_message(None)

    def invalidate_rulesets(self) -> None:
        """Also invalidates the scenes, whose summaries include their rulesets' labels."""
        self.invalidate_scenes()
        self._rulesets_changed |= bool(self._subscriptions[None])

    def _schedule_message(self, player: str | None, *chases: str) -> None:
        if self._subscriptions.get(player):
            if not self._changed_chases:
                asyncio.get_running_loop().call_later(DEBOUNCE_SECONDS, self._send_changes)
            self._changed_chases.setdefault(player, set()).update(chases)

    def _send_changes(self) -> None:
        changed_chases, self._changed_chases = self._changed_chases, {}
        for player, chases in changed_chases.items():
            groups: defaultdict[_Subscription, list[Connection]] = defaultdict(list)
            for connection, subscription in self._subscriptions[player].items():
                groups[subscription].append(connection)
            for (language, is_incremental), connections in groups.items():
                if is_incremental:
                    broadcast_data(connections, self._encode_update(player, language, chases))
                else:
                    broadcast_data(connections, self._encode_lobby(player, language))
        self._scenes_changed = self._rulesets_changed = False

    def _encode_lobby(self, player: str | None, language: str) -> EncodedJson:
        chases = self._index.encode_summaries(self._index.list_chases(player), get_view_key(player, language))
        lists = self._get_gm_lists(language) if player is None else _EMPTY_LISTS
        return encode_object(type="lobby", chases=chases, scenes=lists.scenes, rulesets=lists.rulesets)

    def _encode_update(self, player: str | None, language: str, chases: set[str]) -> EncodedJson:
        listed_chases = {chase for chase in chases if self._index.is_listed(chase, player)}
        return encode_object(
            type="lobby_update",
            chases=self._index.encode_summaries(listed_chases, get_view_key(player, language)),
            removed=sorted(chases - listed_chases),
            scenes=self._get_gm_lists(language).scenes if player is None and self._scenes_changed else None,
            rulesets=self._get_gm_lists(language).rulesets if player is None and self._rulesets_changed else None,
        )

    def _get_gm_lists(self, language: str) -> _GmLists:
        if language not in self._gm_lists:
            rulesets = self._rulesets.list_summaries(language)
            labels = {ruleset["name"]: ruleset["label"] for ruleset in rulesets}
            prepared, versions = self._scenes.prepared, self._scenes.versions
            scenes = [_summarize_scene(name, scene, labels, versions[name]) for name, scene in prepared.items()]
            scenes += [_summarize_scene(name, scene, labels, "") for name, scene in load_ready_scenes(language).items()]
            self._gm_lists[language] = _GmLists(EncodedJson(to_json(scenes)), EncodedJson(to_json(rulesets)))
        return self._gm_lists[language]


def _summarize_scene(name: str, scene: Scene, ruleset_labels: dict[str, str], version: str) -> SceneSummary:
    """`version` is empty for a ready scene."""
    return {
        "name": name,
        "label": scene.name,
        "about": scene.about,
        "ruleset": {"name": scene.ruleset, "label": ruleset_labels.get(normalize_name(scene.ruleset), scene.ruleset)},
        "runners": [runner.name for runner in scene.runner],
        "prepared": bool(version),
        "version": version,
    }
