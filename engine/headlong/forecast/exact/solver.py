"""Finds or builds a solved Markov chain that contains a given state.

It tries three things in order: a lookup in the cached chains, extending a cached chain of the same chase, and a new
chain. A new chain starts with each total bounded by the runner's target, and is rebuilt with wider bounds until the
probability of leaving them is negligible.
"""

from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from math import prod
from statistics import fmean
from typing import NamedTuple

from headlong import limits
from headlong.forecast.exact.chain_cache import get_chain_cache
from headlong.forecast.exact.linear_system import NEVER_ENDS, ChainTimeoutError, ChainTooLargeError
from headlong.forecast.exact.markov_chain import (
    TRUNCATED,
    TURN_COUNT,
    ChainBounds,
    MarkovChain,
    WorkLimits,
    list_running_teams,
)
from headlong.forecast.exact.state_keys import get_state_key_builder
from headlong.language.model.ruleset import Field
from headlong.play.mechanics.routes import get_position
from headlong.play.mechanics.targets import compute_target
from headlong.play.mechanics.teams import update_team
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState, FieldValues

_MAX_TRUNCATED_PROBABILITY = 1e-9
_INITIAL_MAX_DEPTH = 32  # turns


class Solution(NamedTuple):
    never_ends: float  # the probability of that
    turn_count: float  # the mean number of turns that have yet to start
    chances: list[list[float]]  # by runner id: that they escape, then that they lose at each location


def solve_state(state: WorkingState, end_time: float, attempt_branch_count: float) -> Solution | None:
    """Return None if the chain is too large, or is not solved when `read_clock` passes `end_time`."""
    if not state.list_running():  # a usual action has ended the chase
        return Solution(0, 0, [[0.0] * (1 + len(state.route.locations)) for _ in state.runners])
    state_key = get_state_key_builder(state.ruleset).build_key(state)
    cache = get_chain_cache(state.ruleset)
    for entry in cache.entries:
        if solution := _find_solution(entry.chain, state_key, state):
            return solution

    # Finding that a chain is too large takes seconds, which each roll of that chase would spend again.
    if cache.unsolvable_chases and _describe_chase(state) in cache.unsolvable_chases:
        return None
    teams = list_running_teams(state)
    max_state_count, max_states_per_turn = (
        limits.MAX_EXACT_DUEL_STATES if len(teams) <= 2 else limits.MAX_EXACT_GROUP_STATES
    )
    is_race_duel = sum(map(len, teams)) <= 2 and state.ruleset.movement == "none" and not state.ruleset.usual_actions
    max_branch_count = limits.MAX_RACE_DUEL_BRANCHES if is_race_duel else limits.MAX_BRANCHES
    work_limits = WorkLimits(max_state_count, max_branch_count, attempt_branch_count, end_time)

    def solve_chain(chain: MarkovChain) -> Solution | None:
        chain.solve_from(state_key, work_limits)
        if solution := _find_solution(chain, state_key, state):
            cache.add_chain(chain, state_key)
        return solution

    # An unassumed guess or a bonus adds a few state keys, which soon lead back to keys that are already solved.
    if related := next((entry for entry in cache.entries if _is_same_chase(entry.start_key, state_key)), None):
        cache.entries.remove(related)  # a failure would leave it partly solved
        with suppress(ChainTooLargeError):
            if solution := solve_chain(related.chain):
                return solution

    bounds = _get_initial_bounds(state)
    try:
        # Each team that rolls may double the number of state keys in a turn.
        while prod(2 * bounds.total_limits[member_ids[0]] for member_ids in teams) <= max_states_per_turn:
            if solution := solve_chain(chain := MarkovChain(state.ruleset, bounds, len(state.route.locations))):
                return solution
            bounds = chain.suggested_bounds
    except ChainTimeoutError:
        pass
    except ChainTooLargeError:
        cache.unsolvable_chases.append(_describe_chase(state))
    return None


def average_solutions(solutions: list[Solution]) -> Solution:
    if len(solutions) == 1:
        return solutions[0]
    never_ends, turn_counts, chances = zip(*solutions, strict=True)
    mean_chances = [list(map(fmean, zip(*rows, strict=True))) for rows in zip(*chances, strict=True)]
    return Solution(fmean(never_ends), fmean(turn_counts), mean_chances)


def _get_initial_bounds(state: WorkingState) -> ChainBounds:
    total_limits = tuple(
        max(_find_highest_target(state, runner_id), runner.total + 1) if runner.status == "running" else 1
        for runner_id, runner in enumerate(state.runners)
    )
    return ChainBounds(total_limits, _INITIAL_MAX_DEPTH)


def _find_highest_target(state: WorkingState, runner_id: int) -> int:
    """Return the runner's target or, if it depends on their location, the highest that the route ahead gives it."""
    target = compute_target(state, runner_id).target
    if state.ruleset.movement == "route" and target:
        moved_state = WorkingState(state.ruleset, state.to_state())
        for position in range(get_position(state, runner_id) + 1, len(state.route.locations)):
            update_team(moved_state, runner_id, position=position)
            target = max(target, compute_target(moved_state, runner_id).target)
    return target


def _find_solution(chain: MarkovChain, state_key: ChaseState, state: WorkingState) -> Solution | None:
    """Return None if the state is not in `chain`, or is too likely to leave its bounds."""
    rewards = chain.get_expected_rewards(state_key, [runner.total for runner in state.runners])
    if not rewards or rewards[TRUNCATED] >= _MAX_TRUNCATED_PROBABILITY:
        return None
    columns = map(chain.get_escape_column, range(len(state.runners) + 1))
    return Solution(rewards[NEVER_ENDS], rewards[TURN_COUNT], [rewards[start:end] for start, end in pairwise(columns)])


def _describe_chase(state: WorkingState) -> object:
    """Return what a chase's number of states mostly depends on, without what changes from one roll to the next."""
    ruleset, declaration = state.ruleset, state.last_declaration
    runners = [
        (runner.profile, runner.status, _remove_counters(runner.values, ruleset.fields)) for runner in state.runners
    ]
    locations = [(location.checks, location.values, location.consequence) for location in state.route.locations]
    scene = _remove_counters(state.scene.values, ruleset.scene_fields), state.scene.options, state.scene.custom_rows
    return (
        runners,
        locations,
        scene,
        state.teams,
        None if locations or not declaration else declaration._replace(story=""),
    )


def _remove_counters(values: FieldValues, fields: Mapping[str, Field]) -> FieldValues:
    return frozenset((name, value) for name, value in values if name in fields and fields[name].kind != "counter")


def _is_same_chase(earlier_key: ChaseState, state_key: ChaseState) -> bool:
    """Return whether two state keys have the same scene, declaration and runner profiles."""
    return (
        earlier_key.scene == state_key.scene
        and earlier_key.last_declaration == state_key.last_declaration
        and len(earlier_key.route.locations) == len(state_key.route.locations)
        and len(earlier_key.runners) == len(state_key.runners)
        and all(
            earlier.profile == runner.profile or runner.status != "running"
            for earlier, runner in zip(earlier_key.runners, state_key.runners, strict=True)
        )
    )
