"""The bundled rulesets and the user's own, with the state of each file as of the last reload."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from headlong.catalog import ruleset_archive, ruleset_files
from headlong.i18n.messages import DEFAULT_LANGUAGE
from headlong.i18n.source_messages import localize_text
from headlong.language.completion.completer import Completion, list_completions
from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import Diagnostic, RulesetError
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Ruleset
from headlong.protocol.errors import RequestError, format_server_message
from headlong.protocol.messages import DiagnosticView, RulesetStatus, RulesetSummary
from headlong.protocol.results import RulesetText
from headlong.views.localization import get_localizer

_logger = logging.getLogger(__name__)


class ThreadRunner(Protocol):
    def __call__[*Arguments, T](self, function: Callable[[*Arguments], T], /, *arguments: *Arguments) -> Awaitable[T]:
        """Call `function` off the event loop. Calls run one at a time, in the order submitted."""


@dataclass(frozen=True)
class _FileState:
    version: str = ""  # of the file's own text
    diagnostics: tuple[Diagnostic, ...] = ()
    digest: str | None = None  # None if it does not compile
    ruleset: Ruleset | None = field(default=None, compare=False)


def build_diagnostic_view(diagnostic: Diagnostic, language: str) -> DiagnosticView:
    return {
        "file": Path(diagnostic.file).name,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "source": diagnostic.source_line,
        "cause": localize_text(diagnostic.cause, language),
        "fix": localize_text(diagnostic.fix, language),
        "edits": [
            {"text": edit.text, "source": edit.apply_to_line(diagnostic.source_line), "appended": edit.declaration}
            for edit, _ in diagnostic.suggestions
        ],
        "warning": diagnostic.is_warning,
    }


class RulesetRegistry:
    """A user's ruleset can take seconds to compile, so it is only ever compiled through `run_in_compile_thread`."""

    def __init__(self, directory: Path, bundled_loader: RulesetLoader, run_in_compile_thread: ThreadRunner) -> None:
        """`directory` holds the user's rulesets. `bundled_loader` must have no directory."""
        self.directory = directory
        self._user_loader, self._bundled_loader = RulesetLoader(directory), bundled_loader
        self._run_in_compile_thread = run_in_compile_thread
        self._bundled_names = [normalize_name(name) for name in bundled_loader.list_names()]
        # These two are by normalized name.
        self._user_files: dict[str, _FileState] = {}
        self._bundled_files: dict[str, _FileState] = {}  # filled on demand
        self._former_names: dict[str, list[str]] = {}  # of the rulesets renamed since the engine started
        self._is_first_reload = True

    async def load_ruleset(self, name: str) -> Ruleset:
        """Load the ruleset from the present content of its files. Raises RulesetError."""
        return await self._run_in_compile_thread(lambda: self._select_loader(name).load(name))

    async def compile_text(self, name: str, text: str) -> Ruleset:
        """Compile `text` as if it were the user's ruleset `name`. Raises RulesetError."""
        return await self._run_in_compile_thread(self._user_loader.load_text, name, text)

    async def compile_bundled(self) -> None:
        """Compile the bundled rulesets, so that `list_summaries` compiles nothing on the event loop."""
        for name in self._bundled_names:
            if name not in self._bundled_files:
                self._bundled_files[name] = await self._run_in_compile_thread(_inspect_file, self._bundled_loader, name)

    async def export_ruleset(self, name: str) -> str:
        return await self._run_in_compile_thread(self._user_loader.export, name)

    async def create_ruleset(self, name: str, extends: str, language: str) -> None:
        await self._run_in_compile_thread(ruleset_files.create_ruleset, self.directory, name, extends, language)

    async def save_ruleset(self, name: str, text: str, expected_version: str | None) -> None:
        await self._run_in_compile_thread(ruleset_files.save_ruleset, self.directory, name, text, expected_version)

    async def list_completions(self, name: str, text: str, line: int, column: int, language: str) -> list[Completion]:
        return await self._run_in_compile_thread(
            list_completions, self._user_loader, name, text, line, column, language
        )

    async def rename_ruleset(self, name: str, new_name: str, expected_version: str) -> None:
        old_key, new_key = normalize_name(name), normalize_name(new_name)
        if old_key in self._former_names.get(new_key, ()) and not self._user_loader.is_user_ruleset(name):
            return  # The request was resent.
        await self._run_in_compile_thread(
            ruleset_archive.rename_ruleset, self.directory, name, new_name, expected_version
        )
        self._former_names[new_key] = [*self._former_names.pop(old_key, ()), old_key]

    async def import_ruleset(self, name: str, text: str) -> str:
        return await self._run_in_compile_thread(ruleset_files.import_ruleset, self.directory, name, text)

    async def reload_files(self) -> set[str]:
        """Compile the user's files, and log their errors and, except on the first call, each valid change.

        Return the normalized names of the rulesets that changed, themselves or through one that they extend.
        """
        is_first_reload, self._is_first_reload = self._is_first_reload, False
        files = await self._run_in_compile_thread(self._inspect_user_files)
        previous_files, self._user_files = self._user_files, files
        changed_names = {name for name in previous_files.keys() | files if previous_files.get(name) != files.get(name)}
        # A name that is in use again no longer leads to the ruleset that had it.
        self._former_names = {
            name: [former_name for former_name in former_names if former_name not in files]
            for name, former_names in self._former_names.items()
            if name in files or name not in previous_files
        }
        changed_files = {name: file for name, file in files.items() if name in changed_names}
        # An error in one file is also reported by each file that extends it, so duplicates are removed.
        if diagnostics := dict.fromkeys(item for file in changed_files.values() for item in file.diagnostics):
            _logger.warning("%s\n%s", RulesetError(diagnostics), RequestError("broken_save"))
        for name, file in changed_files.items():
            if file.digest and not is_first_reload:
                _logger.info(format_server_message(DEFAULT_LANGUAGE, "good_save", name=name))
        return changed_names

    def build_status(self, chase: str, ruleset: Ruleset, language: str) -> RulesetStatus:
        """Compare `ruleset`, under which `chase` is played, with the file of the same name."""
        file = self._get_file_state(normalize_name(ruleset.name))
        return {
            "type": "rules",
            "chase": chase,
            "ruleset": ruleset.name,
            "newer": file.digest not in (None, ruleset.digest),
            "digest": file.digest,
            "problems": [build_diagnostic_view(diagnostic, language) for diagnostic in file.diagnostics],
        }

    def read_text(self, name: str) -> RulesetText:
        text = self._user_loader.read_text(name)
        return {
            "name": normalize_name(name),
            "text": text,
            "own": self._user_loader.is_user_ruleset(name),
            "version": ruleset_files.compute_text_version(text),
        }

    def list_summaries(self, language: str) -> list[RulesetSummary]:
        names = dict.fromkeys([*self._bundled_names, *self._user_files])
        return [self._build_summary(name, language) for name in names]

    def _build_summary(self, name: str, language: str) -> RulesetSummary:
        file = self._get_file_state(name)
        label, about = name, format_server_message(language, "broken_ruleset")
        if ruleset := file.ruleset:
            localizer = get_localizer(ruleset, language)
            label, about = localizer.translate_label(ruleset.title), localizer.translate_label(ruleset.about)
        return {
            "name": name,
            "label": label,
            "about": about,
            "game": normalize_name(ruleset.sources[-1].name) if ruleset else name,
            "own": name in self._user_files,
            "playable": ruleset is not None and ruleset.playable,
            "version": file.version,
            "former_names": self._former_names.get(name, []),
        }

    def _select_loader(self, name: str) -> RulesetLoader:
        """Prefer the bundled loader, so that each bundled ruleset is compiled once."""
        is_bundled = normalize_name(name) in self._bundled_names and not self._user_loader.is_user_ruleset(name)
        return self._bundled_loader if is_bundled else self._user_loader

    def _get_file_state(self, name: str) -> _FileState:
        if name in self._user_files:
            return self._user_files[name]
        if name in self._bundled_names and name not in self._bundled_files:
            self._bundled_files[name] = _inspect_file(self._bundled_loader, name)
        return self._bundled_files.get(name, _FileState())

    def _inspect_user_files(self) -> dict[str, _FileState]:
        loader = self._user_loader
        names = filter(loader.is_user_ruleset, loader.list_names())
        return {normalize_name(name): _inspect_file(loader, name) for name in names}


def _inspect_file(loader: RulesetLoader, name: str) -> _FileState:
    version = ""
    try:
        version = ruleset_files.compute_text_version(loader.read_text(name))
        ruleset = loader.load(name)
    except RulesetError as error:
        return _FileState(version, error.diagnostics)
    return _FileState(version, (), ruleset.digest, ruleset)
