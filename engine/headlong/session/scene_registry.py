"""The scenes that a chase can start from: the GM's prepared ones, and the ready ones that ship with the engine."""

import hashlib
import json

from headlong import limits
from headlong.catalog.ready_scenes import find_ready_scene, load_ready_scenes
from headlong.language.model.names import normalize_name
from headlong.play.input.scene import Scene
from headlong.protocol.errors import RequestError
from headlong.session.interfaces import SceneStore


def compute_version(scene: Scene) -> str:
    """Hash the content of `scene`, so that its version is the same after a restart and for a resent save."""
    content = json.dumps(scene.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:16]


class SceneRegistry:
    def __init__(self, store: SceneStore) -> None:
        self._store = store
        self.prepared = store.load_scenes()
        self.versions = {name: compute_version(scene) for name, scene in self.prepared.items()}

    def find_scene(self, name: str, language: str, *, prepared: bool | None = None) -> Scene:
        """Look `name` up among prepared scenes, ready scenes or, if `prepared` is None, both.

        A name spelled as the lobby lists it takes precedence over one that matches only after normalization.
        """
        if prepared is None and name not in self.prepared and name in load_ready_scenes():
            prepared = False
        if prepared is not False and (stored_name := self._resolve_name(name)):
            return self.prepared[stored_name]
        if not prepared and (scene := find_ready_scene(name, language)):
            return scene
        raise RequestError("no_scene", {"name": name})

    def save_scene(self, scene: Scene, expected_version: str | None) -> str:
        """Store `scene` and return its version. It replaces a different scene only if that has `expected_version`."""
        version, stored_name = compute_version(scene), self._resolve_name(scene.name)
        if stored_name is None:
            if len(self.prepared) >= limits.MAX_PREPARED_SCENES:
                raise RequestError("too_many_scenes", {"limit": limits.MAX_PREPARED_SCENES})
        elif self.versions[stored_name] not in (version, expected_version):
            raise RequestError("scene_exists" if expected_version is None else "scene_changed", {"name": stored_name})
        self._store.save_scene(scene, stored_name)
        if stored_name is not None and stored_name != scene.name:
            del self.prepared[stored_name], self.versions[stored_name]
        self.prepared[scene.name], self.versions[scene.name] = scene, version
        return version

    def import_scene(self, scene: Scene) -> str:
        """Save an imported `scene` and return its name, which is numbered if a different scene already has it."""
        name, number = scene.name, 1
        while (stored_name := self._resolve_name(scene.name)) and self.versions[stored_name] != compute_version(scene):
            number += 1
            scene = scene.model_copy(update={"name": f"{name[: limits.MAX_NAME_LENGTH - 7]} ({number})"})
        self.save_scene(scene, None)
        return scene.name

    def delete_scene(self, name: str, expected_version: str | None) -> None:
        """Delete the scene spelled exactly `name`, if any. Refuse if `expected_version` is not None and differs."""
        if expected_version is not None:
            name = self._resolve_name(name) or name
            if self.versions.get(name, expected_version) != expected_version:
                raise RequestError("scene_changed", {"name": name})
        self._store.delete_scene(name)
        self.prepared.pop(name, None)
        self.versions.pop(name, None)

    def _resolve_name(self, name: str) -> str | None:
        """Return the stored spelling of `name`. An exact match wins, as a database may hold several spellings."""
        if name in self.prepared:
            return name
        normalized_name = normalize_name(name)
        return next(
            (stored_name for stored_name in self.prepared if normalize_name(stored_name) == normalized_name), None
        )
