"""What a player's card and odds show of a hidden runner."""

from playwright.sync_api import expect


def test_hiding_a_runner_clears_the_players_card_and_explains_the_odds(start_chase):
    remote_gm = start_chase(edge="Guard", share_odds=True)
    ines, gm = remote_gm.open_chase_page("Ines", width=400), remote_gm.open_chase_page()
    remote_gm.send_command(ines, "declare", pool="wits + athletics")
    remote_gm.send_command(ines, "roll", runner="Guard", faces=[8, 2, 2, 2, 2])
    expect(ines.card.locator(".hl-spotlight")).to_contain_text("Guard")
    expect(ines.card.locator("[aria-live]")).to_contain_text("Guard")

    remote_gm.send_command(ines, "set", runner="Guard", hidden="all")
    assert "Guard" not in ines.card.inner_html()
    expect(gm.page.locator(".hl-odds").get_by_role("status")).to_contain_text("hidden")
    expect(ines.page.locator(".hl-odds")).to_have_count(0)

    remote_gm.send_command(ines, "undo")
    expect(ines.page.locator(".hl-chances")).to_be_visible()
    expect(gm.page.locator(".hl-odds").get_by_role("status")).to_have_count(0)
