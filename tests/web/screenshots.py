"""Takes the browser table's screenshots for docs/gm-guide.md: python -m tests.web.screenshots"""

import re
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import launch_chromium
from tests.support.screenshots import FORECAST_TIMEOUT_MS, save_screenshot
from tests.support.server_process import ServerProcess
from tests.web.pages import build_gm_url
from tests.web.table_page import TablePage


def wait_for_odds(gm):
    expect(gm.page.locator(":not(.hl-outdated) > .hl-odds .hl-chances")).to_be_visible(timeout=FORECAST_TIMEOUT_MS)
    expect(gm.page.locator(".hl-chances", has_text="≈")).to_have_count(0, timeout=FORECAST_TIMEOUT_MS)


def save_page_screenshot(gm, name):
    gm.page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    gm.page.mouse.move(0, 0)
    wait_for_odds(gm)
    save_screenshot(gm.page, name)


def take_screenshots(open_page, url):
    gm = open_page(url, 1240, 900, "dark")
    gm.start_scene("The break-in goes wrong")
    gm.start_turn()
    wait_for_odds(gm)
    for successes in 2, 1, 1, 3, 2, 1:
        gm.roll_successes(None, successes)
        wait_for_odds(gm)
    gm.click_button(re.compile(r"All \d+"))
    gm.page.locator(".hl-offer", has_text="Razor wire").click()
    gm.start_turn()
    for successes in 1, 0:
        gm.roll_successes(None, successes)
        wait_for_odds(gm)
    gm.roll_faces("Big Tom", "10 4 8 2 7 5 3 9")
    gm.card.locator("summary", has_text="Real dice").click()
    save_page_screenshot(gm, "table")

    gm = open_page(url, 960, 900, "light")
    gm.click_button("Adjust: Over the rooftops")
    wait_for_odds(gm)
    save_screenshot(gm.page.locator(".hl-setup"), "table-set-up")

    gm.page.go_back()
    gm.start_scene("Junkyard dogs")
    mara = open_page(gm.get_invitation_link("Mara"), 390, 780, "dark")
    gm.card.locator(".hl-throwing").wait_for()
    save_screenshot(gm.card, "table-declare")
    gm.start_turn()
    mara.get_runner("Mara").locator(".hl-score").click()
    mara.get_prompt("guess").wait_for()
    save_screenshot(mara.card, "table-phone")

    gm.page.go_back()
    gm.start_scene("The rich patron")
    gm.open_tool("Swap the rules")
    gm.get_field("New rules").select_option("vehicle")
    gm.get_field("Vehicle").first.select_option(label="Sports car")
    expect(gm.dialog.locator(".hl-change b").last).not_to_have_text("5")
    save_screenshot(gm.dialog, "table-swap")

    gm = open_page(url, 1240, 866, "light")
    gm.start_scene("The bread van")
    gm.start_turn()
    gm.submit_faces(gm.get_roll_form("Navigate"), "8 3 9 5 2")
    save_page_screenshot(gm, "table-team")

    gm = open_page(url, 1240, 866, "dark")
    gm.start_scene("The clay sentinel")
    gm.start_turn()
    for check, face in ("Stealth", "14"), ("Religion", "7"), ("Religion", "11"):
        gm.submit_faces(gm.get_prompt("roll"), face, check)
    save_page_screenshot(gm, "table-route")


def main():
    with tempfile.TemporaryDirectory() as data_directory, sync_playwright() as playwright:
        browser = launch_chromium(playwright.chromium)

        def open_page(url, width, height, color_scheme):
            viewport_size = {"width": width, "height": height}
            page = browser.new_page(viewport=viewport_size, color_scheme=color_scheme, reduced_motion="reduce")
            page.goto(url)
            return TablePage(page)

        engine = ServerProcess(data_directory)
        try:
            take_screenshots(open_page, build_gm_url(engine.start()))
        finally:
            engine.close()


if __name__ == "__main__":
    main()
