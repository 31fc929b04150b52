"""Completion of a ruleset's text."""

import random

import pytest

from headlong.i18n.messages import LANGUAGES, load_catalog
from headlong.language.completion.completer import list_completions
from headlong.language.completion.forms import LINE_FORMS, PHRASE_KEYS
from headlong.language.syntax.parser import (
    AFTER_ROLL_CHOICE,
    BLOCK_START_SYMBOLS,
    ParseFailure,
    get_terminal_spellings,
    parse_line,
)
from tests.language.support import BUNDLED_NAMES
from tests.support.chase_driver import LOADER

HEADER = 'extends physical\ncircumstance footing "Footing": firm | slick\nthis line has an error\n'


def complete_at_end(text, language="en"):
    lines = (HEADER + text).split("\n")
    return list_completions(LOADER, "mine", HEADER + text, len(lines), len(lines[-1]) + 1, language)


@pytest.mark.parametrize(
    ("text", "expected_first"),
    [
        ("cat", ["category "]),
        ("extends ph", ["physical"]),
        ("consequence x\n  ga", ["gain "]),
        ("consequence x\n  take th", ["take the edge"]),
        ("consequence x\n  take 2 ", ["bashing", "lethal"]),
        ("consequence x\n  opponent lo", ["loses "]),
        ("consequence x\n  set footing to ", ["firm", "slick"]),
        ("category x\n  +1 if SELF.foo", ["footing", "fleet_of_foot"]),
        ("category x\n  +1 if opponent.footing is not ", ["firm", "slick"]),
        ("category x\n  +1 if self has kn", ["knocked_down"]),
        ("modifier x\n  speed ch", ["changes by "]),
        ("remove cat", ["category "]),
        ("remove category fat", ["fatigue"]),
        ("rule x at end of turn for each p", ["prey", "pursuer"]),
        ("rule x at start of a r", ["at start of a runner's turn"]),
        ("define x = lowest spe", ["speed"]),
        ("define x = lowest speed of the t", ["the team"]),
        ("define x = count of 6 or m", ["or more"]),
        ("dice\n  roll 2 d6 as wild\ndefine x = wild.h", ["highest"]),
        ("complication x\n  pool wits + ath", ["athletics"]),
        ('example "x"\n  expect ta', ["target"]),
    ],
)
def test_completions_suit_the_position(text, expected_first):
    assert [item.text for item in complete_at_end(text)][: len(expected_first)] == expected_first


@pytest.mark.parametrize(
    "text", ["# cat", "counter x # ", 'consequence x\n  note "a ', "category x\n  gai", "counter ", "target ) sel"]
)
def test_nothing_is_offered_in_comments_texts_new_names_wrong_blocks_or_after_an_error(text):
    assert complete_at_end(text) == []


def test_a_name_is_found_by_its_translated_label():
    assert [(item.text, item.help) for item in complete_at_end("define x = self.ско", "ru")] == [
        ("speed", "Параметр: Скорость")
    ]


def test_a_position_past_the_text_and_a_missing_parent_are_not_errors():
    assert list_completions(LOADER, "mine", "ca", 5, 1, "en") == []
    assert [item.text for item in list_completions(LOADER, "mine", "extends nope\ncat", 2, 99, "en")] == ["category "]


def test_every_sample_line_parses_and_every_form_has_help():
    start_symbols = {AFTER_ROLL_CHOICE, *BLOCK_START_SYMBOLS.values()} - {"in_words"}
    for key, form in LINE_FORMS.items():
        symbols = ["in_words"] if key == "say" else start_symbols
        assert any(not isinstance(parse_line(form.replace("|", "", 1), item), ParseFailure) for item in symbols), key
    for language in LANGUAGES:
        keys = {key for key in load_catalog(language) if key.startswith("completion.form.")}
        assert keys == {f"completion.form.{key}" for key in (*LINE_FORMS, *PHRASE_KEYS.values())}


def test_every_keyword_of_the_grammar_is_in_a_form():
    words = {word for text in (*LINE_FORMS.values(), *PHRASE_KEYS) for word in text.replace("|", " ").split()}
    singular_spellings = {"die", "success"}
    assert {word for word in get_terminal_spellings().values() if word.isalpha()} - words <= singular_spellings


@pytest.mark.parametrize("name", BUNDLED_NAMES)
def test_any_position_of_a_bundled_ruleset_has_help_for_each_completion(name):
    text, generator = LOADER.read_text(name), random.Random(name)
    positions = [
        (number, column + 1)
        for number, line in enumerate(text.split("\n"), 1)
        for column in range(len(line))
        if '"' not in line[:column] and "#" not in line
    ]
    completions = [
        item
        for position in generator.sample(positions, 15)
        for item in list_completions(LOADER, "mine", text, *position, "ru")
    ]
    assert completions
    assert all(item.help for item in completions)
