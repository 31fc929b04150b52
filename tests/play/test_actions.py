"""Activations, the `act` command and the `usually` policy."""

import pytest

from headlong import limits
from headlong.play.script import play_script
from tests.play.form_support import FormDriver
from tests.support.chase_driver import COMMAND_ADAPTER, compile_house_rules

ACTIONS = """
action shoot "Shoot" at an opponent if victim.cover < 3
  take 1 luck_spent
  pool aim against victim.cover
  +self.luck_spent dice "Recoil"
  victim takes roll.successes hurt if roll.margin > 0
action rest "Rest", in place of the roll
  set hurt to 0
action shout "Shout", free
  add 1 to cover
action duck "Duck", free, at any time, once a turn
  add 1 to cover
"""
SECRET_ACTIONS = """
action feint "Feint", in secret
  gain 2 if not opponent chose block
action block "Block", in secret
  pool wit
  gain roll.successes
"""
SECOND_PURSUER = {"name": "Max", "side": "pursuer", "counters": {"hurt": 2}}


def test_a_plain_roll_changes_the_same_state_with_and_without_actions():
    drivers = [FormDriver(rules).declare_turn().roll_faces("Ana", 5, 2) for rules in ("", ACTIONS)]
    assert drivers[0].state == drivers[1].state


def test_an_action_pays_its_costs_before_its_pool_is_counted_and_leaves_the_roll():
    driver = FormDriver(ACTIONS).declare_turn(modifier=3).take_action("Ana", "Shoot", faces=[5, 6])
    assert (driver.record.kind, driver.record.victim.name, driver.record.difficulty) == ("action", "Rex", 0)
    assert (driver.get_value("Rex", "hurt"), driver.get_value("Ana", "luck_spent")) == (2, 1)
    assert driver.awaited == ["roll", "Ana"]
    assert "costs 1 action, and Ana has 0" in driver.expect_error("action_too_costly", "act", "Ana", action="shoot")
    assert driver.send_command("undo").get_value("Ana", "luck_spent") == 0


@pytest.mark.parametrize(
    ("code", "runner", "fields"),
    [
        ("act_out_of_order", "Rex", {"action": "shoot"}),
        ("not_a_victim", "Ana", {"action": "shoot", "victim": "Ana"}),
        ("not_a_victim", "Ana", {"action": "shout", "victim": "Rex"}),
        ("act_has_no_roll", "Ana", {"action": "rest", "faces": [3]}),
        ("pool_not_selectable", "Ana", {"action": "shoot", "pool": "run"}),
        ("faces", "Ana", {"action": "shoot", "faces": [3]}),
        ("unknown_action", "Ana", {"action": "shot"}),
        ("cannot_pass", "Ana", {"action": None}),
        ("not_yours", "Ana", {"action": "rest", "player": "ray"}),
        ("no_real_dice", "Ana", {"action": "shoot", "faces": [3, 3], "player": "ann"}),
    ],
)
def test_invalid_act_is_refused(code, runner, fields):
    FormDriver(ACTIONS).declare_turn().expect_error(code, "act", runner, **fields)


def test_the_predicate_of_an_action_filters_its_victims():
    driver = FormDriver(ACTIONS, rex={"circumstances": {"cover": 3}}, runner=[SECOND_PURSUER]).declare_turn()
    driver.expect_error("not_a_victim", "act", "Ana", action="shoot", victim="Rex")
    assert driver.take_action("Ana", "shoot").record.victim.name == "Max"


def test_a_player_cannot_find_a_hidden_victim_by_name():
    driver = FormDriver(ACTIONS, runner=[SECOND_PURSUER | {"hidden": "all"}]).declare_turn()
    driver.expect_error("unknown_runner", "act", "Ana", action="shoot", victim="Max", player="ann")


def test_an_action_in_place_of_the_roll_ends_the_activation():
    assert FormDriver(ACTIONS).declare_turn().take_action("Ana", "rest").awaited == ["roll", "Rex"]


def test_a_cost_that_ends_the_run_cancels_the_roll():
    driver = FormDriver('action leap "Leap"\n  take 7 hurt\n  pool run\n  gain 1', style="pooled").declare_turn()
    assert (driver.take_action("Bo", "leap").record, driver.awaited) == (None, ["roll", "Ana", "Cy"])


def test_free_actions_stop_at_the_limit():
    driver = FormDriver(ACTIONS).declare_turn()
    for _ in range(limits.MAX_ACTIONS_PER_TURN):
        driver.take_action("Ana", "shout")
    driver.expect_error("action_limit", "act", "Ana", action="shout")


def test_an_action_at_any_time_is_taken_out_of_turn_once_a_turn():
    driver = FormDriver(ACTIONS).take_action("Rex", "duck")
    driver.expect_error("action_unavailable", "act", "Rex", action="duck")
    driver.declare_turn().take_action("Rex", "duck")
    assert (driver.get_value("Rex", "cover"), driver.awaited) == (2, ["roll", "Ana"])


