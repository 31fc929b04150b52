"""`RollRequest`: what a runner is to roll for. This module finds the request, and selects its pool and difficulty."""

from collections.abc import Iterable
from typing import NamedTuple

from headlong.language.model.dice import find_first_pool
from headlong.language.model.formula import RollResult
from headlong.language.model.ruleset import Check
from headlong.play.mechanics.actions import is_active
from headlong.play.mechanics.activations import is_helper, is_roller
from headlong.play.mechanics.context import CONTEST_PURPOSE, TURN_PURPOSE, RunnerContext
from headlong.play.mechanics.effective_values import clamp_number
from headlong.play.mechanics.pending import awaits_opposing_roll, find_task
from headlong.play.mechanics.roll_plans import (
    ActiveAdjustment,
    create_pool_context,
    plan_amount,
    plan_roll,
    select_contest_pool,
)
from headlong.play.mechanics.routes import list_location_checks
from headlong.play.mechanics.teams import get_leader
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import RollPlan
from headlong.play.model.state import LocationCheck, PendingTask
from headlong.play.model.steps import RollKind


class RollRequest(NamedTuple):
    runner_id: int
    kind: RollKind
    check: Check | None = None  # for "opposing", a copy with the opposing pool and none of the check's lines
    victim_id: int | None = None  # for "opposing", the runner whose check is opposed. None: the opponent
    task: PendingTask | None = None

    @property
    def purpose(self) -> str:
        """The value that `rolling for` tests. It matches no name for an opposing roll or an amount."""
        if self.kind in ("turn", "helper"):
            return TURN_PURPOSE
        if self.kind == "contest":
            return CONTEST_PURPOSE
        return self.check.name if self.check and self.kind != "opposing" else ""


def find_roll_request(state: WorkingState, runner_id: int) -> RollRequest | None:
    """Return what the runner may roll now, or None if it is not their roll."""
    if state.pending:
        task = find_task(state, runner_id)
        return None if task is None or task.actions else create_task_request(state, runner_id, task)
    if state.turn is not None:
        is_due = is_active(state, runner_id) and is_roller(state, runner_id)
        return create_turn_request(state, runner_id) if is_due else None
    is_due = state.contest is not None and get_leader(state, runner_id) in state.contest.waiting
    return RollRequest(runner_id, "contest") if is_due and state.runners[runner_id].status == "running" else None


def create_turn_request(state: WorkingState, runner_id: int) -> RollRequest:
    return RollRequest(runner_id, "helper" if is_helper(state, runner_id) else "turn")


def create_task_request(state: WorkingState, owner_id: int, task: PendingTask) -> RollRequest:
    if task.check is None:
        return RollRequest(owner_id, "amount", None, task.victim_id, task)
    check = state.ruleset.checks[task.check]
    if awaits_opposing_roll(state.ruleset, task):
        opposing_check = Check(check.name, check.label, check.opposing_pool, dice=check.dice)
        return RollRequest(owner_id, "opposing", opposing_check, task.runner_id, task)
    return RollRequest(owner_id, "check", check, task.victim_id, task)


def list_offered_checks(state: WorkingState, request: RollRequest) -> tuple[LocationCheck, ...]:
    """Return the checks of the roller's location that the roll can use."""
    uses_location = request.check.uses_location_pool if request.check else request.kind in ("turn", "helper")
    return tuple(list_location_checks(state, request.runner_id)) if uses_location and state.route.locations else ()


def allows_any_pool(state: WorkingState, request: RollRequest) -> bool:
    """Return False if the pool is fixed, or must be one of `list_offered_checks`."""
    return request.task is None and not (state.ruleset.movement == "route" and list_offered_checks(state, request))


def find_offered_check(state: WorkingState, request: RollRequest, traits: tuple[str, ...]) -> LocationCheck | None:
    return next((check for check in list_offered_checks(state, request) if sorted(check.pool) == sorted(traits)), None)


def create_roll_context(
    state: WorkingState, request: RollRequest, traits: tuple[str, ...] | None = None
) -> RunnerContext:
    """Return the context in which `plan_request` counts `traits`, or by default the usual pool."""
    traits = select_default_pool(state, request) if traits is None else traits
    offered_check = find_offered_check(state, request, traits)
    declaration = state.turn.declaration if state.turn and request.task is None else None
    if declaration is not None and (offered_check or not declaration.pool):
        declaration = declaration._replace(pool=traits)  # so that it counts as the declared pool
    context = create_pool_context(state, request.runner_id, traits, declaration)
    context.purpose, context.victim_id = request.purpose, request.victim_id
    if request.task is not None:
        context.declaration = state.turn.declaration if state.turn else state.last_declaration
    if offered_check is not None:
        context.difficulty = offered_check.difficulty
    elif request.task is not None and request.check is not None:
        if request.check.opposing_pool:
            context.difficulty = request.task.difficulty or 0
        elif request.check.difficulty is not None:
            context.difficulty = clamp_number(request.check.difficulty.evaluate(context))
    return context


def find_difficulty(context: RunnerContext, request: RollRequest) -> int | None:
    """Return the difficulty of a context from `create_roll_context`, or None if the roll has none."""
    check = request.check
    has_own_difficulty = check is not None and (check.difficulty is not None or bool(check.opposing_pool))
    has_difficulty = has_own_difficulty or find_offered_check(context.state, request, context.pool.traits)
    return context.difficulty if has_difficulty else None


def plan_request(
    context: RunnerContext, request: RollRequest, choice_adjustments: Iterable[ActiveAdjustment] = ()
) -> RollPlan:
    if request.task is not None and (amount := request.task.amount):
        return plan_amount(amount.dice_count, amount.sides)
    if (check := request.check) is None:
        return plan_roll(context, choice_adjustments)
    drawn_faces = [face for name, face in context.state.drawn if name == check.name and not check.has_repeats]
    return plan_roll(context, choice_adjustments, check, drawn_faces)


def create_result_context(
    state: WorkingState, request: RollRequest, plan: RollPlan, difficulty: int | None, result: RollResult
) -> RunnerContext:
    """Return the context in which the `result` of a planned roll is applied."""
    context = RunnerContext(state, request.runner_id, plan.pool, plan.size, result)
    context.purpose, context.victim_id = request.purpose, request.victim_id
    if difficulty is not None:
        context.difficulty = difficulty
    if request.kind == "contest":
        context.declaration = None
    return context


def select_default_pool(state: WorkingState, request: RollRequest) -> tuple[str, ...]:
    if request.kind == "contest":
        return select_contest_pool(state, request.runner_id)
    declared_pool = state.turn.declaration.pool if state.turn else ()
    offered_checks = list_offered_checks(state, request)
    if offered_checks and not (declared_pool and allows_any_pool(state, request)):
        return _select_usual_check(state, request, offered_checks).pool
    if request.task is not None and not (request.check and request.check.uses_turn_pool):
        return request.check.pool if request.check else ()
    if state.turn is None and state.last_declaration is not None:
        declared_pool = state.last_declaration.pool
    return declared_pool or find_first_pool(state.ruleset.pools[0], state.ruleset.fields) or ()


def _select_usual_check(state: WorkingState, request: RollRequest, checks: tuple[LocationCheck, ...]) -> LocationCheck:
    """Return the first of `checks` that has the highest value of the ruleset's `usually roll` formula."""
    formula = state.ruleset.usual_pool_score
    if formula is None or len(checks) == 1:
        return checks[0]

    def compute_score(check: LocationCheck) -> int:
        context = create_roll_context(state, request, check.pool)
        plan_request(context, request)  # sets `context.size`
        return formula.evaluate(context)

    return max(checks, key=compute_score)
