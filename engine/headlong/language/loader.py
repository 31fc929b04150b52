"""Finds rulesets by name, among the user's files and the bundled ones, and compiles them with their ancestors."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.extends_chain import FindParent, create_missing_parent_error, resolve_chain
from headlong.language.compiler.ruleset import compile_chain
from headlong.language.model.diagnostics import Advice, RulesetError, SourceLocation, format_name_hint, list_names
from headlong.language.model.names import find_closest_name, normalize_name
from headlong.language.model.ruleset import Ruleset, Source
from headlong.language.syntax.blocks import Layer, Line, get_referenced_ruleset, parse_file
from headlong.language.syntax.source_files import (
    SourceFile,
    create_encoding_diagnostic,
    describe_misnamed_file,
    get_ruleset_name,
    index_bundled_files,
    index_ruleset_files,
    list_ruleset_files,
    read_source_file,
)
from headlong.language.syntax.suggestions import suggest_text
lazy from headlong.language.fix_verifier import recompile_with_edit, verify_fixes

MAX_CACHED_RULESETS = 64


class RulesetLoader:
    """Loads the user's rulesets from `directory`, and the bundled rulesets.

    A user's ruleset shadows the bundled one of the same name, except in the `extends` line of a bundled ruleset or
    of that ruleset itself. Methods that read or load a ruleset raise `RulesetError`.

    Every call reads the files again. Compiled rulesets are cached by their text, for as long as the loader exists.
    """

    def __init__(self, directory: Path | None = None) -> None:
        self.directory = directory
        parse_cached = lru_cache(2 * limits.MAX_INHERITANCE_DEPTH)(parse_file)

        # A closure rather than a method, so that the cache forms no reference cycle with the loader.
        @lru_cache(MAX_CACHED_RULESETS)
        def compile_files(chain: tuple[SourceFile, ...]) -> Ruleset:
            return compile_chain([parse_cached(file) for file in chain])

        self._parse_file, self._compile_files = parse_cached, compile_files

    def list_names(self) -> list[str]:
        files = index_bundled_files() | index_ruleset_files(self.directory)
        return [get_ruleset_name(file) for file in files.values()]

    def is_user_ruleset(self, name: str) -> bool:
        return self.find_path(name) is not None

    def find_path(self, name: str) -> Path | None:
        """Return the path of the user's ruleset `name`, or None if it is bundled or unknown."""
        file = index_ruleset_files(self.directory).get(normalize_name(name))
        return self.directory / file.name if self.directory and file else None

    def read_text(self, name: str) -> str:
        return self._read_by_name(name).source.text

    def load(self, name: str) -> Ruleset:
        return self._load_chain(self._read_by_name(name), self._find_parent)

    def load_file(self, path: Path) -> Ruleset:
        """Load the file at `path`. Its ancestors are looked up in its own directory first."""
        file = read_source_file(path, display_name=str(path))
        return self._load_chain(file, partial(self._find_parent, local_directory=path.parent))

    def load_text(self, name: str, text: str, *, verifies_fixes: bool = True) -> Ruleset:
        """Load `text` as if it were the user's ruleset `name`. Verifying the fixes of its errors can take seconds."""
        file = SourceFile.create_from_source(Source(name, text))
        if "\0" in text:
            raise RulesetError([create_encoding_diagnostic(file.display_name)])
        if not verifies_fixes:
            return self._compile_files(resolve_chain(file, self._find_parent, self._parse_file))
        return self._load_chain(file, self._find_parent)

    def load_with_ancestor(self, name: str, ancestor: Source) -> Ruleset:
        """Load `name` as if the user's ruleset `ancestor.name` had `ancestor.text`. Fixes are not verified."""

        def find_parent(line: Line, chain: Sequence[SourceFile]) -> SourceFile:
            file = self._find_parent(line, chain)
            is_replaced = not file.is_bundled and normalize_name(file.source.name) == normalize_name(ancestor.name)
            return SourceFile.create_from_source(ancestor) if is_replaced else file

        return self._compile_files(resolve_chain(self._read_by_name(name), find_parent, self._parse_file))

    def parse_layers(self, name: str, text: str) -> list[Layer]:
        """Return the layers of `text`, which may have errors, and those of its ancestors if they can be found."""
        file, layers = SourceFile.create_from_source(Source(name, text)), list[Layer]()
        with suppress(RulesetError):
            layers += self._parse_file(file).layers
            for ancestor in resolve_chain(file, self._find_parent, self._parse_file)[1:]:
                layers += self._parse_file(ancestor).layers
        return layers

    def describe_misnamed_file(self, name: str) -> str | None:
        """Return advice if the user's ruleset `name` exists with a wrong extension, such as `.chase.txt`."""
        return describe_misnamed_file(name, [self.directory])

    def export(self, name: str) -> str:
        """Return the ruleset's text, followed by an `included` section for each ancestor that is not bundled."""
        first_file, *ancestors = resolve_chain(self._read_by_name(name), self._find_parent, self._parse_file)
        sections = (
            f'\n\n# ---- The ruleset that the one above extends\nincluded "{file.source.name}"\n\n{file.source.text}'
            for file in ancestors
            if not file.is_bundled
        )
        return first_file.source.text + "".join(sections)

    def _load_chain(self, first_file: SourceFile, find_parent: FindParent) -> Ruleset:
        try:
            return self._compile_files(resolve_chain(first_file, find_parent, self._parse_file))
        except RulesetError as error:
            recompile = partial(recompile_with_edit, first_file, find_parent, self._parse_file)
            raise RulesetError(verify_fixes(error.diagnostics, recompile)) from None

    def _read_by_name(self, name: str) -> SourceFile:
        key = normalize_name(name)
        fix: str
        match [file for file in list_ruleset_files(self.directory) if normalize_name(get_ruleset_name(file)) == key]:
            case [user_file]:
                return read_source_file(user_file)
            case [user_file, duplicate, *_]:
                cause = Message(t'This file and "{duplicate.name}" name the same ruleset.')
                fix = Message("Rename one of them, or move it away.")
                raise RulesetError([SourceLocation(user_file.name).create_diagnostic(cause, fix)])
        if bundled_file := index_bundled_files().get(key):
            return read_source_file(bundled_file, is_bundled=True)
        fix = self.describe_misnamed_file(name) or format_name_hint(name, self.list_names())
        raise RulesetError(
            [SourceLocation(name).create_diagnostic(Message(t'There is no ruleset called "{name}".'), fix)]
        )

    def _find_parent(self, line: Line, chain: Sequence[SourceFile], local_directory: Path | None = None) -> SourceFile:
        """Implement `FindParent`: search `local_directory`, then the user's directory, then the bundled rulesets."""
        name, child = get_referenced_ruleset(line), chain[-1]
        key = normalize_name(name)
        bundled_files, local_files = index_bundled_files(), index_ruleset_files(local_directory)
        extends_shadowed = key == normalize_name(child.source.name) and key in bundled_files
        user_files = {} if child.is_bundled or extends_shadowed else index_ruleset_files(self.directory) | local_files
        if file := user_files.get(key):
            return read_source_file(file, display_name=str(file) if key in local_files else None)
        if file := bundled_files.get(key):
            return read_source_file(file, is_bundled=True)
        known_names = [get_ruleset_name(file) for file in (bundled_files | user_files).values()]
        fix = describe_misnamed_file(name, [local_directory, self.directory]) or _suggest_parent(line, known_names)
        raise create_missing_parent_error(map(self._parse_file, chain), line, fix)


