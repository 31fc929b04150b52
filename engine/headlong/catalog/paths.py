"""Opens the files that a user names by path. Only the CLI and the API use this: the protocol accepts no paths."""

import re
from pathlib import Path

from headlong.errors import HeadlongError
from headlong.i18n.source_messages import Message
from headlong.language.loader import RulesetLoader
from headlong.language.model.ruleset import Ruleset
from headlong.play.error_messages import describe_error
from headlong.play.model.events import CommandError


def is_path(reference: str) -> bool:
    return re.search(r"[./\\]", reference) is not None


def read_text_file(path: Path) -> str:
    """Read `path` as UTF-8, with or without a BOM. Raises HeadlongError for any other encoding."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise HeadlongError(
            Message(
                t"{path}: This file is not saved as UTF-8. "
                t"In your editor choose Save As, and set the encoding to UTF-8."
            )
        ) from None
    if "\0" in text:
        raise HeadlongError(Message(t"{path}: {describe_error(CommandError('not_utf8'))}"))
    return text


def resolve_ruleset_reference(ruleset: str, directory: Path) -> str:
    """Resolve `ruleset`, if it is a path, against `directory`. A name is returned unchanged."""
    return str(directory / ruleset.replace("\\", "/")) if is_path(ruleset) else ruleset


def open_ruleset(loader: RulesetLoader, reference: str) -> Ruleset:
    """Load the ruleset whose path or name is `reference`."""
    return loader.load_file(Path(reference)) if is_path(reference) else loader.load(reference)
