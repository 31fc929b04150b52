"""The cards with a screen reader, by keyboard, in a narrow viewport and under a host page's styles."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.chase_data import MUSEUM_SCENE
from tests.web.pages import build_gm_url


@pytest.mark.parametrize(("color_scheme", "width"), [("light", 1280), ("dark", 300)])
def test_every_card_and_form_passes_axe_and_fits(engine, open_page, color_scheme, width):
    gm = open_page(build_gm_url(engine), width=width, color_scheme=color_scheme)

    def check_page(tab, ready_selector):
        tab.page.locator(ready_selector).first.wait_for()
        # An expanded disclosure may render nested ones.
        for _ in range(2):
            tab.page.evaluate("for (const details of document.querySelectorAll('details')) details.open = true")
        assert tab.find_violations() == [], ready_selector
        assert tab.find_overflowing_elements() == [], ready_selector

    def check_menu(button_label):
        gm.click_button(button_label)
        check_page(gm, ".hl-menu")
        for label in gm.dialog.locator(".hl-opens").all_inner_texts():
            gm.click_button(label, gm.dialog)
            if label == "Swap the rules":
                gm.get_field("New rules").select_option("vehicle")
                gm.dialog.locator(".hl-change").first.wait_for()
            check_page(gm, ".hl-dialog-body > .hl-stack > :visible")
            gm.click_button("Back")
        gm.click_button("Close")

    check_page(gm, ".hl-tile")
    gm.click_button("Adjust: Over the rooftops")
    check_page(gm, ".hl-chances")
    gm.page.get_by_label("Guessing for the Edge").check()
    gm.page.get_by_label("Players may throw real dice").check()
    gm.get_field("Edge").select_option(label="Decide at the table")
    gm.click_button("Start the chase")
    check_page(gm, "[data-prompt=edge]")
    gm.click_command(gm.get_button("Okafor", gm.get_prompt("edge")))
    player = open_page(gm.get_invitation_link("Okafor"), width=width, color_scheme=color_scheme)
    player.click_button(re.compile(r"All \d+"))
    check_page(player, ".hl-offer")
    player.page.locator(".hl-offer").first.click()
    player.get_runner("Okafor").locator(".hl-score").click()
    check_page(player, ".hl-throwing")
    player.click_command(player.get_button("Propose to the GM"))
    gm.wait_for_revision_of(player)
    check_page(gm, ".hl-chances")
    gm.click_command(gm.get_button("Accept"))
    check_page(player, "[data-prompt=guess]")
    player.click_command(player.get_button("1"))
    gm.click_command(gm.get_button("Pass", gm.get_prompt("guess", "Courier")))
    player.roll_successes("Okafor", 0)
    gm.wait_for_revision_of(player)
    check_menu("GM tools")
    check_menu("More for Okafor")
    gm.roll_successes("Courier", 1)
    gm.click_command(gm.get_button("Undo"))
    check_page(gm, ".hl-struck")
    player.open_tool(re.compile("Give up"), "Okafor")
    player.submit_dialog("Give up")
    check_page(gm, ".hl-ending")


def test_a_turn_is_played_by_keyboard_and_announced(museum_gm):
    gm = museum_gm
    keyboard = gm.page.keyboard

    def focus_by_tab_key(control):
        control.wait_for()
        for _ in range(80):
            keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return
        raise AssertionError(f"80 presses of Tab did not focus {control}")

    focus_by_tab_key(gm.get_button("Start the turn"))
    keyboard.press("Enter")
    announcements = gm.card.locator("[aria-live] p")
    for name in "Ines", "Tom":
        expect(announcements.last).to_contain_text(name)
        expect(gm.get_prompt("roll", name).locator(".hl-roll")).to_be_focused()
        keyboard.press("Enter")
        expect(announcements.filter(has_text=re.compile(f"{name}.*success"))).not_to_have_count(0)

    focus_by_tab_key(gm.get_button("More for Guard"))
    keyboard.press("Enter")
    focus_by_tab_key(gm.get_button("Name, player, progress and secrecy"))
    keyboard.press("Enter")
    focus_by_tab_key(gm.get_field("Successes"))
    keyboard.type("1\n")
    gm.expect_score("Guard", 1)
    expect(gm.get_button("More for Guard")).to_be_focused()


def test_a_host_pages_theme_and_styles_do_not_break_the_card(engine, open_new_page):
    gm = open_new_page(build_gm_url(engine, chase=engine.connect_gm().start(MUSEUM_SCENE)))
    read_style = (
        """(node) => ["backgroundColor", "color", "width", "height"].map((key) => getComputedStyle(node)[key])"""
    )
    main_button = gm.get_button("Start the turn")
    light_colors, button_style = gm.card.evaluate(read_style)[:2], main_button.evaluate(read_style)
    gm.page.evaluate(
        """() => {
          const sheet = new CSSStyleSheet();
          sheet.replaceSync("main { color: lime } form button { width: 0; height: 0; background: red; color: red }");
          document.adoptedStyleSheets = [sheet];
          document.querySelector("main").className = "theme-light";
        }"""
    )
    assert (gm.card.evaluate(read_style)[:2], main_button.evaluate(read_style)) == (light_colors, button_style)
    gm.page.emulate_media(color_scheme="dark")
    assert gm.card.evaluate(read_style)[:2] == light_colors
    gm.page.evaluate("document.body.classList.add('theme-dark')")
    assert all(dark != light for dark, light in zip(gm.card.evaluate(read_style), light_colors, strict=False))
