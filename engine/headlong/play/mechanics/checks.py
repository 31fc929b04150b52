"""Applies the roll of a pending task: a check, the opposing roll of a check, or the dice of an amount."""

from collections.abc import Sequence

from headlong.language.model.ruleset import Check, Choice
from headlong.play.mechanics.choices import apply_choice_after_roll
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.effective_values import clamp_number
from headlong.play.mechanics.effects import apply_effects, apply_pending_amount, check_end_conditions
from headlong.play.mechanics.pending import add_task, remove_task
from headlong.play.mechanics.resolution import RollResolution, apply_overrides, select_outcome
from headlong.play.mechanics.roll_requests import RollRequest
from headlong.play.model.rolls import DiceSpec


def resolve_task_roll(
    context: RunnerContext, request: RollRequest, spec: DiceSpec, choices: Sequence[Choice] = ()
) -> RollResolution:
    """Apply `context.roll` to `request.task`. Raise CommandError if an after-roll choice is not open."""
    state, task, check = context.state, request.task, request.check
    assert task is not None
    remove_task(state, task)
    outcome = select_outcome(context) if check and check.has_outcome else None
    outcome = apply_overrides(context, spec, choices, outcome)
    if check is None:
        apply_pending_amount(state, task, context.roll.sum)
    elif request.kind == "opposing":
        difficulty = int(clamp_number(context.roll.score))
        add_task(state, task._replace(victim_id=request.runner_id, difficulty=difficulty))
    else:
        if not check.has_repeats:
            _record_draw(context, check, spec)
        apply_effects(context, check.effects)
    for choice in choices:
        if choice.timing == "after":
            apply_choice_after_roll(context, choice)
    check_end_conditions(state)
    return RollResolution(outcome, context.roll)


def _record_draw(context: RunnerContext, check: Check, spec: DiceSpec) -> None:
    """Remove the rolled face from the check's deck. `spec` excludes no face after a shuffle."""
    state = context.state
    other_draws = [draw for draw in state.drawn if draw[0] != check.name]
    own_draws = [(check.name, face) for face in (*spec.excluded_faces, int(context.roll.sum))]
    state.drawn = tuple(sorted(other_draws + own_draws))
