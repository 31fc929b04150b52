"""The Workshop's panels under rulesets with teams, actions, checks and routes."""

import re

from playwright.sync_api import expect

COMPARE_TIMEOUT_MS = 180_000


def test_each_ruleset_has_a_reference_and_a_heat_map(engine, open_workshop):
    workshop, client = open_workshop(), engine.connect_gm()
    for name in "obstacles", "distance", "locations", "pursuit", "hunger":
        workshop.open_ruleset(name)
        form = client.request("form", ruleset=name)
        expect(workshop.reference).to_contain_text(form["ruleset"]["about"])
        expect(workshop.diagnostics).to_have_count(0)
        for label in "Compare", "With":
            workshop.get_field(label).select_option(name)
        workshop.click_button("Compare them")
        cancel_button = workshop.page.locator(".hl-ws-balance").get_by_text("Cancel", exact=True)
        computed_cells = workshop.heat_maps.filter(has_text=name).locator("td:not(.hl-ws-pending)")
        first_result = computed_cells.filter(has_text=re.compile(r"\d")).or_(workshop.error_message).first
        expect(first_result).to_be_visible(timeout=COMPARE_TIMEOUT_MS)
        assert workshop.error_message.all_inner_texts() == []
        # The comparison may have finished, which hides the button.
        cancel_button.dispatch_event("click")
        expect(cancel_button).to_be_hidden()
        assert workshop.find_overflowing_elements() == []
