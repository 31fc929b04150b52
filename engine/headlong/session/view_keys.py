"""The audience and the language for which a view is built."""

from typing import NamedTuple

from headlong.i18n.messages import DEFAULT_LANGUAGE, LANGUAGES
from headlong.protocol.base import Audience


class ViewKey(NamedTuple):
    """All connections that watch a chase with the same key get the same bytes."""

    audience: Audience
    language: str


def get_view_key(player: str | None, language: str) -> ViewKey:
    return ViewKey("gm" if player is None else "players", language)


def resolve_language(tag: str) -> str:
    """Return the primary subtag of `tag`, such as `ru` for `ru-RU`, or the default if it has no catalog."""
    language = tag.lower().partition("-")[0]
    return language if language in LANGUAGES else DEFAULT_LANGUAGE
