"""Creating, importing, comparing and exporting rulesets in the Workshop."""

import re

from playwright.sync_api import expect

from tests.web.pages import build_gm_url
from tests.web.workshop.workshop_page import WorkshopPage

COMPARE_TIMEOUT_MS = 180_000
TEXT_WITH_ERRORS = """
circumstance footing "Footing": firm | slick
catgory footing "Footing"
  +2 "Slick tiles" if self.footing is slik
consequence long_fall "A long fall
  lose 2 successes
example "Slick tiles count"
  given self.footing = slick
  expect target = 7
"""


def test_a_ruleset_is_corrected_compared_exported_and_played_on_another_server(
    open_workshop, open_new_page, isolated_engine
):
    workshop = open_workshop()
    workshop.get_field("Name").fill("Roof Tops")
    workshop.click_button("Start writing")
    workshop.expect_open("roof_tops")
    expect(workshop.check_summary).to_have_text("No problems")

    workshop.append_text(TEXT_WITH_ERRORS)
    workshop.replace_word(workshop.diagnostics.filter(has_text='"category"'), "catgory", "category")
    workshop.diagnostics.filter(has_text="quot").click()
    workshop.page.keyboard.press("End")
    workshop.page.keyboard.type('"')
    workshop.replace_word(workshop.diagnostics.filter(has_text='"slick"'), "slik", "slick")
    expect(workshop.check_summary).to_have_text("No problems")
    expect(workshop.get_button("✓ Passes Slick tiles count")).to_be_visible()
    expect(workshop.reference.locator("mark")).to_contain_text(["Slick tiles", "A long fall"])

    expect(workshop.get_field("Compare")).to_have_value("physical")
    workshop.click_button("Save and compare")
    expect(workshop.heat_maps).to_have_count(3, timeout=COMPARE_TIMEOUT_MS)
    expect(workshop.page.get_by_text("No difference here")).to_be_visible()
    workshop.get_field("Footing", workshop.page.get_by_role("group", name="Prey")).select_option("slick")
    workshop.get_field("On a failure").select_option(label="A long fall")
    workshop.click_button("Compare them")
    expect(workshop.page.get_by_text("Athletics, A long fall")).to_be_visible(timeout=COMPARE_TIMEOUT_MS)
    changes = workshop.heat_maps.last.locator("tbody td").all_inner_texts()
    assert all(change.startswith("−") for change in changes[::11])  # The diagonal, where the pools are equal.
    name, content = workshop.export_ruleset()

    friend = WorkshopPage(open_new_page(build_gm_url(isolated_engine, page="workshop")).page)
    friend.import_file(name, content)
    friend.expect_open("roof_tops")
    friend.click_button("Set up a chase")
    prey = friend.page.locator(".hl-side.hl-prey")
    friend.get_field("Name", prey).fill("Mara")
    friend.expand_disclosure("Details", prey)
    friend.get_field("Footing", prey).select_option("slick")
    friend.click_button("Start the chase")
    friend.expect_score("Mara", 0, 7)


def test_a_bundled_ruleset_is_read_only_and_can_be_extended(open_workshop):
    workshop = open_workshop()
    workshop.open_ruleset("social")
    expect(workshop.check_summary).to_have_text("No problems")
    expect(workshop.editor).not_to_be_editable()
    workshop.click_button("Start my own from this")
    workshop.page.keyboard.type("social\n")
    expect(workshop.error_message).to_contain_text("social")
    workshop.get_field("Name").fill("ballroom")
    workshop.page.keyboard.press("Enter")
    workshop.expect_open("ballroom")
    expect(workshop.editor).to_have_value(re.compile("^extends social$", re.M))
    expect(workshop.editor).to_be_focused()


def test_an_import_under_a_name_in_use_can_keep_both(workshop, house_path):
    original_bytes = house_path.read_bytes()
    workshop.import_file("house (1).chase", '\ufeffruleset "Чужие"\r\nextends physical\r\n'.encode())
    workshop.click_button("Keep both")
    workshop.get_field("Name").fill("theirs")
    workshop.click_button("Import under this name")
    workshop.expect_open("theirs")
    expect(workshop.editor).to_have_value('ruleset "Чужие"\nextends physical\n')
    assert house_path.read_bytes() == original_bytes

    workshop.import_file("old.chase", 'ruleset "Чужие"'.encode("cp1251"))
    expect(workshop.error_message).to_contain_text(re.compile("old.chase.*Save As.*UTF-8"))


def test_a_comparison_shows_progress_and_is_marked_stale_after_a_save(workshop):
    workshop.editor.fill('ruleset "House rules"\nextends d20\n')
    workshop.get_field("Compare").select_option("clocks")
    workshop.click_button("Save and compare")
    expect(workshop.heat_maps).to_have_count(3)
    progress = workshop.page.locator("progress")
    expect(progress).to_be_hidden()
    assert progress.evaluate("bar => bar.value") > 1
    workshop.append_text("# A note\n")
    workshop.save_ruleset()
    expect(workshop.page.locator(".hl-ws-stale")).to_contain_text("Compare again")
