"""Examples that play teams, actions, checks, rerolls and routes, and the expressions that those rules read."""

import pytest

from tests.language.support import check_text

BASE = """
group g
trait legs: g = 2
trait wits: g = 1
pools g
target 20
counter hurt
no default consequence
dice
  roll d6, succeed on 5
outcome run
  gain roll.successes
"""


def assert_passes(text):
    report = check_text(BASE + text)
    assert [str(diagnostic) for diagnostic in report.diagnostics] == []
    assert report.examples


def test_a_team_with_a_helper():
    assert_passes("""
        team pack
          helpers roll first
          shares hurt
          the leader gets roll.successes dice
        example "The helper's successes are the leader's dice"
          given self is in a team, teammate.legs = 3, teammate.hurt = 2, pool = legs
          then teammate rolls 5 6 1
          then self rolls 5 5 5 1
          expect dice = 4, self.total = 3, teammate.total = 3, self.hurt = 2, self is the leader
        example "One roll by a helper gains nothing"
          given self is in a team pack, teammate is the leader, pool = legs, faces = 5 6
          expect self.total = 0, roll.successes = 2, self is not the leader, teammate is in a team
        """)


def test_an_action_with_an_opposed_check_and_damage_dice():
    assert_passes("""
        actions each turn 2
        action trip at an opponent
          pool legs against wits
          victim takes 1d6 + roll.margin hurt if roll.margin > 0
        example "Tripping"
          then self chooses trip at opponent
          then opponent rolls 5
          then self rolls 5 6
          then self rolls 4
          expect opponent.hurt = 5, self.actions = 1, roll.score = 2
        example "A turn gives two actions"
          then the turn starts
          expect self.actions = 2
        """)


def test_secret_actions_and_several_turns():
    assert_passes("""
        action feint, in secret
          gain 2 if not opponent chose feint
        example "A feint works unless it is matched"
          then self chooses feint
          then opponent passes
          then the turn ends
          then self chooses feint
          then opponent chooses feint
          expect self.total = 2, opponent.total = 0
        """)


def test_a_reroll_of_picked_dice():
    assert_passes("""
        choice push after a roll
          reroll up to 1
          take 1 hurt
        example "Pushing"
          then self rolls legs 5 2
          then self uses push on die 2 and rolls 6
          expect self.total = 2, self.hurt = 1
        """)


def test_positions_and_a_location():
    assert_passes("""
        runners move along the route
        location circumstance length: 1 to 3
        after a roll if here has checks and roll.margin >= 0
          move here.length
        ending finish
          get away if self.position = route.length
        example "A check is passed"
          given self.position = 1, here.length = 2, check legs 2
          then self rolls legs 5 6
          expect self.position = 3, gap = 3, opponent.gap = 3, here.length = 1, self.status = running
        example "One roll has the location's difficulty too"
          given self.position = 1, check legs 2, pool = legs, faces = 5 1
          expect self.position = 1
        example "The end of the route"
          given route.length = 2, self.position = 1, check wits 0, pool = wits, faces = 1
          expect self.status = won
        """)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("lowest legs of the team", 3),
        ("highest legs of everyone", 7),
        ("sum legs of the side", 8),
        ("sum (self.legs * 2 + opponent.wits) of the team", 18),
        ("lowest legs of the opponents", 7),
        ("highest position of the opposing team", 1),
        ("sum legs of everyone here", 8),
        ("sum stride of the pursuers", 8),
        ("lowest legs of the hazards", 0),
        ("highest (self.legs - lowest legs of everyone) of the prey", 2),
        ("number of everyone", 3),
        ("number of the pursuers here", 0),
        ("leader.legs + victim.legs", 12),
        ("opponent.position - leader.position", -3),
        ("gap", 3),
        ("if self is the leader then 1 else 2", 2),
        ("if self is in a team pack and opponent is not in a team then 1 else 2", 1),
        ("if victim is pursuer and leader has the edge and self is not hazard then 1 else 2", 1),
    ],
)
def test_values_of_other_runners(expression, expected):
    assert_passes(f"""
        team pack
          every member rolls
        runners move along a line
        counter result, may be negative
        define stride = self.legs + 1
        at start of chase for each runner if stride > 0
          set result to {expression}
        example "E"
          given self is in a team, teammate is the leader, self.legs = 3, teammate.legs = 5, opponent.legs = 7
          given self.position = 4, opponent.position = 1
          expect self.result = {expected}
        """)


def test_a_rule_without_a_runner_reads_a_side():
    assert_passes("""
        scene counter result
        at start of chase
          set scene.result to number of the prey + highest legs of the pursuers
        example "E"
          given opponent.legs = 7
          expect scene.result = 8
        """)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("count of 6", 2),
        ("count of 3 or more", 4),
        ("count of 3 or less in red", 2),
        ("red.sum - blue.lowest", 7),
        ("10 * blue.highest + red.successes", 61),
        ("if count of 1 = 1 or no then 1 else 2", 1),
        ("if rolling for throw and not rolling for the turn then 1 else 2", 1),
    ],
)
def test_statistics_of_a_roll(expression, expected):
    assert_passes(f"""
        action throw
          roll 3 d6 as red, 2 d6 as blue, succeed on 5
          set hurt to {expression}
        example "E"
          then self chooses throw and rolls 1 3 6 3 6
          expect self.hurt = {expected}
        """)


def test_what_is_known_of_self_does_not_hold_for_another_runner():
    report = check_text(BASE + "category c\n+(6 / victim.legs) if self.legs > 0\n+(6 / number of the hazards)")
    assert ["may divide by zero" in diagnostic.cause for diagnostic in report.diagnostics] == [True, True]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("then opponent rolls 1 1", "self"),
        ("then self rolls 1", "2"),
        ("then self chooses throw", '"and rolls"'),
        ("then the turn starts", "still open"),
    ],
)
def test_a_refused_step_is_reported_at_its_line(line, expected):
    text = f'{BASE}action throw\nroll 1 d6\ngain roll.sum\nexample "E"\nthen the turn starts\n{line}\nexpect gap = 0'
    (diagnostic,) = check_text(text).diagnostics
    assert (diagnostic.source_line, diagnostic.cause) == (line, 'The example "E" cannot be played.')
    assert expected in diagnostic.fix


def test_a_pool_cannot_be_given_without_a_turn_roll():
    text = 'trait t\ntarget 3\nno roll each turn\naction a\ngain 1\nexample "E"\ngiven pool = t\nexpect gap = 0'
    (diagnostic,) = check_text(text).diagnostics
    assert "then self chooses" in diagnostic.fix
