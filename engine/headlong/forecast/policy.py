"""The decisions that odds assume, so that only the dice decide a chase.

Each turn takes the declaration that the route suggests, or else repeats the last one. Runners give the input of the
ruleset's `usually` lines (`play/mechanics/policy.py`), use no choice, and guess their most probable result. The
transitions themselves are those of live play.
"""

from collections import defaultdict
from collections.abc import Callable

from headlong.forecast.distributions import concretize_spec, get_approximate_distribution, select_roll_fields
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.dice import find_first_pool
from headlong.language.model.formula import Formula, RollResult
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.context import NO_RUNNER, RunnerContext
from headlong.play.mechanics.edge import start_contest
from headlong.play.mechanics.guesses import can_guess, is_guessing_open, record_guesses
from headlong.play.mechanics.opaque import crowd_procedure
from headlong.play.mechanics.policy import (
    UsualRoll,
    apply_usual_input,
    apply_usual_roll,
    plan_usual_roll,
    plan_usual_turn_roll,
)
from headlong.play.mechanics.routes import is_pool_optional, suggest_declaration
from headlong.play.mechanics.turns import complete_command, start_turn
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import DiceSpec, RollPlan
from headlong.play.model.state import ChaseState, SceneState, TurnDeclaration


def get_assumed_declaration(ruleset: Ruleset, state: ChaseState) -> TurnDeclaration:
    """Return the declaration of the current turn or, between turns, the one that is assumed for the next."""
    return state.turn.declaration if state.turn else _select_next_declaration(WorkingState(ruleset, state))


def _select_next_declaration(state: WorkingState) -> TurnDeclaration:
    """Return the first that exists of the proposed, the route's, the last and the default declaration."""
    suggestion = state.proposal or (suggest_declaration(state) if state.route.locations else None)
    return suggestion or state.last_declaration or get_default_declaration(state.ruleset)


def get_default_declaration(ruleset: Ruleset) -> TurnDeclaration:
    """Return the declaration of the first complication with a pool, or else of the first traits that form one."""
    if is_pool_optional(ruleset):
        return TurnDeclaration((), ruleset.default_consequence)
    if complication := next((option for option in ruleset.complications.values() if option.pool), None):
        consequence = complication.consequence or ruleset.default_consequence
        return TurnDeclaration(complication.pool, consequence, values=frozenset(complication.circumstances.items()))
    pool = find_first_pool(ruleset.pools[0], ruleset.fields) if ruleset.pools else None
    return TurnDeclaration(pool or (), ruleset.default_consequence)


def list_start_states(ruleset: Ruleset, chase_state: ChaseState) -> list[WorkingState]:
    """List the equally probable states from which the policy continues `chase_state`. Each waits for dice or a turn.

    If nobody holds the Edge, a contest starts. Under a ruleset without contests there is one state for each holder.
    """
    state = WorkingState(ruleset, chase_state)
    if state.turn is not None:
        state.last_declaration = state.turn.declaration
    elif not state.route.locations:  # the same odds as with a proposal, and one state fewer
        state.last_declaration, state.proposal = _select_next_declaration(state), None
    states = [state]
    if ruleset.uses_edge and state.edge is None and state.turn is None:
        start_contest(state)
        if state.contest is None:
            holder_ids = state.list_running("prey") + state.list_running("pursuer")
            states = [WorkingState(ruleset, state.to_state()._replace(edge=holder_id)) for holder_id in holder_ids]
    for state in states:
        apply_assumed_inputs(state)
    return states


def is_between_turns(state: ChaseState | WorkingState) -> bool:
    return state.turn is None and state.contest is None and not state.pending


@crowd_procedure
def start_assumed_turn(state: WorkingState) -> None:
    state.has_exits = False
    start_turn(state, _select_next_declaration(state))
    complete_command(state)


def apply_assumed_inputs(state: WorkingState) -> None:
    """Apply guesses and actions until play waits for dice or for a declaration, or the chase is over."""
    while True:
        state.changed_ids.clear()  # each input is a command of its own
        if is_guessing_open(state):
            record_assumed_guesses(state, select_guess)
        if not apply_usual_input(state):
            return


def record_assumed_guesses(state: WorkingState, select: Callable[[WorkingState, int], int | None]) -> None:
    """Record the missing guesses, while guessing is open. `select` is `select_guess`, perhaps compiled."""
    assert state.turn is not None
    guesses = dict(state.turn.guesses)
    new_guesses = {runner_id: select(state, runner_id) for runner_id in state.turn.queue if runner_id not in guesses}
    record_guesses(state, {runner_id: guess for runner_id, guess in new_guesses.items() if guess is not None})


def plan_assumed_roll(state: WorkingState) -> UsualRoll | None:
    """Plan the next roll, with plain integers and no reasons. Return None between turns."""
    if (roll := plan_usual_roll(state)) is None:
        return None
    request, plan, difficulty = roll
    plan = RollPlan(plan.pool, int(plan.size), plan.label, concretize_spec(plan.spec), ())
    return UsualRoll(request, plan, None if difficulty is None else int(difficulty))


def apply_assumed_roll(state: WorkingState, roll: UsualRoll, result: RollResult) -> None:
    state.has_exits = False  # the previous input has reassigned what it had to
    apply_usual_roll(state, roll, result)


def select_guess(state: WorkingState, runner_id: int) -> int | None:
    """Return the runner's most probable result, or None if they cannot guess."""
    if not can_guess(state, runner_id := int(runner_id)):
        return None
    assert state.turn is not None and state.turn.guess_option is not None
    formula = state.ruleset.options[state.turn.guess_option].guess
    assert formula is not None
    spec = concretize_spec(plan_usual_turn_roll(state, runner_id).spec)
    return _find_most_probable_value(state.ruleset, formula, spec)


@cache_per_ruleset(maxsize=1024)
def _find_most_probable_value(ruleset: Ruleset, formula: Formula[int], spec: DiceSpec) -> int:
    """Return the mode of `formula`, which reads only the roll. A tie goes to the lowest value."""
    context = RunnerContext(WorkingState(ruleset, ChaseState(SceneState(""), ())), NO_RUNNER)
    probabilities: dict[int, float] = defaultdict(float)
    for result, probability in get_approximate_distribution(ruleset, spec, select_roll_fields(formula.dependencies)):
        context.roll = result
        probabilities[formula.evaluate(context)] += probability
    return min(probabilities, key=lambda value: (-round(probabilities[value], 12), value))
