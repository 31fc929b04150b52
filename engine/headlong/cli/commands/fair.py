"""`headlong fair`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from headlong.cli.options import DataOption, JsonOption, Language, LanguageOption, OddsSeedOption, SceneArgument
from headlong.cli.terminal import print_line, wrap_text
from headlong.directories import get_rulesets_directory
from headlong.errors import HeadlongError
lazy from headlong.api import start_scene
lazy from headlong.cli.progress import show_progress
lazy from headlong.cli.scene_text import format_scene
lazy from headlong.deadline import Deadline
lazy from headlong.forecast.clock import throttle_items
lazy from headlong.forecast.fairness.edits import SceneEdit, apply_scene_edits
lazy from headlong.forecast.fairness.problems import FairnessProblem, create_scene_problem
lazy from headlong.forecast.fairness.search import search_changes
lazy from headlong.i18n.messages import format_message, load_catalog
lazy from headlong.language.loader import RulesetLoader
lazy from headlong.language.model.ruleset import Ruleset
lazy from headlong.play.input.scene import Scene
lazy from headlong.protocol.balance_view_types import FairChange, FairChanges
lazy from headlong.session.scene_names import canonicalize_scene
lazy from headlong.views.fair_changes import build_fair_changes_view


def print_fair_changes(
    scene: SceneArgument,
    percent: Annotated[
        int, typer.Option("--chance", metavar="PERCENT", min=1, max=99, help="The prey's chance to aim at.")
    ] = 50,
    prey_name: Annotated[
        str | None, typer.Option("--runner", metavar="NAME", help="The prey whose chance counts. By default, all.")
    ] = None,
    output_file: Annotated[
        Path | None, typer.Option("--output", metavar="FILE", help="Write the scene with a change made to a new file.")
    ] = None,
    change_number: Annotated[
        int, typer.Option("--change", metavar="N", min=1, help="Which of the listed changes --output makes.")
    ] = 1,
    as_json: JsonOption = False,
    seed: OddsSeedOption = 0,
    language: LanguageOption = Language.EN,
    data_directory: DataOption = None,
) -> None:
    """Find the smallest changes to a scene that bring the prey's chance to a figure."""

    def create_problem(ruleset: Ruleset, loaded_scene: Scene, deadline: Deadline) -> tuple[Ruleset, FairnessProblem]:
        # `canonicalize_scene` replaces a path to the ruleset by its name.
        named_scene = canonicalize_scene(loaded_scene, ruleset).model_copy(update={"ruleset": loaded_scene.ruleset})
        return ruleset, create_scene_problem(ruleset, named_scene, deadline, percent / 100, prey_name)

    ruleset, problem = start_scene(RulesetLoader(get_rulesets_directory(data_directory)), scene, create_problem)
    with show_progress(language, logs_lines=True) as display:
        for result in throttle_items(search_changes(ruleset, problem, seed)):
            view = build_fair_changes_view(ruleset, problem, result, None, language)
            display.update(result.searched_count, result.parameter_count, _format_view(view))
    print_line(json.dumps(view) if as_json else _format_view(view))
    if output_file is not None:
        if change_number > (change_count := len(view["changes"])):
            template = load_catalog(language)["cli.fair.no_such_change"]
            raise HeadlongError(format_message(template, {"number": change_number, "count": change_count}))
        assert problem.scene is not None
        _write_scene(output_file, problem.scene, view["changes"][change_number - 1])


def _write_scene(file: Path, scene: Scene, change: FairChange) -> None:
    """Raise FileExistsError rather than replace a file, whose comments would be lost."""
    edits = (SceneEdit(tuple(edit["path"]), edit["value"]) for edit in change["edits"])
    text = format_scene(apply_scene_edits(scene, edits))
    with file.open("x", encoding="utf-8") as stream:
        stream.write(text)


def _format_view(view: FairChanges) -> str:
    lines = [wrap_text(view["text"])]
    for number, change in enumerate(view["changes"], 1):
        margin = f" ±{change['margin'] * 100:.1f}" if change["margin"] else ""
        lines.append(wrap_text(change["label"], f"  {number}. {change['chance']:>5.1%}{margin}  "))
    return "\n".join(lines)
