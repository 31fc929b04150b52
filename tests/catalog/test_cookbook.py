"""The recipes that the Workshop inserts. tests/rulesets/test_docs.py plays them."""

import pytest

from headlong.catalog.cookbook import QUOTED_TEXT, load_recipe_translations, load_recipes
from headlong.i18n.messages import LANGUAGES
from scripts.generate_cookbook import COOKBOOK_PATH, format_cookbook
from tests.language.support import check_text


def test_the_cookbook_page_is_generated_from_the_recipes():
    assert COOKBOOK_PATH.read_text(encoding="utf-8") == format_cookbook()


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_every_text_is_translated_and_the_translated_recipes_check(language):
    texts = {
        text.replace("\n", " ")
        for recipe in load_recipes("en")
        for labels in [QUOTED_TEXT.findall(recipe.text.partition("\nwords ")[0])]
        for text in (recipe.title, recipe.description, recipe.variation, *labels)
    }
    assert load_recipe_translations(language).keys() == texts - {""}
    assert (
        check_text("extends physical\n" + "".join(recipe.text for recipe in load_recipes(language))).diagnostics == []
    )
