"""Pending tasks, a location's checks, and rerolls through `choose`."""

import pytest

from headlong import limits
from headlong.storage.invariants import InvariantError
from headlong.storage.validation import check_step
from tests.play.form_support import FormDriver
from tests.support.chase_driver import compile_house_rules, load_ruleset

SAVE = """
check save "Save" with wit against 1
  take 1d6 + 1 hurt if roll.margin < 0
after a roll if outcome is failure
  make save
"""
HIDE = """
action hide "Hide" at an opponent
  pool wit against wit
  gain roll.margin
modifier shadows "Shadows" if rolling for hide
  +1 die
"""
TABLE = """
check street "Street" roll 1 d3, without repeats
  1 to 2: the next runner takes 1 hurt
  3: choose between pay, bleed
action pay "Pay" if self.luck_spent < 1
  add 1 to luck_spent
action bleed "Bleed"
  take 1 hurt
at end of a runner's turn
  make street
"""
SECOND_PURSUER = {"name": "Max", "side": "pursuer"}


def start_pending_save(**scene):
    return FormDriver(SAVE, **scene).declare_turn().roll_faces("Ana", 2, 2)


def test_a_check_and_its_amount_suspend_the_turn_and_name_their_causes():
    driver = start_pending_save()
    roll_revision = driver.step.revision
    assert driver.awaited == ["check", "Ana"]
    driver.expect_error("task_pending", "roll", "Rex")
    driver.roll_faces("Ana", 2, 2, 2, check="save")
    assert (driver.record.label, driver.record.difficulty, driver.step.entry.cause_revision) == (
        "Save",
        1,
        roll_revision,
    )
    driver.expect_error("check_not_pending", "roll", "Ana", check="save")
    driver.expect_error("choice_closed", "roll", "Ana", use=["effort"])
    driver.roll_faces("Ana", 4)
    assert (driver.record.label, driver.step.entry.cause_revision) == ("Hurt", roll_revision + 1)
    assert (driver.get_value("Ana", "hurt"), driver.awaited) == (5, ["roll", "Rex"])


def test_a_stale_roll_does_not_throw_the_check_that_it_caused():
    driver = start_pending_save()
    driver.expect_error("outdated", "roll", "Ana", seen=driver.step.revision - 1)


def test_a_check_ignores_the_modifier_and_keeps_the_bonus_for_the_turn_roll():
    driver = FormDriver(HIDE).send_command("boon", "Rex", modifier=2).declare_turn(modifier=1)
    assert driver.take_action("Ana", "hide").count_dice("Rex") == 2
    assert driver.get_runner("Rex").bonus is not None


def test_a_check_with_the_pool_of_the_turn_takes_its_modifier():
    rules = 'action assist "Assist"\n  pool of the turn\n  gain roll.successes'
    driver = FormDriver(rules).declare_turn("wit", modifier=1).take_action("Ana", "assist", use=["effort"])
    assert (driver.record.plan.pool.traits, len(driver.record.dice)) == (("wit",), 5)


def test_the_victim_of_an_opposed_check_rolls_first():
    driver = FormDriver(HIDE).declare_turn()
    driver.expect_error("act_has_no_roll", "act", "Ana", action="hide", faces=[5])
    assert driver.take_action("Ana", "hide").awaited == ["check", "Rex"]
    driver.roll_faces("Rex", 5, 2)
    assert (driver.record.kind, driver.record.victim.name, driver.awaited) == ("opposing", "Ana", ["check", "Ana"])
    driver.send_command("choose", "Rex", use=["luck"], dice=[1], faces=[6]).roll_faces("Ana", 5, 5, 5, 2)
    assert (driver.record.difficulty, driver["Ana"]["total"]) == (2, 1)


def test_an_opposed_check_is_dropped_with_its_victim():
    driver = FormDriver(HIDE, runner=[SECOND_PURSUER]).declare_turn().take_action("Ana", "hide", victim="Max")
    assert driver.send_command("remove", "Max").awaited == ["roll", "Ana"]


def test_a_deck_has_no_repeats_until_it_is_shuffled():
    driver = FormDriver(TABLE).declare_turn().roll_faces("Ana", 5, 2).roll_faces("Ana", 1).roll_faces("Rex", 5, 2)
    assert driver.get_value("Rex", "hurt") == 1
    driver.expect_error("face_drawn", "roll", "Rex", faces=[1])
    driver.roll_faces("Rex", 2).declare_turn().roll_faces("Ana", 5, 2).send_command("roll", "Ana")
    assert driver.record.result.sum == 3
    driver.take_action("Ana", "pay").roll_faces("Rex", 5, 2).roll_faces("Rex", 1)
    assert driver.state.drawn == (("street", 1),)


