"""`headlong compare`."""

import json
from functools import partial
from typing import Annotated

import typer

from headlong.cli.options import DataOption, JsonOption, Language, LanguageOption, RulesetArgument
from headlong.cli.terminal import print_error, print_line
from headlong.directories import get_rulesets_directory
lazy from headlong.api import start_scene
lazy from headlong.catalog.paths import open_ruleset
lazy from headlong.cli import heat_map
lazy from headlong.cli.progress import show_progress
lazy from headlong.forecast.clock import throttle_items
lazy from headlong.forecast.compare import compare_rulesets
lazy from headlong.forecast.compared_scenes import DEFAULT_SCENE, create_compared_scene
lazy from headlong.i18n.messages import load_catalog
lazy from headlong.language.loader import RulesetLoader
lazy from headlong.play.handlers.setup import check_playable
lazy from headlong.views.comparison import build_comparison_view


def print_comparison(
    first: RulesetArgument,
    second: RulesetArgument,
    scene: Annotated[
        str | None, typer.Option("--scene", metavar="SCENE", help="Takes circumstances, traits and the turn from it.")
    ] = None,
    is_whole_scene: Annotated[
        bool, typer.Option("--whole-scene", help="Play all of SCENE, with each side's pools shifted, instead of duels.")
    ] = False,
    as_json: JsonOption = False,
    language: LanguageOption = Language.EN,
    data_directory: DataOption = None,
) -> None:
    """Show how two rulesets differ in balance, for each size of the two sides' pools."""
    if is_whole_scene and scene is None:
        raise typer.BadParameter("It needs --scene.", param_hint="--whole-scene")
    loader = RulesetLoader(get_rulesets_directory(data_directory))
    rulesets = open_ruleset(loader, first), open_ruleset(loader, second)
    for ruleset in rulesets:
        check_playable(ruleset)
    compared_scene = DEFAULT_SCENE
    if scene is not None:
        compared_scene = start_scene(loader, scene, partial(create_compared_scene, is_whole=is_whole_scene))
    view = None
    try:
        with show_progress(language, logs_lines=True) as display:
            for comparison in throttle_items(compare_rulesets(*rulesets, compared_scene)):
                view = build_comparison_view(comparison, language)
                display.update(*comparison.get_progress(), heat_map.render_heat_maps(view))
    except KeyboardInterrupt:
        if view and not as_json:
            heat_map.print_heat_maps(view, language)
            print_error(load_catalog(language)["cli.compare.cancelled"])
        raise
    assert view is not None
    if as_json:
        print_line(json.dumps(view))
    else:
        heat_map.print_heat_maps(view, language)