def compile_sources(sources: tuple[Source, ...]) -> Ruleset:
    """Compile the stored `Ruleset.sources` of a chase, without reading any file. The result is not cached.

    Raises `RulesetError`, whose suggestions are not verified.
    """
    files = [SourceFile.create_from_source(Source(*source)) for source in sources]
    fix = Message("Export the chase again.")
    if not files:
        raise RulesetError(
            [SourceLocation("ruleset").create_diagnostic(Message("The ruleset's text is missing."), fix)]
        )
    parse_cached = cache(parse_file)

    def find_parent(line: Line, chain: Sequence[SourceFile]) -> SourceFile:
        if len(chain) == len(files):
            raise create_missing_parent_error(map(parse_cached, chain), line, fix)
        return files[len(chain)]

    # A user's ruleset may extend the bundled one of the same name, and sources do not record which is bundled.
    chain = resolve_chain(files[0], find_parent, parse_cached, detect_cycles=False)
    return compile_chain([parse_cached(file) for file in chain])


def _suggest_parent(line: Line, known_names: list[str]) -> str | Advice:
    fallback = list_names(
        known_names, Message("A ruleset of your own must be in your rulesets folder, or beside this file.")
    )
    closest = find_closest_name(get_referenced_ruleset(line), known_names)
    return (
        suggest_text(line.children[0], closest, fallback, Message(t'Did you mean "{closest}"?'))
        if closest
        else fallback
    )
