"""The state of the running engine and of its computer, which only the GM receives."""

from typing import Literal, TypedDict


class NetworkInterface(TypedDict):
    name: str
    address: str


class NetworkStatus(TypedDict):
    address: str | None  # the host in invitation links; None while only this computer can connect
    lost: bool  # no interface has `address` any longer


class ConnectedClients(TypedDict):
    players: list[str]  # sorted
    gm: int  # connections, other than Foundry's
    foundry: int
    spectators: int


class EngineProblem(TypedDict):
    time: str  # ISO date and time of the latest occurrence
    text: str
    details: str  # a traceback, or ""
    count: int


class EngineStatus(TypedDict):
    """Sent to the GM after each change, once `engine_status` was requested."""

    type: Literal["engine"]
    run: str  # differs at each start of the engine
    version: str
    directory: str  # of the chases and rulesets
    network: NetworkStatus
    connected: ConnectedClients
    spectated: str | None  # the chase selected for spectators, which may since have been deleted
    problems: list[EngineProblem]  # latest first


class ModuleStatus(TypedDict):
    directory: str | None  # of the Foundry module; None if Foundry was not found
    version: str | None  # None if the module is not installed
    current: bool  # it was installed from this engine's files
    backups: list[str]  # of edited files that this request replaced
