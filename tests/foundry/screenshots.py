"""Saves the screenshots of docs/foundry.md from the stand-in: python -m tests.foundry.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.foundry import actors
from tests.foundry.world import World
from tests.support.chromium import launch_chromium
from tests.support.screenshots import FORECAST_TIMEOUT_MS, save_screenshot
from tests.support.server_process import ServerProcess


def wait_for_odds(window):
    expect(window.locator(":not(.hl-outdated) > .hl-odds .hl-chances")).to_be_attached(timeout=FORECAST_TIMEOUT_MS)


def take_screenshots(world):
    world.add_actor("mara", "Mara", actors.build_character(dexterity=3, athletics=2), owners=["annUser"])
    world.add_actor("ilya", "Ilya", actors.build_character(athletics=2), owners=["benUser"])
    world.add_actor("guard", "Guard", actors.build_character(athletics=2), linked=False)
    actor_ids_by_token = {"m": "mara", "i": "ilya", "g1": "guard", "g2": "guard"}
    for token_id, actor_id in actor_ids_by_token.items():
        world.add_token(token_id, actor_id, disposition=-1 if actor_id == "guard" else 1)
    world.add_drawing("road", [(150, 250), (900, 250), (1100, 700), (1850, 800)])
    gm = world.open_paired_tab(expanded=False)
    gm.page.set_viewport_size({"width": 1400, "height": 1010})
    gm.select_tokens(*actor_ids_by_token)
    gm.click_launcher()
    expect(gm.setup.locator(".hl-entrant")).to_have_count(len(actor_ids_by_token))
    gm.setup.get_by_label("Name of the chase").fill("Out of the warehouse")
    wait_for_odds(gm.setup)
    save_screenshot(gm.page, "foundry-set-up")

    gm.click_button("Start the chase", gm.setup)
    expect(gm.bar.get_by_role("button", name="Tokens…")).to_be_visible()
    gm.select_tokens(*actor_ids_by_token)
    gm.page.set_viewport_size({"width": 1366, "height": 768})
    gm.call_api("moveTokens", "road")
    gm.send_command("edge", runner="Mara")
    gm.send_command(
        "declare", pool="dexterity + athletics", consequence="bashing", story="The loading door is coming down."
    )
    for runner, faces in [("Mara", [10, 4, 8, 2, 7, 9]), ("Ilya", [3, 6, 1, 7]), ("Guard", [8, 5, 9, 2])]:
        gm.send_command("roll", runner=runner, faces=faces)
    expect(gm.chat.locator(".hl-entry-roll")).to_have_count(3)
    expect(gm.next_action).to_contain_text("Guard 2")
    expect(gm.page.locator(".scrolling-text")).to_have_count(0)
    gm.chat.locator(".hl-message").last.scroll_into_view_if_needed()
    save_screenshot(gm.page, "foundry-play")

    gm.page.set_viewport_size({"width": 1400, "height": 1010})
    gm.click_button("Expand", gm.bar)
    wait_for_odds(gm.tracker)
    save_screenshot(gm.tracker, "foundry-tracker")


def main():
    with tempfile.TemporaryDirectory() as data_directory, sync_playwright() as playwright:
        engine = ServerProcess(Path(data_directory)).start()
        world = World(launch_chromium(playwright.chromium), engine)
        try:
            take_screenshots(world)
        finally:
            world.close()
            engine.close()


if __name__ == "__main__":
    main()
