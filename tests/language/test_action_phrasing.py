"""Likely mistakes in teams, actions, checks, dice and routes get the line that was meant, or advice."""

import pytest

from tests.language.test_fix_verifier import find_errors

PREAMBLE = """extends physical
runners move along the route
location circumstance points: 0 to 9
counter ammo
action jump
  gain 1
action climb
  gain 1
check hide with stealth
  gain 1
"""
TEAM, CREW = "team t\n", "team t\none member rolls\n"
ACTION, TABLE, EFFECT = "action a\n", "check c roll 1 d20\n", "consequence c\n"
ROW, DICE, REROLL = "category c\n", "dice d if turn > 1\n", "choice c after a roll\n"
COMPLICATION, EXAMPLE = "complication c\npool wits + athletics\n", 'example "E"\nexpect self.total = 0\n'


@pytest.mark.parametrize(
    ("header", "line", "expected"),
    [
        (TEAM, "any member rolls", "one member rolls"),
        (TEAM, "everyone rolls", "every member rolls"),
        (TEAM, "leader rolls", "the leader rolls"),
        (TEAM, "helpers roll", "helpers roll first"),
        (CREW, "only leader counts", "only the leader counts"),
        (CREW, "shares ammo and beats", "shares ammo, beats"),
        (ROW, "+1 if self is not leader", "+1 if self is not the leader"),
        (ROW, "+1 if self is on a team", "+1 if self is in a team"),
        (ROW, "+1 if opponent is neutral", "+1 if opponent is hazard"),
        (ROW, "+1 if the leader's speed > 5", "+1 if leader.speed > 5"),
        (ROW, "+1 if the lowest speed in my team > 5", "+1 if lowest speed of the team > 5"),
        (ROW, "+1 if max speed of pursuers > 5", "+1 if highest speed of the pursuers > 5"),
        (ROW, "+1 if count of the team > 2", "+1 if number of the team > 2"),
        (ROW, "+1 if opponent picked jump", "+1 if opponent chose jump"),
        (ROW, "+1 if distance > 2", "+1 if gap > 2"),
        (ROW, "+1 if position > 2", "+1 if self.position > 2"),
        (ROW, "+1 if location.points > 2", "+1 if here.points > 2"),
        ("", "action a against an enemy", "action a at an opponent"),
        ("", "action a, once per round", "action a, once a turn"),
        ("", "action a, secretly", "action a, in secret"),
        ("", "action a, instead of rolling", "action a, in place of the roll"),
        ("", "action a, costs 2", "action a, costs 2 actions"),
        ("", "action a if turn > 1, free", "action a, free if turn > 1"),
        ("", "2 actions per turn", "actions each turn 2"),
        ("", "usually jump when turn > 1", "usually jump if turn > 1"),
        ("", "check c with stealth vs wits", "check c with stealth against wits"),
        ("", "check c with stealth, dc 3", "check c with stealth against 3"),
        ("", "at the start of your turn", "at start of a runner's turn"),
        ("", "after each contest", "after a contest"),
        ("", "counter score, can be negative", "counter score, may be negative"),
        (ACTION, "the victim takes 1 lethal", "victim takes 1 lethal"),
        (ACTION, "all allies gain 1", "every ally gain 1"),
        (EFFECT, "lose 2 dice", "get -2 dice"),
        (EFFECT, "leader gains 2 extra dice", "the leader gets 2 dice"),
        (EFFECT, "make a hide check", "make hide"),
        (EFFECT, "choose jump or climb", "choose between jump or climb"),
        (EFFECT, "escape", "get away"),
        (EFFECT, "opponent gets caught", "opponent is caught"),
        (EFFECT, "take d6 lethal", "take 1d6 lethal"),
        (EFFECT, "take 2 + 1d6 lethal", "take 1d6 + 2 lethal"),
        (EFFECT, "move forward two locations", "move 2"),
        (EFFECT, "fall back 1", "move -1"),
        (EFFECT, "add 1 to position", "move 1"),
        (TABLE, "1-2: lose 1", "1 to 2: lose 1"),
        (TABLE, "18+: gain 1", "18 to 9999: gain 1"),
        (TABLE, "3 lose 1", "3: lose 1"),
        (TABLE, '3: "A cat"', '3: note "A cat"'),
        (DICE, "roll 2d6 + 3", "roll 2d6 plus 3"),
        (DICE, "roll 1d8 and 1d6", "roll 1d8, 1d6"),
        (DICE, "roll 4d6, keep the best 3", "roll 4d6, keep highest 3"),
        (DICE, "roll 1 d% under pool", "roll 1 d100 under the pool"),
        ("", "outcome o if number of 10s > 1", "outcome o if count of 10 > 1"),
        (REROLL, "reroll 3 dice", "reroll up to 3"),
        (REROLL, "reroll failed dice", "reroll failures"),
        (COMPLICATION, "check wits + athletics = 3", "check wits + athletics 3"),
        (EXAMPLE, "self rolls 8, 3", "then self rolls 8 3"),
        (EXAMPLE, "then self takes jump", "then self chooses jump"),
    ],
)
def test_a_mistake_gets_the_line_that_was_meant(header, line, expected):
    (error,) = find_errors(f"{PREAMBLE}{header}{line}")
    assert [edit.apply_to_line(line) for edit, _ in error.suggestions[:1]] == [expected], str(error)


@pytest.mark.parametrize(
    ("header", "line", "expected"),
    [
        (ACTION, "once a turn", 'Put it in the "action" line'),
        (TABLE, "on success: gain 1", "roll.margin >= 0"),
        (CREW, "members Mara, Ilya", "[[team]]"),
        ("", 'location "Market"', "[[location]]"),
        (ROW, "+team.speed", "lowest speed of the team"),
        (ROW, "+1d6", 'declare a "check"'),
        (DICE, "roll 1 d20 with advantage", "keep highest"),
        ("choice c before a roll\n", "reroll up to 3", '"after a roll"'),
        (EFFECT, "gain 1 if self chose hide", "make hide"),
        (EFFECT, "gain 1 if self is in a team gang", "Declare it first"),
        (EFFECT, "gain lowest (lowest (lowest speed of the team) of the side) of everyone", "in a counter"),
        ("outcome o\n", "gain count of 10 in hunger", "as hunger"),
        ("at end of turn\n", "prey wins if number of the team > 1", "for each runner"),
        (EXAMPLE, "then teammate passes", "self is in a team"),
    ],
)
def test_a_mistake_with_no_one_line_fix_gets_advice(header, line, expected):
    (error,) = find_errors(f"{PREAMBLE}{header}{line}")
    assert expected in error.fix, str(error)
