"""Lists, validates and applies a ruleset's choices, before and after a roll."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from headlong.language.model.formula import Formula
from headlong.language.model.ruleset import Choice, Effect
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.effects import apply_effects
from headlong.play.mechanics.roll_plans import ActiveAdjustment, evaluate_adjustments
from headlong.play.mechanics.roll_requests import RollRequest
from headlong.play.model.events import CommandError, create_label


class OpenChoice(NamedTuple):
    """A choice whose predicate holds."""

    choice: Choice
    max_uses: int


def list_open_choices(
    context: RunnerContext, timing: Literal["before", "after"], request: RollRequest | None = None
) -> list[OpenChoice]:
    """`request` defaults to a turn roll."""
    return [
        OpenChoice(choice, max_uses)
        for choice in context.state.ruleset.choices.values()
        if choice.timing == timing
        and (request is None or applies_to_roll(choice, request))
        and _is_open(context, choice)
        and (max_uses := _evaluate_max_uses(context, choice))
    ]


def applies_to_roll(choice: Choice, request: RollRequest) -> bool:
    """Return whether the kind of roll admits `choice`, regardless of its predicate."""
    check = request.check
    if request.kind == "turn":
        return True
    if request.kind == "amount" or (check is not None and not check.has_pool):
        return False
    if choice.timing == "before":
        return choice.counts_as is None
    return check is not None and (check.has_outcome or not _needs_outcome(choice))


def _needs_outcome(choice: Choice) -> bool:
    formulas: list[Formula[object] | None] = [choice.when, choice.max_uses, choice.successes]
    formulas += [formula for effect in choice.effects for formula in (effect.when, effect.amount)]
    return choice.counts_as is not None or any(formula and "outcome" in formula.dependencies for formula in formulas)


def _is_open(context: RunnerContext, choice: Choice) -> bool:
    context.state.deadline.check()
    return choice.when is None or choice.when.evaluate(context)


def _evaluate_max_uses(context: RunnerContext, choice: Choice) -> int:
    return 1 if choice.max_uses is None else choice.max_uses.evaluate(context)


def requires_dice(choices: Sequence[Choice]) -> bool:
    """Return False if a before-roll choice fixes the outcome with `counts as`."""
    return not any(choice.timing == "before" and choice.counts_as for choice in choices)


def validate_use_counts(context: RunnerContext, choices: Sequence[Choice]) -> None:
    """Raise CommandError if `choices` repeats a choice more than `max_uses` times. Call it before any effect."""
    for choice, use_count in Counter(choices).items():
        max_uses = _evaluate_max_uses(context, choice)
        if max_uses == 0:
            raise CommandError("choice_closed", choice=create_label(choice.label))
        if use_count > max_uses:
            raise CommandError("choice_repeated", choice=create_label(choice.label), limit=max_uses, given=use_count)


def validate_choice_open(context: RunnerContext, choice: Choice) -> None:
    if not _is_open(context, choice):
        raise CommandError("choice_closed", choice=create_label(choice.label))


def apply_choices_before_roll(context: RunnerContext, choices: Sequence[Choice]) -> list[ActiveAdjustment]:
    """Apply the effects of `choices`, and return their adjustments for `plan_roll`.

    Each use must still be open after the effects of the earlier uses, so that one point of a counter cannot pay for
    two. The lines of a choice run in source order, so an adjustment reads the results of the effects above it.
    """
    validate_use_counts(context, choices)
    adjustments: list[ActiveAdjustment] = []
    for choice in choices:
        validate_choice_open(context, choice)
        _log_choice(context, choice)
        applied_count = 0
        for adjustment, offset in zip(choice.adjustments, choice.adjustment_offsets, strict=True):
            _apply_choice_effects(context, choice.effects[applied_count:offset])
            applied_count = offset
            adjustments += evaluate_adjustments(context, [adjustment])
        _apply_choice_effects(context, choice.effects[applied_count:])
    return adjustments


def pay_for_rerolls(context: RunnerContext, request: RollRequest, rerolls: Sequence[Choice]) -> list[OpenChoice]:
    """Apply the effects of `rerolls`, and return the after-roll choices that are then open.

    The `max_uses` of a choice in `rerolls` counts its past uses too, so it is evaluated before their costs.
    """
    initial_max_uses = {choice: _evaluate_max_uses(context, choice) for choice in rerolls}
    for choice in rerolls:
        apply_choice_after_roll(context, choice)
    return [
        OpenChoice(choice, initial_max_uses.get(choice, max_uses))
        for choice, max_uses in list_open_choices(context, "after", request)
    ]


def apply_choice_after_roll(context: RunnerContext, choice: Choice) -> None:
    _log_choice(context, choice)
    _apply_choice_effects(context, choice.effects)


def _log_choice(context: RunnerContext, choice: Choice) -> None:
    context.state.emit_event("note_chooses", context.runner_id, "traits", choice=create_label(choice.label))


def _apply_choice_effects(context: RunnerContext, effects: Sequence[Effect]) -> None:
    context.is_in_choice = True
    apply_effects(context, effects)
    context.is_in_choice = False
