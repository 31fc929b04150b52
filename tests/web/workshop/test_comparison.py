"""The Balance panel fills its maps as cells arrive, can be cancelled, and takes whole scenes."""

from playwright.sync_api import expect

COMPARE_TIMEOUT_MS = 180_000


def test_a_comparison_is_cancelled_and_another_plays_a_whole_scene(workshop):
    computed_cells = workshop.heat_maps.locator("tbody td:not(.hl-ws-pending)")
    pending_cells = workshop.heat_maps.locator(".hl-ws-pending")
    workshop.get_field("Compare").select_option("locations")
    workshop.get_field("With").select_option("distance")
    workshop.click_button("Compare them")
    expect(computed_cells.first).to_be_visible(timeout=COMPARE_TIMEOUT_MS)
    workshop.click_button("Cancel")
    expect(workshop.page.locator(".hl-ws-stale")).to_contain_text("incomplete")
    expect(pending_cells.first).to_be_visible()
    expect(workshop.get_button("Compare them")).to_be_focused()

    workshop.get_field("Compare").select_option("clocks")
    workshop.get_field("With").select_option("d20")
    workshop.get_field("In").select_option(label="The harbour watch")
    expect(workshop.page.locator(".hl-ws-duel")).to_be_hidden()
    workshop.click_button("Compare them")
    expect(workshop.page.get_by_text("The whole scene as given")).to_be_visible(timeout=COMPARE_TIMEOUT_MS)
    expect(computed_cells).to_have_count(75)
    expect(workshop.heat_maps.first.locator("tbody th")).to_have_text(["−2", "−1", "0", "+1", "+2"])
    workshop.page.set_viewport_size({"width": 300, "height": 900})
    assert workshop.find_overflowing_elements() == []
