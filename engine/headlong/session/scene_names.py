"""Respells the names in a scene as its ruleset declares them, so that a client can compare them exactly.

A name or a value that does not resolve is left as it is, and is refused when the scene is started.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from headlong.language.model.formula import Value
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.lookup import NameKind, get_name_index, resolve_pool, resolve_values
from headlong.play.input.scene import Declaration, LocationSpec, RunnerSpec, Scene, Sheet, TeamSpec
from headlong.play.model.events import CommandError


def canonicalize_scene(scene: Scene, ruleset: Ruleset) -> Scene:
    runner_names = {normalize_name(runner.name): runner.name for runner in scene.runner}
    team_names = {normalize_name(team.name): team.name for team in scene.team}
    return scene.model_copy(
        update={
            "ruleset": ruleset.name,
            "edge": _look_up_name(runner_names, scene.edge),
            "options": _canonicalize_list(ruleset, "option", scene.options),
            "circumstances": _canonicalize_values(ruleset, "scene_circumstance", scene.circumstances),
            "conditions": _canonicalize_list(ruleset, "condition", scene.conditions),
            "turn": scene.turn and _canonicalize_declaration(ruleset, scene.turn),
            "runner": [_canonicalize_runner(ruleset, runner, runner_names, team_names) for runner in scene.runner],
            "team": [_canonicalize_team(ruleset, team, runner_names) for team in scene.team],
            "location": [_canonicalize_location(ruleset, location) for location in scene.location],
        }
    )


def _look_up_name(names: Mapping[str, str], name: str | None) -> str | None:
    """`names` maps each normalized name to its spelling in the scene."""
    return name and names.get(normalize_name(name), name)


def _canonicalize_team(ruleset: Ruleset, team: TeamSpec, runner_names: Mapping[str, str]) -> TeamSpec:
    style = team.style and _canonicalize_name(ruleset, "style", team.style)
    return team.model_copy(update={"style": style, "leader": _look_up_name(runner_names, team.leader)})


def _canonicalize_location(ruleset: Ruleset, location: LocationSpec) -> LocationSpec:
    location = _canonicalize_declaration(ruleset, location)  # its `circumstances` are of two kinds
    return location.model_copy(
        update={
            "circumstances": _canonicalize_values(ruleset, "location_circumstance", location.circumstances),
            "checks": _respell_keys(location.checks, partial(_canonicalize_pool, ruleset)),
        }
    )


def _canonicalize_runner(
    ruleset: Ruleset, runner: RunnerSpec, runner_names: Mapping[str, str], team_names: Mapping[str, str]
) -> RunnerSpec:
    sheet = runner.sheet and _canonicalize_sheet(ruleset, runner.sheet)
    return _canonicalize_sheet(ruleset, runner).model_copy(
        update={
            "mark": _look_up_name(runner_names, runner.mark),
            "team": _look_up_name(team_names, runner.team),
            "sheet": sheet,
        }
    )


def _canonicalize_sheet[SheetType: Sheet](ruleset: Ruleset, sheet: SheetType) -> SheetType:
    return sheet.model_copy(
        update={
            "traits": _canonicalize_values(ruleset, "trait", sheet.traits),
            "circumstances": _canonicalize_values(ruleset, "circumstance", sheet.circumstances),
            "counters": _canonicalize_values(ruleset, "counter", sheet.counters),
            "conditions": _canonicalize_list(ruleset, "condition", sheet.conditions),
            "specialties": _canonicalize_keys(ruleset, "trait", sheet.specialties),
            "rote": _canonicalize_list(ruleset, "trait", sheet.rote),
            "again": _canonicalize_keys(ruleset, "trait", sheet.again),
        }
    )


def _canonicalize_pool(ruleset: Ruleset, pool: str) -> str:
    with suppress(CommandError):
        pool = " + ".join(resolve_pool(ruleset, pool))
    return pool


def _canonicalize_declaration[DeclarationType: Declaration](
    ruleset: Ruleset, declaration: DeclarationType
) -> DeclarationType:
    pool, consequence = declaration.pool, declaration.consequence
    return declaration.model_copy(
        update={
            "pool": pool and _canonicalize_pool(ruleset, pool),
            "consequence": consequence and _canonicalize_name(ruleset, "consequence", consequence),
            "circumstances": _canonicalize_values(ruleset, "turn_circumstance", declaration.circumstances),
        }
    )


def _canonicalize_name(ruleset: Ruleset, kind: NameKind, name: str) -> str:
    return get_name_index(ruleset, kind).get(normalize_name(name), name)


def _canonicalize_list(ruleset: Ruleset, kind: NameKind, names: list[str]) -> list[str]:
    return list(map(partial(_canonicalize_name, ruleset, kind), names))


def _canonicalize_keys[T](ruleset: Ruleset, kind: NameKind, table: Mapping[str, T]) -> dict[str, T]:
    return _respell_keys(table, partial(_canonicalize_name, ruleset, kind))


def _respell_keys[T](table: Mapping[str, T], respell: Callable[[str], str]) -> dict[str, T]:
    """Of several keys that spell one name, only one is respelled, so that no value is lost."""
    result: dict[str, T] = {}
    for key, value in table.items():
        name = respell(key)
        result[key if name in table or name in result else name] = value
    return result


def _canonicalize_values(ruleset: Ruleset, kind: NameKind, table: Mapping[str, Value]) -> dict[str, Value]:
    result, declared_names = _canonicalize_keys(ruleset, kind, table), get_name_index(ruleset, kind)
    for name, value in result.items():
        if declared_names.get(name) == name:
            with suppress(CommandError):
                result[name] = resolve_values(ruleset, kind, {name: value})[name]
    return result
