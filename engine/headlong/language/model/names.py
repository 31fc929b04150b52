"""Normalization and fuzzy matching of the names that users type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_SEPARATORS = re.compile(r"[\s_-]+")


def normalize_name(name: str) -> str:
    """Return the canonical form of `name`: `Animal Ken`, `animal-ken` and `ANIMAL_KEN` all give `animal_ken`."""
    return _SEPARATORS.sub("_", unicodedata.normalize("NFKC", name).casefold().strip()).replace("ё", "е")


def find_closest_name(name: str, known_names: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the known name most similar to `name`, if its `difflib` ratio is at least `cutoff`."""
    names_by_key = {normalize_name(known_name): known_name for known_name in known_names}
    matches = difflib.get_close_matches(normalize_name(name), names_by_key, n=1, cutoff=cutoff)
    return names_by_key[matches[0]] if matches else None
