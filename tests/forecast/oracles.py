"""Slow, simple implementations that the optimized code is checked against."""

import itertools
from bisect import bisect
from collections import Counter, defaultdict

import pytest

from headlong.forecast import policy
from headlong.forecast.distributions import get_exact_distribution, select_roll_fields
from headlong.forecast.prey_exits import find_turn_location, list_prey_exits
from headlong.forecast.sampling.compiled_play import get_drawable_distribution
from headlong.play import reducer
from headlong.play.mechanics.dice import roll_dice, summarize_dice
from headlong.play.mechanics.phases import get_pending_input
from headlong.play.mechanics.policy import apply_usual_roll, get_usual_command, plan_usual_turn_roll
from headlong.play.mechanics.routes import suggest_declaration
from headlong.play.mechanics.working_state import WorkingState
from tests.forecast.scenes import compute_step_odds
from tests.support.chase_driver import COMMAND_ADAPTER, LOADER


def assert_brute_force_agrees(step):
    odds = compute_step_odds(step)
    prey_wins, mean_turns, dropped_probability = compute_brute_force_odds(step.ruleset, step.state)
    assert dropped_probability < 1e-6
    assert (odds.method, odds.undecided) == ("exact", 0)
    assert odds.prey_wins == pytest.approx(prey_wins, abs=dropped_probability + 1e-8)
    assert odds.mean_turns == pytest.approx(mean_turns, abs=dropped_probability * 100 + 1e-7)


def compute_brute_force_odds(ruleset, initial_state, cutoff=1e-11):
    """Propagate a distribution over whole states, one transition at a time, without state keys or batches.

    Return each prey's chance, the mean number of turns, and the total probability of the states below `cutoff`.
    """
    start_states = policy.list_start_states(ruleset, initial_state)
    distribution = {state.to_state(): 1 / len(start_states) for state in start_states}
    wins, mean_turns, dropped_probability, transitions = Counter(), int(initial_state.turn is not None), 0, {}
    while distribution:
        next_distribution = defaultdict(float)
        for state, probability in distribution.items():
            if state.is_over:
                for runner in state.runners:
                    wins[runner.profile.name] += probability * (runner.status == "won")
            elif probability < cutoff:
                dropped_probability += probability
            else:
                mean_turns += probability * policy.is_between_turns(state)
                if state not in transitions:
                    transitions[state] = list(_iter_transitions(ruleset, state))
                for next_state, transition_probability in transitions[state]:
                    next_distribution[next_state] += probability * transition_probability
        distribution = next_distribution
    prey_names = [runner.profile.name for runner in initial_state.runners if runner.side == "prey"]
    return {name: wins[name] for name in prey_names}, mean_turns, dropped_probability


def _iter_transitions(ruleset, chase_state):
    if (roll := policy.plan_assumed_roll(WorkingState(ruleset, chase_state))) is None:
        state = _apply_transition(ruleset, chase_state)
        yield state if "turn" in ruleset.dependencies else state._replace(turn_count=0), 1
        return
    for result, probability in _get_distribution(ruleset, roll.plan.spec):
        yield _apply_transition(ruleset, chase_state, roll, result), probability


def _apply_transition(ruleset, chase_state, roll=None, result=None):
    """Start a turn or apply a roll, and then the inputs that need no dice."""
    state = WorkingState(ruleset, chase_state)
    if roll is None:
        policy.start_assumed_turn(state)
    else:
        apply_usual_roll(state, roll, result)
    policy.apply_assumed_inputs(state)
    return state.to_state()


def simulate_plain_chase(ruleset, start_states, random, max_turn_count):
    """Play one chase in a plain loop, using `random` as the sampler does. Return the first fields of its `Sample`."""
    state = (start_states[random.randrange(len(start_states))] if start_states[1:] else start_states[0]).to_state()
    turn_count, catch_locations = 0, {}
    while not state.is_over:
        turn_location, result = find_turn_location(state), None
        if roll := policy.plan_assumed_roll(WorkingState(ruleset, state)):
            result = _draw_result(ruleset, roll.plan.spec, random)
        elif turn_count == max_turn_count:
            break
        turn_count += roll is None
        state = _apply_transition(ruleset, state, roll, result)
        catch_locations = dict(list_prey_exits(WorkingState(ruleset, state), turn_location)[1]) | catch_locations
    return [runner.status for runner in state.runners], turn_count, catch_locations


def _draw_result(ruleset, spec, random):
    if not (distribution := get_drawable_distribution(ruleset, spec)):
        return summarize_dice(spec, roll_dice(spec, lambda sides: random.randint(1, sides)))
    thresholds = list(itertools.accumulate(probability for _, probability in distribution[:-1]))
    return distribution[bisect(thresholds, random.random())][0]


def _get_distribution(ruleset, spec):
    return get_exact_distribution(ruleset, spec, select_roll_fields(ruleset.dependencies))


def enumerate_live_rolls(spec, face_count):
    """Return each result's probability over all sequences of `face_count` faces. A roll that needs more is omitted."""
    probabilities = Counter()
    for faces in itertools.product(range(1, spec.sides + 1), repeat=face_count):
        unused_faces = list(faces)
        try:
            dice = roll_dice(spec, lambda _, unused_faces=unused_faces: unused_faces.pop())
        except IndexError:
            continue
        probabilities[summarize_dice(spec, dice)] += spec.sides**-face_count
    return probabilities


def play_to_end(step, turn, random):
    """Play one chase through the reducer, with the commands that the policy assumes. Return its last state.

    `turn` holds the fields of the declaration that repeats where the route suggests none.
    """
    steps = {}
    while not step.state.is_over:
        steps[step.revision] = step
        step = reducer.apply_command(
            step,
            COMMAND_ADAPTER.validate_python(_choose_command(step, turn)),
            player=None,
            seen=None,
            roll_die=lambda sides: random.randint(1, sides),
            load_step=steps.__getitem__,
            load_ruleset=LOADER.load,
        )
    return step.state


def _choose_command(step, turn):
    state = WorkingState(step.ruleset, step.state)
    phase, runner_ids = get_pending_input(state, None)
    if step.pointers.revisable_roll and step.pointers.revisable_roll.blocks_play:
        return {"do": "choose", "runner": step.pointers.revisable_roll.runner_id}
    if phase == "edge":
        return {"do": "contest"}
    if phase == "declare":
        return {"do": "declare"} | ({} if suggest_declaration(state) else turn)
    if phase == "guess":
        probabilities = Counter()
        for result, probability in _get_distribution(state.ruleset, plan_usual_turn_roll(state, runner_ids[0]).spec):
            probabilities[result.successes] += probability
        return {"do": "guess", "runner": runner_ids[0], "successes": probabilities.most_common(1)[0][0]}
    return next(filter(None, (get_usual_command(state, runner_id) for runner_id in runner_ids)))
