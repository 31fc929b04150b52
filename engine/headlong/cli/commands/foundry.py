"""`headlong foundry install` and `headlong foundry zip`."""

from pathlib import Path
from typing import Annotated

import typer

from headlong.cli.options import DataOption
from headlong.cli.terminal import print_line
from headlong.directories import get_data_directory
lazy from headlong.server import module_files
lazy from headlong.server.foundry_installation import (
    FoundryInstallation,
    find_foundry_directory,
    resolve_module_directory,
)

app = typer.Typer(help="Put the Headlong module into Foundry VTT.", no_args_is_help=True, rich_markup_mode=None)


@app.command("install")
def install_module(
    directory: Annotated[
        Path | None,
        typer.Argument(
            metavar="FOLDER", help="Foundry's user data folder, which holds Data. By default, the usual one."
        ),
    ] = None,
    data_directory: DataOption = None,
) -> None:
    """Copy the module into Foundry's data folder. Your own files in an earlier copy are kept."""
    target = resolve_module_directory(directory.expanduser().absolute() if directory else find_foundry_directory())
    for backup in FoundryInstallation(get_data_directory(data_directory)).install_files(target):
        print_line(f"Kept your version of a file that the module replaces, as {backup}")
    print_line(f"Installed the module in {target}")
    print_line("Restart Foundry and turn Headlong on under Manage Modules. Headlong's first page has the pairing code.")


@app.command("zip")
def pack_module(
    file: Annotated[Path, typer.Argument(help="The .zip file to write.")],
    base_url: Annotated[
        str | None,
        typer.Option(
            "--base-url",
            metavar="URL",
            help="Where you will publish the file. Also writes module.json beside it, for installing by URL.",
        ),
    ] = None,
) -> None:
    """Pack the module for a hosted Foundry."""
    urls = {} if base_url is None else module_files.build_manifest_urls(base_url, file.name)
    module_files.write_module_zip(file, urls)
    print_line(f"Packed the module as {file}")
    if urls:
        print_line(f"Publish it as {urls['download']}")
        print_line(f"Publish {file.with_name(module_files.MANIFEST)} as {urls['manifest']}")
        print_line("In Foundry, choose Install Module and paste the second address as the Manifest URL.")
    else:
        print_line("Upload it to your host, or unpack it into Foundry's Data/modules folder.")
