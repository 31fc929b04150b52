"""Storing and replacing the access keys in the GM's and the players' links."""

from playwright.sync_api import expect

from tests.web.pages import build_gm_url


def test_a_gm_and_a_player_share_one_browser(engine, open_new_page):
    gm = open_new_page(build_gm_url(engine))
    gm.start_scene("Over the rooftops")
    gm.page.context.grant_permissions(["clipboard-read"])
    gm.click_button("Invite")
    gm.click_button("Get link: Okafor")
    gm.click_button("Copy")
    link = gm.page.evaluate("navigator.clipboard.readText()")
    player = open_new_page(link, context=gm.page.context)
    player.card.wait_for()
    for tab in gm, player:
        assert "key" not in tab.page.url
        tab.page.reload()
    expect(gm.get_button("GM tools")).to_be_visible()
    expect(player.get_button("Propose to the GM")).to_be_visible()
    expect(player.get_button("GM tools")).to_have_count(0)
    expect(open_new_page(engine.url, context=gm.page.context).get_button("New chase")).to_be_visible()

    gm.click_button("Invite")
    gm.click_button("Get link: Okafor")
    gm.click_button("Replace the link")
    expect(player.page.locator("main")).to_contain_text("This link no longer works")
    expect(gm.get_field("Link for Okafor")).not_to_have_value(link)
    player.page.goto(gm.get_field("Link for Okafor").input_value())
    expect(player.get_button("Propose to the GM")).to_be_visible()

    expect(open_new_page(engine.url).page.locator("main")).to_contain_text("This table opens by a link")


def test_the_gm_replaces_their_own_link(isolated_engine, open_new_page):
    engine = isolated_engine
    gm = open_new_page(build_gm_url(engine))
    gm.expand_disclosure("Play in Foundry VTT")
    expect(gm.get_field("Pairing code")).to_have_value(engine.pairing)
    with gm.page.expect_event("load"):
        gm.click_button("Replace the GM's link and code")
    gm.expand_disclosure("Play in Foundry VTT")
    expect(gm.get_field("Pairing code")).not_to_have_value(engine.pairing)
    expect(open_new_page(build_gm_url(engine)).page.locator("main")).to_contain_text("no longer works")
