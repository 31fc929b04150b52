"""How the members of a team take their turn under each style."""

import pytest

from headlong.play.input.commands import Roll
from headlong.play.model.events import CommandError
from headlong.play.script import play_script
from tests.play.form_support import FormDriver
from tests.support.chase_driver import ChaseDriver, compile_house_rules, create_prey, create_pursuer, load_ruleset

EDGE_RULES = """
use the edge
contest by roll.successes
contest with run
option guessing "Guessing"
  runners guess roll.successes
"""
WAVE = 'action wave "Wave"\n  add 1 to cover\n'


def test_one_member_rolls_for_the_team_with_their_own_pool():
    driver = FormDriver(style="together").declare_turn()
    assert driver.awaited == ["roll", "Ana", "Bo", "Cy"]
    driver.send_command("set", "Bo", traits={"run": 3}).roll_faces("Bo", 5, 5, 6)
    assert [driver[name]["total"] for name in ("Ana", "Bo", "Cy", "Rex")] == [3, 3, 3, 0]
    driver.expect_error("out_of_order", "roll", "Ana")


def test_one_member_with_a_skip_condition_skips_the_roll_of_a_team():
    driver = FormDriver(style="together")
    driver.send_command("suffer", "Bo", consequence="dazed").send_command("suffer", "Cy", consequence="dazed")
    assert driver.declare_turn().awaited == ["roll", "Rex"]
    assert not any(runner.conditions for runner in driver.state.runners)


def test_members_who_share_an_activation_share_its_actions():
    driver = FormDriver(WAVE, style="together").declare_turn().take_action("Cy", "wave")
    driver.expect_error("action_too_costly", "act", "Bo", action="wave")


def test_helpers_roll_by_initiative_without_an_outcome_and_give_the_leader_dice():
    driver = FormDriver(style="teamwork").declare_turn(consequence="dazed")
    assert driver.order == ["Cy", "Bo", "Ana", "Rex"]
    driver.expect_error("out_of_order", "roll", "Bo")
    driver.roll_faces("Cy", 5, 6, 6, use=["effort"])
    assert (driver.record.kind, driver.outcome, driver["Cy"]["total"]) == ("helper", None, 0)
    driver.expect_error("nothing_to_choose", "choose", "Cy", use=["luck"], dice=[0])
    driver.roll_faces("Bo", 1, 2)
    assert driver.get_runner("Bo").conditions == ()
    assert driver.count_dice("Ana") == 2 + 3 - 1
    driver.roll_faces("Ana", 5, 5, 2, 2)
    assert (driver["Bo"]["total"], driver.get_runner("Ana").aid) == (2, ())


def test_chronicles_of_darkness_teamwork_example():
    rules = compile_house_rules(
        'team helping "Helping"\n  helpers roll first\n  the leader gets roll.successes - 4 * roll.fumbles dice "Help"'
    )
    members = [
        {"name": name, "side": "prey", "team": "Gang", "pool": pool}
        for name, pool in (("Ana", 5), ("Bo", 3), ("Cy", 0))
    ]
    pursuer = {"name": "Rex", "side": "pursuer"}
    driver = ChaseDriver(*members, pursuer, rules=rules, team=[{"name": "Gang", "style": "helping"}]).declare_turn()
    driver.roll_faces("Bo", 8, 10, 3, 9).roll_faces("Cy", 1)
    assert driver.count_dice("Ana") == 4
    assert driver.roll_faces("Ana", 8, 2, 10, 5, 4)["Ana"]["total"] == 2


def test_a_skipped_roll_discards_the_help():
    driver = FormDriver(style="teamwork").send_command("suffer", "Ana", consequence="dazed").declare_turn()
    driver.roll_faces("Cy", 5, 5).roll_faces("Bo", 5, 5)
    assert (driver.awaited, driver.get_runner("Ana").aid) == (["roll", "Rex"], ())


def test_passengers_act_in_any_order_and_never_roll():
    driver = FormDriver(WAVE, style="crew").declare_turn()
    assert driver.awaited == ["act", "Bo", "Cy"]
    driver.expect_error("no_roll_now", "roll", "Bo")
    driver.expect_error("out_of_order", "roll", "Ana")
    assert driver.take_action("Cy", "wave").awaited == ["act", "Bo"]
    assert driver.take_action("Bo", None).awaited == ["roll", "Ana"]
    driver.expect_error("cannot_pass", "act", "Ana", action=None)


def test_passengers_without_an_action_are_not_awaited():
    assert FormDriver(style="crew").declare_turn().awaited == ["roll", "Ana"]


