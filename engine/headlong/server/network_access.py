"""Turns access from the local network on and off while the engine runs. The setting lasts until the engine stops."""

import asyncio
import socket
from ipaddress import IPv4Address

lazy import psutil

from headlong.protocol.engine_types import NetworkInterface, NetworkStatus
from headlong.protocol.errors import RequestError
from headlong.server.addresses import ALL_INTERFACES, LOOPBACK_ADDRESS, is_loopback
from headlong.server.credentials import FileCredentials
from headlong.server.listeners import Listeners

# The adapters of containers, virtual machines and VPNs, which a phone on the same Wi-Fi cannot reach.
_VIRTUAL_NAME_PREFIXES = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "veth", "virbr"),
    *("vbox", "virtualbox", "vmnet", "vmware", "ppp", "tap", "tun", "utun", "wg", "zt"),
)


def list_private_interfaces() -> list[NetworkInterface]:
    """Return the private IPv4 addresses of the interfaces that are up, the likeliest home network first."""
    active_names = {name for name, statistics in psutil.net_if_stats().items() if statistics.isup}
    interfaces: list[NetworkInterface] = [
        {"name": name, "address": entry.address}
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in active_names and entry.family == socket.AF_INET and _is_private_address(entry.address)
    ]
    return sorted(interfaces, key=_rank_interface)


def _has_address(address: str) -> bool:
    return any(interface["address"] == address for interface in list_private_interfaces())


def _is_private_address(text: str) -> bool:
    try:
        address = IPv4Address(text)
    except ValueError:
        return False
    return address.is_private and not (address.is_loopback or address.is_link_local or address.is_unspecified)


def _rank_interface(interface: NetworkInterface) -> tuple[bool, bool]:
    return interface["name"].lower().startswith(_VIRTUAL_NAME_PREFIXES), not interface["address"].startswith("192.168.")


class NetworkAccess:
    """Implements `session.interfaces.Network`. The loopback address stays bound, as the GM's links use it."""

    def __init__(self, listeners: Listeners, credentials: FileCredentials) -> None:
        self._listeners, self._credentials = listeners, credentials
        self._host = LOOPBACK_ADDRESS  # the address that is bound besides, or that includes, the loopback address
        self._lock = asyncio.Lock()

    async def start_listening(self, host: str, port: int) -> None:
        """Listen on `host`, the value of `--host`, and save the bound port. The system chooses one if `port` is 0."""
        self._host = LOOPBACK_ADDRESS if host == "localhost" else host
        port = await self._listeners.bind_address(self._host, port)
        if self._host not in (LOOPBACK_ADDRESS, ALL_INTERFACES):
            await self._listeners.bind_address(LOOPBACK_ADDRESS, port)
        self._credentials.save_port(port)
        self._credentials.public_host = _resolve_public_host(self._host)

    def list_interfaces(self) -> list[NetworkInterface]:
        return list_private_interfaces()

    def get_status(self) -> NetworkStatus:
        address = None if is_loopback(self._host) else self._credentials.public_host
        # A value of --host that is not a private address, such as a host name, cannot be checked.
        is_lost = address is not None and _is_private_address(address) and not _has_address(address)
        return {"address": address, "lost": is_lost}

    async def set_address(self, address: str | None) -> None:
        async with self._lock:
            if address is not None and not _has_address(address):
                raise RequestError("not_local_address", {"address": address})
            previous_host, host = self._host, address or LOOPBACK_ADDRESS
            if host == previous_host:
                return
            try:
                if self._host == ALL_INTERFACES:  # No other address can be bound while this one is.
                    await self._replace_host(LOOPBACK_ADDRESS)
                    await self._listeners.bind_address(LOOPBACK_ADDRESS, self._credentials.port)
                if address is not None:
                    await self._listeners.bind_address(address, self._credentials.port)
                await self._replace_host(host)
            finally:
                if self._host != previous_host:
                    self._listeners.abort_connections(exempt_addresses={LOOPBACK_ADDRESS, self._host})

    async def _replace_host(self, host: str) -> None:
        if self._host != LOOPBACK_ADDRESS:
            await self._listeners.close_address(self._host)
        self._host = self._credentials.public_host = host


def _resolve_public_host(host: str) -> str:
    """Return the URL host by which other computers reach a server that listens on `host`."""
    if host == ALL_INTERFACES and (interfaces := list_private_interfaces()):
        return interfaces[0]["address"]
    if host in (ALL_INTERFACES, "::"):
        return f"{socket.gethostname().partition('.')[0]}.local"
    return f"[{host}]" if ":" in host else host
