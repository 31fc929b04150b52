"""Text from users is never interpreted as markup."""

from playwright.sync_api import expect

from tests.web.pages import build_gm_url

MARKUP = "<img src=x onerror=alert(1)>[[1d6]]**a**"


def test_markup_in_names_and_stories_is_rendered_as_text(engine, open_page):
    runners = [
        {"name": MARKUP, "side": "prey", "players": [MARKUP], "portrait": "javascript:alert(1)"},
        {"name": "W" * 80, "side": "pursuer"},
    ]
    turn = {"pool": "wits + athletics", "story": MARKUP}
    scene = {"name": MARKUP, "about": MARKUP, "ruleset": "physical", "edge": MARKUP, "turn": turn, "runner": runners}
    engine.connect_gm().start(scene | {"circumstances": {"danger": 3}})
    gm = open_page(build_gm_url(engine), width=300)
    gm.click_button(f"Resume: {MARKUP}")
    player = open_page(gm.get_invitation_link(MARKUP), width=300)
    player.click_command(player.get_button("Propose to the GM"))
    gm.click_command(gm.get_button("Accept"))
    player.click_command(player.card.locator(".hl-roll"))
    gm.click_button(f"More for {MARKUP}")
    for tab in gm, player:
        for selector in ".hl-head h2", ".hl-prey .hl-who", ".hl-terms .hl-story", ".hl-log .hl-roll-head .hl-name":
            expect(tab.page.locator(selector)).to_have_text(MARKUP)
        expect(tab.page.locator("img")).to_have_count(0)
        assert tab.find_overflowing_elements() == []
