"""Differential tests of hidden team members, victims, secret actions, totals, and values read from other runners."""

import pytest

from headlong.play.model.events import CommandError
from headlong.views.offers import build_requested_plan_view
from tests.support.chase_driver import ChaseDriver, create_prey, create_pursuer
from tests.views.differential import assert_indistinguishable, play_and_compare, serialize_for_players
from tests.views.support import (
    SECRET_RULES,
    TEAM_RULES,
    compile_rules,
    create_line_chase,
    create_team_chase,
    find_prompt,
)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("style", ["pack", "relay"])
def test_names_of_hidden_members_victims_and_teams_are_not_disclosed(style, seed):
    def create_driver(name):
        return ChaseDriver(
            create_prey(f"{name} leader", hidden="all", team="Gang", portrait=f"{name}.png"),
            create_prey(players=["ann"], team="Gang"),
            create_pursuer(name, hidden="all", team=f"{name} pack"),
            create_pursuer(f"{name} cub", hidden="all", team=f"{name} pack"),
            create_pursuer(),
            rules=compile_rules(TEAM_RULES),
            team=[{"name": "Gang", "style": style}, {"name": f"{name} pack", "style": style}],
            seed=seed,
        )

    first, second = create_driver("Vampire"), create_driver("Werewolf")
    assert_indistinguishable(first, second, "ann")
    play_and_compare(seed, first, second, excluded_commands=("team", "join", "add"))


def test_a_hidden_member_is_in_no_team_and_is_no_victim():
    driver = create_team_chase("relay", hare={"hidden": "all"}).declare_turn()
    view = driver.get_view("players")
    assert (view["teams"][0]["members"], view["runners"][1]["team"]) == ([0], None)
    assert "helper" not in view["hint"]
    assert [action["victims"] for action in find_prompt(driver, "act", 0)["actions"]] == [[1]]
    assert find_prompt(driver, "act", 0, "players") is None
    assert driver.roll_faces("Hare", 2, 2, 2).get_log("players")[-1]["text"] == "Someone rolls"


@pytest.mark.parametrize("victim", [None, 1])
def test_aiming_at_a_hidden_runner_does_not_disclose_their_team(victim):
    rules = (
        'team pack "Pack"\n one member rolls\naction boost "Boost" at a teammate\n pool strength + athletics\n gain 1'
    )
    for team in "Gang", None:
        driver = create_team_chase(rules=rules, hare={"hidden": "all", "team": team}).declare_turn()
        driver.expect_error("action_unavailable", "act", "Fox", action="boost", victim=victim, player="ann")
        with pytest.raises(CommandError, match="not open"):
            build_requested_plan_view(driver.step, "Fox", None, [], "ann", "en", action="boost", victim=victim)
        assert bool(find_prompt(driver, "act", 0)) == (team is not None)


@pytest.mark.parametrize("hidden_runner", ["hare", "hound"])
def test_a_teams_target_does_not_name_the_traits_of_a_hidden_member_of_either_team(hidden_runner):
    def create_driver(**sheet):
        runners = {"hare": {}, "hound": {}} | {hidden_runner: {"hidden": "traits", **sheet}}
        return ChaseDriver(
            create_prey(players=["ann"], team="Gang"),
            create_prey("Hare", team="Gang") | runners["hare"],
            create_pursuer("Rider", team="Posse"),
            create_pursuer(team="Posse") | runners["hound"],
            rules=compile_rules(rules),
            team=[{"name": "Gang"}, {"name": "Posse"}],
        )

    rules = TEAM_RULES + 'category curse "Curse"\n +2 "Cursed" if self.occult = 1\n +2 "Haunted" if self.occult = 2'
    assert_indistinguishable(create_driver(traits={"occult": 1}), create_driver(traits={"occult": 2}), "ann")


@pytest.mark.parametrize(
    "rules",
    [
        'rule spy after a roll\n note "Occult is {highest occult of everyone}"',
        'rule spy after a roll\n note "An omen" if sum occult of the side = 1',
        'modifier omen "Omen" if highest occult of the side = 1\n +1 dice\n'
        'modifier sign "Sign" if highest occult of the side = 2\n +1 dice',
        'rule spy after a roll\n note "The leader has {leader.occult}"',
        'category omen "Omen"\n +1 "A" if highest occult of the side = 1\n +1 "B" if highest occult of the side = 2',
    ],
    ids=["placeholder", "note", "modifier", "leader", "target"],
)
def test_hidden_traits_are_not_disclosed_when_read_through_an_ally(rules):
    def create_driver(occult):
        hare = create_prey("Hare", hidden="traits", traits={"occult": occult})
        teams = [{"name": "Gang"}] if "leader" in rules else []
        membership = {"team": "Gang"} if teams else {}
        driver = ChaseDriver(
            hare | membership,
            create_prey(players=["ann"]) | membership,
            create_pursuer(),
            rules=compile_rules(f'team pack "Pack"\n one member rolls\n{rules}'),
            team=teams,
            edge="Fox",
        )
        return driver.declare_turn().roll_successes("Fox", 1)

    assert_indistinguishable(create_driver(1), create_driver(2), "ann")
    assert (
        create_driver(1).get_log() != create_driver(2).get_log()
        or create_driver(1).get_view() != create_driver(2).get_view()
    )


