"""The rules reference that is generated from a compiled ruleset."""

import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

from headlong.i18n.messages import PLACEHOLDER
from headlong.views.reference.sections import build_rules_reference, summarize_declaration
from tests.language.support import BUNDLED_NAMES, compile_rules
from tests.support.chase_driver import LOADER


def render_reference(ruleset, language="en"):
    reference = build_rules_reference(ruleset, language)
    return "\n".join(
        [
            reference["title"],
            *(line for section in reference["sections"] for line in (section["title"], *section["lines"])),
        ]
    )


def test_both_languages_have_the_same_keys_and_parameters():
    def collect_parameters(language):
        catalog = json.loads((files("headlong.i18n") / language / "reference.json").read_bytes())
        return {key: {match[1] for match in PLACEHOLDER.finditer(message)} for key, message in catalog.items()}

    assert collect_parameters("en") == collect_parameters("ru")


@pytest.mark.parametrize("name", BUNDLED_NAMES)
def test_reference_has_no_code_and_no_untranslated_text(name):
    ruleset = LOADER.load(name)
    assert not re.search(r"\bself\.|opponent\.\w|roll\.\w|[_{}]", render_reference(ruleset))
    without_game_names = re.sub("Call of Cthulhu|Pathfinder|Vampire|WFRP", "", render_reference(ruleset, "ru"))
    assert re.findall(r"[A-Za-z]{2,}", without_game_names) == []


@pytest.mark.parametrize("name", ["clocks", "d20"])
def test_reference_omits_unused_features(name):
    assert "Edge" not in render_reference(LOADER.load(name))


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("target 7", "Your target starts at 7"),
        (
            "category c\n-2 if not (self.tireless or self.size > 6)",
            "−2 if you are not marked “Tireless” and Size is at most 6",
        ),
        (
            "category c\n+1 if opponent.size > (self.size - 1) * 2",
            "the opponent's Size is more than (your Size − 1) × 2",
        ),
        (
            "category c\n+1 if self is prey and (turn > 2 or scene has ice)",
            "you are the prey and (the number of the turn",
        ),
        (
            "modifier m if self.tireless\nrote if turn = 1",
            "M. If you are marked “Tireless”: each failed die is rerolled once if the",
        ),
        (
            "at end of turn for each pursuer\nset territory to known",
            "for the pursuer: “Knows the territory” becomes “Well”",
        ),
        ("category c\n-self.wits\n+self.size * 2", "C: minus Wits.\nC: plus Size × 2."),
        ("category c\n+1 if self.size > 2 and self.size < 6", "Size is more than 2 and is less than 6"),
        ("after a roll if roll.successes > 1 and roll.successes < 4\ngain 1", "2 or more successes and the number of"),
        (
            "define big = self.size > 6 and turn > 1\ncategory c\n+1 if self is prey and not big",
            "you are the prey and (Size is at most 6 or the number of the turn is at most 1)",
        ),
        (
            'define big "you are big" = self.size > 6 and turn > 1 and turn < 9\ncategory c\n+1 if not big',
            "+1 if it is not true that you are big.",
        ),
        ("modifier m\nrote if pool has wits or pool has drive or pool has brawl", "has Wits, Drive or Brawl."),
        (
            "after a roll if turn > 1 and not (outcome is failure or outcome is success)\ngain 1",
            "more than 1 and the outcome is not “Failure” or “Success”: add 1 to your total.",
        ),
        ("category c\n+1 if self.lethal > 0 and self.lethal >= self.size", "+1 if “Lethal damage” is at least Size."),
        ("category c\n+1 if self.lethal > 0 and self.lethal >= 2", "is more than 0 and is at least 2."),
        (
            "consequence c\nget stunned if turn > 2\nadd -1 to beats if turn > 2",
            "C. If the number of the turn is more than 2, you get “Stunned” and take 1 off “Beats”.",
        ),
        ("consequence c\nopponent gets -1 dice", "The opponent gets −1 die on their next roll."),
        ("target min(9, self.size)", "starts at Size, but at most 9"),
        ("target if self is prey then 4 else 6", "starts at 4 for the prey and 6 for the others"),
        (
            "no edge\norder by 2 * self.wits + (if self is prey then 1 else 0)",
            "in order of Wits, highest first.\nOn a tie, the prey goes first.",
        ),
        ("consequence c\ntake 2 willpower_spent\ntake 1 lethal", "Fill 2 of the Willpower boxes. Take 1 Lethal damage"),
        ("category c\n+1 if opponent has the edge", "+1 if the other side has the Edge"),
        ("category c\n+1 if not self has the edge", "+1 if your side does not have the Edge"),
        ("no edge", "Everyone rolls in order of Initiative"),
        ('a runner rolls if self is pursuer\nwords en\nsay sheet.side.pursuer "the suitor"', "you are the suitor"),
        ('runners move along a line in "feet"\nafter a roll\nmove 1d6 + 5', "move by 1d6 +5 (feet)"),
        ("runners move along a line\nafter a roll\nmove 5", "After your roll: move by 5."),
        (
            "action a, free\npool wits against resolve\nvictim is caught",
            "A. It costs no action. Roll Wits. The victim rolls",
        ),
        (
            "action a\nroll 1 d6\n1 to 2: gain 1\n1 to 2: lose 2",
            "Table: A\n1 to 2: add 1 to your total; take 2 off your total.",
        ),
        ('after a roll\nnote "{self} has {self.total}"', "“[your name] has [your total]”"),
        ("on reaching the target\nget away", "toward their own target, turn by turn."),
        ("runners move along the route\nno edge", "first location.\nEach turn, you roll one of the checks"),
        ("choice c after a roll\nreroll up to 3", "C, after a roll. Reroll"),
    ],
)
def test_rule_appears_in_the_reference(rule, expected):
    assert expected in render_reference(compile_rules(rule))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_new_block_is_described_without_code(language):
    ruleset = LOADER.load_file(Path(__file__).parent / "every_block.chase")
    text = render_reference(ruleset, language)
    assert not re.search(r"\bself\.|roll\.\w|[_{}]|None", text)
    translations = ruleset.translations["ru"].labels if language == "ru" else {}
    for block in (*ruleset.actions.values(), *ruleset.checks.values(), *ruleset.team_styles.values()):
        assert f"\n{translations.get(block.label, block.label)}" in text


