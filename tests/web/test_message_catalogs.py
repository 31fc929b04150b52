"""The message catalogs of the cards, the lobby and the Workshop match each other and the JavaScript that uses them."""

import json
import re
from pathlib import Path

MODULE_DIRECTORY = Path(__file__).parents[2] / "foundry-module"
KEY_PREFIX_PATTERN = r"(?:card|compare|engine|fair|lobby|route|setup|table|team|tool|workshop)\."


def load_messages(language):
    return {
        key.removeprefix("HEADLONG."): text
        for catalog in ("cards", "engine", "lobby", "odds", "workshop")
        for key, text in json.loads((MODULE_DIRECTORY / f"lang/{catalog}.{language}.json").read_bytes()).items()
    }


def load_placeholders(language):
    return {key: set(re.findall(r"\{\w+\}", text)) for key, text in load_messages(language).items()}


def test_both_languages_have_the_same_keys_and_placeholders():
    assert load_placeholders("en") == load_placeholders("ru")


def test_the_catalogs_have_exactly_the_keys_that_the_source_uses():
    paths = [path for directory in ("ui", "web") for path in (MODULE_DIRECTORY / directory).rglob("*.js")]
    source = "".join(path.read_text("utf-8") for path in paths)
    literal_keys = set(re.findall(rf'"({KEY_PREFIX_PATTERN}[\w.]+)"', source))
    template_prefixes = tuple(re.findall(rf"`({KEY_PREFIX_PATTERN}[\w.]*)\$", source))
    keys = load_messages("en").keys()
    assert literal_keys - keys == set()
    assert [key for key in keys - literal_keys if not key.startswith(template_prefixes)] == []


def test_no_key_is_a_prefix_of_another():
    """Foundry expands dotted keys into nested objects, where one of the two would overwrite the other."""
    keys = load_messages("en").keys()
    assert [key for key in keys if any(other_key.startswith(f"{key}.") for other_key in keys)] == []
