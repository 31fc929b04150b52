"""The Workshop loses neither unsaved text nor a change that another program makes to the file."""

import pytest
from playwright.sync_api import expect

from tests.web.chase_data import build_house_ruleset, write_ruleset
from tests.web.pages import build_gm_url
from tests.web.workshop.workshop_page import WorkshopPage

HOUSE_TEXT = build_house_ruleset(target=6)
EDITED_TEXT = HOUSE_TEXT + "# Edited\n"
EXTERNAL_TEXT = HOUSE_TEXT + "# External\n"


@pytest.fixture
def conflicted_workshop(workshop, house_path):
    """The Workshop with an unsaved EDITED_TEXT, after another program has written EXTERNAL_TEXT to the file."""
    workshop.append_text("# Edited\n")
    house_path.write_text(EXTERNAL_TEXT)
    expect(workshop.conflict_notice).to_be_visible()
    return workshop


def test_a_draft_persists_across_navigation_and_a_reload_until_it_is_saved(workshop, house_path):
    workshop.append_text("# Edited\n")
    workshop.open_ruleset("physical")
    workshop.open_ruleset("house")
    workshop.open_lobby()
    workshop.page.get_by_role("link", name="Workshop").click()
    workshop.page.reload()
    expect(workshop.editor).to_have_value(EDITED_TEXT)
    assert house_path.read_text() == HOUSE_TEXT
    workshop.editor.press("Control+s")
    expect(workshop.save_status).to_have_text("Saved")
    assert house_path.read_text() == EDITED_TEXT

    house_path.write_text(EXTERNAL_TEXT)
    workshop.page.reload()
    expect(workshop.editor).to_have_value(EXTERNAL_TEXT)


def test_two_tabs_share_one_draft(workshop, engine, open_new_page):
    other_tab = WorkshopPage(open_new_page(build_gm_url(engine, page="workshop"), context=workshop.page.context).page)
    other_tab.open_ruleset("house")
    workshop.append_text("# Edited\n")
    expect(other_tab.editor).to_have_value(EDITED_TEXT)
    other_tab.append_text("# More\n")
    expect(workshop.editor).to_have_value(EDITED_TEXT + "# More\n")
    other_tab.save_ruleset()
    expect(workshop.save_status).to_have_text("Saved")


def test_unmodified_text_is_reloaded_when_the_file_changes(workshop, house_path):
    house_path.write_bytes(EXTERNAL_TEXT.replace("\n", "\r\n").encode())
    expect(workshop.editor).to_have_value(EXTERNAL_TEXT)
    expect(workshop.save_status).to_have_text("Saved")


def test_save_does_not_overwrite_an_external_change_even_after_a_reload(conflicted_workshop, house_path):
    conflicted_workshop.page.reload()
    conflicted_workshop.click_button("Save")
    expect(conflicted_workshop.error_message).to_be_visible()
    expect(conflicted_workshop.conflict_notice).to_be_visible()
    expect(conflicted_workshop.editor).to_have_value(EDITED_TEXT)
    assert house_path.read_text() == EXTERNAL_TEXT


def test_a_conflicting_draft_can_be_saved_as_a_copy(conflicted_workshop, house_path):
    conflicted_workshop.click_button("Save my text as a copy")
    conflicted_workshop.click_button("Save the copy")
    conflicted_workshop.expect_open("house_2")
    assert (house_path.read_text(), house_path.with_name("house_2.chase").read_text()) == (EXTERNAL_TEXT, EDITED_TEXT)
    conflicted_workshop.open_ruleset("house")
    expect(conflicted_workshop.editor).to_have_value(EXTERNAL_TEXT)


def test_an_external_change_can_be_overwritten_after_it_is_displayed(conflicted_workshop, house_path):
    conflicted_workshop.expand_disclosure("Show what the file says now")
    expect(conflicted_workshop.conflict_notice).to_contain_text("# External")
    conflicted_workshop.click_button("Replace this with my text")
    expect(conflicted_workshop.save_status).to_have_text("Saved")
    assert house_path.read_text() == EDITED_TEXT


def test_discarding_a_draft_can_be_undone(conflicted_workshop):
    conflicted_workshop.click_button("Use the file's text")
    expect(conflicted_workshop.editor).to_have_value(EXTERNAL_TEXT)
    conflicted_workshop.click_button("Bring my changes back")
    expect(conflicted_workshop.editor).to_have_value(EDITED_TEXT)
    expect(conflicted_workshop.conflict_notice).to_be_visible()


def test_a_deleted_file_can_be_written_again(workshop, house_path):
    house_path.unlink()
    expect(workshop.save_status).to_contain_text("Its file is gone")
    workshop.page.reload()
    workshop.save_ruleset()
    assert house_path.read_text() == HOUSE_TEXT


def test_a_save_completes_after_the_engine_restarts(isolated_engine, open_new_page):
    engine = isolated_engine
    house_path = write_ruleset(engine, "house", HOUSE_TEXT)
    workshop = WorkshopPage(open_new_page(build_gm_url(engine, page="workshop")).page)
    workshop.open_ruleset("house")
    engine.stop()
    workshop.append_text("# Edited\n")
    expect(workshop.check_summary).to_contain_text("The engine is away")
    workshop.click_button("Save")
    expect(workshop.save_status).to_contain_text("when the engine is back")
    engine.start()
    expect(workshop.save_status).to_have_text("Saved")
    expect(workshop.check_summary).to_have_text("No problems")
    assert house_path.read_text() == EDITED_TEXT
