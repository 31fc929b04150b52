"""Renames, deletes, replaces and restores the user's rulesets. A text that is deleted or replaced is archived."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from headlong.catalog import ruleset_files
from headlong.catalog.file_writes import replace_text
from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import RulesetError
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Line, get_referenced_ruleset, parse_file, split_lines
from headlong.language.syntax.source_files import RULESET_SUFFIX, list_ruleset_files, read_source_file
from headlong.language.syntax.suggestions import create_edit
from headlong.protocol.errors import RequestError

ARCHIVE_DIRECTORY_NAME = "deleted"  # inside the rulesets directory
_TIME_FORMAT = "%Y%m%dT%H%M%S%f%z"
_ARCHIVED_FILE_NAME = re.compile(r"(.+)\.(\d{8}T\d{12}\+0000)\.chase")


class ArchivedRuleset(NamedTuple):
    archived_at: datetime
    name: str
    path: Path


def list_archived(directory: Path) -> list[ArchivedRuleset]:
    """Return the archived rulesets, latest first."""
    archive_directory, archived = directory / ARCHIVE_DIRECTORY_NAME, []
    for file in list_ruleset_files(archive_directory):
        if match := _ARCHIVED_FILE_NAME.fullmatch(file.name):
            with suppress(ValueError):
                archived_at = datetime.strptime(match[2], _TIME_FORMAT).astimezone(UTC)
                archived.append(ArchivedRuleset(archived_at, match[1], archive_directory / file.name))
    return sorted(archived, reverse=True)


def list_descendants(directory: Path, name: str) -> list[str]:
    """Return the normalized names of the user's rulesets that extend `name`, directly or through others."""
    parents = {child: _get_parent_name(line) for child, line in _iterate_extends_lines(directory)}
    names = [normalize_name(name)]
    for parent in names:
        names += [child for child in parents if parents[child] == parent and child not in names]
    return names[1:]


def rename_ruleset(directory: Path, name: str, new_name: str, expected_version: str) -> None:
    """Rename the file, and update the `extends` lines that name it and a title that only repeats its name."""
    loader, new_stem = RulesetLoader(directory), ruleset_files.build_file_stem(new_name)
    path = _find_unchanged_file(loader, name, expected_version)
    if new_stem == normalize_name(name):
        return
    if ruleset_files.is_name_taken(loader, new_stem):
        raise RequestError("ruleset_exists", {"name": new_name})
    children = [
        (child, line)
        for child, line in _iterate_extends_lines(directory)
        if _get_parent_name(line) == normalize_name(name) != child
    ]
    title_line = _find_title_line(path, name)
    with _report_os_error(path):
        path.rename(directory / (new_stem + RULESET_SUFFIX))
    for child, line in children:
        _replace_argument(loader, child, line, ruleset_files.format_ruleset_reference(new_stem))
    if title_line:
        _replace_argument(loader, new_stem, title_line, f'"{ruleset_files.build_title(new_name)}"')


def delete_ruleset(directory: Path, name: str, expected_version: str) -> None:
    """Archive the ruleset. One that has no file is ignored, so that a resent request succeeds."""
    loader = RulesetLoader(directory)
    if loader.is_user_ruleset(name):
        path = _find_unchanged_file(loader, name, expected_version)
        _archive_text(directory, name, loader.read_text(name))
        with _report_os_error(path):
            path.unlink()


def replace_ruleset(directory: Path, name: str, text: str, expected_version: str) -> None:
    """Like `save_ruleset`, but archive the previous text."""
    loader = RulesetLoader(directory)
    if loader.is_user_ruleset(name) and loader.read_text(name) == ruleset_files.normalize_text(text):
        return
    _find_unchanged_file(loader, name, expected_version)
    ruleset_files.validate_text(name, text)
    _archive_text(directory, name, loader.read_text(name))
    ruleset_files.save_ruleset(directory, name, text, expected_version)


def restore_ruleset(directory: Path, file_name: str) -> str:
    """Move the archived file back and return its ruleset's name. A ruleset that has that name is archived first."""
    archived = next((item for item in list_archived(directory) if item.path.name == file_name), None)
    if archived is None:
        raise RequestError("not_archived")
    loader, name, text = RulesetLoader(directory), archived.name, read_source_file(archived.path).source.text
    if loader.is_user_ruleset(name):
        replace_ruleset(directory, name, text, ruleset_files.compute_text_version(loader.read_text(name)))
    else:  # `save_ruleset` would refuse a file that shadowed a bundled ruleset.
        replace_text(directory / (name + RULESET_SUFFIX), text)
    with _report_os_error(archived.path):
        archived.path.unlink()
    return name


def _find_unchanged_file(loader: RulesetLoader, name: str, expected_version: str) -> Path:
    text = loader.read_text(name)
    if (path := loader.find_path(name)) is None:
        raise RequestError("ruleset_bundled", {"name": name})
    if ruleset_files.compute_text_version(text) != expected_version:
        raise RequestError("ruleset_outdated", {"name": name})
    return path


def _archive_text(directory: Path, name: str, text: str) -> None:
    file_name = f"{normalize_name(name)}.{datetime.now(UTC):{_TIME_FORMAT}}{RULESET_SUFFIX}"
    replace_text(directory / ARCHIVE_DIRECTORY_NAME / file_name, text)


def _iterate_extends_lines(directory: Path) -> Iterator[tuple[str, Line]]:
    """Yield each readable user ruleset's normalized name, with the `extends` line that names another file."""
    for file in list_ruleset_files(directory):
        with suppress(RulesetError):
            parsed = parse_file(read_source_file(file))
            if line := parsed.layers[-1].extends_line:
                yield normalize_name(parsed.source.name), line


def _get_parent_name(extends_line: Line) -> str:
    return normalize_name(get_referenced_ruleset(extends_line))


def _find_title_line(path: Path, name: str) -> Line | None:
    """Return the file's `ruleset` line if its title is `name`."""
    with suppress(RulesetError):  # The file has more errors than `MAX_DIAGNOSTICS`.
        for header in (block.header for block in parse_file(read_source_file(path)).layers[0].blocks):
            if header.kind == "ruleset" and normalize_name(header.children[0][1:-1]) == normalize_name(name):
                return header
    return None


def _replace_argument(loader: RulesetLoader, name: str, line: Line, replacement: str) -> None:
    """Replace what follows the keyword of `line`, in the file of the ruleset `name`."""
    lines, path = split_lines(loader.read_text(name)), loader.find_path(name)
    if path and lines[line.number - 1 : line.number] == [line.text]:  # An editor may have saved the file meanwhile.
        lines[line.number - 1] = create_edit(line.children[0], replacement).apply_to_line(line.text)
        replace_text(path.resolve(), "\n".join(lines), mode=stat.S_IMODE(path.stat().st_mode))


@contextmanager
def _report_os_error(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RequestError("cannot_write", {"file": path.name, "cause": error.strerror}) from error