def test_an_offered_action_is_available_only_when_offered():
    driver = FormDriver(TABLE, ana={"counters": {"luck_spent": 1}}).declare_turn()
    driver.expect_error("action_unavailable", "act", "Ana", action="bleed")
    assert driver.roll_faces("Ana", 5, 2).roll_faces("Ana", 3).awaited == ["act", "Ana"]
    offer_revision = driver.step.revision
    driver.expect_error("action_unavailable", "act", "Ana", action="pay")
    driver.expect_error("cannot_pass", "act", "Ana", action=None)
    driver.send_dict(driver.get_usual_command("Ana"))
    assert (driver.get_value("Ana", "hurt"), driver.step.entry.cause_revision) == (1, offer_revision)


@pytest.mark.parametrize(
    ("trigger", "expected_phase"),
    [("start of chase", "declare"), ("start of turn", "roll"), ("end of turn", "declare")],
)
def test_the_tasks_of_a_rule_are_thrown_in_any_order_before_play_goes_on(trigger, expected_phase):
    driver = FormDriver(f"at {trigger} for each runner\n  take 1d2 hurt")
    if trigger != "start of chase":
        driver.declare_turn()
    if trigger == "end of turn":
        driver.roll_faces("Ana", 5, 2).roll_faces("Rex", 5, 2)
    assert driver.awaited == ["check", "Ana", "Rex"]
    driver.expect_error("mid_turn" if driver.state.turn else "task_pending", "declare", pool="run")
    assert driver.roll_faces("Rex", 2).roll_faces("Ana", 1).awaited[0] == expected_phase


