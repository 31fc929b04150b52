"""Renaming, deleting, restoring, replacing and exporting a ruleset."""

from playwright.sync_api import expect

from tests.support.accessibility import find_violations
from tests.web.workshop.workshop_page import WorkshopPage


def select_file(workshop, button_name, file_name, text):
    with workshop.page.expect_file_chooser() as chooser:
        workshop.click_button(button_name)
    chooser.value.set_files({"name": file_name, "mimeType": "text/plain", "buffer": text.encode()})


def test_a_rename_is_followed_by_children_and_other_tabs_and_a_deletion_is_undone(engine, workshop, open_workshop):
    page, directory = workshop.page, engine.data / "rulesets"
    engine.connect_gm().request("save_ruleset", name="child", text="extends house # mine\n", version=None)
    second_tab = WorkshopPage(page.context.new_page())
    second_tab.page.goto(page.url)
    second_tab.open_ruleset("house")
    other_browser = open_workshop()
    other_browser.open_ruleset("house")
    other_browser.append_text("# unsaved elsewhere\n")
    workshop.append_text("# unsaved here\n")

    workshop.click_button("Rename")
    expect(page.locator(".hl-ws-asking")).to_contain_text("will follow: child.")
    page.get_by_label("Name", exact=True).fill("child")
    page.keyboard.press("Enter")
    expect(workshop.error_message).to_contain_text("already a ruleset")
    page.get_by_label("Name", exact=True).fill("Night run")
    page.keyboard.press("Enter")
    for tab in (workshop, second_tab, other_browser):
        tab.expect_open("night_run")
        expect(tab.page.locator("option[value=house]")).to_have_count(0)
    expect(second_tab.save_status).to_have_text("Saved")
    assert other_browser.editor.input_value().endswith("# unsaved elsewhere\n")
    assert (directory / "child.chase").read_text(encoding="utf-8") == "extends night_run # mine\n"
    second_tab.page.close()

    workshop.append_text("# typed before deleting\n")
    text = workshop.editor.input_value()
    workshop.click_button("Delete")
    expect(page.locator(".hl-ws-asking")).to_contain_text("until it is restored: child.")
    workshop.click_button("Delete the ruleset")
    restore_button = page.get_by_role("button", name="Restore: night_run")
    expect(restore_button).to_be_visible()
    expect(page.locator("option[value=night_run]")).to_have_count(0)
    assert not (directory / "night_run.chase").exists()
    restore_button.click()
    expect(workshop.editor).to_have_value(text)
    expect(workshop.save_status).to_have_text("Saved")


def test_a_newer_file_replaces_a_ruleset_after_a_preview_and_an_export_with_errors_asks(engine, workshop, house_path):
    page, old_text = workshop.page, house_path.read_text(encoding="utf-8")
    new_text = old_text.replace("target 6", "target 9")
    select_file(workshop, "Import a file", "House (1).chase", old_text)
    expect(page.get_by_role("heading", name="is the same as your house")).to_be_visible()
    select_file(workshop, "Replace from a file", "from_anna.chase", new_text)
    expect(page.locator(".hl-ws-diff-source ins")).to_have_text("Added: target 9")
    expect(page.get_by_role("region", name="What changes for players").locator("del")).to_contain_text("6")
    assert find_violations(page) == []
    assert house_path.read_text(encoding="utf-8") == old_text
    workshop.click_button("Replace mine")
    expect(workshop.editor).to_have_value(new_text)
    workshop.click_button("Deleted and replaced")
    page.get_by_role("button", name="Restore: house").click()
    expect(workshop.editor).to_have_value(old_text)

    workshop.append_text("\nnonsense here\n")
    workshop.click_button("Export")
    expect(page.get_by_text("These rules have problems to fix: 1.")).to_be_visible()
    with page.expect_download() as download:
        workshop.click_button("Export anyway")
    assert download.value.path().read_text(encoding="utf-8").endswith("nonsense here\n")