@pytest.mark.parametrize("is_hidden_first", [True, False])
def test_a_difficulty_does_not_disclose_the_victims_hidden_trait(is_hidden_first):
    rules = """
    action sneak "Sneak" at an opponent
      make creep
    check creep "Creep" with stealth + dexterity against victim.occult + 5
      note "Short by {0 - roll.margin}"
    """

    def create_driver(occult):
        hound = create_pursuer(hidden="traits" if is_hidden_first else "no", traits={"occult": occult})
        driver = ChaseDriver(create_prey(players=["ann"]), hound, rules=compile_rules(rules)).declare_turn()
        return driver.send_command("act", "Fox", action="sneak")

    first, second = create_driver(1), create_driver(2)
    if is_hidden_first:
        assert_indistinguishable(first, second, "ann")
    for driver in first, second:
        driver.roll_faces("Fox", 8).send_command("set", "Hound", hidden="traits")
    assert_indistinguishable(first, second, "ann")
    assert first.get_log()[-2]["roll"]["difficulty"] == 6


def test_the_actions_of_a_runner_with_hidden_traits_are_private():
    rules = 'action blur "Blur", free, at any time if self.occult > 0\n note "A blur"'

    def create_driver(occult):
        hound = create_pursuer(hidden="traits", players=["bo"], traits={"occult": occult})
        return ChaseDriver(create_prey(), hound, rules=compile_rules(rules)).declare_turn()

    assert_indistinguishable(create_driver(0), create_driver(1))
    assert ["Blur" in serialize_for_players(create_driver(occult), "bo") for occult in (0, 1)] == [False, True]


@pytest.mark.parametrize("other_pick", [{"action": "lunge"}, {"action": None}])
def test_a_secret_action_is_not_disclosed_before_the_last_pick(other_pick):
    def create_driver(pick):
        driver = ChaseDriver(
            create_prey(players=["ann"]), create_pursuer(players=["bo"]), rules=compile_rules(SECRET_RULES)
        )
        driver.declare_turn().send_command("act", "Hound", action="feint").send_command("act", "Hound", **pick)
        return driver.send_command("undo").send_command("redo")

    first, second = create_driver({"action": "feint"}), create_driver(other_pick)
    assert_indistinguishable(first, second, "ann")
    assert "A feint" in first.send_command("act", "Fox", action=None).get_log("players")[-1]["lines"]


HIDDEN_TOTAL_RULES = """
hide the total if self is pursuer
category distance "Distance"
  +90 "Far"
rule gloat after a roll
  note "{self} has {self.total} against {opponent.total}"
"""


@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_total_is_not_disclosed(seed):
    def create_driver(total):
        driver = ChaseDriver(
            create_prey(players=["ann"]), create_pursuer(), rules=compile_rules(HIDDEN_TOTAL_RULES), seed=seed
        )
        return driver.send_command("set", "Hound", total=total).play_turn({"Fox": 1, "Hound": 2})

    first, second = create_driver(20), create_driver(30)
    assert_indistinguishable(first, second, "ann")
    hound = first.get_view("players")["runners"][1]
    assert (hound["name"], hound["total"], hound["target"], hound["hides_total"]) == ("Hound", None, None, True)
    play_and_compare(seed, first, second, excluded_commands=("swap",))


def test_hiding_one_members_total_hides_the_teams_also_in_earlier_entries():
    rules = 'team pack "Pack"\n one member rolls\ncircumstance shy "Shy": yes or no\nhide the total if self.shy'

    def create_driver(total):
        driver = create_team_chase(rules=rules).send_command("set", "Fox", total=total)
        key = driver.get_view("players")["redaction"]
        driver.send_command("set", "Hare", circumstances={"shy": True})
        assert driver.get_view("players")["redaction"] != key
        return driver

    assert_indistinguishable(create_driver(1), create_driver(2), "ann")


def test_the_position_of_a_hidden_runner_is_not_disclosed_by_a_gap():
    def create_driver(position):
        driver = create_line_chase({"name": "Hound"}, {"name": "Ghoul", "hidden": "all", "position": position})
        return driver.send_command("declare").send_command("act", "Fox", action="dash")

    first, second = create_driver(40), create_driver(-10)
    assert_indistinguishable(first, second, "ann")
    assert [first.get_view(audience)["route"]["gap_label"] for audience in ("gm", "players")] == [
        "Gap: 50 feet",
        "Gap: 90 feet",
    ]
