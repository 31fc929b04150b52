"""The order of a turn's activations, which `Turn.queue` holds."""

from collections.abc import Iterable

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.opaque import crowd_procedure
from headlong.play.mechanics.teams import get_leader, get_style, group_by_team
from headlong.play.mechanics.working_state import WorkingState


def get_team_rollers(state: WorkingState, runner_id: int) -> str | None:
    """Return `TeamStyle.rollers` of the runner's team, or None without a team."""
    style = get_style(state, runner_id) if state.teams else None
    return None if style is None else style.rollers


@cache_per_ruleset(maxsize=1)
def has_live_roller_predicate(ruleset: Ruleset) -> bool:
    """Return whether `roller_predicate` is evaluated during an activation, rather than when a turn starts.

    That is so if it reads more than the runner, the scene and the Edge, such as the runner's location.
    """
    dependencies = ruleset.roller_predicate.dependencies if ruleset.roller_predicate else ()
    return any(dependency.partition(".")[0] not in ("me", "scene", "edge") for dependency in dependencies)


def satisfies_roller_predicate(state: WorkingState, runner_id: int) -> bool:
    state.deadline.check()
    predicate = state.ruleset.roller_predicate
    return predicate is None or predicate.evaluate(RunnerContext(state, runner_id))


def list_rollers(state: WorkingState) -> list[int]:
    """Return the ids of the running runners, except those whom `roller_predicate` excludes for a whole turn."""
    runner_ids = state.list_running()
    if state.ruleset.roller_predicate is None or has_live_roller_predicate(state.ruleset):
        return runner_ids
    return [runner_id for runner_id in runner_ids if satisfies_roller_predicate(state, runner_id)]


def compute_rolling_order(state: WorkingState, runner_ids: list[int] | None = None) -> tuple[int, ...]:
    """Return the queue for `runner_ids`, or by default for the rollers.

    The Edge holder is first, then their side, the other side and neutral runners, each by initiative. A team has its
    leader's position.
    """
    runner_ids = list_rollers(state) if runner_ids is None else runner_ids
    if not state.teams:
        return tuple(state.sort_by_edge(state.sort_by_initiative(runner_ids)))
    members_by_leader = _group_by_leader(state, runner_ids)
    first_id = None if state.edge_holder is None else get_leader(state, state.edge_holder)
    leader_ids = state.sort_by_edge(state.sort_by_initiative(sorted(members_by_leader)))
    queue: list[int] = []
    for leader_id in sorted(leader_ids, key=lambda leader_id: leader_id != first_id):
        member_ids = members_by_leader[leader_id]
        if get_team_rollers(state, leader_id) == "helpers":
            member_ids = state.sort_by_initiative(member_ids)
        queue += _arrange_team(state, leader_id, member_ids)
    return tuple(queue)


def compute_order_rank(state: WorkingState, runner_id: int) -> tuple[object, ...]:
    """Return a value that is equal for two runners if only scene order separates their teams in the rolling order."""
    leader_id, order, holder_id = get_leader(state, runner_id), state.ruleset.order, state.edge_holder
    initiative = None if order is None else order.evaluate(state.get_values(leader_id).context)
    if holder_id is None:
        return (initiative,)
    return initiative, state.runners[leader_id].side, leader_id == get_leader(state, holder_id)


@crowd_procedure
def repair_queue(state: WorkingState) -> bool:
    """Dequeue the runners who have left. A team's new leader takes over the former leader's activation and guess.

    Return whether that changed the turn.
    """
    turn = state.turn
    assert turn is not None
    queue, started, guesses = turn.queue, turn.started, turn.guesses
    if state.teams:
        teams = _group_by_leader(state, queue).items()
        queue = tuple(queued_id for leader_id, ids in teams for queued_id in _arrange_team(state, leader_id, ids))
        started = frozenset(get_activation_id(state, runner_id) for runner_id in started)
        guesses = tuple(sorted({get_leader(state, runner_id): guess for runner_id, guess in guesses}.items()))
    queue = tuple(runner_id for runner_id in queue if state.runners[runner_id].status == "running")
    if queue == turn.queue and guesses == turn.guesses:
        return False
    state.turn = turn._replace(queue=queue, started=started.intersection(queue), guesses=guesses)
    return True


def get_activation_id(state: WorkingState, runner_id: int) -> int:
    """Return the id under which the runner's activation is queued: the leader's, if one member rolls for the team."""
    return get_leader(state, runner_id) if get_team_rollers(state, runner_id) == "one" else runner_id


def _group_by_leader(state: WorkingState, runner_ids: Iterable[int]) -> dict[int, list[int]]:
    return {get_leader(state, member_ids[0]): member_ids for member_ids in group_by_team(state, runner_ids)}


def _arrange_team(state: WorkingState, leader_id: int, member_ids: list[int]) -> list[int]:
    """Return the queue entries of a team whose `member_ids` have yet to act."""
    match get_team_rollers(state, leader_id):
        case "one":
            return [leader_id]
        case "helpers" | "leader":
            return [*(member_id for member_id in member_ids if member_id != leader_id), leader_id]
    return member_ids