def test_tasks_beyond_the_limit_are_discarded(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PENDING_TASKS", 1)
    driver = FormDriver("at start of turn for each runner\n  take 1d2 hurt").declare_turn()
    assert driver.awaited == ["check", "Ana"] and "skipped" in str(driver.get_log())


@pytest.mark.parametrize("command", [{"do": "remove"}, {"do": "give_up"}, {"do": "set", "status": "won"}])
def test_the_task_of_a_runner_who_leaves_is_dropped_until_undo(command):
    driver = start_pending_save(runner=[{"name": "Bo", "side": "prey"}])
    assert driver.send_dict(command | {"runner": "Ana"}).awaited == ["roll", "Rex"]
    assert driver.send_command("undo").awaited == ["check", "Ana"]


def test_a_swap_keeps_a_task_only_if_the_new_rules_declare_it():
    driver = start_pending_save()
    assert driver.swap_rules(SAVE + HIDE).awaited == ["check", "Ana"]
    assert driver.swap_rules(HIDE).awaited == ["roll", "Rex"]


def test_a_reroll_that_changes_the_outcome_withdraws_the_check():
    driver = start_pending_save().send_command("choose", "Ana", use=["luck"], dice=[0], faces=[6])
    assert (driver.outcome, driver["Ana"]["total"], driver.awaited) == ("success", 1, ["roll", "Rex"])


def test_a_reroll_stays_in_effect_until_it_is_undone():
    driver = FormDriver('choice boast "Boast" after a roll\n  gain 1').declare_turn().roll_faces("Ana", 5, 2)
    driver.expect_error("no_reroll_chosen", "choose", "Ana", dice=[0])
    driver.expect_error("one_reroll_at_a_time", "choose", "Ana", use=["luck", "luck"], dice=[0])
    driver.expect_error("no_real_dice", "choose", "Ana", use=["luck"], dice=[0], faces=[1], player="ann")
    driver.send_command("choose", "Ana", use=["luck"], dice=[0], faces=[1])
    for use, expected_total in ([], 0), (["boast"], 1), (["luck"], 0):
        driver.send_command("choose", "Ana", use=use)
        assert (driver["Ana"]["total"], driver.get_value("Ana", "luck_spent")) == (expected_total, 1)
    driver.send_command("choose", "Ana", use=["luck", "luck"], dice=[1, 2], faces=[5, 5])
    assert (driver["Ana"]["total"], driver.get_value("Ana", "luck_spent")) == (2, 2)
    driver.expect_error("choice_closed", "choose", "Ana", use=["luck"] * 3, dice=[3])
    assert driver.send_command("undo").get_value("Ana", "luck_spent") == 1


def test_a_reroll_of_an_action_pays_for_the_action_once():
    driver = FormDriver('action shoot "Shoot"\n  take 1 hurt\n  pool aim\n  gain roll.successes').declare_turn()
    driver.take_action("Ana", "shoot", faces=[2]).send_command("choose", "Ana", use=["luck"], dice=[0], faces=[6])
    assert (driver["Ana"]["total"], driver.get_value("Ana", "hurt"), driver.get_runner("Ana").chosen) == (
        1,
        1,
        ("shoot",),
    )


def test_a_choice_that_reads_the_outcome_needs_a_check_that_has_one():
    choice = 'choice fix "Fix" after a roll if outcome is failure\n  counts as 1 success\n'
    action = 'action shoot "Shoot"\n  pool aim\n  gain 3 if '
    driver = FormDriver(f"{choice}{action}roll.successes > 0").declare_turn().take_action("Ana", "shoot", faces=[2])
    driver.expect_error("choice_closed", "choose", "Ana", use=["fix"])
    driver = FormDriver(f"{choice}{action}outcome is success").declare_turn().take_action("Ana", "shoot", faces=[2])
    assert (driver.send_command("choose", "Ana", use=["fix"])["Ana"]["total"], driver.outcome) == (3, "success")


def test_play_waits_again_for_a_blocking_choice_after_a_reroll():
    rules = 'choice fix "Fix" after a roll if outcome is failure\n  play waits\n  counts as 1 success'
    driver = FormDriver(rules).declare_turn().roll_faces("Ana", 2, 2)
    assert driver.send_command("choose", "Ana", use=["luck"], dice=[0], faces=[3]).awaited == ["choose", "Ana"]
    assert driver.send_command("choose", "Ana").awaited == ["roll", "Rex"]


def start_route():
    checks = {"run": 2, "wit": 1}
    locations = [{"name": name, "checks": checks} for name in "ABCD"]
    return FormDriver(load_ruleset("form_route"), location=locations).roll_faces("Rex", 5, 5).declare_turn(None)


def test_a_turn_roll_on_a_route_uses_one_of_the_checks_of_the_location():
    driver = start_route()
    driver.expect_error("pool_not_offered", "roll", "Ana", pool="aim")
    driver.roll_faces("Ana", 5, 2, pool="run")
    assert (driver.record.difficulty, driver.record.plan.pool.declared, driver.outcome) == (2, True, "failure")
    driver.send_command("undo").roll_faces("Ana", 5, 2, 2)
    assert (driver.record.plan.pool.traits, driver.record.difficulty, driver.outcome) == (("wit",), 1, "success")


def test_an_action_rolls_one_of_the_checks_of_the_location():
    driver = start_route().take_action("Ana", "vault", pool="run", faces=[5, 5, 5], use=["effort"])
    assert (driver["Ana"]["position"], driver.awaited) == (2, ["roll", "Rex"])


def test_a_cost_that_moves_the_runner_changes_the_checks_on_offer():
    rules = compile_house_rules('action leap "Leap"\n  move 1\n  pool of the location\n  gain 1', extends="form_route")
    locations = [{"name": name, "checks": {"run": 1}} for name in "AB"] + [{"name": "C"}, {"name": "D"}]
    driver = FormDriver(rules, location=locations).roll_faces("Rex", 5, 5).declare_turn(None)
    assert (driver.take_action("Ana", "leap").record, driver.state.pending) == (None, ())
    assert driver.take_action("Rex", "leap").record.location_id == driver.state.route.locations[1].id


def test_removing_the_checks_of_a_location_cancels_the_roll_there():
    driver = start_route().send_command("edit_location", location="B", checks={})
    assert (driver.awaited, driver.state.turn.has_rolled) == (["roll", "Rex"], False)


def test_a_location_of_a_race_gives_its_difficulty_only_to_a_matching_pool():
    driver = FormDriver(location=[{"name": "Alley", "checks": {"wit": 2}}]).declare_turn()
    assert driver.roll_faces("Ana", 5, 2, 2, pool="wit").record.difficulty == 2
    assert driver.roll_faces("Rex", 5, 2).record.difficulty is None


@pytest.mark.parametrize(
    ("task_fields", "turn_fields"),
    [
        ({"check": "undeclared"}, {}),
        ({"check": None}, {}),
        ({"victim_id": 9}, {}),
        ({"cause_revision": 99}, {}),
        ({}, {"ending": (9,)}),
        ({}, {"started": frozenset({0})}),
        (None, {"stage": "end"}),
        (None, {"queue": ()}),
    ],
)
def test_an_import_with_an_unplayable_turn_is_refused(task_fields, turn_fields):
    driver = start_pending_save()
    check_step(driver.step, None, driver.steps.__getitem__)
    pending = () if task_fields is None else (driver.state.pending[0]._replace(**task_fields),)
    state = driver.state._replace(pending=pending, turn=driver.state.turn._replace(**turn_fields))
    with pytest.raises(InvariantError):
        check_step(driver.step._replace(state=state), None, driver.steps.__getitem__)


def test_a_rolled_move_of_a_rule_after_moving_does_not_trigger_that_rule_again():
    rules = "runners move along a line\nat start of turn for each prey\n  move 1\nafter moving\n  move 1d4\n"
    driver = FormDriver(rules).declare_turn().roll_faces("Ana", 3)
    assert (driver["Ana"]["position"], driver.state.pending) == (4, ())
