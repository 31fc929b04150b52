"""A party's flight over obstacles in icepool. Reads courses as JSON lines and answers each."""

import json
import sys
import time
from functools import cache

import icepool

ESCAPED, CAUGHT = -1, -2
BASE = 32  # icepool is quicker with one number for a state than with a pair: position * BASE + points


@cache
def get_points_die(bonus):
    """Return the points of a check whose modifier less its difficulty is `bonus`."""

    def get_points(face):
        margin = face + bonus
        degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1)
        return max(0, min(degree, 3)) - 1

    return icepool.d20.map(get_points)


def compute_escape_chance(points, bonuses):
    """`bonuses` has a row for each member and a column for each obstacle. The pursuer clears one a round."""
    get_points_die.cache_clear()

    def apply_roll(state, member):
        if state < 0:
            return state
        position, total = divmod(state, BASE)
        cleared = ESCAPED if position + 1 == len(points) else (position + 1) * BASE
        die = get_points_die(bonuses[member][position])
        states = [cleared if total + gain >= points[position] else state + max(gain, -total) for gain in die]
        return icepool.Die(states, die.quantities())

    def end_round(state, pursuer):
        gap = state // BASE - pursuer
        return state if state < 0 else CAUGHT if gap <= 0 else ESCAPED if gap >= 3 else state

    states = icepool.Die([BASE])
    for pursuer in range(1, len(points)):
        for member in range(len(bonuses)):
            states = states.map(apply_roll, member, star=False)
        states = states.map(end_round, pursuer, star=False)
    return float(states.probability(ESCAPED))


for line in sys.stdin:
    course = json.loads(line)
    start_time = time.process_time()
    chance = compute_escape_chance(**course)
    print(json.dumps({"seconds": time.process_time() - start_time, "chance": chance}), flush=True)
