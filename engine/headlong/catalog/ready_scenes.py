"""The scenes that ship with the engine. In their directory, LANGUAGE.json translates their names and texts."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from headlong.i18n.messages import DEFAULT_LANGUAGE, LANGUAGES
from headlong.language.model.names import normalize_name
from headlong.play.input.parsing import parse_scene
from headlong.play.input.scene import Scene

_SCENES_DIRECTORY = files("headlong.rulesets") / "scenes"


def load_ready_scenes(language: str = DEFAULT_LANGUAGE) -> Mapping[str, Scene]:
    return _load_scenes(language if language in LANGUAGES else DEFAULT_LANGUAGE)


def find_ready_scene(name: str, language: str = DEFAULT_LANGUAGE) -> Scene | None:
    """Find a scene by its file's stem, or by its title in any language. `language` is searched first."""
    for candidate_language in language, *LANGUAGES:
        for stem, scene in load_ready_scenes(candidate_language).items():
            if normalize_name(name) in (normalize_name(stem), normalize_name(scene.name)):
                return scene
    return None


@cache
def _load_scenes(language: str) -> frozendict[str, Scene]:
    if language == DEFAULT_LANGUAGE:
        scene_files = sorted(
            (file for file in _SCENES_DIRECTORY.iterdir() if file.name.endswith(".toml")), key=lambda file: file.name
        )
        return frozendict(
            (file.name.removesuffix(".toml"), parse_scene(file.read_text(encoding="utf-8-sig"))) for file in scene_files
        )
    translations = json.loads((_SCENES_DIRECTORY / f"{language}.json").read_bytes())
    return frozendict(
        (name, Scene.model_validate(_translate_strings(scene.model_dump(exclude_unset=True), translations)))
        for name, scene in _load_scenes(DEFAULT_LANGUAGE).items()
    )


def _translate_strings(value: Any, translations: Mapping[str, str]) -> Any:
    """Replace item string in the JSON-like `value` that is a key of `translations`."""
    if isinstance(value, dict):
        return {key: _translate_strings(item, translations) for key, item in value.items()}
    return (
        [_translate_strings(item, translations) for item in value]
        if isinstance(value, list)
        else translations.get(value, value)
    )
