"""Messages that are written in English in the source, and translated when they are shown.

As in gettext, a translation's key is the English template, in which the interpolations are numbered: the key of
`Message(t"Line {number} already settles this.")` is "Line {0} already settles this.". The translations of a language
are the JSON files of its `source` directory. This suits diagnostics, which are many and are composed from fragments.
"""

import json
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from string.templatelib import Interpolation, Template
from typing import Self, override

from headlong.i18n.messages import DEFAULT_LANGUAGE, format_message, load_catalog


class Message(str):
    """An English text that keeps its template. String operations return a plain `str`, which is not translated."""

    key: str
    parameters: tuple[object, ...] = ()  # a parameter that is a `Message` is translated too

    def __new__(cls, source: Template | str) -> Self:
        if isinstance(source, str):
            message = super().__new__(cls, source)
            message.key = source
            return message
        parts = (part if isinstance(part, str) else format(part.value, part.format_spec) for part in source)
        message = super().__new__(cls, "".join(parts))
        message.key, message.parameters = build_message_key(source.strings), source.values
        return message

    def localize(self, language: str) -> str:
        template = load_source_catalog(language).get(self.key, self.key)
        if not self.parameters:
            return template
        parameters = {
            str(index): localize_text(value, language) if isinstance(value, str) else value
            for index, value in enumerate(self.parameters)
        }
        text = format_message(template, parameters, load_catalog(language)["digit_separator"])
        # A translation may start with a fragment that is inside the sentence in English.
        return text[:1].upper() + text[1:] if self.key[0].isupper() else text


class ComputedMessage(Message):
    """A text that a function returns for each language. It is pickled as a plain English `str`."""

    _compute_text: Callable[[str], str]

    def __new__(cls, compute_text: Callable[[str], str]) -> Self:
        message = super().__new__(cls, compute_text(DEFAULT_LANGUAGE))
        message._compute_text = compute_text
        return message

    @override
    def localize(self, language: str) -> str:
        return self._compute_text(language)

    @override
    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def build_message_key(literal_parts: Iterable[str]) -> str:
    """Return the template whose text between the numbered placeholders is `literal_parts`."""
    first, *rest = literal_parts
    return first + "".join(f"{{{index}}}{part}" for index, part in enumerate(rest))


def localize_text(text: str, language: str) -> str:
    """Return `text` in `language` if it is a `Message`, and otherwise unchanged."""
    return text.localize(language) if isinstance(text, Message) and language != DEFAULT_LANGUAGE else str(text)


def join_messages(separator: str, texts: Iterable[str]) -> Message:
    """Like `separator.join` on the non-empty `texts`, but each text and `separator` can still be translated."""
    parts = [part for text in texts if text for part in (separator, text)][1:]
    return Message(Template(*map(Interpolation, parts)))


@cache
def load_source_catalog(language: str) -> frozendict[str, str]:
    """Return the translations of `language` by English template."""
    directory, templates = files("headlong.i18n") / language / "source", dict[str, str]()
    for file in directory.iterdir() if directory.is_dir() else ():
        templates |= json.loads(file.read_bytes())
    return frozendict(templates)
