"""The tutorial in docs/homebrewing.md works in the browser, with the page's own code blocks."""

import re
from pathlib import Path
from textwrap import dedent

from playwright.sync_api import expect

from tests.web.workshop.workshop_page import WorkshopPage

TUTORIAL_PATH = Path(__file__).parents[3] / "docs/homebrewing.md"


def read_code_blocks(language):
    blocks = re.findall(rf"```{language}\n(.*?) *```", TUTORIAL_PATH.read_text("utf-8"), re.DOTALL)
    return [dedent(block) for block in blocks]


def test_the_tutorial_leads_from_the_lobby_to_a_chase(gm):
    first_ruleset, *additions = read_code_blocks("chase")
    workshop = WorkshopPage(gm.page)
    gm.page.get_by_role("link", name="Workshop").click()
    workshop.click_button("New ruleset")
    workshop.get_field("Name").fill("rooftops")
    expect(workshop.get_field("Start from").locator("option:checked")).to_contain_text("Foot chase")
    workshop.click_button("Start writing")

    workshop.editor.fill(first_ruleset.replace("is crumbling", "is crumbeling"))
    expect(workshop.diagnostics).to_contain_text('Did you mean "crumbling"?')
    workshop.replace_word(workshop.diagnostics, "crumbeling", "crumbling")
    expect(workshop.check_summary).to_have_text("No problems")
    workshop.save_ruleset()

    workshop.click_button("Set up a chase")
    prey, pursuers = (gm.page.locator(f".hl-side.hl-{side}") for side in ("prey", "pursuer"))
    gm.get_field("Pool", prey).fill("6")
    gm.get_field("Pool", pursuers).fill("5")
    expect(prey).to_contain_text("Target: 5")
    gm.expand_disclosure("Details", prey)
    gm.get_field("Footing", prey).select_option(label="Crumbling")
    gm.expand_disclosure("Target: 7", prey)
    expect(prey.get_by_text("Crumbling roof")).to_be_visible()
    gm.click_button("Start the chase")
    expect(gm.card.locator(".hl-prey .hl-of")).to_contain_text("7")

    gm.page.get_by_role("link", name="Workshop").click()
    workshop.expect_open("rooftops")
    workshop.append_text("\n".join(["", *additions]))
    expect(workshop.get_button("✓ Passes A crumbling roof adds two")).to_be_visible()
    expect(workshop.check_summary).to_have_text("No problems")
    workshop.save_ruleset()
    expect(workshop.get_field("On a failure")).to_contain_text("A long fall")

    [scene_text] = read_code_blocks("toml")
    gm.open_lobby()
    gm.import_file("old_town.toml", scene_text.encode())
    gm.start_scene("Over the old town")
    expect(gm.get_runner("Mara").locator(".hl-edge-token")).to_be_visible()
