"""Lists what a GM could change in a state, from the ruleset's declarations and the route.

A *setting* is one value of the scene, the turn, a runner or a location. A *parameter* is a group of settings that
change together, such as the difficulty of every check that is still ahead.
"""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Literal, NamedTuple

from headlong import limits
from headlong.forecast.policy import get_assumed_declaration
from headlong.language.model.formula import Value
from headlong.language.model.queries import is_total_used, iterate_effects
from headlong.language.model.ruleset import Field, Ruleset
from headlong.play.mechanics.routes import get_position
from headlong.play.mechanics.teams import group_by_team
from headlong.play.mechanics.working_state import WorkingState

_MAX_SINGLE_LOCATIONS = 4  # of those ahead, that also have parameters of their own
_MAX_SINGLE_TEAMS = 3  # of a side, for each to have parameters of its own
_MAX_POOL_CHANGE = 50

type Owner = Literal["scene", "turn", "runner", "location"]
type SettingKey = Literal["circumstances", "traits", "pool", "position", "total", "modifier", "checks", "edge"]


class Setting(NamedTuple):
    owner: Owner
    owner_index: int  # a runner's id or a location's index, or else 0
    key: SettingKey  # its field in a scene and in a command
    name: str  # within that field if it is a table, or else empty
    value: Value
    bounds: tuple[int, int] = (-limits.MAX_NUMBER, limits.MAX_NUMBER)


class Edit(NamedTuple):
    setting: Setting
    value: Value


class Parameter(NamedTuple):
    settings: tuple[Setting, ...]
    unit: float = 1  # the change of a number that counts as much as one die
    choices: tuple[Value, ...] = ()  # the values to try, if they are not numbers
    is_primary: bool = True  # the others are searched only if these are not enough

    def shift_values(self, amount: int) -> tuple[Edit, ...]:
        """Return the edits that add `amount` to each setting, within its bounds."""
        values = (min(max(int(item.value) + amount, item.bounds[0]), item.bounds[1]) for item in self.settings)
        return self._list_edits(values)

    def assign_value(self, value: Value) -> tuple[Edit, ...]:
        return self._list_edits(value for _ in self.settings)

    def _list_edits(self, values: Iterable[Value]) -> tuple[Edit, ...]:
        edits = map(Edit, self.settings, values, strict=True)
        return tuple(edit for edit in edits if edit.value != edit.setting.value)


def list_parameters(state: WorkingState, prey_ids: list[int], *, has_started: bool) -> list[Parameter]:
    """List the parameters that may affect the chance of `prey_ids`, the primary ones first.

    A scene that has not started has no totals.
    """
    parameters = list(_iterate_scene_parameters(state))
    for runner_ids in prey_ids, state.list_running("pursuer"):
        parameters += _iterate_runner_parameters(state, runner_ids, has_started)
        if 1 < len(teams := group_by_team(state, runner_ids)) <= _MAX_SINGLE_TEAMS:
            for member_ids in teams:
                team_parameters = _iterate_runner_parameters(state, member_ids, has_started)
                parameters += (item._replace(is_primary=False) for item in team_parameters if item.is_primary)
    indices = _list_remaining_locations(state)
    parameters += _iterate_location_parameters(state, indices)
    for index in indices[:_MAX_SINGLE_LOCATIONS]:
        parameters += (item._replace(is_primary=False) for item in _iterate_location_parameters(state, [index]))
    unique_parameters: dict[tuple[Setting, ...], Parameter] = {}
    for parameter in sorted(parameters, key=lambda parameter: not parameter.is_primary):
        unique_parameters.setdefault(parameter.settings, parameter)
    return [parameter for parameter in unique_parameters.values() if parameter.settings]


def _is_adjustable(ruleset: Ruleset, field: Field, kind: str) -> bool:
    """Return whether `field` is of `kind`, and is not a variable that the rules assign themselves."""
    is_assigned = any(effect.kind == "set" and effect.name == field.name for effect in iterate_effects(ruleset))
    return field.kind == kind and not field.resets_each_turn and not (is_assigned and field.display == "hidden")


