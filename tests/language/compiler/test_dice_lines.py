"""The diagnostics of `roll` and `reroll` lines, and their sentences in the rules reference."""

import pytest

from headlong.views.reference.sections import build_rules_reference
from tests.language.support import check_text
from tests.support.dice_recipes import format_dice_ruleset, load_recipe


@pytest.mark.parametrize(
    ("dice_lines", "other_lines", "expected"),
    [
        ("roll 1 d", "", '"d" is not a die'),
        ("roll 1 d(1)", "", '"d(1)" is not a die'),
        ("roll 1 d6(4)", "", '"d6(4)" is not a die'),
        ("roll 1 d6 as a, 1 d8 as a", "", 'already has a group called "a"'),
        ("roll d6, d8", "", "already gives the number of dice of another group"),
        ("roll d100 under the pool", "", '"roll 1 d100 under the pool"'),
        ("roll d(pool.size)", "", "or their size, not both"),
        ("roll 1 d6, 1 d12, again on 6", "", "most faces of a d12"),
        ("roll 3 d6, again on 6, keep highest 2", "", 'write "adding up"'),
        ("roll 3 d6, keep highest 0", "", "keeps no die"),
        ("roll 1 d100 under 50, succeed on 5", "", "succeeds by its total"),
        ("roll 1 d100 under 50, again on 100", "", "cannot add dice"),
        ("roll 2 d6, keep highest, with 1 bonus die", "", "already settle which dice are kept"),
        ("roll 1 d6, 1 d8, with 1 bonus die", "", "need one group"),
        ("roll d6, reroll failures", "", 'Add ", succeed on 6"'),
        ("roll d6 as base, fumble on 1 except bas", "", 'No group of dice is called "bas"'),
        ("roll 1 d6, without repeats", "", "Only a check"),
        ("roll d6", "check draw roll 2 d6, without repeats\n1: gain 1", "Only one die"),
        ("roll d6", "check draw roll 1 d6 plus the pool\n1: gain 1", "has no pool"),
        ("roll d6", "choice retry after a roll\nreroll up to 0", "no die be picked"),
        ("roll d6", "choice retry after a roll\nreroll everything except red", 'No group of dice is called "red"'),
        ("roll d6", "modifier easy\nsucceed on 4", "have no face that succeeds"),
        ("roll 1 d100 under the pool", "modifier easy\nagain on 99", "are a roll-under"),
    ],
)
def test_a_mistake_has_one_diagnostic(dice_lines, other_lines, expected):
    (diagnostic,) = check_text(format_dice_ruleset(dice_lines, other_lines)).diagnostics
    assert expected in str(diagnostic)


def test_a_check_can_read_faces_that_the_ordinary_dice_lack():
    check = "check luck roll d20\ngain 1 if count of 20 > 0\nafter a roll\nmake luck"
    assert not check_text(format_dice_ruleset("roll d6", check)).diagnostics


@pytest.mark.parametrize(
    ("game", "language", "expected"),
    [
        ("Savage Worlds", "en", "A die that shows its highest face is rolled again and adds up. Keep the highest."),
        ("Vampire 5e", "en", "eroll dice of your choice, up to 3, except “Hunger” dice"),
        ("Vampire 5e", "ru", "дайсы на выбор, не больше чем 3, кроме дайсов «Hunger»"),
        ("Call of Cthulhu", "en", "A total no higher than the pool succeeds."),
    ],
)
def test_the_reference_describes_the_dice(game, language, expected):
    assert expected in str(build_rules_reference(load_recipe(game), language))
