"""The module's windows and cards pass axe, fit a small screen and work by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.foundry.module_files import read_messages
from tests.support.accessibility import find_violations

MAX_TAB_PRESSES = 100


def find_problems(tab):
    """Return each window, message or dialog that overflows, and axe's violations in the module's elements."""
    overflowing = tab.page.evaluate(
        """[...document.querySelectorAll(".window-content, .hl-message, dialog")]
          .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.outerHTML.slice(0, 300))"""
    )
    return overflowing + find_violations(tab.page, ".hl-card")


@pytest.mark.parametrize(("theme", "language"), [("light", "en"), ("dark", "ru")])
def test_every_window_passes_axe(world, theme, language):
    messages = read_messages(language)
    gm = world.open_tab("gm", theme=theme, language=language)
    gm.select_tokens("m", "g1")
    gm.click_launcher()
    expect(gm.connection.locator("input")).to_be_focused()
    assert find_problems(gm) == []
    gm.page.keyboard.insert_text(world.engine.pairing)
    gm.page.keyboard.press("Enter")
    expect(gm.setup.locator(".hl-entrant")).to_have_count(2)
    assert find_problems(gm) == []
    gm.setup.locator("button[type=submit]").click()

    gm.wait_for_gm_controls().select_tokens("g2")
    gm.click_button(messages["HEADLONG.vtt_add_selected"])
    expect(gm.dialog.get_by_role("combobox")).to_be_visible()
    assert find_problems(gm) == []
    gm.page.keyboard.press("Escape")
    gm.send_command("edge", runner="Guard")
    gm.send_command("declare", pool="dexterity + athletics", story="Over the fence")
    gm.send_command("roll", runner="Guard", faces=[10, 10, 10, 8, 8, 8])
    expect(gm.chat.get_by_role("button", name=messages["HEADLONG.vtt_journal"])).to_be_visible()
    assert find_problems(gm) == []
    gm.click_button(messages["HEADLONG.vtt_chases"])
    gm.click_button(messages["HEADLONG.vtt_lobby"], gm.dialog)
    expect(gm.lobby.locator(".hl-tile").first).to_be_visible()
    assert find_problems(gm) == []


def test_the_next_action_and_undo_are_in_the_viewport_on_a_small_screen(world):
    gm = world.open_paired_tab()
    gm.page.set_viewport_size({"width": 1366, "height": 768})
    gm.start_chase(["Actor.mara", "Actor.ilya", *["Actor.guard"] * 8])
    for name in ("Start the turn", "Undo"):
        expect(gm.tracker.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    gm.tracker.locator(".hl-title").scroll_into_view_if_needed()
    gm.send_command("declare", pool="dexterity + athletics")
    expect(gm.tracker.get_by_role("button", name="Roll for Mara")).to_be_in_viewport(ratio=1)
    gm.send_command("give_up", runner="Mara")
    gm.send_command("give_up", runner="Ilya")
    expect(gm.tracker.get_by_role("button", name="Write a journal entry")).to_be_in_viewport(ratio=1)


def focus_by_tab_key(tab, control):
    """Press Tab until `control` has focus. Foundry binds Tab to the canvas unless the module stops the event."""
    control.wait_for()
    for _ in range(MAX_TAB_PRESSES):
        if control.evaluate("control => control === document.activeElement"):
            return
        tab.page.keyboard.press("Tab")
    expect(control).to_be_focused()


def test_the_keyboard_alone_starts_and_plays_a_chase(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    ann.chat.focus()
    gm.select_tokens("m", "g1")
    gm.click_launcher()
    expect(gm.setup.get_by_label("Name", exact=True).last).to_have_value("Guard")
    focus_by_tab_key(gm, gm.setup.get_by_role("button", name="Start the chase"))
    gm.page.keyboard.press("Enter")
    focus_by_tab_key(
        gm.wait_for_gm_controls(), gm.tracker.locator("[data-prompt=edge]").get_by_role("button", name="Mara")
    )
    gm.page.keyboard.press("Space")

    expect(ann.tracker).to_contain_text("Mara has the Edge")
    expect(ann.chat, "a window that opens by itself takes no focus").to_be_focused()
    ann.chat.get_by_role("button").first.focus()
    focus_by_tab_key(ann, ann.chat.locator(".hl-idea").first)
    ann.page.keyboard.press("Space")
    focus_by_tab_key(ann, ann.chat.get_by_role("button", name="Propose to the GM"))
    ann.page.keyboard.press("Space")
    expect(gm.tracker.get_by_role("button", name="Accept")).to_be_visible()
