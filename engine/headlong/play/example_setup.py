"""Builds the state that an example's `given` facts describe."""

from collections.abc import Iterable
from typing import Any

from headlong.deadline import Deadline
from headlong.language.model.example import EXAMPLE_RUNNERS, Example
from headlong.language.model.ruleset import Ruleset, Side
from headlong.play.mechanics.conditions import add_condition
from headlong.play.mechanics.routes import assign_start_position, get_position, replace_location, validate_position
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import (
    ChaseState,
    FieldValues,
    Location,
    LocationCheck,
    Profile,
    Route,
    Runner,
    SceneState,
    Team,
)

type Facts = dict[tuple[str, str], Any]  # the values of `given` facts, by owner and name

RUNNER_IDS = frozendict({name: runner_id for runner_id, name in enumerate(EXAMPLE_RUNNERS)})
SELF_ID, OPPONENT_ID, TEAMMATE_ID = RUNNER_IDS.values()
_DEFAULT_ROUTE_LENGTH = 10


def index_facts(example: Example) -> Facts:
    return {(fact.owner, fact.name): fact.value for fact in example.given}


def collect_values(facts: Facts, owner: str, field_names: Iterable[str]) -> FieldValues:
    return frozenset((name, facts[owner, name]) for name in field_names if (owner, name) in facts)


def create_example_state(ruleset: Ruleset, example: Example, deadline: Deadline) -> WorkingState:
    """Return the state before any rule is applied. Raise CommandError if a position is invalid."""
    facts = index_facts(example)
    teams = _create_teams(ruleset, facts)
    options = sorted(name for name, is_enabled in collect_values(facts, "option", ruleset.options) if is_enabled)
    scene = SceneState("", values=collect_values(facts, "scene", ruleset.scene_fields), options=tuple(options))
    chase_state = ChaseState(
        scene,
        _create_runners(ruleset, facts, teams),
        edge=OPPONENT_ID if ("opponent", "has the edge") in facts else SELF_ID,
        teams=teams,
        route=_create_route(ruleset, facts),
    )
    state = WorkingState(ruleset, chase_state, deadline=deadline)
    _assign_positions(state, facts)
    if state.route.locations:
        _apply_location_facts(state, facts)
    for fact in example.given:
        name = fact.name.removeprefix("has ")
        if fact.name.startswith("has ") and fact.value and name in ruleset.conditions:
            add_condition(state, RUNNER_IDS.get(fact.owner), name)
    return state


def _create_teams(ruleset: Ruleset, facts: Facts) -> tuple[Team, ...]:
    if not (style := facts.get(("self", "is in a team"))):
        return ()
    is_self_leader = facts.get(("self", "is the leader"), not facts.get(("teammate", "is the leader")))
    style_name = next(iter(ruleset.team_styles)) if style is True else style
    return (Team("the team", style_name, SELF_ID if is_self_leader else TEAMMATE_ID, (SELF_ID, TEAMMATE_ID)),)


def _create_runners(ruleset: Ruleset, facts: Facts, teams: tuple[Team, ...]) -> tuple[Runner, ...]:
    is_self_pursuer = facts.get(("self", "side")) == "pursuer" or facts.get(("opponent", "side")) == "prey"
    prey_id = OPPONENT_ID if is_self_pursuer else teams[0].leader if teams else SELF_ID
    shared_names = ("total", *(ruleset.team_styles[teams[0].style].shared_fields if teams else ()))
    for name in shared_names:  # A value that a team shares may be given for either member.
        if (value := facts.get(("self", name), facts.get(("teammate", name)))) is not None:
            facts = facts | {("self", name): value, ("teammate", name): value}
    runners = []
    for owner in EXAMPLE_RUNNERS[: 3 if teams else 2]:
        profile = Profile(owner)
        if owner == "self" and ("", "pool") in facts and (names := ("",) * facts.get(("", "specialties"), 0)):
            profile = profile._replace(specialties=((facts["", "pool"][0], names),))
        side: Side = "pursuer" if (owner != "opponent") == is_self_pursuer else "prey"
        values, total = collect_values(facts, owner, ruleset.fields), facts.get((owner, "total"), 0)
        runners.append(Runner(profile, side, values, total=total, mark=prey_id if side == "pursuer" else None))
    return tuple(runners)


def _create_route(ruleset: Ruleset, facts: Facts) -> Route:
    if ruleset.movement != "route" and not any(owner in ("here", "route") for owner, _ in facts):
        return Route()
    length = facts.get(("route", "length"), _DEFAULT_ROUTE_LENGTH)
    return Route(tuple(Location(index, f"location {index}") for index in range(length)), next_id=length)


def _assign_positions(state: WorkingState, facts: Facts) -> None:
    positions = {owner: value for (owner, name), value in facts.items() if name == "position" and owner in RUNNER_IDS}
    if "position" in state.ruleset.fields:
        positions = {}
    for position in positions.values():
        validate_position(state, position)
    assign_start_position(state, SELF_ID, positions.get("self", positions.get("teammate")))
    assign_start_position(state, OPPONENT_ID, positions.get("opponent"))
    if state.teams:
        state.update_runner(TEAMMATE_ID, position=state.runners[SELF_ID].position)


def _apply_location_facts(state: WorkingState, facts: Facts) -> None:
    """Give the values and the checks of `here` to the location at which `self` starts."""
    index = get_position(state, SELF_ID) if state.ruleset.movement == "route" else 0
    checks = tuple(
        LocationCheck(tuple(name.split()[1:]), difficulty)
        for (owner, name), difficulty in facts.items()
        if owner == "here" and name.startswith("check ")
    )
    values = collect_values(facts, "here", state.ruleset.location_fields)
    for location in state.route.locations[index : index + 1]:  # There is none at the end of the route.
        replace_location(state, location._replace(values=values, checks=checks))
