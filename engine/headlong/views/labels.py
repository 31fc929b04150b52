"""Localized labels and descriptions of what a ruleset declares."""

from collections.abc import Iterable
from typing import cast

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.lookup import create_pool_label
from headlong.protocol.common_view_types import Described, Vocabulary
from headlong.views.localization import Localizer
from headlong.views.reference.clause_text import DescribedBlock
from headlong.views.reference.sections import summarize_declaration


def describe_ruleset(ruleset: Ruleset, localizer: Localizer) -> Described:
    return {
        "name": ruleset.name,
        "label": localizer.translate_label(ruleset.title),
        "about": localizer.translate_label(ruleset.about),
    }


@cache_per_ruleset(maxsize=2048)
def describe_block(ruleset: Ruleset, localizer: Localizer, block: DescribedBlock) -> Described:
    return {
        "name": block.name,
        "label": localizer.translate_label(block.label),
        "about": summarize_declaration(ruleset, block, localizer.language),
    }


@cache_per_ruleset(maxsize=32)
def build_vocabulary(_ruleset: Ruleset, localizer: Localizer) -> Vocabulary:
    """Each key of `Vocabulary` has the message `word_<key>`."""
    return cast(Vocabulary, {key: localizer.translate(f"word_{key}") for key in Vocabulary.__annotations__})


def format_pool(ruleset: Ruleset, localizer: Localizer, trait_names: Iterable[str]) -> str:
    return " + ".join(map(localizer.translate_label, create_pool_label(ruleset, trait_names)))
