"""`headlong new` and `headlong rules`."""

from typing import Annotated

import typer

from headlong.cli.options import DataOption, Language, LanguageOption, RulesetArgument
from headlong.cli.terminal import print_line, wrap_text
from headlong.directories import get_rulesets_directory
lazy from headlong.catalog.paths import open_ruleset
lazy from headlong.catalog.ruleset_files import create_ruleset
lazy from headlong.language.loader import RulesetLoader
lazy from headlong.views.reference.sections import build_rules_reference


def create_ruleset_file(
    name: Annotated[str, typer.Argument(help="What scenes and commands will call the ruleset.")],
    extends: Annotated[
        str, typer.Option("--extends", metavar="RULESET", help="The ruleset to start from.")
    ] = "physical",
    language: LanguageOption = Language.EN,
    data_directory: DataOption = None,
) -> None:
    """Start a commented homebrew ruleset where the engine will find it."""
    path = create_ruleset(get_rulesets_directory(data_directory), name, extends, language)
    print_line(f"Started {path}")
    print_line("Edit it in any text editor, or on the table's Workshop page. To try it:")
    print_line(f"  headlong check {path.stem}" + (f' --data "{data_directory}"' if data_directory else ""))


def print_rules_reference(
    ruleset: RulesetArgument, language: LanguageOption = Language.EN, data_directory: DataOption = None
) -> None:
    """Print a ruleset as a rules reference for players."""
    reference = build_rules_reference(
        open_ruleset(RulesetLoader(get_rulesets_directory(data_directory)), ruleset), language
    )
    print_line(f"{reference['title']}\n{'=' * len(reference['title'])}")
    if reference["about"]:
        print_line(wrap_text(reference["about"]))
    for section in reference["sections"]:
        print_line(f"\n{section['title']}\n{'-' * len(section['title'])}")
        for line in section["lines"]:
            print_line(wrap_text(line, "- "))
