"""Starts and plays the chases whose odds the tests compute."""

import json

from headlong import load_scene
from headlong.forecast.exact.chain_cache import get_chain_cache
from headlong.forecast.odds import compute_odds
from headlong.forecast.simplified_rules import simplify_ruleset
from headlong.play import reducer
from headlong.play.input.parsing import parse_command
from headlong.play.input.scene import Scene
from headlong.play.script import play_script
from tests.play.form_support import RACE_RULES, FormDriver
from tests.support.chase_driver import LOADER, compile_house_rules

RUN_TURN = {"pool": "run"}  # for the rule variants
WITS_TURN = {"pool": "wits + athletics"}  # for the `physical` ruleset


def start_chase(ruleset, prey=({},), pursuers=({},), **scene_fields):
    """Return the first step. The runners are Fox, Fox 2... and Hound, Hound 2... By default Fox has the Edge."""
    ruleset = LOADER.load(ruleset) if isinstance(ruleset, str) else ruleset
    runners = [
        {"name": f"{name} {index + 1}" if index else name, "side": side} | sheet
        for name, side, sheets in (("Fox", "prey", prey), ("Hound", "pursuer", pursuers))
        for index, sheet in enumerate(sheets)
    ]
    scene = Scene(**{"ruleset": ruleset.name, "edge": "Fox", "runner": runners} | scene_fields)
    return reducer.create_first_step(ruleset, scene)


def start_duel(hound_fields=(), **scene_fields):
    """Start a `physical` duel in which Fox rolls 6 dice and Hound 5."""
    return start_chase(
        "physical", [{"pool": 6}], [{"pool": 5} | dict(hound_fields)], **{"turn": WITS_TURN} | scene_fields
    )


def create_form_driver(rules, target, **scene_fields):
    """Return a `FormDriver` for a race to `target` with the extra `rules`."""
    ruleset = compile_house_rules(RACE_RULES.replace("target 20", f"target {target}") + rules, extends="form_base")
    return FormDriver(ruleset, **scene_fields)


def start_ready_scene(name):
    scene = load_scene(name)
    return reducer.create_first_step(LOADER.load(scene.ruleset), scene)


def apply_commands(step, *commands, roll_die=None):
    parsed_commands = [parse_command(json.dumps(command)) for command in commands]
    *_, last_step = play_script(step, parsed_commands, roll_die, LOADER.load)
    return last_step


def compute_step_odds(step, **options):
    return compute_odds(step.ruleset, step.state, **options)


def get_solved_chains(ruleset):
    return get_chain_cache(simplify_ruleset(ruleset))


def compute_fox_chance(step):
    return compute_step_odds(step).prey_wins["Fox"]
