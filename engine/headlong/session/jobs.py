"""The slow computations that a `JobRunner` executes in another process.

A job is one of these functions with all arguments but `context` bound by `functools.partial`, so it can be pickled.
A compiled ruleset cannot be pickled, so jobs take its sources.
"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from headlong.catalog import replacement_preview
from headlong.catalog.cookbook import load_recipes
from headlong.catalog.ruleset_registry import build_diagnostic_view
from headlong.catalog.snippet_checks import SnippetChecker
from headlong.forecast import compare, forecasts
from headlong.forecast.clock import throttle_items
from headlong.forecast.compared_scenes import ComparedScene
from headlong.forecast.fairness.problems import FairnessProblem
from headlong.forecast.fairness.search import search_changes
from headlong.forecast.forecasts import Forecast
from headlong.i18n.source_messages import localize_text
from headlong.language.loader import RulesetLoader, compile_sources
from headlong.language.model.ruleset import Source
from headlong.language.syntax.blocks import split_lines
from headlong.play.examples import run_checks
from headlong.play.model.state import ChaseState
from headlong.protocol.balance_view_types import Comparison, FairChanges
from headlong.protocol.results import CheckResult, Recipes, RecipeView, ReplacementPreview
from headlong.storage import imports
from headlong.views.comparison import build_comparison_view
from headlong.views.fair_changes import build_fair_changes_view
from headlong.views.reference.sections import build_rules_reference

type Sources = tuple[Source, ...]
type ProgressCallback = Callable[
    [int, int, object], None
]  # takes the completed count, the total and the partial result
type Job[T] = Callable[[JobContext], T]

_MAX_CACHED_RULESETS = 32


class JobContext:
    """The state that one runner keeps between jobs."""

    def __init__(self, report_progress: ProgressCallback) -> None:
        self.report_progress = report_progress
        self.compile_sources = lru_cache(_MAX_CACHED_RULESETS)(compile_sources)
        self.get_loader = lru_cache(1)(RulesetLoader)


def compute_forecast(sources: Sources, state: ChaseState, context: JobContext) -> Forecast:
    return forecasts.compute_forecast(context.compile_sources(sources), state)


def compute_first_forecast(sources: Sources, state: ChaseState, context: JobContext) -> Forecast:
    return forecasts.compute_first_forecast(context.compile_sources(sources), state)


def refine_forecast(sources: Sources, state: ChaseState, forecast: Forecast, context: JobContext) -> Forecast:
    return forecasts.refine_forecast(context.compile_sources(sources), state, forecast)


def compute_next_what_if(sources: Sources, state: ChaseState, forecast: Forecast, context: JobContext) -> Forecast:
    return forecasts.compute_next_what_if(context.compile_sources(sources), state, forecast)


def compare_rulesets(
    first: Sources, second: Sources, scene: ComparedScene, language: str, context: JobContext
) -> Comparison:
    for comparison in throttle_items(
        compare.compare_rulesets(context.compile_sources(first), context.compile_sources(second), scene)
    ):
        view = build_comparison_view(comparison, language)
        context.report_progress(*comparison.get_progress(), view)
    return view


def find_fair_changes(
    sources: Sources, problem: FairnessProblem, revision: int | None, language: str, context: JobContext
) -> FairChanges:
    ruleset = context.compile_sources(sources)
    for result in throttle_items(search_changes(ruleset, problem)):
        view = build_fair_changes_view(ruleset, problem, result, revision, language)
        context.report_progress(result.searched_count, result.parameter_count, view)
    return view


def check_ruleset(directory: Path, name: str, text: str, language: str, context: JobContext) -> CheckResult:
    """Check `text` as if it were saved as the ruleset `name` in `directory`."""
    report = run_checks(lambda: context.get_loader(directory).load_text(name, text))
    return {
        "problems": [build_diagnostic_view(diagnostic, language) for diagnostic in report.diagnostics],
        "examples": [{"label": label, "line": line, "passed": passed} for label, line, passed in report.examples],
        "sheet": build_rules_reference(report.ruleset, language) if report.ruleset else None,
    }


def list_recipes(directory: Path, name: str, text: str, language: str, context: JobContext) -> Recipes:
    """Check each recipe as an addition to `text`."""
    checker = SnippetChecker(context.get_loader(directory), name, text)
    recipes: list[RecipeView] = []
    for recipe in load_recipes(language):
        is_present = recipe.text.strip() in checker.own_text
        diagnostic = None if is_present else checker.find_new_diagnostic(recipe.text)
        recipes.append(
            {
                "title": recipe.title,
                "description": recipe.description,
                "variation": recipe.variation,
                "text": recipe.text,
                "present": is_present,
                "problem": localize_text(diagnostic.cause, language) if diagnostic else None,
            }
        )
    return {"recipes": recipes, "line_count": len(split_lines(checker.own_text.rstrip()))}


def preview_replacement(
    directory: Path, name: str, text: str, language: str, context: JobContext
) -> ReplacementPreview:
    return replacement_preview.preview_replacement(context.get_loader(directory), name, text, language)


def read_export(data: bytes, max_stored_bytes: int, context: JobContext) -> imports.ImportedChase | imports.SceneFile:
    return imports.read_export(data, max_stored_bytes)
