"""The first page's engine panel, invitations by QR code, and the spectator's page."""

import re

from playwright.sync_api import expect

from tests.support.network import decode_qr_code, list_listening_addresses, require_private_address
from tests.support.server_process import TIMEOUT_SECONDS
from tests.web.pages import build_gm_url


def assert_usable_on_a_phone(tab):
    size = tab.page.viewport_size
    tab.page.set_viewport_size({"width": 300, "height": 720})
    assert (tab.find_overflowing_elements(), tab.find_violations()) == ([], [])
    tab.page.set_viewport_size(size)


def test_the_gm_updates_the_module_reads_a_problem_and_quits(isolated_engine, open_new_page):
    engine = isolated_engine
    module = engine.foundry_directory / "Data/modules/headlong"
    module.mkdir(parents=True)
    (module / "module.json").write_text('{"id": "headlong", "version": "0.1.0"}')
    gm = open_new_page(build_gm_url(engine))
    panel = gm.page.get_by_role("region", name="The engine")
    expect(panel).to_contain_text("Foundry module 0.1.0 is installed, and differs")
    gm.click_button("Update the module")
    expect(panel).to_contain_text("matches the engine")
    assert (module / "foundry/main.js").is_file()

    gm.start_scene("Over the rooftops")
    (engine.data / "rulesets/broken.chase").write_text("extends <b>nothing</b>")
    gm.page.get_by_role("link", name="Problems: 1").click()
    problems = gm.page.get_by_role("region", name="Problems since Headlong started")
    expect(problems).to_contain_text("extends <b>nothing</b>")
    engine.connect_player("Ann")
    expect(panel).to_contain_text("Connected now: Ann.")
    assert_usable_on_a_phone(gm)
    gm.click_button("Dismiss")
    expect(problems).to_have_count(0)

    gm.click_button("Quit")
    expect(gm.dialog).to_contain_text("Connected now: Ann.")
    gm.click_button("Quit Headlong")
    expect(gm.page.locator("main")).to_contain_text("Headlong has stopped")
    assert engine.process.wait(TIMEOUT_SECONDS) == 0
    engine.start()
    expect(panel).to_contain_text("Nobody else is connected.")


def test_a_player_joins_by_qr_code_while_network_access_is_on(isolated_engine, open_new_page):
    engine = isolated_engine
    with engine.connect_gm() as client:
        address = require_private_address(client)
    gm = open_new_page(build_gm_url(engine))
    gm.start_scene("Over the rooftops")
    gm.click_button("Invite")
    gm.click_button("Get link: Okafor")
    link_field, qr_code = gm.get_field("Link for Okafor"), gm.dialog.get_by_role("img", name="QR code: Link for Okafor")
    expect(gm.dialog).to_contain_text("This link works only on this computer")
    gm.click_button("Let phones join…")
    expect(gm.dialog).to_contain_text("not encrypted")
    assert_usable_on_a_phone(gm)
    assert list_listening_addresses(engine) == {"127.0.0.1"}

    gm.click_button("Turn on network access")
    old_link = decode_qr_code(qr_code)
    expect(link_field).to_have_value(old_link)
    gm.click_button("Replace the link")
    expect(link_field).not_to_have_value(old_link)
    link = decode_qr_code(qr_code)
    assert link == link_field.input_value()
    assert link.startswith(f"http://{address}:{engine.port}/")
    player = open_new_page(link, width=360)
    expect(player.get_button("Propose to the GM")).to_be_enabled()
    expect(gm.dialog.locator(".hl-seat", has_text="Okafor")).to_contain_text("Connected")
    assert_usable_on_a_phone(gm)

    gm.click_button("Turn off network access")
    expect(player.get_button("Propose to the GM")).to_be_disabled()
    expect(qr_code).to_have_count(0)
    expect(gm.dialog).to_contain_text("Nobody else is connected.")
    gm.click_button("Let phones join…")
    gm.click_button("Turn on network access")
    expect(player.get_button("Propose to the GM")).to_be_enabled()


def test_a_television_follows_the_chase_that_the_gm_shows(gm, open_new_page):
    gm.start_scene("Over the rooftops")
    gm.click_button("Invite")
    gm.click_button("Get link: Spectators")
    television = open_new_page(gm.get_field("Link for spectators").input_value())
    television.page.set_viewport_size({"width": 1280, "height": 720})
    expect(gm.dialog).to_contain_text("spectator screens (1)")
    gm.close_dialog()
    gm.start_turn()
    television.wait_for_revision_of(gm)
    expect(television.card).to_be_in_viewport(ratio=0.99)
    expect(television.page.locator("[data-prompt], .hl-toolbar button").filter(visible=True)).to_have_count(0)
    assert television.find_violations() == []
    television.click_button("Full screen")
    expect(television.page.locator("body > header")).to_be_hidden()

    gm.open_lobby()
    gm.page.get_by_role("button", name=re.compile("^Start: (?!Over the rooftops)")).first.click()
    gm.click_button("Invite")
    expect(gm.dialog).to_contain_text("They do not see this chase.")
    expect(television.card).to_contain_text("Okafor")
    gm.click_button("Show this chase")
    expect(television.page).to_have_title(gm.page.title().removeprefix("Your move · "))
    gm.click_button("Stop showing")
    expect(television.page.locator("main")).to_have_text("Waiting for the GM to show a chase.")
