"""What the session package needs from its environment. The server implements these, and so do in-process tests."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from headlong.language.model.ruleset import Ruleset
from headlong.play.input.scene import Scene
from headlong.play.model.steps import LogEntry, Step
from headlong.protocol.engine_types import EngineProblem, ModuleStatus, NetworkInterface, NetworkStatus
from headlong.protocol.results import Invitation, NewToken
from headlong.session.jobs import Job, ProgressCallback
from headlong.storage.records import StepRecord

type DieRoller = Callable[[int], int]  # takes the number of sides, and returns a face from 1


class Transport(Protocol):
    """The sending side of one client's connection. Neither method blocks or raises."""

    def send_data(self, data: bytes, /) -> None:
        """Send one message, which is UTF-8 JSON."""

    def close(self) -> None:
        """Close the connection once the messages already sent are delivered."""


class Credentials(Protocol):
    """The GM's token, the players' keys and the spectators' key."""

    @property
    def spectated_chase(self) -> str | None: ...

    def save_spectated_chase(self, chase: str | None) -> None: ...

    def authenticate_key(self, key: str) -> str | None:
        """Return the player who owns `key`, SPECTATOR, or None for the GM's token. Raises `bad_key` for any other."""

    def get_pairing_code(self) -> str: ...

    def invite_player(self, player: str, *, replace: bool) -> Invitation:
        """Return the link of `player`, with a new key if they have none or if `replace` is set."""

    def invite_spectators(self, *, replace: bool) -> Invitation: ...

    def replace_token(self) -> NewToken: ...


class Network(Protocol):
    def list_interfaces(self) -> list[NetworkInterface]: ...
    def get_status(self) -> NetworkStatus: ...

    async def set_address(self, address: str | None) -> None:
        """Accept other computers only at `address`, or nowhere if it is None, and close the other connections."""


class FoundryModule(Protocol):
    async def read_status(self) -> ModuleStatus: ...
    async def install_module(self) -> ModuleStatus: ...


class Problems(Protocol):
    def list_problems(self, language: str) -> list[EngineProblem]: ...
    def clear_problems(self) -> None: ...


class Desktop(NamedTuple):
    """The engine's process and its computer, as far as the GM controls them."""

    data_directory: Path
    network: Network
    module: FoundryModule
    problems: Problems
    stop_engine: Callable[[], None]


class RequestLimiter(Protocol):
    def charge_request(self, player: str | None) -> AbstractContextManager[None]:
        """Count the request that is handled inside the context. Raises `too_fast` if `player` is over the limit."""


class JobRunner(Protocol):
    async def run_job[T](self, job: Job[T], *, timeout_seconds: int, on_progress: ProgressCallback | None = None) -> T:
        """Run `job` off the event loop, after the jobs submitted before it. Raises `too_slow` on a timeout.

        Cancelling the call stops the job.
        """


class JobRunners(NamedTuple):
    """One runner for each kind of job, so that a long comparison delays neither a check nor the odds."""

    odds: JobRunner
    checks: JobRunner  # of rulesets and of imported files
    comparisons: JobRunner  # and searches for fair changes


class StepStore(Protocol):
    """The part of `storage.store.Store` that an open chase uses."""

    def load_latest_step(self, chase: str, /) -> tuple[Step, str]: ...
    def load_step(self, chase: str, revision: int, /) -> Step: ...
    def iterate_entries(self, chase: str, revisions: range, /) -> Iterator[tuple[int, LogEntry, Ruleset]]: ...
    def add_step(
        self,
        chase: str,
        player: str | None,
        request_id: str,
        record: StepRecord,
        ruleset: Ruleset,
        images: Iterable[str],
        /,
    ) -> None: ...


class SceneStore(Protocol):
    """The part of `storage.store.Store` that holds prepared scenes."""

    def load_scenes(self) -> dict[str, Scene]: ...
    def save_scene(self, scene: Scene, replaces: str | None, /) -> None: ...
    def delete_scene(self, name: str, /) -> None: ...
