"""Random teams, actions, checks and triggers are either rejected, or play without an error."""

import random
from contextlib import suppress

import pytest

from headlong.language.model.diagnostics import RulesetError
from headlong.play.mechanics.policy import get_usual_command
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.views.chase import build_chase_view
from headlong.views.log import build_entry_view
from headlong.views.reference.sections import build_rules_reference
from tests.language.support import compile_rules
from tests.support.chase_driver import POOL, ChaseDriver
from tests.support.iterations import ITERATION_FACTOR

DECLARATIONS = """
counter score, may be negative
turn circumstance slope: 0 to 3
location circumstance barrier: 0 to 9
condition stunned
  skips the next roll
"""
MOVEMENTS = ["runners move along the route", 'runners move along a line in "feet"']
SETTINGS = ["no target", "no roll each turn", "actions each turn 2 + min(0, self.actions)", "hide the total"]
ROLLERS = ["one member rolls", "the leader rolls", "helpers roll first", "every member rolls"]
SUBJECTS = ["", "", "", "opponent", "victim", "the leader", "the next runner", "every ally", "everyone here"]
AMOUNTS = [
    "1", "-1", "1d4 - 1", "(self.score) d6", "gap", "turn.slope", "self.actions", "victim.score", "here.barrier",
    "lowest score of the opponents",
]  # fmt: skip
RUNNER_EFFECTS = [
    "gain {}", "lose {}", "take {} bashing", "move {}", "move to {}", "get {} dice", "gain {} actions", "get stunned",
    "suffer the consequence", "leave the team",
]  # fmt: skip
EXITS = ["get away", "be caught", "drop out"]
OTHER_EFFECTS = [
    "add {} to here.barrier", "set total to {}", "add {} to score of every teammate", "set opponent.score to {}",
    'note "{{victim}} {{gap}}"', "take the edge", "call a contest",
]  # fmt: skip
ACTION_DETAILS = ["", "at an opponent", "at a teammate", ", free", ", in place of the roll"]
ACTION_TIMINGS = ["", "", ", at any time", ", in secret"]
ROLLS = [
    "pool wits", "pool wits against resolve", "pool of the location", "pool of the turn against 1", "roll 2 d6",
    "roll 1 d4, without repeats", "pool wits\nroll 1 d100 under the pool",
]  # fmt: skip
TRIGGERS = [
    "at start of chase for each runner", "at start of turn for each prey", "at end of turn for each hazard",
    "at start of a runner's turn", "at end of a runner's turn", "after a roll", "after a contest", "after moving",
    "on reaching the target",
]  # fmt: skip


def generate_effects(rng, task_effects=()):
    lines = []
    for _ in range(rng.randint(1, 3)):
        body = rng.choice([*RUNNER_EFFECTS, *task_effects * 3, f"{rng.choice(EXITS)} if turn > 1"])
        line = rng.choice(OTHER_EFFECTS) if rng.random() < 0.3 else f"{rng.choice(SUBJECTS)} {body}"
        lines.append(line.format(rng.choice(AMOUNTS)))
    return "\n".join(lines)


def generate_ruleset_text(rng):
    task_effects = ("make trial", "choose between offer")
    blocks = [DECLARATIONS, rng.choice(MOVEMENTS), *rng.sample(SETTINGS, rng.randrange(3))]
    blocks.append(f"team pack\n{rng.choice(ROLLERS)}\nshares score\n{generate_effects(rng, task_effects)}")
    blocks.append(f"check trial\n{rng.choice(ROLLS)}\n{generate_effects(rng)}\n1 to 2: take 1 score")
    blocks.append(f"action offer {rng.choice(ACTION_DETAILS)}\n{generate_effects(rng)}")
    for name in ("first", "second"):
        header = f"usually {name}\naction {name} {rng.choice(ACTION_DETAILS)} {rng.choice(ACTION_TIMINGS)}"
        blocks += [header, generate_effects(rng), rng.choice(["", *ROLLS]), generate_effects(rng, task_effects)]
    blocks += [f"{trigger}\n{generate_effects(rng, task_effects)}" for trigger in rng.sample(TRIGGERS, 2)]
    return "\n".join(blocks)


def find_usual_command(driver):
    """Return the input that play waits for, or else a declaration."""
    state = driver.state
    if state.turn is None and state.contest is None and not state.pending:
        return {"do": "declare", "pool": POOL} if driver.step.ruleset.has_turn_roll else {"do": "declare"}
    working_state = WorkingState(driver.step.ruleset, state)
    commands = [get_usual_command(working_state, runner_id) for runner_id in range(len(state.runners))]
    assert any(commands), "play waits for nobody"
    return next(filter(None, commands))


def play_chase(ruleset, rng):
    sides = {"A": "prey", "B": "prey", "C": "pursuer", "D": "pursuer", "E": "neutral"}
    runners = [{"name": name, "side": side, "team": "T" if side == "prey" else None} for name, side in sides.items()]
    locations = [{"name": "Wall", "checks": {POOL: 1}}, {"name": "Field"}, {"name": "Gate", "hidden": True}]
    driver = ChaseDriver(
        *runners, rules=ruleset, seed=rng.random(), team=[{"name": "T", "style": "pack"}], location=locations
    )
    for _ in range(25):
        if driver.state.is_over:
            return
        if rng.random() < 0.2:
            with suppress(CommandError):
                driver.send_command("act", rng.choice([*sides]), action=rng.choice(["first", "second"]))
        else:
            driver.send_dict(find_usual_command(driver))
        step, viewer = driver.step, (rng.choice(["gm", "players"]), rng.choice(["en", "ru"]))
        build_chase_view(step, *viewer)
        build_entry_view(step.revision, step.entry, ruleset, step.state, *viewer)


@pytest.mark.slow
def test_random_blocks_are_rejected_or_playable():
    seeds, played_count = range(60 * ITERATION_FACTOR), 0
    for seed in seeds:
        rng = random.Random(seed)
        text = generate_ruleset_text(rng)
        try:
            ruleset = compile_rules(text)
            assert all(build_rules_reference(ruleset, language)["sections"] for language in ("en", "ru"))
            play_chase(ruleset, rng)
            played_count += 1
        except RulesetError:
            continue
        except Exception as error:
            error.add_note(f"seed {seed}:\n{text}")
            raise
    assert played_count > len(seeds) / 3
