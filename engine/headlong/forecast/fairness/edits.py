"""Writes a list of edits as one command for a chase in play, or into a scene that has not started."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from headlong.forecast.fairness.parameters import Edit, Owner
from headlong.forecast.policy import get_assumed_declaration
from headlong.language.model.ruleset import Ruleset
from headlong.play.input import commands
from headlong.play.input.scene import Scene
from headlong.play.input.structure_commands import EditLocation
from headlong.play.model.state import ChaseState

type Fields = dict[str, Any]


class SceneEdit(NamedTuple):
    path: tuple[str | int, ...]  # of keys and indices, in the scene's JSON
    value: object


def can_be_batched(edits: Iterable[Edit]) -> bool:
    """Return whether the commands for `edits` may be part of a `batch`."""
    return all(setting.owner != "turn" and setting.key != "edge" for setting, _ in edits)


def build_command(ruleset: Ruleset, state: ChaseState, edits: Sequence[Edit]) -> commands.Command:
    """Return the command that makes `edits`. Between turns, an edit of the turn starts the next one."""
    batch: list[commands.SetValues | EditLocation] = []
    for (owner, index), fields in _group_fields(state, edits).items():
        if "edge" in fields:
            return commands.GiveEdge(do="edge", runner=fields["edge"])
        if owner == "turn" and state.turn:
            return commands.Amend(do="amend", **fields)
        if owner == "turn":
            return commands.Declare(do="declare", **_build_declaration(ruleset, state, fields))
        if owner == "location":
            batch.append(EditLocation(do="edit_location", location=state.route.locations[index].id, **fields))
        else:
            batch.append(commands.SetValues(do="set", **({"runner": index} if owner == "runner" else {}), **fields))
    return commands.Batch(do="batch", commands=batch) if batch[1:] else batch[0]


def build_scene_edits(ruleset: Ruleset, state: ChaseState, edits: Sequence[Edit]) -> list[SceneEdit]:
    """Return `edits` as changes to the scene whose initial state is `state`."""
    scene_edits: list[SceneEdit] = []
    for (owner, index), fields in _group_fields(state, edits).items():
        if owner == "turn":
            scene_edits.append(SceneEdit(("turn",), _build_declaration(ruleset, state, fields)))
            continue
        prefix = () if owner == "scene" else (owner, index)
        for key, value in fields.items():
            if key in ("traits", "circumstances"):
                scene_edits += (SceneEdit((*prefix, key, name), item) for name, item in value.items())
            else:
                scene_edits.append(
                    SceneEdit((*prefix, key), state.runners[value].profile.name if key == "edge" else value)
                )
    return scene_edits


def apply_scene_edits(scene: Scene, edits: Iterable[SceneEdit]) -> Scene:
    """The names in `scene` must be spelled as its ruleset declares them."""
    data = scene.model_dump(exclude_unset=True)
    for (*parent_keys, last_key), value in edits:
        table: Any = data
        for key in parent_keys:
            table = table[key] if isinstance(key, int) else table.setdefault(key, {})
        table[last_key] = value
    return Scene.model_validate(data)


def _group_fields(state: ChaseState, edits: Iterable[Edit]) -> dict[tuple[Owner, int], Fields]:
    """Return the changed fields of each owner. `checks` is the whole table, since it replaces a location's."""
    owners: dict[tuple[Owner, int], Fields] = {}
    for setting, value in edits:
        fields = owners.setdefault((setting.owner, setting.owner_index), {})
        if setting.key == "checks" and "checks" not in fields:
            checks = state.route.locations[setting.owner_index].checks
            fields["checks"] = {" + ".join(pool): difficulty for pool, difficulty in checks}
        if setting.name:
            fields.setdefault(setting.key, {})[setting.name] = value
        else:
            fields[setting.key] = value
    return owners


def _build_declaration(ruleset: Ruleset, state: ChaseState, changed_fields: Fields) -> Fields:
    """Return the fields of the declaration that the odds assume, with `changed_fields` merged in."""
    pool, consequence, modifier, story, values = get_assumed_declaration(ruleset, state)
    circumstances = {name: value for name, value in sorted(values) if name in ruleset.turn_fields}
    fields = {"pool": " + ".join(pool), "consequence": consequence, "modifier": modifier, "story": story}
    fields |= changed_fields | {"circumstances": circumstances | changed_fields.get("circumstances", {})}
    return {key: value for key, value in fields.items() if value}
