"""The rulesets of docs/dice.md, and a driver that plays them."""

import re
from functools import cache
from pathlib import Path

from tests.support.chase_driver import LOADER, ChaseDriver

_PAGE = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8").partition("## Other games")[2]
PREAMBLE = re.search(r"```chase\n(.*?)```", _PAGE, re.DOTALL)[1]
RECIPES = {game: PREAMBLE + text for game, text in re.findall(r"### (.*?)\n.*?```chase\n(.*?)```", _PAGE, re.DOTALL)}


@cache
def load_recipe(game):
    return LOADER.load_text("recipe", RECIPES[game])


def format_dice_ruleset(dice_lines, other_lines=""):
    """Return the source of a ruleset that has the given `dice` block and gains the score of each roll."""
    return f'{PREAMBLE}trait luck "Luck" = 2\ndice\n{dice_lines}\noutcome done\ngain roll.score\n{other_lines}\n'


def start_turn(ruleset, skill, **fox_fields):
    """Return a driver in which Fox, whose pool is `skill`, is the next to roll."""
    fox = {"name": "Fox", "side": "prey", "traits": {"skill": skill}} | fox_fields
    return ChaseDriver(fox, {"name": "Hound", "side": "pursuer"}, rules=ruleset, edge=None).declare_turn("skill")
