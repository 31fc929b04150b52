"""Writes the user's rulesets: only inside their directory, and never over a concurrent change."""

import hashlib
import re
import stat
from contextlib import suppress
from importlib.resources import files
from itertools import count
from pathlib import Path

from headlong import limits
from headlong.catalog.file_writes import replace_text
from headlong.catalog.snippet_checks import SnippetChecker
from headlong.i18n.messages import DEFAULT_LANGUAGE, format_message
from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import RulesetError
from headlong.language.model.names import normalize_name
from headlong.language.syntax.parser import RESERVED_WORDS
from headlong.language.syntax.source_files import RULESET_SUFFIX, create_encoding_diagnostic
from headlong.protocol.errors import RequestError

# The lookahead excludes the device names that Windows reserves.
_FILE_STEM = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[^\W_]\w*")
_COMMENTED_RULE_LINE = re.compile(r"(?m)^#   (.*\n)")


def compute_text_version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def create_ruleset(directory: Path, name: str, extends: str, language: str = DEFAULT_LANGUAGE) -> Path:
    """Write a new ruleset that extends `extends`, from the template of `language`, and return its path."""
    loader = RulesetLoader(directory)
    parent = loader.load(extends).name
    if is_name_taken(loader, build_file_stem(name)):
        raise RequestError("ruleset_exists", {"name": name})
    template = (files("headlong.catalog") / "templates" / f"{language}.chase").read_text(encoding="utf-8")
    text = format_message(template, {"title": build_title(name), "extends": format_ruleset_reference(parent)})
    return save_ruleset(directory, name, _remove_unsuitable_samples(loader, name, text), None)


def build_title(name: str) -> str:
    title = " ".join(name.replace("_", " ").split())
    return title[0].upper() + title[1:]


def format_ruleset_reference(name: str) -> str:
    """Return `name` as an `extends` line spells it."""
    return name if name.isidentifier() and name not in RESERVED_WORDS else f'"{name}"'


def _remove_unsuitable_samples(loader: RulesetLoader, name: str, text: str) -> str:
    """Remove each paragraph of the template `text` whose commented rule would have a diagnostic under its parent."""
    checker = SnippetChecker(loader, name, text)
    return "\n\n".join(
        paragraph
        for paragraph in text.split("\n\n")
        if not (sample := "".join(_COMMENTED_RULE_LINE.findall(paragraph + "\n")))
        or checker.find_new_diagnostic(sample) is None
    )


def validate_text(name: str, text: str) -> None:
    """Raise an error if the loader would refuse to read `text` from a file."""
    if len(text) > limits.MAX_RULESET_LENGTH:
        raise RequestError("ruleset_too_long", {"limit": limits.MAX_RULESET_LENGTH})
    if "\0" in text:  # UTF-16 decoded as UTF-8
        raise RulesetError([create_encoding_diagnostic(name + RULESET_SUFFIX)])


def save_ruleset(directory: Path, name: str, text: str, expected_version: str | None) -> Path:
    """Write `text` and return the path. `expected_version` is that of the edited text, or None for a new file.

    Raises `ruleset_exists` or `ruleset_changed` if the file has another version and a different text.
    """
    validate_text(name, text)
    loader, text = RulesetLoader(directory), normalize_text(text)
    if path := loader.find_path(name):
        current_text = loader.read_text(name)
        if current_text == text:
            return path
        if expected_version != compute_text_version(current_text):
            raise RequestError("ruleset_exists" if expected_version is None else "ruleset_changed", {"name": name})
        # The file keeps its permissions, and a symbolic link stays a link.
        replace_text(path.resolve(), text, mode=stat.S_IMODE(path.stat().st_mode))
        return path
    if is_name_taken(loader, name):
        raise RequestError("ruleset_bundled", {"name": name})
    path = directory / (build_file_stem(name) + RULESET_SUFFIX)
    replace_text(path, text)
    return path


def import_ruleset(directory: Path, name: str, text: str) -> str:
    """Save an imported ruleset and return its name, which is numbered if a different ruleset already has it."""
    loader, text = RulesetLoader(directory), normalize_text(text)
    name = re.sub(r"\W", "_", normalize_name(name))[: limits.MAX_NAME_LENGTH - 5]
    for candidate in (name if number == 1 else f"{name}_{number}" for number in count(1)):
        if not is_name_taken(loader, candidate):
            save_ruleset(directory, candidate, text, None)
            break
        with suppress(RulesetError):  # A ruleset that does not load counts as different.
            if loader.export(candidate) == text:
                break
    return candidate


def is_name_taken(loader: RulesetLoader, name: str) -> bool:
    return normalize_name(name) in map(normalize_name, loader.list_names())


def build_file_stem(requested_name: str) -> str:
    name = normalize_name(requested_name)
    if len(name) > limits.MAX_NAME_LENGTH or not _FILE_STEM.fullmatch(name):
        raise RequestError("bad_ruleset_name", {"name": requested_name})
    return name


def normalize_text(text: str) -> str:
    """Remove a BOM and convert line endings, as reading the saved file would."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
