"""The GM turns access from the local network on and off while the engine runs."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from headlong.server.network_access import list_private_interfaces
from tests.support.chases import POOL, create_duel_scene
from tests.support.instrumentation import run_instrumented_engine
from tests.support.network import list_listening_addresses, require_private_address
from tests.support.protocol_client import ProtocolClient, RefusalError

LOOPBACK = "127.0.0.1"
OFF_STATUS = {"address": None, "lost": False}

# While the file "offline" exists, the computer appears to have no network interface.
REMOVABLE_INTERFACES = """
import pathlib, psutil

list_addresses = psutil.net_if_addrs
psutil.net_if_addrs = lambda: {} if pathlib.Path(__file__).with_name("offline").exists() else list_addresses()
"""


def connect_by_address(engine, address, key):
    assert list_listening_addresses(engine) & {address, "0.0.0.0"}
    return ProtocolClient(f"ws://{address}:{engine.port}/ws", key)


def test_access_is_off_until_the_gm_turns_it_on_and_again_after_a_restart(engine):
    gm, key = engine.connect_gm(), engine.get_player_key("Ann")
    address, chase = require_private_address(gm), gm.start(create_duel_scene())
    assert gm.request("engine_status")["network"] == OFF_STATUS
    assert engine.connect(key).expect_refusal("network_access", address=address).code == "gm_only"
    for unlisted_address in "0.0.0.0", "::", "localhost", LOOPBACK:
        assert gm.expect_refusal("network_access", address=unlisted_address).code == "not_local_address"
    assert list_listening_addresses(engine) == {LOOPBACK}

    for _ in range(2):
        gm.request("network_access", address=address)
        gm.request("network_access", address=address)
        assert list_listening_addresses(engine) == {LOOPBACK, address}
        invitation = gm.request("invite", name="Ann")
        assert (invitation["link"], invitation["local"]) == (f"http://{address}:{engine.port}/#key={key}", False)
        with pytest.raises(RefusalError, match="bad_key"):
            connect_by_address(engine, address, "0" * 32)
        with connect_by_address(engine, address, key) as ann:
            ann.watch(chase)
            gm.request("network_access", address=None)
            with pytest.raises(ConnectionClosed):
                ann.receive("update")
        assert list_listening_addresses(engine) == {LOOPBACK}
        assert gm.request("invite", name="Ann") == {"name": "Ann", "link": f"{engine.url}/#key={key}", "local": True}

    assert gm.send_command(chase, "declare", pool=POOL) == 1
    gm.request("network_access", address=address)
    engine.restart()
    assert list_listening_addresses(engine) == {LOOPBACK}


def test_access_that_the_host_option_gave_can_be_turned_off(engine):
    engine.stop()
    gm = engine.start("--host=0.0.0.0").connect_gm()
    address = require_private_address(gm)
    assert gm.request("engine_status")["network"] == {"address": address, "lost": False}
    with connect_by_address(engine, address, engine.token) as remote_gm:
        remote_gm.request("network_access", address=None)
        with pytest.raises(ConnectionClosed):
            remote_gm.request("ping")
    assert list_listening_addresses(engine) == {LOOPBACK}
    assert (
        gm.request("engine_status")["network"] == engine.connect_gm().request("engine_status")["network"] == OFF_STATUS
    )
    engine.stop()
    assert engine.process.returncode == 0


def test_an_occupied_port_and_a_lost_address_are_reported(tmp_path, monkeypatch):
    with run_instrumented_engine(tmp_path, monkeypatch, REMOVABLE_INTERFACES) as engine:
        gm = engine.connect_gm()
        address = require_private_address(gm)
        with socket.create_server((address, engine.port)):
            assert gm.expect_refusal("network_access", address=address).code == "port_in_use"
        assert gm.request("engine_status")["network"] == OFF_STATUS
        gm.request("network_access", address=address)
        (tmp_path / "offline").touch()
        assert gm.request("engine_status")["network"] == {"address": address, "lost": True}
        gm.request("network_access", address=None)
        assert list_listening_addresses(engine) == {LOOPBACK}


def test_only_private_addresses_are_offered_and_the_home_network_is_first(monkeypatch):
    addresses = {
        "lo": LOOPBACK,
        "docker0": "172.17.0.1",
        "VMware Network Adapter": "192.168.56.1",
        "public": "11.0.0.1",
        "carrier": "100.64.0.1",
        "unconfigured": "169.254.1.1",
        "unplugged": "192.168.0.2",
        "eth0": "10.0.0.7",
        "Wi-Fi": "192.168.1.20",
    }
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in addresses.items()}
    statistics = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: statistics)
    names = [interface["name"] for interface in list_private_interfaces()]
    assert names == ["Wi-Fi", "eth0", "VMware Network Adapter", "docker0"]
