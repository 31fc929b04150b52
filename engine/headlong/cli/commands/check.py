"""`headlong check`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from headlong import limits
from headlong.cli.options import DataOption, Language, LanguageOption
from headlong.cli.terminal import format_error, print_error, print_line
from headlong.deadline import Deadline
from headlong.directories import get_rulesets_directory
from headlong.errors import HeadlongError
lazy from headlong.api import start_scene
lazy from headlong.catalog.paths import is_path, open_ruleset
lazy from headlong.catalog.ready_scenes import load_ready_scenes
lazy from headlong.i18n.source_messages import Message, localize_text
lazy from headlong.language.loader import RulesetLoader
lazy from headlong.language.model.diagnostics import RulesetError, format_name_hint
lazy from headlong.language.model.names import normalize_name
lazy from headlong.play import examples
lazy from headlong.play.error_messages import describe_error
lazy from headlong.play.reducer import create_first_step


def check_files(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Rulesets and scenes, each as a file or by its name.")
    ],
    language: LanguageOption = Language.EN,
    data_directory: DataOption = None,
) -> None:
    """Check rulesets and scenes, and run the rulesets' examples."""
    # Garbage collection would take a fifth of this short run. `gc.freeze` skips the collection at exit too.
    gc.disable()

    loader = RulesetLoader(get_rulesets_directory(data_directory))
    exit_status = 0
    for reference in files:
        try:
            if _is_scene(loader, reference):
                summary = _check_scene(loader, reference)
            else:
                summary = _check_ruleset(loader, reference, language)
        except (HeadlongError, OSError) as error:
            print_error(_localize_error(error, language))
            exit_status = 1
        else:
            print_line(localize_text(Message(t"{reference}: OK, {summary}."), language))
    gc.freeze()
    raise typer.Exit(exit_status)


def _localize_error(error: Exception, language: str) -> str:
    if isinstance(error, RulesetError):
        return error.format_text(language)
    return localize_text(describe_error(error), language) if isinstance(error, HeadlongError) else format_error(error)


def _is_scene(loader: RulesetLoader, reference: str) -> bool:
    if is_path(reference):
        return ".toml" in Path(reference.lower()).suffixes
    if normalize_name(reference) in map(normalize_name, loader.list_names()):
        return False

    if normalize_name(reference) in map(normalize_name, load_ready_scenes()):
        return True
    fallback = Message("A file is given with its ending, .chase or .toml.")
    fix = loader.describe_misnamed_file(reference) or format_name_hint(
        reference, [*loader.list_names(), *load_ready_scenes()], fallback
    )
    raise HeadlongError(Message(t'There is no ruleset or ready scene called "{reference}". {fix}'))


def _check_scene(loader: RulesetLoader, reference: str) -> str:
    return Message(t'a scene for the ruleset "{start_scene(loader, reference, create_first_step).ruleset.title}"')


def _check_ruleset(loader: RulesetLoader, reference: str, language: str) -> str:
    report = examples.run_checks(lambda: open_ruleset(loader, reference), Deadline(limits.JOB_TIMEOUT_SECONDS))
    for diagnostic in report.diagnostics:
        print_error(f"{diagnostic.format_text(language)}\n")
    if error_count := sum(not diagnostic.is_warning for diagnostic in report.diagnostics):
        problems = Message("1 problem" if error_count == 1 else t"{error_count} problems")
        raise HeadlongError(Message(t"{reference}: {problems} to fix."))
    if example_count := len(report.examples):
        summary = Message("1 example passes" if example_count == 1 else t"{example_count} examples pass")
    else:
        summary = Message("with no examples to try")
    if len(report.diagnostics) == 1:
        return Message(t"{summary}, but see the warning above")
    return Message(t"{summary}, but see the warnings above") if report.diagnostics else summary
