"""Finds Foundry's data directory, and records in `foundry.json` where the module has been installed."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from headlong.catalog.file_writes import create_private_directory, replace_text
from headlong.errors import HeadlongError
from headlong.protocol.engine_types import ModuleStatus
from headlong.protocol.errors import RequestError
from headlong.server import module_files

RECORD_FILE_NAME = "foundry.json"


def find_foundry_directory() -> Path:
    """Return the user data directory that Foundry uses on this computer, which may not exist."""
    default_directory = user_data_path("FoundryVTT", appauthor=False)
    # When the GM moves their data, Foundry records the new path here.
    options_path = default_directory / "Config" / "options.json"
    try:
        return Path(json.loads(options_path.read_bytes())["dataPath"])
    except OSError, ValueError, KeyError, TypeError:
        return default_directory


def resolve_module_directory(directory: Path) -> Path:
    """Return the module's path for `directory`: the user data directory (which may be empty), Data, or Data/modules."""
    if not directory.is_dir():
        raise RequestError("no_foundry", {"path": directory})
    if directory.name == "modules":
        return directory / module_files.MODULE_ID
    if directory.name == "Data" and not (directory / "Data").is_dir():
        return directory / "modules" / module_files.MODULE_ID
    if not (directory / "Data").is_dir() and any(directory.iterdir()):
        raise RequestError("not_foundry", {"path": directory})
    return directory / "Data" / "modules" / module_files.MODULE_ID


class FoundryInstallation:
    """Implements `session.interfaces.FoundryModule`."""

    def __init__(self, data_directory: Path) -> None:
        self._record_path = data_directory / RECORD_FILE_NAME
        self._lock = asyncio.Lock()

    def list_targets(self) -> list[Path]:
        """Return the module's paths whose Foundry exists: the recorded ones, latest first, then the default one."""
        targets = [target for target in self._read_record() if target.parent.is_dir()]
        with suppress(RequestError, OSError):
            targets.append(resolve_module_directory(find_foundry_directory()))
        return list(dict.fromkeys(targets))

    def install_files(self, target: Path) -> list[Path]:
        """Install the module in `target` and record that. Return the backups of files that were edited there."""
        backups = module_files.install_module(target)
        create_private_directory(self._record_path.parent)
        targets = dict.fromkeys([target, *self._read_record()])
        replace_text(self._record_path, json.dumps({"modules": list(map(str, targets))}, indent=2))
        return backups

    def delete_record(self) -> None:
        self._record_path.unlink(missing_ok=True)

    async def read_status(self) -> ModuleStatus:
        return await self._run_operation(should_install=False)

    async def install_module(self) -> ModuleStatus:
        return await self._run_operation(should_install=True)

    async def _run_operation(self, *, should_install: bool) -> ModuleStatus:
        async with self._lock:
            try:
                return await asyncio.to_thread(self._build_status, should_install=should_install)
            except RequestError:
                raise
            except (OSError, HeadlongError) as error:
                raise RequestError("module_not_installed", {"cause": error}) from error

    def _build_status(self, *, should_install: bool) -> ModuleStatus:
        if not (targets := self.list_targets()):
            if should_install:
                raise RequestError("no_foundry", {"path": find_foundry_directory()})
            return {"directory": None, "version": None, "current": False, "backups": []}
        backups = self.install_files(targets[0]) if should_install else []
        return {
            "directory": str(targets[0]),
            "version": module_files.read_installed_version(targets[0]),
            "current": module_files.is_current_module(targets[0]),
            "backups": list(map(str, backups)),
        }

    def _read_record(self) -> list[Path]:
        try:
            return [Path(path) for path in json.loads(self._record_path.read_bytes())["modules"]]
        except OSError, ValueError, KeyError, TypeError:
            return []
