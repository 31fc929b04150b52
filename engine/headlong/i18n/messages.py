"""Load message catalogs and format their templates.

In a template, `{name}` is replaced by the parameter `name`, and `{count:die|dice}` by the plural form that the
parameter `count` selects. Message keys and placeholder names are public: a ruleset's `say` lines refer to them.
"""

import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from itertools import batched

DEFAULT_LANGUAGE = "en"
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")

_CATALOG_ROOT = files("headlong.i18n")
LANGUAGES = tuple(sorted(path.name for path in _CATALOG_ROOT.iterdir() if path.is_dir() and path.name != "__pycache__"))

_MIN_GROUPED_NUMBER = 10_000
# These parameters repeat what the user entered, so their digits are never grouped.
_VERBATIM_PARAMETERS = frozenset({"port", "typed", "value"})


@cache
def load_catalog(language: str) -> frozendict[str, str]:
    """Return the message templates of `language` by key, or the English ones if it is not in `LANGUAGES`."""
    if language not in LANGUAGES:
        return load_catalog(DEFAULT_LANGUAGE)
    templates: dict[str, str] = {}
    for file in (_CATALOG_ROOT / language).iterdir():
        if file.is_file():
            templates |= json.loads(file.read_bytes())
    return frozendict(templates)


def format_message(template: str, parameters: Mapping[str, object], digit_separator: str = "") -> str:
    """Replace the placeholders in `template`. A placeholder that is missing from `parameters` becomes empty.

    `digit_separator` is inserted between the thousands of each integer that has five digits or more.
    """
    if "{" not in template:
        return template
    text, placeholders = _parse_template(template)
    for name, plural_forms, following_text in placeholders:
        value = parameters.get(name, "")
        if isinstance(value, int):
            if plural_forms:
                value = _select_plural_form(value, plural_forms.split("|"))
            elif digit_separator and abs(value) >= _MIN_GROUPED_NUMBER and name not in _VERBATIM_PARAMETERS:
                value = f"{value:,}".replace(",", digit_separator)
        text = f"{text}{value!s}{following_text}"
    return text


@lru_cache(maxsize=2048)
def _parse_template(template: str) -> tuple[str, tuple[tuple[str, ...], ...]]:
    """Return the text before the first placeholder, and each placeholder's name, plural forms and following text."""
    leading_text, *parts = PLACEHOLDER.split(template)
    return leading_text, tuple(batched((part or "" for part in parts), 3, strict=True))


def format_refusal(catalog: Mapping[str, str], key: str, parameters: Mapping[str, object]) -> str:
    """Format the message `key` of `catalog`, with long numbers grouped as the catalog's language does."""
    return format_message(catalog[key], parameters, catalog["digit_separator"])


def _select_plural_form(number: int, forms: list[str]) -> str:
    """Apply the English plural rule to two `forms`, and the Russian rule to three."""
    number = abs(number)
    if len(forms) < 3:
        return forms[0] if number == 1 else forms[-1]
    if 11 <= number % 100 <= 14:
        return forms[2]
    return forms[0] if number % 10 == 1 else forms[1] if 2 <= number % 10 <= 4 else forms[2]
