"""`headlong play`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated
lazy import random

import typer

from headlong import limits
from headlong.cli.options import DataOption, JsonOption, Language, LanguageOption, SceneArgument, SeedOption
from headlong.cli.terminal import print_line
from headlong.directories import get_rulesets_directory
from headlong.errors import HeadlongError
lazy from headlong import api
lazy from headlong.catalog import paths
lazy from headlong.cli import chase_log
lazy from headlong.i18n.messages import format_message, load_catalog
lazy from headlong.language.loader import RulesetLoader
lazy from headlong.play.input.commands import Command
lazy from headlong.play.input.parsing import parse_command
lazy from headlong.play.model.events import CommandError
lazy from headlong.play.reducer import create_first_step
lazy from headlong.play.script import play_script
lazy from headlong.play.summary import summarize_step
lazy from headlong.views.localization import Localizer

MAX_QUOTED_LENGTH = 200  # characters of a refused line


def play_commands(
    scene: SceneArgument,
    commands_path: Annotated[
        Path, typer.Option("--commands", metavar="FILE", help="Chase commands, one JSON object a line.")
    ],
    as_json: JsonOption = False,
    seed: SeedOption = None,
    language: LanguageOption = Language.EN,
    data_directory: DataOption = None,
) -> None:
    """Play a file of chase commands as the GM, and print the log or the final state."""
    loader = RulesetLoader(get_rulesets_directory(data_directory))
    step = api.start_scene(loader, scene, create_first_step)
    lines = paths.read_text_file(commands_path).split("\n")
    generator = random.SystemRandom() if seed is None else random.Random(seed)
    line_number = 0

    def iter_commands() -> Iterator[Command]:
        nonlocal line_number
        for line in lines:
            line_number += 1
            if line.strip():
                yield parse_command(line)

    steps = play_script(
        step,
        iter_commands(),
        lambda sides: generator.randint(1, sides),
        lambda name: paths.open_ruleset(loader, paths.resolve_ruleset_reference(name, commands_path.parent)),
        limits.REQUEST_TIMEOUT_SECONDS,
    )
    if not as_json:
        chase_log.print_opening(step, language)
    try:
        for step in steps:
            if not as_json:
                chase_log.print_entry(step, language)
    except HeadlongError as error:
        cause = (
            Localizer(step.ruleset, language, "gm").format_error(error)
            if isinstance(error, CommandError)
            else str(error)
        )
        heading = format_message(load_catalog(language)["cli.refused"], {"line": line_number})
        quoted_line = lines[line_number - 1].strip()[:MAX_QUOTED_LENGTH]
        raise HeadlongError(f"{commands_path}:{line_number}: {heading} {cause}\n    {quoted_line}") from None
    if as_json:
        print_line(json.dumps(summarize_step(step, api.create_request_deadline())))
    else:
        chase_log.print_final_state(step, language)
