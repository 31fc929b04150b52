"""`headlong odds`."""

import json

from headlong.cli.options import DataOption, JsonOption, Language, LanguageOption, OddsSeedOption, SceneArgument
from headlong.cli.terminal import print_line, wrap_text
from headlong.directories import get_rulesets_directory
lazy from headlong.api import start_scene
lazy from headlong.cli.progress import show_progress
lazy from headlong.forecast.forecasts import iterate_forecasts
lazy from headlong.forecast.odds import Odds, compute_odds
lazy from headlong.language.loader import RulesetLoader
lazy from headlong.play.reducer import create_first_step
lazy from headlong.protocol.odds_view_types import Chance, OddsView
lazy from headlong.views.odds import build_odds_view


def print_odds(
    scene: SceneArgument,
    as_json: JsonOption = False,
    seed: OddsSeedOption = 0,
    language: LanguageOption = Language.EN,
    data_directory: DataOption = None,
) -> None:
    """Work out who gets away, how likely, and in how many turns."""
    step = start_scene(RulesetLoader(get_rulesets_directory(data_directory)), scene, create_first_step)
    with show_progress(language) as display:
        if as_json:
            text = _format_json(compute_odds(step.ruleset, step.state, seed=seed))
        else:
            for forecast in iterate_forecasts(step.ruleset, step.state, seed=seed):
                view = build_odds_view(step, forecast, [], "gm", language)
                assert view is not None
                what_if_count = len(forecast.what_ifs) + len(forecast.pending_what_ifs)
                display.update(len(forecast.what_ifs), what_if_count, f"{_format_chances(view)}\n{view['text']}")
                text = _format_view(view)
    print_line(text)


def _format_json(odds: Odds) -> str:
    result = odds._asdict()
    if odds.method == "exact":
        del result["margin"]
    for key in "prey_wins_range", "caught_at":
        if result[key] is None:
            del result[key]
    return json.dumps(result)


def _format_chance(prey: Chance) -> str:
    return f"{prey['chance']:.1%}" if prey["upper"] is None else f"{prey['chance']:.0%}–{prey['upper']:.0%}"


def _format_catch_chances(view: OddsView) -> str:
    width = max((len(location["name"]) for location in view["caught"]), default=0)
    lines = [f"  {location['name']:<{width}}  {location['chance']:>6.1%}" for location in view["caught"]]
    return "\n".join([view["caught_label"], *lines]) if lines else ""


def _format_chances(view: OddsView) -> str:
    width = max(len(prey["name"]) for prey in view["prey"])
    lines = [view["label"], *(f"  {prey['name']:<{width}}  {_format_chance(prey):>6}" for prey in view["prey"])]
    return "\n".join(lines)


def _format_view(view: OddsView) -> str:
    what_ifs = view["what_if"] or ()
    changes = [f"{what_if['label']}: {' / '.join(map('{:.1%}'.format, what_if['chances']))}" for what_if in what_ifs]
    paragraphs = [
        _format_chances(view),
        wrap_text(view["text"]),
        _format_catch_chances(view),
        "\n".join(changes),
        wrap_text(view["assumes"]),
    ]
    return "\n\n".join(filter(None, paragraphs))
