"""“Make it fair” and progressive odds, on the card and in the set-up form."""

import re

from playwright.sync_api import expect

from tests.support.browser import TIMEOUT_MS
from tests.support.chases import create_duel_scene
from tests.web.remote_gm import RemoteGm

SEARCH_TIMEOUT_MS = 6 * TIMEOUT_MS


def find_changes(tab, percent):
    """Run a search to its end, and return the rows of its changes."""
    tab.expand_disclosure("Make it fair")
    tab.get_field("Aim for, %").fill(str(percent))
    tab.get_field("Aim for, %").press("Enter")
    expect(tab.page.locator(".hl-fair")).to_contain_text("The smallest changes", timeout=SEARCH_TIMEOUT_MS)
    return tab.page.locator(".hl-fair .hl-what-if")


def apply_change(tab, row):
    """Apply the change in `row`, and wait until the odds show its chance."""
    expected_chance = row.locator("b").inner_text()
    row.get_by_role("button").click()
    expect(tab.page.locator(".hl-fair")).to_contain_text("Applied: ")
    expect(tab.page.locator(".hl-chances b")).to_have_text(expected_chance, timeout=SEARCH_TIMEOUT_MS)


def test_the_gm_applies_and_undoes_a_change_that_no_player_is_offered(engine, open_page):
    remote = RemoteGm(engine, open_page, create_duel_scene(share_odds=True))
    gm, ann = remote.open_chase_page(), remote.open_chase_page("Ann")
    chance = gm.page.locator(".hl-chances b")
    expect(chance).to_have_text(re.compile(r"^\d+%$"), timeout=SEARCH_TIMEOUT_MS)
    first_chance = chance.inner_text()
    rows = find_changes(gm, 30)
    expect(ann.page.locator(".hl-chances b")).to_have_text(first_chance)
    expect(ann.page.get_by_text("Make it fair")).to_have_count(0)
    gm.page.set_viewport_size({"width": 300, "height": 900})
    assert gm.find_overflowing_elements() == []
    assert gm.find_violations() == []
    apply_change(gm, rows.first)
    remote.send_command(gm, "undo")
    expect(chance).to_have_text(first_chance)

    rows = find_changes(gm, 30)
    remote.send_command(gm, "set", runner="Fox", total=1)
    expect(rows).to_have_count(0)
    expect(gm.page.locator(".hl-fair")).to_contain_text("Something has changed")


def test_a_change_is_written_into_the_setup_form(gm):
    gm.click_button("Adjust: The clay sentinel")
    rows = find_changes(gm, 50)
    apply_change(gm, rows.filter(has_text="difficulties").first)
    expected_chance = gm.page.locator(".hl-chances b").inner_text()

    # Neither a search in progress nor an invalid target keeps the chase from starting.
    gm.get_field("Aim for, %").fill("10")
    gm.click_button("Find changes")
    gm.click_button("Stop")
    expect(gm.page.locator(".hl-fair")).to_contain_text("The search was stopped.")
    gm.get_field("Aim for, %").fill("500")
    gm.click_button("Start the chase")
    gm.card.wait_for()
    expect(gm.page.locator(".hl-chances b")).to_have_text(expected_chance, timeout=SEARCH_TIMEOUT_MS)


def test_an_estimate_is_refined_without_taking_the_focus(engine, open_page):
    runners = [{"name": f"{side} {i}", "side": side, "pool": 5} for side in ("prey", "pursuer") for i in range(6)]
    gm = RemoteGm(engine, open_page, create_duel_scene(runner=runners, edge="prey 0")).open_chase_page()
    summary = gm.page.locator(".hl-odds summary").first
    expect(gm.page.locator(".hl-chances b").first).to_contain_text("≈", timeout=SEARCH_TIMEOUT_MS)
    summary.focus()
    expect(summary).to_contain_text("Sampled, give or take", timeout=SEARCH_TIMEOUT_MS)
    expect(gm.page.locator(".hl-chances b").first).not_to_contain_text("≈")
    expect(summary).to_be_focused()
