"""Computes the chance that one roll passes.

A turn's roll passes if it increases the total. Where no outcome does that, a roll passes if its outcome looks good or
great, or else if its score meets the difficulty. A prompt shows this chance, so it is computed while a command waits.
It is therefore cached, and loads no numpy.
"""

from collections.abc import Callable

from headlong.forecast.distributions import clamp_dice_count, get_approximate_distribution, select_roll_fields
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import RollResult
from headlong.language.model.queries import iterate_formulas
from headlong.language.model.ruleset import Effect, Outcome, Ruleset
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.resolution import select_outcome
from headlong.play.mechanics.roll_requests import RollRequest, create_result_context
from headlong.play.mechanics.targets import find_revealed_parties
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import RollPlan

_MAX_CACHED_CHANCES = 4096
_PASSING_TONES = ("good", "great")


class _PassTest:
    """One definition of passing, and its chances, keyed by the dice and by every other value that it reads."""

    def __init__(self, is_passed: Callable[[RunnerContext], bool], dependencies: frozenset[str]) -> None:
        self.is_passed = is_passed
        self.roll_fields = select_roll_fields(dependencies)
        self.chances: dict[object, float] = {}
        # Each is an attribute of the context, and a key within that attribute or "".
        self._paths = [path.partition(".")[::2] for path in dependencies if not path.startswith("roll.")]

    def build_key(self, context: RunnerContext, plan: RollPlan) -> object:
        if any(root == "others" for root, _ in self._paths):  # any part of the state may be read
            return (
                plan,
                context.state.to_state(),
                context.runner_id,
                context.victim_id,
                context.purpose,
                context.difficulty,
            )
        values = [getattr(context, root)[name] if name else getattr(context, root) for root, name in self._paths]
        return plan.spec, *values


@cache_per_ruleset(maxsize=1)
def can_reveal_opponent(ruleset: Ruleset) -> bool:
    """Return whether a chance can reveal something about another runner that the dice do not."""
    gains = [effect for outcome in ruleset.outcomes.values() for effect in _list_gain_effects(outcome)]
    return find_revealed_parties([*(outcome.when for outcome in ruleset.outcomes.values()), *iterate_formulas(gains)])[
        1
    ]


def compute_pass_chance(state: WorkingState, request: RollRequest, plan: RollPlan, difficulty: int) -> float:
    """Return the chance under the current turn's declaration, or between turns under the last one.

    Raises DeadlineExceededError when `state.deadline` expires.
    """
    context = create_result_context(state, request, plan, difficulty, RollResult())
    is_turn_roll = request.check is None
    test = _get_pass_test(state.ruleset, is_turn_roll, request.check is None or request.check.has_outcome)
    key = test.build_key(context, plan)
    chance = test.chances.get(key)
    if chance is None:
        chance = 0.0
        for result, probability in get_approximate_distribution(
            state.ruleset, clamp_dice_count(plan.spec), test.roll_fields
        ):
            state.deadline.check()
            context.roll = result
            if test.is_passed(context):
                chance += probability
        if len(test.chances) >= _MAX_CACHED_CHANCES:
            test.chances.clear()
        chance = test.chances[key] = min(chance, 1.0)
    return chance


@cache_per_ruleset(maxsize=4)
def _get_pass_test(ruleset: Ruleset, is_turn_roll: bool, has_outcome: bool) -> _PassTest:
    outcomes = ruleset.outcomes.values()
    dependencies = frozenset(path for outcome in outcomes if outcome.when for path in outcome.when.dependencies)
    gains = [effect for outcome in outcomes for effect in _list_gain_effects(outcome)]
    if is_turn_roll and gains:
        return _PassTest(_has_gain, dependencies.union(*(formula.dependencies for formula in iterate_formulas(gains))))
    if has_outcome and any(outcome.tone in _PASSING_TONES for outcome in outcomes):
        return _PassTest(lambda context: select_outcome(context).tone in _PASSING_TONES, dependencies)
    return _PassTest(lambda context: context.roll.score >= context.difficulty, frozenset({"roll.score", "difficulty"}))


def _list_gain_effects(outcome: Outcome) -> list[Effect]:
    return [effect for effect in outcome.effects if effect.kind == "gain" and effect.subject == "self"]


def _has_gain(context: RunnerContext) -> bool:
    """Return whether the outcome of `context.roll` gains a positive amount, counting each die of an amount as 1."""
    return any(
        (effect.when is None or effect.when.evaluate(context)) and _compute_gain(effect, context) > 0
        for effect in _list_gain_effects(select_outcome(context))
    )


def _compute_gain(effect: Effect, context: RunnerContext) -> int:
    amount = int(effect.amount.evaluate(context)) if effect.amount else 0
    if effect.dice is None:
        return amount
    dice_count = effect.dice.dice_count.evaluate(context)
    return amount - dice_count if effect.dice.is_subtracted else amount + dice_count
