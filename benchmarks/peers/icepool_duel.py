"""The foot chase duel in icepool, in the quickest of six ways tried. Reads duels as JSON lines and answers each."""

import json
import sys
import time

import icepool


def compute_escape_chance(pools, target):
    """The prey rolls first. A failure loses a success; five successes make the other lose one, once a turn.

    Any pools after the second are the prey's helpers, whose successes add dice to the prey's pool.
    """
    die = icepool.d10.explode([10], depth=3).map(lambda pips: pips // 10 + (pips % 10 >= 8))
    sizes = sum((pool @ die for pool in pools[2:]), pools[0]), pools[1]
    prey, pursuer = ((size @ die).map(lambda successes: min(successes, target)).simplify() for size in sizes)
    rolls = [
        (prey_successes, pursuer_successes, prey_weight * pursuer_weight)
        for prey_successes, prey_weight in prey.items()
        for pursuer_successes, pursuer_weight in pursuer.items()
    ]
    base = target + 1  # icepool is quicker with one number for a state than with a pair
    escaped, caught = target * base, target

    def apply_rolls(prey_total, pursuer_total, prey_successes, pursuer_successes):
        prey_total = prey_total + prey_successes if prey_successes else max(prey_total - 1, 0)
        if prey_total >= target:
            return escaped
        if prey_successes >= 5 or not pursuer_successes:
            pursuer_total = max(pursuer_total - 1, 0)
        if pursuer_total + pursuer_successes >= target:
            return caught
        if pursuer_successes >= 5 and prey_successes:
            prey_total -= 1
        return prey_total * base + pursuer_total + pursuer_successes

    def play_turn(state):
        if state in (escaped, caught):
            return state
        prey_total, pursuer_total = divmod(state, base)
        weights = {}
        for prey_successes, pursuer_successes, count in rolls:
            next_state = apply_rolls(prey_total, pursuer_total, prey_successes, pursuer_successes)
            weights[next_state] = weights.get(next_state, 0) + count
        return icepool.Die(weights)

    return float(icepool.map(play_turn, 0, repeat=20, star=False).probability(escaped))


for line in sys.stdin:
    duel = json.loads(line)
    start_time = time.process_time()
    chance = compute_escape_chance(**duel)
    print(json.dumps({"seconds": time.process_time() - start_time, "chance": chance}), flush=True)
