"""Lists and reads `.chase` files."""

import re
from collections.abc import Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import Diagnostic, RulesetError, SourceLocation
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Source

RULESET_SUFFIX = ".chase"
# Excludes editors' hidden files, and undecodable file names (surrogate escapes), which cannot be sent or stored.
_RULESET_FILE_NAME = re.compile(r"(?i)(?![.~])[^\ud800-\udfff]+\.chase")
_MISNAMED_FILE_NAME = re.compile(r"(?i)([^.\ud800-\udfff]+)(?:\.chase\.\w+|\.txt)")


class SourceFile(NamedTuple):
    display_name: str  # the value of `Diagnostic.file`
    source: Source
    is_bundled: bool = False

    @classmethod
    def create_from_source(cls, source: Source) -> SourceFile:
        return cls(source.name + RULESET_SUFFIX, source)


def list_ruleset_files(directory: Traversable | None) -> list[Traversable]:
    """Return the `.chase` files of `directory`, sorted by name. A missing directory has none."""
    entries = directory.iterdir() if directory is not None and directory.is_dir() else ()
    return sorted((file for file in entries if _RULESET_FILE_NAME.fullmatch(file.name)), key=lambda file: file.name)


def index_ruleset_files(directory: Traversable | None) -> dict[str, Traversable]:
    """Map normalized ruleset names to files. Names are only looked up here, so a name is never used as a path."""
    return {normalize_name(get_ruleset_name(file)): file for file in list_ruleset_files(directory)}


def index_bundled_files() -> dict[str, Traversable]:
    return index_ruleset_files(files("headlong.rulesets"))


def get_ruleset_name(file: Traversable) -> str:
    return Path(file.name).stem


def describe_misnamed_file(name: str, directories: Iterable[Path | None]) -> str | None:
    """Return advice if `directories` hold the ruleset `name` with a wrong extension, such as `.chase.txt`."""
    existing_directories = [directory for directory in directories if directory and directory.is_dir()]
    for file in sorted(file for directory in existing_directories for file in directory.iterdir()):
        if (match := _MISNAMED_FILE_NAME.fullmatch(file.name)) and normalize_name(match[1]) == normalize_name(name):
            return Message(
                t'The file "{file.name}" has the wrong extension: rename it to "{match[1]}{RULESET_SUFFIX}". '
                t"Windows may hide the last extension until you turn on File name extensions in Explorer."
            )
    return None


def read_source_file(file: Traversable, *, display_name: str | None = None, is_bundled: bool = False) -> SourceFile:
    """Raises `RulesetError` if `file` is unreadable, is not UTF-8, or exceeds `MAX_RULESET_LENGTH`."""
    display_name = display_name or file.name
    try:
        with file.open("r", encoding="utf-8-sig") as stream:
            text = stream.read(limits.MAX_RULESET_LENGTH + 1)
    except UnicodeDecodeError:
        raise RulesetError([create_encoding_diagnostic(display_name)]) from None
    except OSError as error:
        cause, fix = Message(t"This file cannot be read: {error.strerror}."), Message("Check its name and place.")
        raise RulesetError([SourceLocation(display_name).create_diagnostic(cause, fix)]) from None
    if "\0" in text:
        raise RulesetError([create_encoding_diagnostic(display_name)])
    # The text is truncated in this case, so it must not reach an editor that would save it back.
    if len(text) > limits.MAX_RULESET_LENGTH:
        raise RulesetError([create_length_diagnostic(display_name, limits.MAX_RULESET_LENGTH, Message("characters"))])
    return SourceFile(display_name, Source(get_ruleset_name(file), text), is_bundled)


def create_encoding_diagnostic(file_name: str) -> Diagnostic:
    cause = Message('This file is not UTF-8 text. It may be saved as UTF-16 ("Unicode") or ANSI.')
    fix = Message('In your editor choose "Save As" and pick the encoding UTF-8.')
    return SourceLocation(file_name).create_diagnostic(cause, fix)


def create_length_diagnostic(file_name: str, limit: int, unit: str) -> Diagnostic:
    cause = Message(t"The file is over the limit of {limit:,} {unit}.")
    return SourceLocation(file_name).create_diagnostic(cause, Message("Make it shorter."))
