"""Generates random ruleset texts: mutations of the bundled rulesets, and combinations of valid line templates."""

import re
from itertools import pairwise

from headlong.language.syntax.parser import get_terminal_spellings
from tests.language.support import BUNDLED_NAMES
from tests.support.chase_driver import LOADER

BUNDLED_TEXTS = {name: LOADER.read_text(name) for name in BUNDLED_NAMES}
BUNDLED_LINES = {
    name: [line for line in text.partition("\nwords ")[0].splitlines() if line.partition("#")[0].strip()]
    for name, text in BUNDLED_TEXTS.items()
}
TOKEN = re.compile(r'"[^"]*"|\w+|\S')
UNUSUAL_TOKENS = [
    "0",
    "1",
    "2",
    "9999",
    "-",
    "/",
    "*",
    "(",
    ")",
    '"',
    '""',
    ".",
    ",",
    "“",
    "\u00a0",
    "ж",
    "\t",
    "\x00",
    "#",
]

HEADERS = [
    "category x", "modifier x {if}", "condition x", "scene tilt x", "consequence lose_success", "ending x",
    "outcome x {if}", "outcome failure", "choice x before a roll {if}", "choice x after a roll {if}", "option x",
    "after a roll {if}", "at start of chase {if}", "at start of chase for each prey {if}", "at start of turn {if}",
    "at start of turn for each runner {if}", "at end of turn {if}", "at end of turn for each pursuer {if}",
    "dice x if {test}", "dice", "target {number}", "trait wits = {number}", "order by {number}", "no edge",
    "a runner rolls if {test}", "contest by {number}", "define on_foot = {test}", "no default consequence",
    "track x\nboxes {number}\nholds beats", "kind of pool physical if {test}", "target at least -3",
]  # fmt: skip
ADJUSTMENTS = [
    "+{number} dice",
    "again on 7",
    "no again",
    "rote",
    "size becomes {number}",
    "wits changes by {number}",
    "health is halved",
]
EFFECTS = [
    "gain {number}", "lose {number}", "take {number} bashing", "add {number} to beats", "add {number} to scene.danger",
    "set lead to {number}", "set tireless to {test}", "set territory to opponent.territory", "get stunned", "get ice",
    "clear lost", "suffer the consequence", "take the edge", "call a contest", "freeze the target", "drop out",
    'prey wins "Away"', "pursuers win", 'note "Hm"', "opponent gains {number}", "every opponent takes 9 lethal",
    "opponent suffers the consequence", "may impose the consequence on an opponent", "the GM may add a consequence",
]  # fmt: skip
ROLL_LINES = ["roll d6, succeed on 4, fumble on 1", "roll 3 d2, keep lowest", "roll 1 d100 plus the pool, again on 51"]
BODIES = {
    "category": ["+{number} {if}"],
    "modifier": [line + " {if}" for line in ADJUSTMENTS],
    "condition": [*ADJUSTMENTS, "lasts 0 turns", "skips the next roll", "gains nothing", "ends if {test}"],
    "scene": [*ADJUSTMENTS, "gains nothing"],
    "choice": [*ADJUSTMENTS[:4], *EFFECTS, "counts as exceptional", "counts as {number} successes", "play waits"],
    "ending": ["drop out if {test}", "prey wins if {test}", "pursuers win if {test}"],
    "option": ["runners guess {number}"],
    "dice": ROLL_LINES,
} | {word: [line + " {if}" for line in EFFECTS] for word in ("consequence", "outcome", "after", "at")}
PLACEHOLDER_EXPANSIONS = {
    "if": ["", "", "if {test}"],
    "number": [
        "1", "3", "9999", "self.speed", "self.lethal", "unchanged self.size", "opponent.size", "scene.danger", "turn",
        "turn.slope", "self.total", "opponent.total", "self.target", "opponent.target", "pool.size", "roll.successes",
        "roll.total", "({number} - {number})", "({number} * {number})", "({number} / max(1, {number}))",
        "(if {test} then {number} else {number})",
    ],
    "test": [
        "yes", "self is prey", "opponent is not prey", "self has the edge", "opponent has lost", "scene has ice",
        "option.guessing", "pool is declared", "pool is mental", "pool has skill at 0", "pool has a specialty",
        "outcome is success", "self.territory is opponent.territory", "{number} > {number}", "{number} != {number}",
        "not ({test})", "({test} or {test})", "self.tireless = ({test})",
    ],
}  # fmt: skip


def mutate_ruleset(name, rng):
    """Half of the mutations substitute a token that follows the same token elsewhere, so many results compile."""
    lines = list(BUNDLED_LINES[name])
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        index, mutation = rng.randrange(len(lines)), rng.random()
        donor_line = rng.choice(BUNDLED_LINES[rng.choice(BUNDLED_NAMES)])
        tokens = list(TOKEN.finditer(lines[index]))
        if mutation < 0.3 or len(tokens) < 2:
            lines[index : index + rng.choice([0, 1, 1, 3])] = rng.choice([[], [donor_line], [rng.choice(lines)]])
            continue
        previous_token, token = rng.choice(list(pairwise(tokens)))
        if mutation < 0.8:
            next_tokens = [
                second
                for line in lines
                for first, second in pairwise(TOKEN.findall(line))
                if first == previous_token[0]
            ]
            replacement = rng.choice(UNUSUAL_TOKENS[:4] if token[0].isdigit() else next_tokens)
        else:
            word = rng.choice(
                rng.choice([UNUSUAL_TOKENS, TOKEN.findall(donor_line), [*get_terminal_spellings().values()]])
            )
            replacement = rng.choice(["", word, f"{token[0]} {word}", token[0][:-1]])
        lines[index] = lines[index][: token.start()] + replacement + lines[index][token.end() :]
    return "\n".join(lines)


def generate_house_rules(rng):
    lines = ["extends physical", "turn circumstance slope: -1 to 1"]
    for header in rng.sample(HEADERS, rng.choice([1, 1, 2])):
        body = BODIES.get(header.split()[0], [])
        lines += [header, *rng.sample(body, min(len(body), 1 if body is ROLL_LINES else rng.choice([1, 1, 2])))]
    return expand_placeholders("\n".join(lines), PLACEHOLDER_EXPANSIONS, rng)


def expand_placeholders(text, expansions, rng):
    while "{" in text:
        text = re.sub(r"\{(\w+)\}", lambda match: rng.choice(expansions[match[1]]), text)
    return text
