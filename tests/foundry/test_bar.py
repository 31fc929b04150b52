"""The compact bar, the next action on the newest chat card, and the token HUD."""

import pytest
from playwright.sync_api import expect

from tests.foundry.world import both_generations, wait_until
from tests.support.accessibility import find_violations

SCREEN = {"width": 1366, "height": 768}
MAX_SCREEN_SHARE = 0.15
GUARD = "Scene.alley.Token.g1"


def open_small_tabs(world, **player_options):
    """Return the tabs of the GM and of Ann, with the default layout."""
    tabs = world.open_paired_tab(expanded=False), world.open_tab("ann", expanded=False, **player_options)
    for tab in tabs:
        tab.page.set_viewport_size(SCREEN)
    return tabs


def assert_bar_is_compact(tab):
    """Assert that the bar is small, lies over the map and not over Foundry's controls, and shows its main button."""
    bar, board, hotbar = (tab.page.locator(selector).bounding_box() for selector in ("#hl-bar", "#board", "#hotbar"))
    assert bar["width"] * bar["height"] <= MAX_SCREEN_SHARE * SCREEN["width"] * SCREEN["height"]
    assert board["x"] <= bar["x"] <= board["x"] + board["width"] - bar["width"]
    assert 0 <= bar["y"] <= hotbar["y"] - bar["height"]
    for button in tab.bar.locator(".hl-main:visible").all()[:1]:
        expect(button).to_be_in_viewport(ratio=0.99)


@both_generations
def test_a_chase_is_played_from_the_bar_the_newest_card_and_the_hud(world):
    gm, ann = open_small_tabs(world)
    gm.select_tokens("m", "g1")
    gm.click_button("New chase", gm.open_token_hud("m"))
    expect(gm.setup.locator(".hl-entrant")).to_have_count(2)
    gm.click_button("Start the chase", gm.setup)
    expect(gm.bar).to_be_focused()
    expect(ann.bar.locator(".hl-bar-lane")).to_have_count(2)
    assert gm.tracker.count() == ann.tracker.count() == 0
    gm.send_command("row", label="A long way", amount=30)

    gm.click_button("Add to the chase", gm.open_token_hud("g2"))
    gm.click_button("Add to the chase", gm.dialog)
    expect(ann.bar.locator(".hl-pursuer .hl-bar-lane")).to_have_count(2)
    gm.click_button("Mara", gm.bar.locator("[data-prompt=edge]"))
    expect(ann.bar.locator("[data-runner='0']").get_by_role("img", name="Edge")).to_be_visible()

    ann.click_button("Propose the turn", ann.bar)
    ann.dialog.locator(".hl-declaration select").nth(0).select_option("dexterity")
    ann.dialog.locator(".hl-declaration select").nth(1).select_option("athletics")
    ann.dialog.get_by_label("What changes in the scene?").fill("Over the fence")
    ann.click_button("Propose to the GM", ann.dialog)
    expect(ann.dialog).to_have_count(0)
    expect(gm.bar).to_contain_text("Over the fence")
    gm.click_button("Accept", gm.bar)

    # The three controls share one draft.
    expect(ann.next_action.get_by_role("button", name="Roll for Mara")).to_be_in_viewport(ratio=0.99)
    expect(gm.bar).to_contain_text("Mara rolls")
    expect(gm.bar.get_by_role("button", name="Roll for")).to_have_count(0)
    ann.bar.get_by_label("Spend Willpower").check()
    expect(ann.next_action.get_by_role("button", name="Roll for Mara")).to_contain_text("8 dice")
    for tab in (gm, ann):
        assert_bar_is_compact(tab)
    ann.click_button("Roll for Mara", ann.open_token_hud("m"))
    wait_until(lambda: world.hub.documents["mara"]["system"]["willpower"]["value"], 3)
    expect(ann.bar.locator("[data-runner='0'] .hl-bar-lane-score b")).to_have_text(str(gm.get_runner("Mara")["total"]))

    gm.click_button("Undo", gm.bar)
    expect(gm.bar).to_contain_text("Mara rolls")
    gm.send_command("set", real_dice=True)
    expect(ann.hud.get_by_role("button", name="Roll for Mara")).to_be_enabled()
    ann.click_button("All options", ann.next_action)
    ann.dialog.get_by_text("Real dice").click()
    ann.dialog.get_by_label("The faces you threw").fill("8 2 2 2 2")
    ann.page.keyboard.press("Enter")
    expect(ann.dialog).to_have_count(0)
    expect(ann.hud.get_by_role("button")).to_be_disabled()

    newest_card = gm.chat.locator(".hl-message").last
    expect(newest_card.get_by_role("button", name="Roll for Guard")).to_be_in_viewport(ratio=0.99)
    expect(gm.next_action).to_have_count(1)
    world.delete_document(world.hub.get_documents("ChatMessage")[-1]["_id"])
    expect(gm.chat.locator(".hl-entry-roll")).to_have_count(1)
    gm.click_button("Roll for Guard", newest_card)
    expect(gm.chat.locator(".hl-entry-roll")).to_have_count(2)
    assert gm.warnings.count() == ann.warnings.count() == 0