def test_every_member_rolls_in_any_order_toward_one_total():
    driver = FormDriver(style="pooled").declare_turn()
    assert driver.roll_faces("Cy", 5, 5).awaited == ["roll", "Ana", "Bo"]
    driver.expect_error("out_of_order", "roll", "Cy")
    driver.expect_error("out_of_order", "roll", "Rex")
    driver.roll_faces("Bo", 5, 2).roll_faces("Ana", 6, 2)
    assert (driver["Cy"]["total"], driver.awaited) == (4, ["roll", "Rex"])


@pytest.mark.parametrize(
    ("style", "expected_order"),
    [("together", ["Cy"]), ("teamwork", ["Bo", "Cy"]), ("crew", ["Bo", "Cy"]), ("pooled", ["Bo", "Cy"])],
)
@pytest.mark.parametrize("command", ["give_up", "remove"])
def test_a_new_leader_takes_over_the_roll_in_mid_turn(style, expected_order, command):
    driver = FormDriver(WAVE, style=style).declare_turn().send_command(command, "Ana")
    assert driver.order == [*expected_order, "Rex"]


def test_a_helper_who_has_rolled_makes_the_counted_roll_as_the_new_leader():
    driver = FormDriver(style="teamwork").declare_turn().roll_faces("Cy", 5, 2).roll_faces("Bo", 2, 2)
    driver.send_command("give_up", "Ana").roll_faces("Cy", 5, 5, 5)
    assert (driver.record.kind, driver["Bo"]["total"]) == ("turn", 3)


def test_a_team_keeps_its_roll_when_its_leader_leaves_it_in_mid_turn():
    driver = FormDriver('action desert "Desert"\n  leave the team', style="together").declare_turn()
    assert driver.take_action("Ana", "desert").order == ["Ana", "Cy", "Rex"]


@pytest.mark.parametrize("budget", ["", "actions each turn 2"])
def test_a_leader_who_forfeits_the_roll_early_does_not_get_it_back(budget):
    driver = FormDriver(
        f'action dive "Dive", at any time, in place of the roll\n  add 1 to cover\n{budget}', style="teamwork"
    )
    driver.declare_turn().take_action("Ana", "dive").roll_faces("Cy", 5, 2).roll_faces("Bo", 5, 2)
    assert driver.awaited == ["roll", "Rex"]


def test_a_team_rolls_first_if_any_member_holds_the_edge():
    ally = {"name": "Di", "side": "prey", "traits": {"wit": 5}}
    driver = FormDriver(EDGE_RULES, style="together", edge="Bo", runner=[ally]).declare_turn()
    assert driver.order == ["Ana", "Di", "Rex"]


def test_any_member_makes_the_guess_of_a_team_and_it_survives_the_leader():
    driver = FormDriver(EDGE_RULES, style="teamwork", edge="Rex", options=["guessing"]).declare_turn()
    assert driver.awaited == ["guess", "Rex", "Ana"]
    driver.send_command("guess", "Bo", successes=2, player="bob").send_command("guess", "Rex", successes=None)
    driver.send_command("give_up", "Ana").roll_faces("Rex", 2, 2).roll_faces("Bo", 2, 2).roll_faces("Cy", 5, 5)
    assert driver.edge == "Cy"


def test_a_team_rolls_once_in_a_contest_and_the_rules_after_it_read_the_margin():
    hazard = {"name": "Fire", "side": "neutral"}
    driver = FormDriver(f"{EDGE_RULES}after a contest\n  gain roll.margin", style="pooled", runner=[hazard])
    driver.expect_error("neutral_has_no_edge", "edge", "Fire")
    assert driver.send_command("contest").awaited == ["contest", "Ana", "Bo", "Cy", "Rex"]
    driver.roll_faces("Bo", 5, 5, 5, use=["effort"]).expect_error("mid_contest", "roll", "Cy")
    driver.roll_faces("Rex", 5, 2)
    assert (driver.edge, driver["Cy"]["total"]) == ("Ana", 2)


def test_an_imposed_consequence_falls_on_the_leader():
    rules = 'outcome rout "Rout" if roll.successes >= 2\n  may impose the consequence on an opponent'
    driver = FormDriver(rules, style="together").declare_turn(consequence="dazed").roll_faces("Bo", 5, 2)
    assert driver.roll_faces("Rex", 5, 5).awaited == ["declare"]
    assert [bool(driver.get_runner(name).conditions) for name in ("Ana", "Bo", "Cy")] == [True, False, False]


def test_a_player_splits_and_joins_only_their_own_runner():
    driver = FormDriver(style="together")
    driver.expect_error("not_yours", "split", "Cy", player="bob")
    driver.expect_error("gm_only", "team", team="Gang", leader="Bo", player="bob")
    assert driver.send_command("split", "Bo", player="bob").state.teams[0].members == (0, 3)
    assert driver.send_command("join", "Bo", team="Gang", player="bob").state.teams[0].members == (0, 2, 3)


