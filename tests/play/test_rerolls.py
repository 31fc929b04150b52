"""Rerolls that a runner chooses after seeing the result."""

from headlong.views.dice import format_marked_dice
from tests.support.chase_driver import LOADER
from tests.support.dice_recipes import format_dice_ruleset, load_recipe, start_turn


def format_last_dice(chase):
    return format_marked_dice(chase.get_log()[-1]["roll"]["dice"])


def test_the_player_picks_dice_outside_the_excluded_group():
    chase = start_turn(load_recipe("Vampire 5e"), 6, counters={"hunger": 2}).roll_faces("Fox", 10, 7, 3, 2, 10, 1)
    for code, indices in [
        ("die_not_rerollable", [5]),
        ("die_not_rerollable", [6]),
        ("die_picked_twice", [2, 2]),
        ("reroll_pick_count", [0, 1, 2, 3]),
        ("reroll_pick_count", None),
    ]:
        chase.expect_error(code, "choose", "Fox", use=["willpower"], dice=indices)
    chase.expect_error("faces", "choose", "Fox", use=["willpower"], dice=[2, 3], faces=[6])
    chase.send_command("choose", "Fox", use=["willpower"], dice=[3, 2], faces=[6, 4])
    assert format_last_dice(chase) == "10* 7* (3) (2) 6* 4 | Hunger 10* 1"
    assert (chase["Fox"]["total"], chase.outcome) == (6, "messy")
    dice = chase.get_log()[-1]["roll"]["dice"]
    assert [index for index, die in enumerate(dice) if die["rerolled"]] == [2, 3]
    assert [(die["source"], die["throw"]) for die in dice[5:]] == [(None, 0), (2, 1), (3, 1)]


def test_a_push_keeps_successes_and_fumbles_and_its_cost_reads_the_new_dice():
    chase = start_turn(load_recipe("Year Zero"), 2).roll_faces("Fox", 1, 3, 6, 1, 2, 1)
    chase.expect_error("reroll_without_picks", "choose", "Fox", use=["push"], dice=[0])
    chase.send_command("choose", "Fox", use=["push"], faces=[1, 6, 2])
    assert format_last_dice(chase) == "Base 1 (3) 6* 1 | Skill (1) (2) 6* 2 | Gear 1"
    assert (chase["Fox"]["total"], chase["Fox"]["counters"]["strain"]) == (2, 2)


def test_rerolling_a_die_removes_the_dice_that_it_added():
    chase = start_turn(load_recipe("Savage Worlds"), 4).roll_faces("Fox", 4, 2, 1)
    chase.send_command("choose", "Fox", use=["benny"], faces=[3, 6, 3])
    assert format_last_dice(chase) == "Trait die (4→5) (+1) (3) | Wild die (2) 6→9 +3"
    assert chase["Fox"]["total"] == 2


def test_a_dropped_die_can_count_after_a_reroll():
    source = format_dice_ruleset("roll 3 d6, keep highest 2", "choice retry after a roll\nreroll up to 1")
    chase = start_turn(LOADER.load_text("dice", source), 4).roll_faces("Fox", 2, 3, 5)
    chase.send_command("choose", "Fox", use=["retry"], dice=[1], faces=[1])
    assert format_last_dice(chase) == "2 (3) 5 (1)"


def test_a_roll_under_fails_and_is_rerolled_as_a_whole():
    source = format_dice_ruleset("roll 1 d100 under 40, with 1 bonus die", "choice retry after a roll\nreroll failures")
    chase = start_turn(LOADER.load_text("dice", source), 4).roll_faces("Fox", 75, 50)
    chase.send_command("choose", "Fox", use=["retry"], faces=[92, 30])
    assert format_last_dice(chase) == "(75) (55) (92) 32*"
