"""Simulates chases one after another with seeded dice, for a chase with too many states to solve.

A *sample* is one simulated chase. It is left *unfinished* after `limits.MAX_SAMPLED_TURNS` turns.
"""

from bisect import bisect
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from headlong import limits
from headlong.forecast.clock import read_clock
from headlong.forecast.policy import record_assumed_guesses
from headlong.forecast.prey_exits import find_turn_location, list_prey_exits
from headlong.forecast.sampling.compiled_play import (
    BETWEEN_TURNS,
    GUESSES_AWAITED,
    CompiledPlay,
    DrawableRoll,
    get_compiled_play,
)
from headlong.play.mechanics.dice import roll_dice, summarize_dice
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import Status

MIN_SAMPLE_COUNT = 16
_LUCK_TURN_COUNT = 5  # luck is summed separately before the first turn, in each of the next three, and in the rest
_MAX_LUCK_GROUPS = 48  # of one turn, unless there are more runners


class Sample(NamedTuple):
    statuses: list[Status]  # at the end, by runner id
    turn_count: int  # of the turns that it started
    catch_locations: dict[int, int]  # by the id of each prey who lost at a location
    luck: list[float]  # sums of `DrawableRoll.luck` by turn, runner and check. The mean of each is 0


class Simulation:
    """A sequence of samples. They depend only on the start states and on the seed."""

    def __init__(self, start_states: Sequence[WorkingState], seed: int) -> None:
        self._new_samples: list[Sample] = []
        self._sample_count = 0
        self._ruleset, self._start_states = start_states[0].ruleset, [state.to_state() for state in start_states]
        self._random = Random(seed)
        self._runner_count = len(start_states[0].runners)
        self._groups_per_runner = max(min(len(self._ruleset.checks) + 1, _MAX_LUCK_GROUPS // self._runner_count), 1)

    def add_samples(self, sample_count: int, end_time: float, pause_time: float) -> bool:
        """Simulate until there are `sample_count` samples. Return False if `read_clock` passes either time first.

        After `pause_time` no sample starts. After `end_time` the one in progress is discarded. Neither applies to the
        first `MIN_SAMPLE_COUNT`, which `end_time` leaves unfinished only after `limits.STALLED_TURNS`.
        """
        play = get_compiled_play(self._ruleset, self._start_states[0])
        while self._sample_count < sample_count:
            if self._sample_count >= MIN_SAMPLE_COUNT and read_clock() > pause_time:
                return False
            min_turn_count = limits.STALLED_TURNS if self._sample_count < MIN_SAMPLE_COUNT else 0
            sample, has_timed_out = self._simulate_chase(play, end_time, min_turn_count)
            if has_timed_out and self._sample_count >= MIN_SAMPLE_COUNT:
                return False
            self._new_samples.append(sample)
            self._sample_count += 1
        return True

    def take_samples(self) -> list[Sample]:
        """Return the samples that have been added since the last call."""
        samples, self._new_samples = self._new_samples, []
        return samples

    def _simulate_chase(self, play: CompiledPlay, end_time: float, min_turn_count: int) -> tuple[Sample, bool]:
        """Return a new sample, and whether it was cut short because `read_clock` passed `end_time`."""
        states, groups_per_runner = self._start_states, self._groups_per_runner
        state = WorkingState(self._ruleset, states[self._random.randrange(len(states))] if states[1:] else states[0])
        group_count, turn_count, has_timed_out = self._runner_count * groups_per_runner, 0, False
        luck = [0.0] * (group_count * _LUCK_TURN_COUNT)
        catch_locations: dict[int, int] = {}
        has_route = bool(state.route.locations)
        turn_location = find_turn_location(state) if has_route else None
        while True:
            is_between_turns = self._play_turn(play, state, luck, min(turn_count, _LUCK_TURN_COUNT - 1) * group_count)
            if has_route:
                for prey_id, location in list_prey_exits(state, turn_location)[1]:
                    catch_locations.setdefault(prey_id, location)
                turn_location = find_turn_location(state)
            if not is_between_turns or turn_count == limits.MAX_SAMPLED_TURNS or not state.list_running():
                break
            if has_timed_out := read_clock() > end_time and turn_count >= min_turn_count:
                break
            play.start_turn.run(state, None, None)
            turn_count += 1
        return Sample([runner.status for runner in state.runners], turn_count, catch_locations, luck), has_timed_out

    def _play_turn(self, play: CompiledPlay, state: WorkingState, luck: list[float], luck_offset: int) -> bool:
        """Play until a turn must be declared. Return False if that takes too many steps, as an endless contest does."""
        advance, apply_roll = play.advance, play.apply_roll
        get_random, groups_per_runner = self._random.random, self._groups_per_runner
        step = None
        for _ in range(2 * limits.MAX_SAMPLED_TURNS * self._runner_count):
            step = advance.run(state, None, step is GUESSES_AWAITED)
            if type(step) is DrawableRoll:
                if step.arguments:
                    index = bisect(step.cumulative_probabilities, get_random())
                    argument = step.arguments[index]
                    group = step.runner_id * groups_per_runner + step.check_number % groups_per_runner
                    luck[luck_offset + group] += step.luck[index]
                else:
                    spec = step.roll.plan.spec
                    argument = step.roll, summarize_dice(spec, roll_dice(spec, partial(self._random.randint, 1)))
                apply_roll.run(state, None, argument)
            elif step is BETWEEN_TURNS:
                return True
            elif step is GUESSES_AWAITED:
                record_assumed_guesses(state, lambda state, runner_id: play.select_guess.run(state, None, runner_id))
        return False
