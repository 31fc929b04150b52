"""A chase that cannot be computed to its end shows each chance as a range."""

import re

from playwright.sync_api import expect

from tests.support.browser import TIMEOUT_MS
from tests.web.chase_data import build_house_ruleset

# No sample of a duel reaches this target within the sampler's turn limit.
UNREACHABLE_TARGET = 9000
SAMPLING_TIMEOUT_MS = 4 * TIMEOUT_MS


def test_the_setup_form_and_the_card_show_a_range(gm):
    gm.import_file("marathon.chase", build_house_ruleset(UNREACHABLE_TARGET).encode())
    expect(gm.get_field("Rules")).to_have_value("marathon")
    gm.get_field("Name").first.fill("Ann")
    expect(gm.page.locator(".hl-setup-gist")).to_contain_text(re.compile(r"Ann \d+–\d+%"), timeout=SAMPLING_TIMEOUT_MS)

    gm.click_button("Start the chase")
    gm.card.wait_for()
    gm.page.set_viewport_size({"width": 300, "height": 900})
    chance = gm.page.locator(".hl-chances b").first
    expect(chance).to_have_text(re.compile(r"^\d+–\d+%$"), timeout=SAMPLING_TIMEOUT_MS)
    assert gm.find_overflowing_elements() == []
