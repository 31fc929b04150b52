"""Reduces a state to its *state key*: a `ChaseState` without totals, and without anything that cannot affect the odds.

States with the same key and the same totals have the same odds, so they count as one state of the Markov chain. A key:

- has 0 for every total, and one shared placeholder for every runner who has left the chase;
- omits the counters that no formula reads, and clamps the others and the turn number (see `counter_bounds`);
- omits stories, the labels of aid, spent actions, the guesses of runners who have rolled, and beaten contest scores.

A key holds plain integers only, so building one concretizes every `BatchedInt` but the totals.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from headlong.forecast.exact.counter_bounds import find_counter_bound, find_turn_thresholds
from headlong.forecast.policy import is_between_turns
from headlong.forecast.simplified_rules import list_read_names
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Field, Ruleset
from headlong.play.mechanics.effects import list_rules
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import (
    ChaseState,
    Contest,
    FieldValues,
    PendingTask,
    Profile,
    Runner,
    TurnDeclaration,
)

_TOTAL_INDEX = Runner._fields.index("total")
_EXITED_RUNNER = Runner(Profile(""), "prey", status="removed")


class StateKeyBuilder:
    """Builds the state keys of one ruleset. It runs for every branch, so it avoids the slow `_replace`."""

    def __init__(self, ruleset: Ruleset) -> None:
        read_names = list_read_names(ruleset, ruleset.dependencies)
        self._normalize_runner_values, self._normalize_scene_values = (
            lru_cache(maxsize=4096)(partial(_normalize_values, ruleset, _get_counters_except(fields, read_names)))
            for fields in (ruleset.fields, ruleset.scene_fields)
        )
        self._turn_thresholds = find_turn_thresholds(ruleset)
        self._reads_actions_left = "actions_left" in ruleset.dependencies
        self._has_actions = bool(ruleset.actions) or ruleset.actions_each_turn is not None or self._reads_actions_left
        self._reads_runner_up = bool(list_rules(ruleset, "after a contest"))

    def build_key(
        self, state: WorkingState, previous_key: ChaseState | None = None, previous_runners: Sequence[Runner] = ()
    ) -> ChaseState:
        """Return the key of `state`. A runner who is unchanged from `previous_runners` is `previous_key`'s."""
        if previous_key is None or self._has_actions or previous_key.pending:
            runners = [self._normalize_runner(state, runner_id) for runner_id in range(len(state.runners))]
        else:
            runners = list(previous_key.runners)
            for runner_id, runner in enumerate(state.runners):
                if runner is not previous_runners[runner_id]:
                    runners[runner_id] = self._normalize_runner(state, runner_id)
        scene, turn, contest = state.scene, state.turn, state.contest
        if (values := self._normalize_scene_values(scene.values)) != scene.values:
            scene = scene._replace(values=values)
        declaration = _remove_story(state.last_declaration)
        if turn is not None:
            guesses = turn.guesses and tuple(guess for guess in turn.guesses if guess[0] in turn.queue)
            if guesses != turn.guesses or turn.declaration.story:
                turn = turn._replace(declaration=declaration or turn.declaration, guesses=guesses)
        return ChaseState(
            scene,
            tuple(runners),
            state.edge_holder,
            self._clamp_turn_count(state),
            turn,
            contest and self._normalize_contest(contest),
            _remove_story(state.proposal),
            declaration,
            None,
            state.teams,
            state.route,
            state.pending and tuple(map(_normalize_task, state.pending)),
            state.drawn,
        )

    def _normalize_runner(self, state: WorkingState, runner_id: int) -> Runner:
        runner = state.runners[runner_id]
        is_running = runner.status == "running"
        if not (is_running or any(task.victim_id == runner_id for task in state.pending)):
            return _EXITED_RUNNER  # unless a pending check can still read their values
        actions_left, chosen = 0, runner.chosen
        if self._has_actions:
            team = state.find_team(runner_id)
            activation_ids = (runner_id, team.leader) if team else (runner_id,)
            if self._reads_actions_left or (state.turn and not state.turn.started.isdisjoint(activation_ids)):
                actions_left = int(runner.actions_left)
            if is_between_turns(state):
                chosen = ()
        return Runner(
            runner.profile,
            runner.side,
            self._normalize_runner_values(runner.values),
            runner.conditions,
            0 if is_running else int(runner.total),
            "running" if is_running else "removed",
            runner.fate,
            runner.mark,
            runner.frozen_target and int(runner.frozen_target),
            runner.bonus,
            None,
            (),
            None if runner.position is None else int(runner.position),
            runner.aid and (("", int(sum(dice for _, dice in runner.aid))),),
            actions_left,
            chosen,
        )

    def _normalize_contest(self, contest: Contest) -> Contest:
        if self._reads_runner_up or not contest.scores:
            return Contest(contest.waiting, tuple((runner_id, int(score)) for runner_id, score in contest.scores))
        best_score = int(max(score for _, score in contest.scores))
        leaders = tuple((runner_id, best_score) for runner_id, score in contest.scores if score == best_score)
        return Contest(contest.waiting, leaders)

    def _clamp_turn_count(self, state: WorkingState) -> int:
        if self._turn_thresholds is None:
            return state.turn_count
        if not self._turn_thresholds:
            return 0
        thresholds = [
            state.scene_values[threshold] if isinstance(threshold, str) else threshold
            for threshold in self._turn_thresholds
        ]
        return min(state.turn_count, max(*thresholds, -1) + 1)


@cache_per_ruleset(maxsize=1)
def get_state_key_builder(ruleset: Ruleset) -> StateKeyBuilder:
    return StateKeyBuilder(ruleset)


def replace_total(runner: Runner, total: Any) -> Runner:
    """Return `runner._replace(total=total)`, in a third of the time. `total` may be a `BatchedInt`."""
    fields = list(runner)
    fields[_TOTAL_INDEX] = total
    return tuple.__new__(Runner, fields)


def _remove_story(declaration: TurnDeclaration | None) -> TurnDeclaration | None:
    return declaration._replace(story="") if declaration is not None and declaration.story else declaration


def _normalize_task(task: PendingTask) -> PendingTask:
    amount = task.amount and task.amount._replace(dice_count=int(task.amount.dice_count), plus=int(task.amount.plus))
    return PendingTask(task.runner_id, task.check, amount, task.actions, task.victim_id, task.difficulty)


def _get_counters_except(fields: Mapping[str, Field], excluded_names: set[str]) -> frozenset[str]:
    return frozenset(name for name, field in fields.items() if field.kind == "counter" and name not in excluded_names)


def _normalize_values(ruleset: Ruleset, unread_counters: frozenset[str], values: FieldValues) -> FieldValues:
    """Return `values` without `unread_counters`, and with the other counters clamped to their bounds."""
    normalized = {name: value for name, value in values if name not in unread_counters}
    for name, value in normalized.items():
        kinds = {fields[name].kind for fields in (ruleset.fields, ruleset.scene_fields) if name in fields}
        if type(value) is int and kinds == {"counter"} and (bound := find_counter_bound(ruleset, name)) is not None:
            normalized[name] = min(value, bound)
    return frozenset(normalized.items())
