"""“Make it fair” and progressive odds in the Foundry stand-in."""

import copy

from playwright.sync_api import expect

from tests.support.browser import TIMEOUT_MS

SEARCH_TIMEOUT_MS = 6 * TIMEOUT_MS


def apply_first_change(tab, window, percent):
    """Wait until the odds in `window` show the chance of the change."""
    window.locator("summary", has_text="Make it fair").click(timeout=SEARCH_TIMEOUT_MS)
    window.get_by_label("Aim for, %").fill(str(percent))
    tab.click_button("Find changes", window)
    expect(window.locator(".hl-fair")).to_contain_text("The smallest changes", timeout=SEARCH_TIMEOUT_MS)
    expected_chance = window.locator(".hl-fair .hl-what-if b").first.inner_text()
    tab.click_button("Apply: ", window)
    expect(window.locator(".hl-chances b")).to_have_text(expected_chance, timeout=SEARCH_TIMEOUT_MS)
    return expected_chance


def test_changes_are_applied_to_linked_runners_in_setup_and_in_play(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    gm.select_tokens("m", "g1")
    gm.click_launcher()
    setup_chance = apply_first_change(gm, gm.setup, 40)
    gm.click_button("Start the chase", gm.setup)
    expect(gm.wait_for_gm_controls().tracker.locator(".hl-chances b")).to_have_text(setup_chance)
    gm.send_command("set", runner="Guard", hidden="no")
    gm.send_command("set", share_odds=True)
    chance = apply_first_change(gm, gm.tracker, 70)
    expect(ann.tracker.locator(".hl-chances b")).to_have_text(chance)
    expect(ann.page.get_by_text("Make it fair")).to_have_count(0)
    gm.send_command("undo")
    expect(gm.tracker.locator(".hl-chances b")).to_have_text(setup_chance)


def test_refinements_reach_players_without_a_document_being_written(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    runners = [{"name": f"{side} {i}", "side": side, "pool": 5} for side in ("prey", "pursuer") for i in range(8)]
    runners[0]["players"] = ["annUser"]
    gm.call_api("start", {"ruleset": "physical", "share_odds": True, "runner": runners})
    chance = ann.tracker.locator(".hl-chances b").first
    expect(chance).to_contain_text("≈", timeout=SEARCH_TIMEOUT_MS)
    expect(ann.chat.locator(".hl-card").first).to_be_attached()
    documents = copy.deepcopy(world.hub.documents)
    expect(chance).not_to_contain_text("≈", timeout=SEARCH_TIMEOUT_MS)
    assert world.hub.documents == documents
    assert "give or take" not in repr(documents)
