"""`headlong setup`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from headlong.cli.options import DataOption, Language, LanguageOption
from headlong.cli.terminal import format_error, print_error, print_line
from headlong.directories import get_data_directory
from headlong.errors import HeadlongError
lazy from headlong.cli import launchers
lazy from headlong.i18n.messages import format_message, load_catalog
lazy from headlong.protocol.errors import RequestError, format_server_message
lazy from headlong.server import module_files
lazy from headlong.server.foundry_installation import FoundryInstallation, resolve_module_directory


def run_setup(
    foundry_directory: Annotated[
        Path | None,
        typer.Option("--foundry", metavar="FOLDER", help="Foundry's user data folder, if it is not the usual one."),
    ] = None,
    start_at_login: Annotated[
        bool | None,
        typer.Option(
            "--start-at-login/--no-start-at-login",
            show_default=False,
            help="Start the engine when you log in. It is off at first, and afterwards stays as you last set it.",
        ),
    ] = None,
    should_remove: Annotated[
        bool, typer.Option("--remove", help="Remove the launcher and the module. Your chases and rulesets are kept.")
    ] = False,
    data_directory: DataOption = None,
    language: LanguageOption = Language.EN,
) -> None:
    """Add a launcher for Headlong, and install the module if Foundry is on this computer."""
    if should_remove and start_at_login:
        raise typer.BadParameter("--remove cannot be combined with --start-at-login.")
    setup = _Setup(get_data_directory(data_directory).absolute(), language)
    target = resolve_module_directory(foundry_directory.expanduser().absolute()) if foundry_directory else None
    if should_remove:
        setup.remove_all(target)
    else:
        setup.install_all(target, start_at_login)
    if setup.has_failed:
        raise typer.Exit(1)


class _Setup:
    """Runs each step even if an earlier one failed, and prints its outcome."""

    def __init__(self, data_directory: Path, language: str) -> None:
        self.has_failed = False
        self._data_directory, self._language = data_directory, language
        self._foundry = FoundryInstallation(data_directory)
        self._paths = launchers.get_launcher_paths()

    def install_all(self, target: Path | None, start_at_login: bool | None) -> None:
        with self._report_errors():
            self._install_module(target or next(iter(self._foundry.list_targets()), None))
        with self._report_errors():
            if start_at_login or (start_at_login is None and launchers.is_own_entry(self._paths.login_entry)):
                self._create_entry(launchers.create_login_entry, self._paths.login_entry, "login_on")
            else:
                launchers.remove_entry(self._paths.login_entry)
                self._print_message("login_off")
        with self._report_errors():
            self._create_entry(launchers.create_launcher, self._paths.launcher, "launcher")
            self._print_message(f"open_{launchers.get_system()}")

    def remove_all(self, extra_target: Path | None) -> None:
        for path in self._paths:
            with self._report_errors():
                if launchers.remove_entry(path):
                    self._print_message("removed", path=path)
        for target in dict.fromkeys(filter(None, [extra_target, *self._foundry.list_targets()])):
            with self._report_errors():
                if module_files.remove_module(target):
                    self._print_message("files_kept" if target.exists() else "removed", path=target)
        if not self.has_failed:
            self._foundry.delete_record()
        self._print_message("data_kept", path=self._data_directory)

    def _install_module(self, target: Path | None) -> None:
        if target is None:
            self._print_message("no_foundry")
            return
        for backup in self._foundry.install_files(target):
            self._print_message("backup", path=backup)
        self._print_message("module", path=target)

    def _create_entry(self, create_entry: Callable[[Path, Path, str], None], path: Path, message_key: str) -> None:
        create_entry(path, self._data_directory, load_catalog(self._language)["cli.setup.description"])
        self._print_message(message_key, path=path)

    def _print_message(self, key: str, **parameters: object) -> None:
        print_line(format_message(load_catalog(self._language)[f"cli.setup.{key}"], parameters))

    @contextmanager
    def _report_errors(self) -> Iterator[None]:
        try:
            yield
        except RequestError as error:
            self.has_failed = True
            print_error(format_server_message(self._language, error.code, **error.parameters))
        except (HeadlongError, OSError) as error:
            self.has_failed = True
            print_error(format_error(error))