def test_a_rule_for_each_runner_changes_what_a_team_shares_once():
    rules = "at end of turn for each prey\n  gain 2\n  add 1 to cover\n  gain 1 if self.wit = 1\n"
    driver = FormDriver(rules, style="together").declare_turn().roll_faces("Ana", 5, 2).roll_faces("Rex", 5, 2)
    assert [driver[name]["total"] for name in ("Ana", "Bo", "Cy")] == [1 + 2 + 1] * 3
    assert [driver.get_value(name, "cover") for name in ("Ana", "Bo", "Cy")] == [1, 1, 1]


def create_gang_driver(style, *runners, rules="physical", **scene):
    members = [create_prey(name, team="Gang") for name in ("Ann", "Bo")]
    teams = [{"name": "Gang", "style": style}]
    return ChaseDriver(*members, create_pursuer(), *runners, rules=load_ruleset(rules), team=teams, **scene)


def test_lost_blocks_only_the_gains_of_its_bearer():
    driver = create_gang_driver("teamwork", edge="Ann").send_command("suffer", "Bo", consequence="lost")
    driver.declare_turn().roll_successes("Bo", 1).roll_successes("Ann", 2)
    assert (driver["Ann"]["total"], driver["Bo"]["conditions"]) == (2, ["lost"])


def test_another_pool_of_a_helper_counts_for_the_team():
    driver = create_gang_driver("teamwork", edge="Hound").declare_turn().roll_successes("Hound", 1)
    driver.roll_faces("Bo", 2, 2, 2, pool="resolve + stamina")
    assert driver.count_dice("Ann", pool="resolve + stamina") == 4 - 2


def test_a_hazard_rolls_after_both_sides():
    fire = {"name": "Fire", "side": "neutral", "traits": {"initiative": 9}}
    assert create_gang_driver("together", fire, edge="Ann").declare_turn().order == ["Ann", "Hound", "Fire"]


def test_a_script_passes_for_the_passengers_when_their_driver_rolls():
    def play_roll(runner):
        step = create_gang_driver("crew", rules="vehicle", edge="Ann").declare_turn().step
        return list(play_script(step, [Roll(do="roll", runner=runner)], lambda _: 8, load_ruleset))

    passed, rolled = play_roll("Ann")
    assert (passed.state.turn.queue, rolled.state.turn.queue) == ((0, 2), (2,))
    with pytest.raises(CommandError, match="Bo is next"):
        play_roll("Hound")


def test_a_later_check_waits_for_the_opposing_roll_of_an_earlier_one():
    rules = """
check hide "Hide" with run against run
  get away if roll.margin > 1
check trouble "Trouble" roll 1 d6
  1: lose 1
action feint "Feint", in secret
  gain 1
at start of turn for each prey
  make hide
  make trouble
"""
    driver = FormDriver(rules).declare_turn()
    assert driver.awaited[1:] == ["Rex"]
    driver.expect_error("task_pending", "roll", "Ana")
    driver.expect_error("task_pending", "act", "Ana", action="feint")
    assert driver.roll_faces("Rex", 2, 2).roll_faces("Ana", 2, 2).record.check == "hide"


def test_a_runner_who_joins_a_crew_brings_no_damage_to_its_vehicle():
    driver = create_gang_driver("crew", create_prey("Cy", circumstances={"vehicle": "motorcycle"}), rules="vehicle")
    driver.send_command("set", "Ann", circumstances={"vehicle": "van"})
    driver.send_command("suffer", "Cy", consequence="bashing")
    assert driver["Cy"]["counters"]["structure_damage"] == 2
    driver.send_command("join", "Cy", team="Gang")
    assert [driver[name]["counters"]["structure_damage"] for name in ("Ann", "Bo", "Cy")] == [0, 0, 0]


def test_ties_in_any_order_keep_the_edge_and_a_team_s_own_order():
    tied = [{"name": name, "side": "pursuer"} for name in ("Max", "Ned")]
    driver = FormDriver("use the edge\norder by 0, ties in any order\n", style="teamwork", runner=tied, edge="Ana")
    assert driver.declare_turn().awaited == ["roll", "Bo"]
    driver.roll_faces("Bo", 2, 2).roll_faces("Cy", 2, 2).roll_faces("Ana", 5, 2)
    assert driver.awaited == ["roll", "Rex", "Max", "Ned"]
    assert driver.roll_faces("Ned", 5, 2).awaited == ["roll", "Rex", "Max"]