def _create_numeric_parameter(settings: Iterable[Setting], minimum_unit: float = 1) -> Parameter:
    """A fifth of the present values counts as one die, so that 60 feet and 3 dots are comparable."""
    settings = tuple(settings)
    return Parameter(settings, max(fmean([abs(int(item.value)) for item in settings] or [0]) / 5, minimum_unit))


def _create_field_parameter(field: Field, owner: Owner, values: dict[int, Value]) -> Parameter:
    """Return the parameter of the circumstance `field`. `values` has its value for each owner's index."""
    settings = tuple(Setting(owner, index, "circumstances", field.name, value) for index, value in values.items())
    if field.bounds is None:
        return Parameter(settings, choices=tuple(field.choices or (False, True)))
    minimum, maximum = field.bounds
    parameter = _create_numeric_parameter(item._replace(bounds=field.bounds) for item in settings)
    # A wide range around zero is a bonus on the scale of its dice.
    return parameter._replace(unit=max(parameter.unit, (maximum - minimum) / 15 if minimum < 0 else 1))


def _iterate_scene_parameters(state: WorkingState) -> Iterator[Parameter]:
    ruleset = state.ruleset
    for name, field in ruleset.scene_fields.items():
        if _is_adjustable(ruleset, field, "circumstance"):
            yield _create_field_parameter(field, "scene", {0: state.scene_values[name]})
    if ruleset.uses_edge and state.turn is None:
        first_ids = (state.sort_by_initiative(state.list_running(side))[0] for side in ("prey", "pursuer"))
        holder_ids = tuple(runner_id for runner_id in first_ids if not state.has_edge(runner_id))
        yield Parameter((Setting("scene", 0, "edge", "", -1 if state.edge is None else state.edge),), 1, holder_ids)
    if not _list_remaining_locations(state):
        declaration = get_assumed_declaration(ruleset, state.to_state())
        for name, field in ruleset.turn_fields.items():
            yield _create_field_parameter(field, "turn", {0: dict(declaration.values).get(name, field.default)})
        if ruleset.has_turn_roll:
            yield Parameter((Setting("turn", 0, "modifier", "", declaration.modifier),), _get_modifier_unit(state))


def _get_modifier_unit(state: WorkingState) -> float:
    dice = state.ruleset.dice.get("")
    return max(dice.sides / 10, 1) if dice and not dice.uses_pool_as_count else 1


def _iterate_runner_parameters(state: WorkingState, runner_ids: list[int], has_started: bool) -> Iterator[Parameter]:
    ruleset = state.ruleset
    if ruleset.movement != "none":
        yield _create_position_parameter(state, runner_ids)
    if has_started and is_total_used(ruleset):
        totals = (Setting("runner", i, "total", "", state.runners[i].total, (0, limits.MAX_NUMBER)) for i in runner_ids)
        yield Parameter(tuple(totals))
    for name, field in ruleset.fields.items():
        if _is_adjustable(ruleset, field, "circumstance"):
            values = {runner_id: state.get_values(runner_id)[name] for runner_id in runner_ids}
            yield _create_field_parameter(field, "runner", values)._replace(is_primary=field.bounds is not None)
    # The sheets of the players' characters are left alone, unless the GM has no runner at all.
    if any(not state.runners[runner_id].profile.players for runner_id in state.list_running()):
        runner_ids = [runner_id for runner_id in runner_ids if not state.runners[runner_id].profile.players]
    pools = _list_turn_pools(state)
    yield _create_numeric_parameter(
        setting for runner_id in runner_ids for setting in _list_pool_settings(state, runner_id, pools)
    )
    for name in _list_other_traits(state):
        settings = (_create_trait_setting(state, runner_id, name) for runner_id in runner_ids)
        yield _create_numeric_parameter(settings)._replace(is_primary=False)


