"""Builds suggested edits from nodes and tokens."""

from collections.abc import Iterable, Mapping

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import Advice, Edit, Suggestion, list_names
from headlong.language.model.names import find_closest_name, normalize_name
from headlong.language.syntax.parser import Node

SUGGESTION_CUTOFF = 0.7  # the minimum similarity between a misspelling and the name or keyword suggested for it


def create_edit(node: Node | Token, text: str, last_node: Node | Token | None = None) -> Edit:
    """Return the edit that replaces `node`, or the range from `node` through `last_node`, with `text`."""
    first, last = (bound.meta if isinstance(bound, Node) else bound for bound in (node, last_node or node))
    return Edit(first.start_pos or 0, last.end_pos or 0, text)


def suggest_text(node: Node | Token, text: str, fallback: str, message: str = "") -> Advice:
    """Return advice whose only suggestion replaces `node` with `text`."""
    return Advice(fallback, (Suggestion(create_edit(node, text), message),))


def suggest_name(
    token: Token, known_names: Iterable[str], fallback: str = "", names_by_label: Mapping[str, str] | None = None
) -> Advice:
    """Return advice for an unknown name: the closest known name or label, or else a name that starts with `token`."""
    known_names, key = list(known_names), normalize_name(token)
    names_by_spelling = {name: name for name in known_names}
    names_by_spelling |= {normalize_name(label): name for label, name in (names_by_label or {}).items()}
    if closest := find_closest_name(token, names_by_spelling, SUGGESTION_CUTOFF):
        names = [names_by_spelling[closest]]
    else:
        names = [name for name in known_names if len(key) > 2 and name.startswith(key)][:1]
    suggestions = (Suggestion(create_edit(token, name), Message(t'Did you mean "{name}"?')) for name in names)
    return Advice(list_names(known_names, fallback), tuple(suggestions))
