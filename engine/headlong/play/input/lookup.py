"""Resolves raw input to a ruleset's names and values, and to runner ids.

Names are matched after `normalize_name`, and a label in any language is an alias. An unknown name raises a
CommandError that suggests the closest known name.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, Protocol

from headlong import limits
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.dice import get_minimum_again_face, is_valid_pool_shape
from headlong.language.model.formula import Value
from headlong.language.model.names import find_closest_name, normalize_name
from headlong.language.model.ruleset import Field, Ruleset
from headlong.play.mechanics.effective_values import is_valid_value
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, Label, create_label

type NameKind = Literal[
    "trait", "circumstance", "counter", "scene_circumstance", "scene_counter", "turn_circumstance", "condition",
    "consequence", "choice", "option", "category", "location_circumstance", "style", "action", "check",
]  # fmt: skip
_BOOLEANS = frozendict(
    {"yes": True, "true": True, "да": True, "1": True, "no": False, "false": False, "нет": False, "0": False}
)
# The key of a scene or command that holds each kind of runner field.
_RUNNER_TABLES: Mapping[NameKind, str] = frozendict(
    {"trait": "traits", "circumstance": "circumstances", "counter": "counters"}
)
_INTEGER_PATTERN = re.compile(r"[+-]?[0-9]{1,9}")


class _NamedDeclaration(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def label(self) -> str: ...


def list_aliases(ruleset: Ruleset, text: str) -> list[str]:
    """Return the label `text` and its distinct translations."""
    translated_texts = (translation.labels.get(text, text) for translation in ruleset.translations.values())
    return list(dict.fromkeys([text, *translated_texts]))


def get_fields(ruleset: Ruleset, kind: NameKind) -> Mapping[str, Field]:
    """Return the fields of the scene, the turn, a location or a runner, according to the prefix of `kind`."""
    owner = kind.partition("_")[0]
    fields_by_owner = {"scene": ruleset.scene_fields, "turn": ruleset.turn_fields, "location": ruleset.location_fields}
    return fields_by_owner.get(owner, ruleset.fields)


def _list_declarations(ruleset: Ruleset, kind: NameKind) -> Iterable[_NamedDeclaration]:
    match kind:
        case "condition":
            return ruleset.conditions.values()
        case "consequence":
            return [*ruleset.conditions.values(), *ruleset.consequences.values()]
        case "choice":
            return ruleset.choices.values()
        case "option":
            return ruleset.options.values()
        case "style":
            return ruleset.team_styles.values()
        case "action":
            return ruleset.actions.values()
        case "check":
            return ruleset.checks.values()
        case "category":
            return ruleset.categories.values()
    return [field for field in get_fields(ruleset, kind).values() if kind.endswith(field.kind)]


def _build_name_index(ruleset: Ruleset, labels: Mapping[str, str]) -> dict[str, str]:
    """Map each name in `labels`, and each normalized alias, to that name. A name takes precedence over an alias."""
    names_by_alias = {
        normalize_name(alias): name for name, text in labels.items() for alias in list_aliases(ruleset, text)
    }
    return names_by_alias | {name: name for name in labels}


@cache_per_ruleset(maxsize=16)
def get_name_index(ruleset: Ruleset, kind: NameKind) -> Mapping[str, str]:
    """Map every accepted spelling of the declarations of `kind` to the declared name."""
    labels = {declaration.name: declaration.label for declaration in _list_declarations(ruleset, kind)}
    return frozendict(_build_name_index(ruleset, labels))


def resolve_name(ruleset: Ruleset, kind: NameKind, raw_name: str) -> str:
    names = get_name_index(ruleset, kind)
    if name := names.get(normalize_name(raw_name)):
        return name
    if kind.endswith(tuple(_RUNNER_TABLES)):
        for other_kind, table in _RUNNER_TABLES.items():
            if normalize_name(raw_name) in get_name_index(ruleset, other_kind):
                raise CommandError("belongs_to_runner", typed=raw_name, table=table)
        if normalize_name(raw_name) in get_name_index(ruleset, "scene_circumstance"):
            raise CommandError("belongs_to_scene", typed=raw_name)
    # If no spelling is close, suggest only declared names: a translated alias would be an arbitrary match.
    raise create_unknown_name_error(kind, raw_name, names if find_closest_name(raw_name, names) else names.values())


def create_unknown_name_error(kind: str, raw_name: str, names: Iterable[str]) -> CommandError:
    if closest_name := find_closest_name(raw_name, names, cutoff=0):
        return CommandError(f"unknown_{kind.rpartition('_')[2]}", typed=raw_name, nearest=closest_name)
    return CommandError("none_declared", typed=raw_name)


def resolve_values(
    ruleset: Ruleset, kind: NameKind, raw_values: Mapping[str, Value], *, allow_negative_counters: bool = False
) -> dict[str, Value]:
    """Return `raw_values` by declared name, each parsed and range-checked for its field.

    A sync needs `allow_negative_counters`: its count is negative if the sheet has healed damage from the chase.
    """
    values: dict[str, Value] = {}
    for raw_name, value in raw_values.items():
        field = get_fields(ruleset, kind)[resolve_name(ruleset, kind, raw_name)]
        if field.name in values:
            raise CommandError("given_twice", name=create_label(field.label))
        values[field.name] = _parse_value(ruleset, field, value, allow_negative_counters)
    return values


def _parse_value(ruleset: Ruleset, field: Field, raw_value: Value, allow_negative_counters: bool) -> Value:
    text, name = str(raw_value), create_label(field.label)
    if field.choices is not None:
        if choice := _build_name_index(ruleset, field.choices).get(normalize_name(text)):
            return choice
        raise CommandError("not_a_choice", name=name, typed=text, choices=", ".join(field.choices))
    if isinstance(field.default, bool):
        if normalize_name(text) not in _BOOLEANS:
            raise CommandError("not_yes_or_no", name=name, typed=text)
        return _BOOLEANS[normalize_name(text)]
    is_unsigned = field.kind == "counter" and not (allow_negative_counters or field.may_be_negative)
    minimum, maximum = field.bounds or (0 if is_unsigned else -limits.MAX_NUMBER, limits.MAX_NUMBER)
    is_number = _INTEGER_PATTERN.fullmatch(text) or (isinstance(raw_value, bool) and field.kind == "trait")
    if not is_number or not minimum <= int(raw_value) <= maximum or not is_valid_value(field, int(raw_value)):
        raise CommandError("not_in_range", name=name, typed=text, least=minimum, most=maximum)
    return int(raw_value)


def resolve_condition(ruleset: Ruleset, raw_name: str, *, is_scene_wide: bool) -> str:
    condition = ruleset.conditions[resolve_name(ruleset, "condition", raw_name)]
    if condition.is_scene_wide != is_scene_wide:
        raise CommandError(
            "scene_condition" if condition.is_scene_wide else "runner_needed", name=create_label(condition.label)
        )
    return condition.name


def validate_again_face(ruleset: Ruleset, face: int) -> int:
    if "" not in ruleset.dice:
        raise CommandError("none_declared", typed="again")
    sides = ruleset.dice[""].sides
    if not get_minimum_again_face(sides) <= face <= sides:
        raise CommandError("again_range", least=get_minimum_again_face(sides), most=sides)
    return face


def create_pool_label(ruleset: Ruleset, traits: Iterable[str]) -> Label:
    return Label(ruleset.fields[trait].label for trait in traits)


@cache_per_ruleset(maxsize=1024)
def is_valid_pool(ruleset: Ruleset, traits: tuple[str, ...]) -> bool:
    return all(trait in ruleset.fields for trait in traits) and is_valid_pool_shape(
        traits, ruleset.fields, ruleset.pools
    )


def resolve_pool(ruleset: Ruleset, raw_pool: str) -> tuple[str, ...]:
    """Return the trait names of a pool such as "Wits + Athletics"."""
    if not ruleset.pools:
        raise CommandError("no_pools_here", typed=raw_pool)
    parts = [part.strip() for part in raw_pool.split("+")]
    if number := re.search(r"[+-]\s*[0-9]+\s*$", raw_pool):
        raise CommandError("number_in_pool", number=number[0].replace(" ", ""))
    traits = tuple(resolve_name(ruleset, "trait", part) for part in parts if part)
    if len(traits) != len(parts) or not is_valid_pool(ruleset, traits):
        shape = Label(ruleset.groups[group].label for group in ruleset.pools[0])
        raise CommandError("not_a_pool", typed=raw_pool, shape=shape)
    return traits


def resolve_runner(state: WorkingState, id_or_name: int | str, *, as_player: bool = False) -> int:
    """Return the id of a runner who has not been removed.

    With `as_player`, a wholly hidden runner's name is unknown, so that a player cannot discover it by guessing.
    """
    present_ids = state.list_present()
    if isinstance(id_or_name, int):
        if id_or_name not in present_ids:
            raise CommandError("runner_gone")
        return id_or_name
    ids_by_name = {
        state.runners[runner_id].profile.name: runner_id
        for runner_id in present_ids
        if not (as_player and state.runners[runner_id].profile.hidden == "all")
    }
    for name, runner_id in ids_by_name.items():
        if normalize_name(name) == normalize_name(id_or_name):
            return runner_id
    raise create_unknown_name_error("runner", id_or_name, ids_by_name)


def resolve_running_runner(state: WorkingState, id_or_name: int | str, *, as_player: bool = False) -> int:
    runner_id = resolve_runner(state, id_or_name, as_player=as_player)
    if state.runners[runner_id].status != "running":
        raise CommandError("not_running", runner=state.create_reference(runner_id))
    return runner_id