@both_generations
def test_the_bar_remembers_its_position_and_expands_to_a_resizable_tracker(world):
    gm, ann = open_small_tabs(world)
    gm.start_chase(["Actor.mara", GUARD])
    handle = gm.bar.get_by_role("button", name="Move the bar")
    handle.hover()
    gm.page.mouse.down()
    gm.page.mouse.move(150, 20, steps=4)
    gm.page.mouse.up()
    position = gm.bar.bounding_box()
    assert (position["x"] < 180, position["y"] < 20) == (True, True)
    expect(gm.reload().bar.get_by_role("button", name="Declare the turn")).to_be_enabled()
    assert gm.bar.bounding_box() == position
    assert ann.bar.bounding_box()["y"] > SCREEN["height"] / 2

    handle.click()
    expect(gm.page.locator(".hl-dock")).to_have_attribute("data-edge", "right")
    assert_bar_is_compact(gm)
    handle.press("ArrowLeft")
    expect(gm.page.locator(".hl-dock")).to_have_attribute("data-edge", "left")
    assert_bar_is_compact(gm)

    gm.click_button("Expand", gm.bar)
    gm.reload().wait_for_gm_controls()
    expect(gm.bar).to_have_count(0)
    gm.tracker.locator(".window-resize-handle").hover()
    gm.page.mouse.down()
    gm.page.mouse.move(110 + 330, 50 + 420)
    gm.page.mouse.up()
    assert gm.tracker.bounding_box()["width"] < 340
    assert gm.tracker.locator(".window-content").evaluate("box => box.scrollWidth - box.clientWidth") == 0
    gm.send_command("declare", pool="dexterity + athletics")
    expect(gm.tracker.get_by_role("button", name="Roll for Mara")).to_be_in_viewport()
    gm.click_button("Collapse")
    expect(gm.bar).to_be_focused()
    expect(gm.reload().bar).to_be_visible()

    ann.click_button("Hide the bar", ann.bar)
    ann.click_launcher()
    expect(ann.bar).to_be_focused()
    ann.click_launcher()
    ann.click_button("Close window")
    world.engine.stop()
    expect(gm.bar.get_by_role("button", name="No connection")).to_be_visible()
    expect(ann.bar).to_contain_text("not connected to the chase engine")
    expect(ann.bar.get_by_role("button", name="Roll for Mara")).to_be_disabled()
    world.engine.start()
    expect(ann.bar.get_by_role("button", name="Roll for Mara")).to_be_enabled()

    gm.click_button("Expand", gm.bar)
    gm.click_button("Chases…")
    gm.click_button("Put this chase away", gm.dialog)
    for element in (gm.tracker, gm.bar, ann.bar, ann.next_action):
        expect(element).to_have_count(0)


@pytest.mark.parametrize(("theme", "language"), [("light", "en"), ("dark", "ru")])
def test_a_crowded_bar_stays_compact_and_passes_axe_in_every_phase(world, theme, language):
    gm = world.open_paired_tab(expanded=False, theme=theme, language=language)
    gm.page.set_viewport_size(SCREEN)
    runners = gm.call_api("runners", "physical", ["Actor.mara", "Actor.ilya", *["Actor.guard"] * 10])
    gm.call_api(
        "start", {"ruleset": "physical", "name": "A long name " * 5, "options": ["guessing"], "runner": runners}
    )
    commands = [
        {"do": "edge", "runner": "Guard"},
        {"do": "declare", "pool": "dexterity + athletics", "story": "A long story. " * 20},
        {"do": "give_up", "runner": "Mara"},
        {"do": "give_up", "runner": "Ilya"},
    ]
    for command in commands:
        expect(gm.bar.locator(".hl-bar-lane").last).to_be_in_viewport(ratio=0.99)
        assert_bar_is_compact(gm)
        assert find_violations(gm.page, "#hl-bar") == []
        gm.call_api("send", command)
    assert_bar_is_compact(gm)


def test_with_two_chases_each_player_gets_the_bar_of_their_own(world):
    gm, ann, ben = world.open_paired_tab(), *(world.open_tab(user, expanded=False) for user in ("ann", "ben"))
    gm.start_chase(["Actor.mara", GUARD], name="Rooftops")
    expect(ben.bar.get_by_role("heading")).to_have_text("Rooftops")
    gm.start_chase(["Actor.ilya", "Scene.alley.Token.g2"], name="Cellars")
    expect(ben.bar.get_by_role("heading")).to_have_text("Cellars")
    expect(ann.chat.locator(".hl-chase")).to_have_count(2)
    expect(ann.bar.get_by_role("heading")).to_have_text("Rooftops")
