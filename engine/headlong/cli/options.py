"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Language(StrEnum):
    EN = "en"
    RU = "ru"


SceneArgument = Annotated[str, typer.Argument(metavar="SCENE", help="A scene file, or the name of a ready scene.")]
RulesetArgument = Annotated[str, typer.Argument(metavar="RULESET", help="A ruleset's name, or a .chase file.")]
DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data", metavar="DIR", envvar="HEADLONG_DATA", help="The folder that holds your chases and rulesets."
    ),
]
LanguageOption = Annotated[
    Language, typer.Option("--language", envvar="HEADLONG_LANGUAGE", case_sensitive=False, help="English or Russian.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for another program to read.")]
SeedOption = Annotated[
    int | None, typer.Option("--seed", metavar="N", min=0, help="The same seed gives the same dice.")
]
OddsSeedOption = Annotated[int, typer.Option("--seed", metavar="N", min=0, help="For odds that have to be sampled.")]
