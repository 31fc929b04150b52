"""The nouns by which diagnostics call the kinds of declaration."""

from headlong.i18n.source_messages import Message

_NOUNS = (
    Message("action"), Message("category"), Message("check"), Message("choice"), Message("condition"),
    Message("consequence"), Message("counter"), Message("ending"), Message("group"), Message("kind of pool"),
    Message("modifier"), Message("option"), Message("outcome"), Message("rule"), Message("terrain"), Message("tilt"),
    Message("trait"), Message("line"), Message("block"), Message("definition"),
)  # fmt: skip
_NOUNS_BY_TEXT = frozendict({str(noun): noun for noun in _NOUNS})


def describe_kind(kind: str) -> str:
    """Return `kind` as a `Message` if it is one of the nouns, and otherwise unchanged."""
    return _NOUNS_BY_TEXT.get(kind, kind)
