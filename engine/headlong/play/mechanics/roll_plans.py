"""Counts a runner's pool and selects the dice for it. `plan_roll` is the entry point."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from headlong import limits
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.dice_declaration import Dice
from headlong.language.model.formula import EvaluationContext, Formula, Pool
from headlong.language.model.ruleset import Adjustment, Check, Ruleset
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.dice_specs import DiceChanges, build_dice_spec, exclude_faces
from headlong.play.mechanics.effective_values import EffectiveValues, RunnerValues, clamp_number
from headlong.play.mechanics.opaque import opaque_query
from headlong.play.mechanics.targets import find_revealed_parties
from headlong.play.mechanics.teams import get_aid_holder, get_style
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.play.model.rolls import DiceSpec, RollPlan
from headlong.play.model.state import Reason, TurnDeclaration


class ActiveAdjustment(NamedTuple):
    """An adjustment whose predicate holds, with its evaluated amount."""

    adjustment: Adjustment
    amount: int


class _StaticContext(NamedTuple):
    """The part of an `EvaluationContext` that is independent of totals, opponents and the turn."""

    me: RunnerValues
    scene: EffectiveValues
    pool: Pool


def create_pool_context(
    state: WorkingState, runner_id: int, traits: tuple[str, ...], declaration: TurnDeclaration | None
) -> RunnerContext:
    """Return the context in which the runner rolls `traits`. `declaration` is None in a contest."""
    profile = state.runners[runner_id].profile
    is_flat = profile.pool is not None
    if is_flat and declaration:
        traits = declaration.pool
    is_declared = declaration is None or traits == declaration.pool or sorted(traits) == sorted(declaration.pool)
    specialty_count = sum(len(names) for trait, names in profile.specialties if trait in traits)
    context = RunnerContext(state, runner_id, Pool(traits, is_declared, specialty_count > 0, is_flat, specialty_count))
    context.declaration = declaration
    return context


def evaluate_adjustments(context: RunnerContext, adjustments: Iterable[Adjustment]) -> list[ActiveAdjustment]:
    return [
        ActiveAdjustment(adjustment, adjustment.amount.evaluate(context) if adjustment.amount else 0)
        for adjustment in adjustments
        if adjustment.when is None or adjustment.when.evaluate(context)
    ]


def plan_roll(
    context: RunnerContext,
    choice_adjustments: Iterable[ActiveAdjustment] = (),
    check: Check | None = None,
    excluded_faces: Iterable[int] = (),
) -> RollPlan:
    """Count the pool of `context`, store the count in `context.size`, and return the plan.

    `choice_adjustments` is the result of `apply_choices_before_roll` on the same context. A `check` ignores aid, the
    GM's bonus and, unless it rolls the turn's pool, the turn's modifier. One without a pool ignores modifiers too.
    `excluded_faces` are drawn from its deck.
    """
    state, traits = context.state, context.pool.traits
    state.deadline.check()
    runner = state.runners[context.runner_id]
    reasons: list[Reason] = []
    changes, adjustments = DiceChanges(), []
    if check is None or check.has_pool:
        values, profile = state.get_values(context.runner_id), runner.profile
        if profile.pool is None:
            reasons = [Reason(state.ruleset.fields[name].label, values[name], reveals_runner=True) for name in traits]
        else:
            reasons = [Reason("reason_flat", profile.pool, is_message_key=True, reveals_runner=True)]
        changes.again_faces = [face for trait, face in profile.again if trait in traits]
        changes.rerolls_failures = any(trait in traits for trait in profile.rote)
        adjustments = evaluate_adjustments(context, _list_candidate_adjustments(state, context.runner_id, context.pool))
    if check is not None:
        adjustments += evaluate_adjustments(context, check.adjustments)
    if (check is None or check.uses_turn_pool) and context.declaration and context.declaration.modifier:
        reasons.append(Reason("reason_modifier", context.declaration.modifier, is_message_key=True))
    for adjustment, amount in (*adjustments, *choice_adjustments):
        if adjustment.kind != "dice":
            changes.apply_change(adjustment.kind, amount)
        elif amount:
            reveals_runner, reveals_opponent = find_revealed_parties((adjustment.amount, adjustment.when))
            reasons.append(Reason(adjustment.label, clamp_number(amount), False, reveals_runner, reveals_opponent))
    if check is None and context.declaration:
        reasons += [Reason(label, amount) for label, amount in _get_aid(state, context.runner_id) if amount]
    if check is None and (bonus := runner.bonus):
        if bonus.modifier:
            reasons.append(Reason("reason_boon", bonus.modifier, is_message_key=True))
        if bonus.again:
            changes.again_faces.append(bonus.again)
        changes.rerolls_failures |= bonus.rote
    context.size = sum(reason.amount for reason in reasons)
    dice = check.dice if check and check.dice else _select_dice(context)
    spec = build_dice_spec(context, dice, changes)
    if excluded_faces:
        spec = exclude_faces(spec, excluded_faces)
    return RollPlan(context.pool, context.size, dice.label, spec, tuple(reasons))


def plan_amount(dice_count: int, sides: int) -> RollPlan:
    """Return the plan for the dice of an effect's amount, as in `take 2d6 hurt`. A negative count throws none."""
    dice_count = min(max(int(dice_count), 0), limits.MAX_POOL_SIZE)
    return RollPlan(Pool((), True, False, False), dice_count, "", DiceSpec(sides, dice_count, plus=0), ())


def _get_aid(state: WorkingState, runner_id: int) -> tuple[tuple[str, int], ...]:
    """A team's aid is held by its leader, and goes to whichever member makes its one roll."""
    style = get_style(state, runner_id)
    return state.runners[get_aid_holder(state, runner_id) if style and style.rollers == "one" else runner_id].aid


@opaque_query
def _list_candidate_adjustments(state: WorkingState, runner_id: int, pool: Pool) -> tuple[Adjustment, ...]:
    return _filter_adjustments(state.ruleset, state.get_values(runner_id), pool)


@cache_per_ruleset(maxsize=8192)
def _filter_adjustments(_: Ruleset, values: RunnerValues, pool: Pool) -> tuple[Adjustment, ...]:
    """Return the runner's roll adjustments, except those whose predicate is false given only `values` and `pool`."""
    context = cast(EvaluationContext, _StaticContext(values, values.scene, pool))
    return tuple(
        adjustment
        for adjustment in values.roll_adjustments
        if adjustment.when is None or not _is_static(adjustment.when) or adjustment.when.evaluate(context)
    )


def _is_static(formula: Formula[object]) -> bool:
    return all(dependency.partition(".")[0] in _StaticContext._fields for dependency in formula.dependencies)


def _select_dice(context: RunnerContext) -> Dice:
    """Return the last `dice` declaration whose predicate holds, or else the default dice."""
    dice_by_name = context.state.ruleset.dice
    for dice in reversed(list(dice_by_name.values())):
        if dice.when is not None and dice.when.evaluate(context):
            return dice
    return dice_by_name[""]


def validate_pool_size(plan: RollPlan) -> None:
    if plan.spec.dice_count > limits.MAX_POOL_SIZE:
        raise CommandError("pool_limit", limit=limits.MAX_POOL_SIZE)


def select_contest_pool(state: WorkingState, runner_id: int) -> tuple[str, ...]:
    """Return the traits of the runner's largest pool among the ruleset's contest pools."""
    pools = state.ruleset.contest_pools
    return max(pools, key=lambda traits: plan_roll(create_pool_context(state, runner_id, traits, None)).size)
