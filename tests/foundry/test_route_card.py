"""A party on a route, played by clicks on the shared card in the stand-in's tracker."""

from playwright.sync_api import expect


def test_a_player_picks_a_check_and_the_gm_plays_the_rest_of_the_party(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    party = [{"name": name, "side": "prey", "team": "The party"} for name in ("Mara", "Porter", "Guide")]
    party[0] |= {"players": ["annUser"], "traits": {"stealth": 7}}
    checks = {"athletics": 12, "stealth": 15}
    locations = [{"name": name, "checks": checks, "circumstances": {"points": 9}} for name in ("Gate", "Yard", "Quay")]
    locations += [{"name": "Smugglers' cave", "hidden": True}]
    sentinel = {"name": "Sentinel", "side": "pursuer"}
    scene = {"ruleset": "obstacles", "team": [{"name": "The party"}], "location": locations}
    gm.call_api("start", scene | {"runner": [*party, sentinel]})
    gm.wait_for_gm_controls().click_button("Start the turn")

    gm.click_button("Play all of mine")
    expect(ann.chat.locator(".hl-entry-roll")).to_have_count(2)
    expect(ann.tracker.locator(".hl-location")).to_contain_text("Yard")
    expect(ann.tracker.locator(".hl-main")).to_contain_text("65%")
    ann.click_button("Athletics")
    expect(ann.chat.locator(".hl-entry-roll").last).to_contain_text("against 12")
    expect(gm.tracker.locator(".hl-main")).to_have_count(1)
    expect(gm.tracker.locator(".hl-stop").nth(3)).to_contain_text("Smugglers")
    assert "Smugglers" not in ann.page.content()
