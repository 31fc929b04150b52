"""Applies an activation's roll once its dice are known: its outcome, choices and effects."""

from collections.abc import Sequence
from typing import NamedTuple

from headlong.language.model.formula import RollResult
from headlong.language.model.ruleset import Choice, Outcome
from headlong.play.mechanics.activations import clear_aid, end_activation
from headlong.play.mechanics.choices import (
    apply_choice_after_roll,
    requires_dice,
    validate_choice_open,
    validate_use_counts,
)
from headlong.play.mechanics.conditions import clear_condition
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.dice import replace_successes
from headlong.play.mechanics.effective_values import clamp_number
from headlong.play.mechanics.effects import (
    apply_effects,
    apply_rule,
    apply_turn_consequence,
    check_end_conditions,
    list_rules,
)
from headlong.play.mechanics.guesses import score_guess
from headlong.play.mechanics.opaque import crowd_procedure
from headlong.play.mechanics.rolling_order import get_activation_id
from headlong.play.mechanics.teams import get_leader, get_style
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.play.model.rolls import DiceSpec

# The checker proves that the outcomes cover every roll of prey and pursuers, but not of a neutral runner.
_NO_OUTCOME = Outcome("", "", None, "mixed", (), "")


class RollResolution(NamedTuple):
    outcome: Outcome | None  # None unless it is a turn roll, or a check that reads its outcome
    result: RollResult  # after any choice that changes the number of successes
    victims: tuple[int, ...] = ()  # the ids of the opponents on whom the consequence can be imposed
    victim: int | None = None  # the id of the opponent on whom it was imposed
    gm_may_add: bool = False  # the outcome lets the GM add a consequence


def select_outcome(context: RunnerContext) -> Outcome:
    """Return the outcome of `context.roll`, and store its name in `context.outcome`.

    That is the last outcome whose predicate holds, or else the last outcome that has no predicate.
    """
    selected = fallback = None
    for outcome in context.state.ruleset.outcomes.values():
        if outcome.when is None:
            fallback = outcome
        elif outcome.when.evaluate(context):
            selected = outcome
    selected = selected or fallback or _NO_OUTCOME
    context.outcome = selected.name
    return selected


def resolve_turn_roll(
    context: RunnerContext, spec: DiceSpec, choices: Sequence[Choice] = (), impose: int | bool = True
) -> RollResolution:
    """Apply `context.roll` as the counted roll of the runner's activation, and end that activation.

    The effects of the before-roll `choices` must already be applied. `impose` selects the victim of an `impose`
    effect: a runner's id, True for the default opponent, or False for none.
    Raise CommandError if an after-roll choice is not open or the victim is not an opponent.
    """
    state, runner_id, thrown_result = context.state, context.runner_id, context.roll
    outcome = apply_overrides(context, spec, choices, select_outcome(context))
    assert outcome is not None
    queued_id = get_activation_id(state, runner_id)
    if not choices or requires_dice(choices):
        score_guess(state, queued_id, thrown_result)
    clear_aid(state, runner_id)
    end_activation(state, queued_id, has_rolled=True)
    conditions_before_effects = state.get_values(runner_id).conditions
    deferred_kinds = apply_effects(context, outcome.effects)
    for choice in choices:
        if choice.timing == "after":
            apply_choice_after_roll(context, choice)
    for condition in conditions_before_effects:
        if condition.end_predicate is not None and condition.end_predicate.evaluate(context):
            clear_condition(state, runner_id, condition.name)
    for rule in list_rules(state.ruleset, "after a roll"):
        apply_rule(context, rule)
    check_end_conditions(state, runner_id)
    victims, victim = _impose_consequence(state, runner_id, impose) if "impose" in deferred_kinds else ((), None)
    return RollResolution(outcome, context.roll, victims, victim, "gm may add" in deferred_kinds)


def resolve_helper_roll(context: RunnerContext) -> None:
    """Apply the team style's effects for `context.roll`, and end the helper's activation."""
    style = get_style(context.state, context.runner_id)
    assert style is not None
    end_activation(context.state, context.runner_id, has_rolled=True)
    apply_effects(context, style.helper_effects)


def apply_overrides(
    context: RunnerContext, spec: DiceSpec, choices: Sequence[Choice], outcome: Outcome | None
) -> Outcome | None:
    """Validate the after-roll `choices`, apply every `counts as` to `context`, and return the resulting outcome.

    `outcome` is that of the dice as thrown, or None for a roll without one.
    """
    if not choices:
        return outcome
    validate_use_counts(context, [choice for choice in choices if choice.timing == "after"])
    trial_context = context.fork()  # each use is validated against the cost of the earlier uses
    for choice in choices:
        if choice.timing == "after":
            trial_context.roll, trial_context.outcome = context.roll, context.outcome
            validate_choice_open(trial_context, choice)
            apply_choice_after_roll(trial_context, choice)
        if choice.successes is not None:
            successes = max(clamp_number(choice.successes.evaluate(context)), 0)
            context.roll = replace_successes(spec, context.roll, successes)
            outcome = outcome and select_outcome(context)
        if choice.counts_as is not None:
            context.outcome = choice.counts_as
            outcome = context.state.ruleset.outcomes[choice.counts_as]
    return outcome


@crowd_procedure
def _impose_consequence(state: WorkingState, runner_id: int, impose: int | bool) -> tuple[tuple[int, ...], int | None]:
    """Apply the turn's consequence to the selected opponent's leader. Return the candidates and the victim."""
    if state.runners[runner_id].status != "running" or state.turn is None or state.turn.declaration.consequence is None:
        return (), None
    candidate_ids = tuple(dict.fromkeys(get_leader(state, other_id) for other_id in state.list_opponents(runner_id)))
    if impose is False or not candidate_ids:
        return candidate_ids, None
    victim_id = get_leader(state, state.get_opponent(runner_id) if impose is True else impose)
    if victim_id not in candidate_ids:
        raise CommandError("not_an_opponent", runner=state.create_reference(victim_id))
    state.emit_event("note_imposes", runner_id, victim=state.create_reference(victim_id))
    apply_turn_consequence(state, victim_id)
    check_end_conditions(state)
    return candidate_ids, victim_id