def test_reference_omits_the_target_the_edge_and_the_turn_roll_if_there_are_none():
    text = "no target\nno edge\nno roll each turn\naction run\nroll 1 d6\n6: get away"
    assert render_reference(LOADER.load_text("mine", text)).splitlines()[1:] == [
        "How a chase goes",
        "Each turn, runners take actions, one after another.",
        "Actions",
        "You have 1 action each turn.",
        "Run. Roll 1d6. Look the result up in its table.",
        "Table: Run",
        "6: you get away.",
    ]


def test_hidden_counters_are_left_out():
    text = 'counter memo "Memo", hidden\nrule noted "Noted" after a roll\nset memo to 1'
    text += "\nconsequence c\ntake 1 memo\nlose 2"
    reference = render_reference(compile_rules(text))
    assert "C. Take 2 off your total." in reference
    assert not re.search("Memo|Noted", reference)


@pytest.mark.parametrize(
    ("effect", "expected"),
    [("lose 2", "C. It hurts. Take 2 off your total.\n"), ("lose max(1, self.size - 3)", "C. It hurts.\n")],
)
def test_an_about_line_replaces_only_an_intricate_block(effect, expected):
    assert expected in render_reference(compile_rules(f'consequence c\nabout "It hurts."\n{effect}'))


def test_summary_is_the_about_text_or_else_generated():
    ruleset = compile_rules('condition a\n-5 dice\nlasts 2 turns\nconsequence b\nabout "Ouch."\nlose 2')
    assert summarize_declaration(ruleset, ruleset.conditions["a"], "en") == "−5 dice; lasts 2 more turns."
    assert summarize_declaration(ruleset, ruleset.conditions["a"], "ru") == "−5 дайсов; действует ещё 2 хода."
    assert summarize_declaration(ruleset, ruleset.consequences["b"], "en") == "Ouch."
