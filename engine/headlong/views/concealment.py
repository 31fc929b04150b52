"""Determine which totals and locations of a state are hidden from players, and remove hidden locations from it."""

from functools import lru_cache

from headlong.deadline import Deadline
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState, Location
from headlong.play.model.steps import Step
from headlong.views.localization import Localizer
from headlong.views.shared_queries import QueryResults


def create_view_state(
    step: Step, localizer: Localizer, deadline: Deadline, query_results: QueryResults | None = None
) -> WorkingState:
    """Return the state to build views from. For players it has no GM notes, and only the id of a hidden location.

    So no target, plan, chance or suggestion that players receive can depend on the rest of that location.
    `query_results` is shared with the other views of `step`.
    """
    state = WorkingState(step.ruleset, step.state, deadline=deadline)
    state.query_results = {} if query_results is None else query_results
    if state.route.locations and not localizer.is_gm:
        state.route = state.route._replace(locations=_conceal_locations(state.route.locations))
        # Queries read only the locations that runners are at, and only a wholly hidden runner leaves one hidden.
        if any(runner.profile.hidden == "all" for runner in state.runners):
            state.query_results = {}
    return state


@lru_cache(maxsize=64)
def _conceal_locations(locations: tuple[Location, ...]) -> tuple[Location, ...]:
    return tuple(
        Location(location.id, "", is_hidden=True) if location.is_hidden else location._replace(gm_notes="")
        for location in locations
    )


def list_hidden_locations(state: ChaseState) -> list[int]:
    """Return the sorted ids of the hidden locations."""
    return sorted(location.id for location in state.route.locations if location.is_hidden)


def has_hidden_total(state: WorkingState, runner_id: int) -> bool:
    """Return whether `hide the total` holds for the runner or for a teammate, who has a copy of that total."""
    predicate = state.ruleset.hidden_total
    if predicate is None:
        return False
    state.deadline.check()
    team = state.find_team(runner_id)
    return any(
        predicate.evaluate(state.get_values(member).context) for member in (team.members if team else [runner_id])
    )


def list_hidden_totals(ruleset: Ruleset, chase_state: ChaseState) -> list[int]:
    """Return the ids of the runners whose total is hidden although their name is not, removed runners included."""
    if ruleset.hidden_total is None:
        return []
    state = WorkingState(ruleset, chase_state)
    return [
        runner_id
        for runner_id, runner in enumerate(state.runners)
        if runner.profile.hidden != "all" and has_hidden_total(state, runner_id)
    ]
