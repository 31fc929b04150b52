"""Groups, sums, kept dice, roll-under and typed faces, from a ruleset's text to the log entry."""

import pytest

from headlong.play.mechanics.dice import evaluate_entered_faces, roll_dice
from headlong.play.mechanics.dice_specs import exclude_faces
from headlong.play.model.events import CommandError
from headlong.play.model.rolls import DiceSpec
from headlong.storage.serialization import ENTRY_ADAPTER, encode_json
from headlong.views.dice import format_marked_dice
from headlong.views.reference.sections import build_rules_reference
from tests.language.support import check_text
from tests.support.chase_driver import LOADER
from tests.support.dice_recipes import RECIPES, format_dice_ruleset, load_recipe, start_turn


def start_dice_turn(dice_lines, skill=4, other_lines="", **fox_fields):
    return start_turn(LOADER.load_text("dice", format_dice_ruleset(dice_lines, other_lines)), skill, **fox_fields)


@pytest.mark.parametrize("game", RECIPES)
def test_a_documented_recipe_passes_its_examples_and_has_a_reference(game):
    report = check_text(RECIPES[game])
    assert [str(diagnostic) for diagnostic in report.diagnostics] == []
    assert report.examples
    assert all(build_rules_reference(report.ruleset, language)["sections"] for language in ("en", "ru"))


@pytest.mark.parametrize(
    ("dice_lines", "faces", "label", "marked_dice", "score"),
    [
        ("roll 1 d8, 2 d6 plus self.luck", [7, 1, 2], "d8 + 2d6 + 2", "7 | 1 2", 12),
        ("roll 4 d6, keep highest 3", [3, 1, 6, 3], "4 dice", "3 (1) 6 3", 12),
        ("roll 3 d6, keep lowest self.luck", [5, 5, 2], "3 dice", "5 (5) 2", 7),
        ("roll d10, again on 10 adding up, keep highest 2", [10, 9, 2, 8, 10, 1], "4d10", "10→21 9 (2) (8) +10 +1", 30),
        ("roll 1 d4, 1 d6, again on the highest face", [4, 4, 2], "d4 + d6", "4 +2 | 4", 10),
        ("roll 1 d6, again on 6 adding up, succeed on 8", [6, 2], "d6", "6→8* +2", 1),
        ("roll d6, succeed on 2 + self.luck, reroll failures", [4, 3, 6, 5, 1], "4 dice", "4* (3) 6* 5* 1", 3),
        ("roll d6, succeed on 6, 9 of them as red", [6, 1, 1, 1], "4 dice", "Red 6* 1 1 1", 1),
        ("roll d10, succeed on 6, fumble on 1\nextra successes -roll.fumbles", [6, 1, 1, 2], "4 dice", "6* 1 1 2", 0),
        ("roll d10, succeed on 6\nextra successes self.luck * count of 10", [10, 2, 2, 2], "4 dice", "10* 2 2 2", 3),
        ("roll 3 d6 under 10", [3, 4, 3], "3d6 ≤ 10", "3* 4* 3*", 0),
        ("roll 1 d20 under the pool, with -1 bonus dice", [3, 9], "2d20 ≤ 4", "(3) 9", -5),
        ("roll 1 d100 under 45, with 2 bonus dice", [75, 0, 25], "d100 ≤ 45", "(75) 5* (25)", 40),
        ("roll 1 d100 under 45, with -1 bonus dice", [30, 100], "d100 ≤ 45", "(30) 100", -55),
    ],
)
def test_typed_faces_are_scored_shown_and_stored(dice_lines, faces, label, marked_dice, score):
    chase = start_dice_turn(dice_lines).roll_faces("Fox", *faces)
    entry, roll_view = chase.step.entry, chase.get_log()[-1]["roll"]
    assert (roll_view["plan"]["label"], format_marked_dice(roll_view["dice"])) == (label, marked_dice)
    assert entry.roll.result.score == score
    assert ENTRY_ADAPTER.validate_json(encode_json(entry)) == entry


def test_statistics_read_dice_that_are_not_kept():
    rule = 'counter seen "Seen"\nafter a roll\ntake 100 * low.highest + 10 * count of 3 or more + high.successes seen'
    chase = start_dice_turn("roll 1 d4 as low, 2 d6 as high, keep highest, succeed on 5", other_lines=rule)
    assert chase.roll_faces("Fox", 2, 5, 6)["Fox"]["counters"]["seen"] == 222


def test_adjustments_change_the_threshold_and_reroll_failures():
    chase = start_dice_turn("roll d10, succeed on 8", 2, "modifier easy\nsucceed on 8 - self.luck\nreroll failures")
    assert chase.get_plan("Fox")["notes"] == ["6 or more succeeds", "Failed dice are rerolled once"]
    assert chase.roll_faces("Fox", 6, 5, 7)["Fox"]["total"] == 2


@pytest.mark.parametrize(("language", "expected"), [("en", "23 against 45"), ("ru", "23 против 45")])
def test_a_roll_under_shows_its_limit(language, expected):
    chase = start_turn(load_recipe("WFRP 4e"), 45).roll_faces("Fox", 23)
    assert chase.get_log(language=language)[-1]["roll"]["result"] == expected


def test_wrong_faces_are_refused_with_their_cause():
    chase = start_turn(load_recipe("Savage Worlds"), 8)
    hint = "In this order: 1d8 (Trait die), 1d6 (Wild die), then any added dice."
    assert chase.get_plan("Fox")["faces_hint"] == hint
    assert "Die number 2 is a d6" in chase.expect_error("no_such_face_at", "roll", "Fox", faces=[3, 8])
    assert "needs 3 dice" in chase.expect_error("faces_with_extra", "roll", "Fox", faces=[8, 2])
    chase = start_turn(load_recipe("Call of Cthulhu"), 40, circumstances={"bonus": 1})
    assert "as in 75 20" in chase.expect_error("percentile_faces", "roll", "Fox", faces=[70, 20, 5])
    chase.expect_error("no_such_tens", "roll", "Fox", faces=[75, 2])


def test_a_deck_gives_only_its_remaining_faces_until_none_remains():
    deck = exclude_faces(DiceSpec(4, 1), [3, 1])
    assert [roll_dice(deck, pick)[0].face for pick in (lambda _: 1, lambda sides: sides)] == [2, 4]
    with pytest.raises(CommandError, match="3 has already been drawn"):
        evaluate_entered_faces(deck, [3])
    assert exclude_faces(deck, [1, 2, 3, 4]).excluded_faces == ()


def test_players_see_no_groups_that_disclose_a_hidden_trait():
    chase = start_turn(load_recipe("Vampire 5e"), 3, counters={"hunger": 2}, hidden="traits").roll_faces("Fox", 7, 3, 1)
    gm_roll, player_roll = (chase.get_log(audience)[-1]["roll"] for audience in ("gm", "players"))
    assert format_marked_dice(gm_roll["dice"]) == "7* | Hunger 3 1"
    assert format_marked_dice(player_roll["dice"]) == "7* 3 1"
    assert player_roll["plan"]["groups"] == [{"name": "", "label": "", "count": 3, "sides": 10}]
