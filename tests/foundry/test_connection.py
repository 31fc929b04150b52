"""The connection check diagnoses each failure, for each kind of origin that serves Foundry."""

import re
import ssl
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.chromium import launch_chromium


def expect_diagnosis(tab, diagnosis):
    expect(tab.connection.locator("[data-diagnosis]")).to_have_attribute("data-diagnosis", diagnosis)


def test_a_wrong_code_a_stopped_engine_and_another_protocol_version_are_diagnosed(world):
    gm = world.open_tab("gm")
    gm.submit_pairing_code(world.engine.url)
    expect(gm.connection.get_by_role("alert")).to_contain_text("That is not a pairing code")
    gm.submit_pairing_code(f"{world.engine.ws}#wrong")
    expect_diagnosis(gm, "bad_key")
    world.engine.stop()
    gm.submit_pairing_code(world.engine.pairing)
    expect_diagnosis(gm, "stopped")
    world.engine.start()
    expect_diagnosis(gm, "open")

    other_world_tab = world.open_tab("gm", world_id="another")
    other_world_tab.click_launcher()
    expect_diagnosis(other_world_tab, "unpaired")

    def serve_older_protocol_version(route):
        response = route.fetch()
        route.fulfill(response=response, body=re.sub(r"(PROTOCOL\w* = )1", r"\g<1>0", response.text()))

    other_world_tab.page.route("**/client/*.js", serve_older_protocol_version)
    other_world_tab.reload().submit_pairing_code(world.engine.pairing)
    expect_diagnosis(other_world_tab, "wrong_protocol")


@pytest.fixture
def ssl_context(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=foundry.example"]
    subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@pytest.fixture
def public_worlds(browser, make_world, ssl_context):
    """An http and an https world on loopback, in a Chromium that treats both as public hosts."""
    http_world, https_world = make_world(), make_world(ssl_context=ssl_context)
    ports = [port for world in (http_world, https_world) for port in (world.file_server.server_port, world.hub.port)]
    overrides = ",".join(f"127.0.0.1:{port}=public" for port in ports)
    public_browser = launch_chromium(
        browser.browser_type,
        "--host-resolver-rules=MAP *.example 127.0.0.1",
        f"--ip-address-space-overrides={overrides}",
    )
    for world, scheme in [(http_world, "http"), (https_world, "https")]:
        world.browser, world.origin = public_browser, f"{scheme}://foundry.example:{world.file_server.server_port}"
    yield http_world, https_world
    public_browser.close()


def test_blocked_connections_from_a_public_host_are_diagnosed(public_worlds):
    http_world, https_world = public_worlds
    gm = http_world.open_tab("gm")
    gm.submit_pairing_code(http_world.engine.pairing)
    expect_diagnosis(gm, "public_http")

    gm = https_world.open_tab("gm")
    gm.submit_pairing_code(https_world.engine.pairing.replace("127.0.0.1", "engine.example"))
    expect_diagnosis(gm, "mixed")
    gm.submit_pairing_code(https_world.engine.pairing)
    expect_diagnosis(gm, "permission")
    gm.page.context.grant_permissions(["local-network-access"])
    expect_diagnosis(gm, "open")
