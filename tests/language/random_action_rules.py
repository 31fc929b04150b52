"""Generates random house rules with teams, actions, checks, dice groups and routes."""

import re

from tests.language.random_rulesets import PLACEHOLDER_EXPANSIONS, expand_placeholders

# It declares the names that the templates use.
PREAMBLE = """extends physical
turn circumstance slope: -1 to 1
location circumstance barrier: 0 to 3
counter score, may be negative, resets each turn
{movement}
team pack
  {rollers}
action jump {details}
  {effect}
check save {header_roll}
  {roll_effect}
dice wild if turn = 2
  roll 1 d6 as red, 1 d8, succeed on 4"""
BLOCKS = [
    "action x {details} {if}\n{effect}\n{roll}\n{roll_effect}",
    "action x {details}\n{effect}\nmake save",
    "action x {details}\n{roll}\n{adjustment}\n{roll_effect}\nusually x {usual} {if}",
    "check x {header_roll}\n1 to 2: {effect}\n3: {roll_effect}\n{trigger}\n{subject} make x",
    "check x roll 1 d3, without repeats\n1: {effect}\nat start of turn\nmake x",
    "action x\n{effect}\naction y\n{roll}\n{roll_effect}\n{trigger}\nchoose between x, y",
    "team x\nhelpers roll first\nthe leader gets roll.successes dice\n{roll_effect}",
    "team x\n{rollers}\nonly the leader counts\nshares bashing, lethal, aggravated, score, speed",
    "{trigger} {if}\n{effect}\n{effect}",
    "{trigger}\n{subject} make save",
    "after a contest\n{roll_effect}",
    "outcome x {if}\n{roll_effect}",
    "consequence lose_success\n{effect}",
    "modifier x {if}\n{adjustment}",
    "choice x after a roll\n{reroll}\n{effect}",
    "dice x if {test}\n{dice}\nextra successes count of 2",
    "category x\n+{number} {if}",
    "ending x\nget away if {test}\nbe caught if gap = 0",
    "actions each turn {number}",
    "no roll each turn",
    "no target",
    "hide the total",
    "usually jump {usual} {if}",
    "usually roll the highest pool.size - pool.difficulty",
]
EFFECTS = [
    "{subject} gain {amount}", "{subject} lose {amount}", "{subject} take {amount} bashing", "{subject} get stunned",
    "{subject} move {amount}", "{subject} move to {number}", "{subject} get {amount} dice", "{subject} leave the team",
    "{subject} gain {amount} actions", "{subject} lose {amount} actions", "{subject} drop out if {test}",
    "{subject} get away if {test}", "{subject} be caught if {test}", "add {amount} to victim.score",
    "set score of every opponent to {amount}", "add {amount} to here.barrier", "set leader.lead to {amount}",
    'note "<self> <gap> <victim>"', "take the edge", "call a contest",
]  # fmt: skip
EXPANSIONS = {
    "if": PLACEHOLDER_EXPANSIONS["if"],
    "movement": ["runners move along the route", 'runners move along a line in "feet"\nrunners start at self.size - 5'],
    "rollers": ["one member rolls", "the leader rolls", "helpers roll first", "every member rolls"],
    "details": [
        "", "at an opponent", "at a teammate, free", "at anyone, at any time, once a turn", "in secret",
        "at an opponent, in secret", "costs 2 actions", "at an ally, in place of the roll",
    ],
    "usual": ["", "", ", at the lowest speed"],
    "trigger": [
        "at start of chase for each prey", "at start of turn for each runner", "at end of turn for each hazard",
        "at start of a runner's turn", "at end of a runner's turn for each pursuer", "after moving", "after a roll",
        "at end of turn for each runner",
    ],
    "subject": ["", "", "", "opponent", "victim", "the leader", "the next runner", "every ally", "everyone here"],
    "effect": EFFECTS,
    "roll_effect": ["{effect} ", "{subject} gain roll.margin", "move red.highest", "take count of 3 or more lethal"],
    "amount": ["1", "{number}", "{number}", "1d3", "({number}) d2 - 1"],
    "header_roll": ["with wits", "with wits against stamina", "with wits + athletics against {number}", "{dice}"],
    "roll": ["pool wits against resolve", "pool of the location", "pool of the turn", "{dice} against {number}"],
    "dice": [
        "roll 2 d6 plus {number}", "roll 1 d100 under {number}, with {number} bonus dice",
        "roll 1 d({number}), 1 d6 as red, again on the highest face adding up, keep highest",
        "roll 3 d10, succeed on ({number}), ({number}) of them as red, reroll failures",
    ],
    "adjustment": ["+{number} dice {if}", "succeed on 3", "reroll failures"],
    "reroll": ["reroll up to {number}", "reroll failures except red", "reroll everything"],
    "number": [
        "1", "2", "9999", "self.score", "victim.speed", "leader.total", "opponent.position", "gap", "route.length",
        "here.barrier", "self.actions", "lowest speed of the team", "sum total of everyone here",
        "number of the opponents", "highest ({number}) of the hazards", "({number} - {number})",
    ],
    "test": [
        "yes", "self is the leader", "victim is not in a team", "self is in a team pack", "self is hazard",
        "opponent chose jump", "victim has stunned", "here has checks", "{number} > {number}", "not ({test})",
    ],
}  # fmt: skip


def generate_action_rules(rng):
    blocks = rng.sample(BLOCKS, rng.choice([1, 2, 2, 3]))
    # Each block declares its own x.
    text = "\n".join([PREAMBLE, *(re.sub(r"\bx\b", f"x{index}", block) for index, block in enumerate(blocks))])
    return re.sub(r"<(\w+)>", r"{\1}", expand_placeholders(text, EXPANSIONS, rng))