def test_an_action_at_any_time_can_forfeit_a_later_roll():
    driver = FormDriver('action dive "Dive", at any time, in place of the roll\n  add 1 to cover')
    driver.expect_error("action_unavailable", "act", "Rex", action="dive")
    assert driver.declare_turn().take_action("Rex", "dive").roll_faces("Ana", 5, 2).awaited == ["declare"]


def test_a_repeated_click_does_not_take_an_action_twice():
    driver = FormDriver(ACTIONS).declare_turn()
    seen = driver.step.revision
    driver.take_action("Ana", "shout", seen=seen).expect_error("outdated", "act", "Ana", action="shout", seen=seen)


def test_a_debt_of_actions_carries_over_and_activation_rules_still_apply():
    rules = """
no roll each turn
no target
counter steps "Steps"
actions each turn min(self.actions, 0) + 2
action step "Step"
  add 1 to steps
action stumble "Stumble"
  lose 1d3 + 1 actions
at end of a runner's turn
  add 1 to luck_spent
"""
    driver = FormDriver(compile_house_rules(rules, extends="form_base")).declare_turn(None)
    driver.expect_error("no_roll_now", "roll", "Ana")
    assert driver.take_action("Ana", "stumble").roll_faces("Ana", 2).awaited == ["act", "Rex"]
    assert driver.take_action("Rex", "step").take_action("Rex", "step").awaited == ["declare"]
    assert driver.declare_turn(None).awaited == ["act", "Rex"]
    assert (driver.get_runner("Ana").actions_left, driver.get_value("Ana", "luck_spent")) == (0, 2)


def test_secret_actions_can_change_until_the_last_pick_and_are_revealed_together():
    driver = FormDriver(SECRET_ACTIONS).declare_turn()
    seen = driver.step.revision
    assert driver.awaited == ["pick", "Ana", "Rex"]
    driver.expect_error("picks_missing", "roll", "Ana")
    driver.take_action("Ana", "block", seen=seen).take_action("Ana", "feint", seen=seen)
    assert driver.get_runner("Ana").chosen == () and "Feint" not in str(driver.get_log("players"))
    driver.take_action("Rex", "block", seen=seen)
    assert (driver["Ana"]["total"], driver.awaited) == (0, ["check", "Rex"])
    assert driver.roll_faces("Rex", 5, 2).awaited == ["roll", "Ana"]
    assert driver.send_command("undo").send_command("undo").take_action("Rex", None)["Ana"]["total"] == 2


def test_removing_the_last_picker_reveals_the_picks():
    driver = FormDriver(SECRET_ACTIONS, runner=[SECOND_PURSUER]).declare_turn()
    driver.take_action("Ana", "feint").take_action("Rex", None).send_command("remove", "Max")
    assert (driver["Ana"]["total"], driver.awaited) == (2, ["roll", "Ana"])


def test_a_swap_discards_a_pick_that_the_new_rules_lack():
    driver = FormDriver(SECRET_ACTIONS).declare_turn().take_action("Ana", "feint")
    assert driver.swap_rules('action block "Block", in secret\n  gain 1').awaited == ["pick", "Ana", "Rex"]
    assert driver.swap_rules("").awaited == ["roll", "Ana"]


def test_a_script_passes_the_missing_picks():
    driver = FormDriver(SECRET_ACTIONS)
    commands = [
        {"do": "declare", "pool": "run"},
        {"do": "act", "runner": "Ana", "action": "feint"},
        {"do": "roll", "runner": "Ana", "faces": [5, 2]},
    ]
    *_, last_step = play_script(driver.step, map(COMMAND_ADAPTER.validate_python, commands), None, None)
    assert last_step.state.runners[0].total == 3


def test_the_policy_follows_the_first_matching_line_and_takes_a_free_action_once():
    policy = "usually rest if self.hurt > 3\nusually shout\nusually shoot, at the highest hurt"
    driver = FormDriver(ACTIONS + policy, runner=[SECOND_PURSUER]).declare_turn()
    assert driver.get_usual_command("Rex") is None
    commands = []
    while command := driver.get_usual_command("Ana"):
        commands.append((command["do"], command.get("action"), command.get("victim")))
        driver.send_dict(command)
    assert commands == [("act", "shout", None), ("act", "shoot", 2), ("roll", None, None)]


def test_the_policy_lets_a_teammate_act_before_the_roll_of_the_team():
    driver = FormDriver(f"{ACTIONS}usually shout if self.wit = 1", style="together").declare_turn()
    assert driver.get_usual_command("Ana") is None
    assert driver.send_dict(driver.get_usual_command("Bo")).get_usual_command("Ana") == {"do": "roll", "runner": 0}


def test_the_policy_passes_without_a_roll_or_a_line():
    driver = FormDriver(ACTIONS, style="crew").declare_turn()
    assert driver.get_usual_command("Bo") == {"do": "act", "runner": 2, "action": None}
