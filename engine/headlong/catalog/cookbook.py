"""The cookbook's recipes: house rules that the Workshop inserts, and from which docs/cookbook.md is generated."""

import json
import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from headlong.i18n.messages import DEFAULT_LANGUAGE

_DIRECTORY = files("headlong.catalog") / "recipes"
QUOTED_TEXT = re.compile(r'"([^"]*)"')


class Recipe(NamedTuple):
    """`description` and `variation` are Markdown, of which only backticks are used."""

    title: str
    goal: str
    technique: str
    description: str
    ruleset_title: str  # for a ruleset that has only this recipe
    text: str  # the lines after `extends physical`
    variation: str = ""


@cache
def load_recipes(language: str) -> tuple[Recipe, ...]:
    """Return the recipes, with what the Workshop shows and the labels in their text in `language`."""
    tables = tomllib.loads((_DIRECTORY / "recipes.toml").read_text(encoding="utf-8"))["recipe"]
    recipes = tuple(Recipe(**table) for table in tables)
    if language == DEFAULT_LANGUAGE:
        return recipes
    translations = load_recipe_translations(language)
    return tuple(_translate_recipe(recipe, translations) for recipe in recipes)


def load_recipe_translations(language: str) -> dict[str, str]:
    """Return the translations by English text, whose line breaks are replaced with spaces."""
    translations: dict[str, str] = json.loads((_DIRECTORY / f"{language}.json").read_bytes())
    return translations


def _translate_recipe(recipe: Recipe, translations: dict[str, str]) -> Recipe:
    def translate_text(text: str) -> str:
        return translations.get(text.replace("\n", " "), text)

    # The texts of `words` blocks are already in a stated language.
    rules, keyword, words = recipe.text.partition("\nwords ")
    return recipe._replace(
        title=translate_text(recipe.title),
        description=translate_text(recipe.description),
        variation=translate_text(recipe.variation),
        text=QUOTED_TEXT.sub(lambda match: f'"{translate_text(match[1])}"', rules) + keyword + words,
    )
