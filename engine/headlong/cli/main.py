"""The `headlong` command."""

import os
import sys
from typing import Annotated
lazy from importlib.metadata import version

import typer

from headlong.cli import terminal
from headlong.cli.commands import check, compare, fair, foundry, odds, play, rulesets, serve, setup
from headlong.errors import HeadlongError

EXIT_INTERNAL_ERROR = 70  # EX_SOFTWARE of sysexits.h

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command("serve")(serve.run_server)
app.command("setup")(setup.run_setup)
app.command("launch")(serve.launch_engine)
app.command("play")(play.play_commands)
app.command("check")(check.check_files)
app.command("odds")(odds.print_odds)
app.command("fair")(fair.print_fair_changes)
app.command("new")(rulesets.create_ruleset_file)
app.command("rules")(rulesets.print_rules_reference)
app.command("compare")(compare.print_comparison)
app.add_typer(foundry.app, name="foundry")


def _show_version(is_requested: bool) -> None:
    if is_requested:
        terminal.print_line(f"Headlong {version('headlong')}")
        raise typer.Exit


@app.callback()
def _parse_global_options(
    _version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Chases for Foundry VTT and the browser, under rules that you can edit. With no command, it runs `serve`."""


def main() -> None:
    terminal.configure_streams()
    first_argument = sys.argv[1] if len(sys.argv) > 1 else "-"
    if first_argument.startswith("-") and first_argument not in ("-h", "--help", "--version"):
        # Click expands wildcards such as *.chase on Windows only when it reads sys.argv itself.
        sys.argv.insert(1, "serve")
    try:
        app(prog_name="headlong")
    except (HeadlongError, OSError) as error:
        terminal.print_error(terminal.format_error(error))
        sys.exit(1)
    except Exception as error:
        if os.environ.get("HEADLONG_TRACEBACK"):
            raise
        terminal.print_error(f"Internal error in Headlong, not caused by your files: {error!r}")
        terminal.print_error("To report it, run the command again with HEADLONG_TRACEBACK=1 set.")
        sys.exit(EXIT_INTERNAL_ERROR)
