"""Builds the state behind each cell of a comparison: a duel of two flat pools, or a scene with its pools shifted."""

from itertools import cycle, islice
from typing import Literal, NamedTuple

from headlong import limits
from headlong.deadline import Deadline
from headlong.forecast.policy import get_default_declaration
from headlong.language.loader import compile_sources
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset, Source
from headlong.play.handlers.setup import apply_start_rules, create_initial_state
from headlong.play.handlers.swap import filter_playable_declaration
from headlong.play.input.scene import LocationSpec, Scene
from headlong.play.mechanics.routes import assign_start_position
from headlong.play.mechanics.teams import merge_members
from headlong.play.mechanics.turns import advance_to_next_input
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import (
    ChaseState,
    Location,
    LocationCheck,
    Profile,
    Route,
    Runner,
    SceneState,
    TurnDeclaration,
    merge_values,
)

POOL_SIZES = range(1, 11)  # in a duel
POOL_SHIFTS = range(-2, 3)  # in a whole scene
DEFAULT_ROUTE_LENGTH = 6

_SHIFT_NAME = "pool_shift_of_a_comparison"
_SHIFT_RULES = f"""
circumstance {_SHIFT_NAME}: -{limits.MAX_POOL_SIZE} to {limits.MAX_POOL_SIZE}, starts at 0
modifier {_SHIFT_NAME}
  +self.{_SHIFT_NAME} dice
"""


class ComparedScene(NamedTuple):
    state: ChaseState  # before any rule is applied
    movement: Literal["none", "route", "line"]  # of the ruleset that the scene was written for
    is_whole: bool  # all its runners play with their own pools; otherwise it is the template of the duels


DEFAULT_SCENE = ComparedScene(
    ChaseState(SceneState(""), (Runner(Profile(""), "prey"), Runner(Profile(""), "pursuer"))), "none", is_whole=False
)


def create_compared_scene(ruleset: Ruleset, scene: Scene, deadline: Deadline, *, is_whole: bool) -> ComparedScene:
    """Raise CommandError if `scene` is invalid under its `ruleset`. It may lack a route, since there is a default."""
    if ruleset.movement == "route" and not scene.location:
        scene_with_route = scene.model_copy(update={"location": [LocationSpec(name="-")] * DEFAULT_ROUTE_LENGTH})
        state = create_initial_state(ruleset, scene_with_route, deadline).to_state()._replace(route=Route())
    else:
        state = create_initial_state(ruleset, scene, deadline).to_state()
    return ComparedScene(state, ruleset.movement, is_whole)


def get_pool_unit(ruleset: Ruleset) -> int:
    """Return the pool's change from one cell to the next: a tenth of the die if the pool is a limit to roll under."""
    dice = ruleset.dice.get("")
    return max(dice.sides // len(POOL_SIZES), 1) if dice and dice.under == "pool" else 1


def needs_default_route(ruleset: Ruleset, scene: ComparedScene) -> bool:
    return ruleset.movement == "route" and not scene.state.route.locations


def create_cell_state(
    ruleset: Ruleset, scene: ComparedScene, prey_value: int, pursuer_value: int
) -> tuple[Ruleset, ChaseState]:
    """Return the first state of one cell, and the ruleset to play it under.

    The two values are from `POOL_SHIFTS` for a whole scene, and otherwise from `POOL_SIZES`.
    """
    unit = get_pool_unit(ruleset)
    pools = {"prey": prey_value * unit, "pursuer": pursuer_value * unit}
    chase_state = _shift_pools(scene.state, pools) if scene.is_whole else _create_duel(scene.state, pools)
    state = WorkingState(_add_shift_modifier(ruleset) if scene.is_whole else ruleset, chase_state)
    state.last_declaration = _select_declaration(ruleset, scene.state)
    if needs_default_route(ruleset, scene):
        state.route = _create_default_route(ruleset)
    for runner_id, runner in enumerate(state.runners):
        assign_start_position(state, runner_id, runner.position if scene.movement == ruleset.movement else None)
    for team in state.teams:
        merge_members(state, team.leader)
    state.changed_ids.update(range(len(state.runners)))
    apply_start_rules(state)
    advance_to_next_input(state)
    return state.ruleset, state.to_state()


def _create_duel(template: ChaseState, pool_sizes: dict[str, int]) -> ChaseState:
    """Return a state in which runner 0 is the first prey of `template`, and runner 1 its first pursuer."""
    prey, pursuer = (
        next(runner for runner in template.runners if runner.side == side)._replace(profile=Profile(side, pool=size))
        for side, size in pool_sizes.items()
    )
    edge = int(template.edge is not None and template.runners[template.edge].side == "pursuer")
    return ChaseState(template.scene, (prey, pursuer._replace(mark=0)), edge, route=template.route)


def _shift_pools(state: ChaseState, shifts: dict[str, int]) -> ChaseState:
    runners = (
        runner._replace(values=merge_values(runner.values, {_SHIFT_NAME: shifts.get(runner.side, 0)}))
        for runner in state.runners
    )
    return state._replace(runners=tuple(runners))


@cache_per_ruleset(maxsize=1)
def _add_shift_modifier(ruleset: Ruleset) -> Ruleset:
    """Extend `ruleset`, since a change to a trait would also change what is derived from it, such as a target."""
    return compile_sources((Source(_SHIFT_NAME, f"extends {ruleset.name}{_SHIFT_RULES}"), *ruleset.sources))


def _select_declaration(ruleset: Ruleset, template: ChaseState) -> TurnDeclaration:
    """Return the template's declaration if `ruleset` can play it, if need be with its own default consequence."""
    declaration = template.last_declaration
    with_default_consequence = declaration and declaration._replace(consequence=ruleset.default_consequence)
    return (
        filter_playable_declaration(ruleset, declaration)
        or filter_playable_declaration(ruleset, with_default_consequence)
        or get_default_declaration(ruleset)
    )


def _create_default_route(ruleset: Ruleset) -> Route:
    """Return a route of the ruleset's first complications, or of empty locations if it has none."""
    locations = [
        Location(
            0,
            complication.label,
            values=frozenset(complication.location_values.items()),
            checks=tuple(LocationCheck(*check) for check in complication.checks),
            pool=complication.pool,
            consequence=complication.consequence,
            turn_values=frozenset(complication.circumstances.items()),
        )
        for complication in ruleset.complications.values()
    ]
    route = islice(cycle(locations or [Location(0, "")]), DEFAULT_ROUTE_LENGTH)
    return Route(tuple(location._replace(id=index) for index, location in enumerate(route)), 0, DEFAULT_ROUTE_LENGTH)
