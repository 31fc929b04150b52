import re
from pathlib import Path

import pytest

import headlong.i18n
import headlong.play
from headlong.i18n.messages import LANGUAGES, PLACEHOLDER, format_message, format_refusal, load_catalog


def list_placeholder_names(template):
    return sorted({name for name, _ in PLACEHOLDER.findall(template)})


def test_languages_are_the_catalog_directories():
    directories = {path.parent.name for path in Path(headlong.i18n.__file__).parent.glob("*/*.json")}
    assert {"en", "ru"} <= set(LANGUAGES) == directories


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_catalog_has_the_english_keys_and_placeholders(language):
    english, catalog = load_catalog("en"), load_catalog(language)
    assert english.keys() == catalog.keys()
    for key, template in english.items():
        assert list_placeholder_names(template) == list_placeholder_names(catalog[key]), key


def test_russian_plurals_have_three_forms():
    for key, template in load_catalog("ru").items():
        assert all(forms.count("|") == 2 for _, forms in PLACEHOLDER.findall(template) if forms), key


def test_every_refusal_and_event_of_play_has_a_message():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(headlong.play.__file__).parent.rglob("*.py"))
    keys = {f"refuse_{code}" for code in re.findall(r'CommandError\(\s*"(\w+)"', source)}
    keys |= set(re.findall(r'"(note_\w+)"', source))
    assert len(keys) > 80
    assert keys <= load_catalog("en").keys()


@pytest.mark.parametrize(
    ("count", "text"),
    [
        (0, "0 дайсов"),
        (1, "1 дайс"),
        (2, "2 дайса"),
        (5, "5 дайсов"),
        (11, "11 дайсов"),
        (21, "21 дайс"),
        (24, "24 дайса"),
    ],
)
def test_russian_plural_form_is_selected_by_count(count, text):
    assert format_message(load_catalog("ru")["dice_count"], {"count": count}) == text


@pytest.mark.parametrize(
    ("key", "parameters", "expected"),
    [
        ("refuse_too_long", {"length": 10_000, "limit": 9_999}, "10,000 characters, over the limit of 9999."),
        ("refuse_too_large", {"value": 123_456, "limit": 100_000}, "is 123456, over the limit of 100,000."),
        ("server.port_in_use", {"port": 54_321}, "Port 54321 is"),
    ],
)
def test_refusal_groups_long_numbers_except_those_that_the_user_entered(key, parameters, expected):
    assert expected in format_refusal(load_catalog("en"), key, parameters)