def _create_position_parameter(state: WorkingState, runner_ids: list[int]) -> Parameter:
    """The prey stays ahead of the pursuers, and on the route. On a line only the prey moves."""
    is_prey, is_route = state.runners[runner_ids[0]].side == "prey", state.ruleset.movement == "route"
    if not is_prey and not is_route:
        return Parameter(())
    rear_prey = min(get_position(state, runner_id) for runner_id in state.list_running("prey"))
    front_pursuer = max(get_position(state, runner_id) for runner_id in state.list_running("pursuer"))
    last_position = len(state.route.locations) - 1 if is_route else limits.MAX_NUMBER
    minimum, maximum = (front_pursuer + 1, last_position) if is_prey else (0, rear_prey - 1)
    positions = {runner_id: get_position(state, runner_id) for runner_id in runner_ids}
    settings = (
        Setting("runner", runner_id, "position", "", position, (min(minimum, position), max(maximum, position)))
        for runner_id, position in positions.items()
    )
    return Parameter(tuple(settings), 1 if is_route else max((rear_prey - front_pursuer) / 5, 1))


def _list_turn_pools(state: WorkingState) -> list[tuple[str, ...]]:
    """List the pools that the remaining turns and locations call for."""
    pools = [get_assumed_declaration(state.ruleset, state.to_state()).pool]
    for location in (state.route.locations[index] for index in _list_remaining_locations(state)):
        pools += [location.pool, *(check.pool for check in location.checks)]
    return [pool for pool in pools if pool and all(name in state.ruleset.fields for name in pool)]


def _list_pool_settings(state: WorkingState, runner_id: int, pools: list[tuple[str, ...]]) -> list[Setting]:
    """Return the runner's flat pool, or else one trait of each of `pools`."""
    if (flat_pool := state.runners[runner_id].profile.pool) is not None:
        return [Setting("runner", runner_id, "pool", "", flat_pool, (min(flat_pool, 0), limits.MAX_POOL_SIZE))]
    names: list[str] = []
    for pool in pools:
        if not any(name in names for name in pool):
            names.append(pool[-1])
    return [_create_trait_setting(state, runner_id, name) for name in names]


def _list_other_traits(state: WorkingState) -> list[str]:
    """List the traits that the ruleset's checks roll or its formulas read."""
    ruleset = state.ruleset
    names = {name for check in ruleset.checks.values() for name in (*check.pool, *check.opposing_pool)}
    names |= {path.partition(".")[2] for path in ruleset.dependencies if path.startswith(("me.", "opponent."))}
    return [name for name, field in ruleset.fields.items() if name in names and _is_adjustable(ruleset, field, "trait")]


def _create_trait_setting(state: WorkingState, runner_id: int, name: str) -> Setting:
    """A trait does not become negative, or 0 if its default is positive."""
    value = state.get_values(runner_id)[f"unchanged {name}"]
    minimum = min(value, 1 if int(state.ruleset.fields[name].default) > 0 else 0)
    return Setting("runner", runner_id, "traits", name, value, (minimum, value + _MAX_POOL_CHANGE))


def _list_remaining_locations(state: WorkingState) -> list[int]:
    if state.ruleset.movement == "route":
        first_index = min(get_position(state, runner_id) for runner_id in state.list_running())
    else:
        first_index = state.route.next_index
    return list(range(first_index, len(state.route.locations)))


def _iterate_location_parameters(state: WorkingState, indices: list[int]) -> Iterator[Parameter]:
    ruleset, locations = state.ruleset, {index: state.route.locations[index] for index in indices}
    yield _create_numeric_parameter(
        # A scale of difficulties has no declared bounds, so a difficulty at most doubles, plus one.
        Setting("location", index, "checks", " + ".join(pool), value, (min(value, 1), abs(value) * 2 + 1))
        for index, location in locations.items()
        for pool, value in location.checks
    )
    for name, field in {**ruleset.turn_fields, **ruleset.location_fields}.items():
        given_values = {
            index: dict(location.values | location.turn_values).get(name) for index, location in locations.items()
        }
        # A location that lacks a barrier, say, does not get one.
        values = {
            index: field.default if value is None else value
            for index, value in given_values.items()
            if value is not None or field.default or name in ruleset.turn_fields
        }
        yield _create_field_parameter(field, "location", values)
    if ruleset.has_turn_roll and ruleset.movement != "route":
        modifiers = (Setting("location", index, "modifier", "", item.modifier) for index, item in locations.items())
        yield Parameter(tuple(modifiers), _get_modifier_unit(state))
