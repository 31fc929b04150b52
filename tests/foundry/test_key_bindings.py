"""Foundry's key bindings, while the module's windows are open or focused."""

from playwright.sync_api import expect

from tests.foundry.world import both_generations, wait_until

CANVAS_KEYS = ["Delete", "Backspace", "ArrowLeft", "ArrowUp", "Control+z"]


def press_keys(tab, keys):
    """Press `keys`, and return those that reached the canvas."""
    for key in keys:
        tab.page.keyboard.press(key)
    return tab.page.evaluate("canvas.receivedKeys.splice(0)")


@both_generations
def test_escape_leaves_windows_open_and_their_keys_do_not_reach_the_canvas(world):
    # Other bindings are disabled by `data-keyboard-focus`, which only v14 is known to read.
    keys = CANVAS_KEYS + (["w", "PageUp"] if world.hub.world_info["generation"] >= 14 else [])
    gm = world.open_paired_tab()
    gm.select_tokens("m", "g1")
    gm.click_launcher()
    expect(gm.setup.locator(".hl-entrant")).to_have_count(2)
    gm.setup.get_by_role("button", name="Reverse the sides").focus()
    assert press_keys(gm, keys) == []
    gm.click_button("Connected", gm.setup)
    expect(gm.connection.locator("input")).to_be_focused()
    gm.page.locator("#controls button").focus()
    gm.select_tokens("m", "g1")
    assert len(press_keys(gm, [*keys, "Escape"])) == len(keys)
    expect(gm.connection).to_have_count(0)
    gm.click_button("Start the chase", gm.setup)

    gm.wait_for_gm_controls().tracker.locator("[data-key='card.tools']").focus()
    assert press_keys(gm, keys) == []
    gm.chat.get_by_role("button", name="Open in a window").focus()
    assert press_keys(gm, keys) == []
    gm.chat.locator(".hl-title").click()
    assert press_keys(gm, keys) == []
    gm.page.locator("#controls button").focus()
    gm.page.keyboard.press("Escape")
    gm.click_button("Close window")
    expect(gm.tracker).to_have_count(0)


@both_generations
def test_keys_in_the_bar_spare_the_selected_token_until_escape_or_a_click_on_the_canvas(world):
    gm = world.open_paired_tab(expanded=False)
    gm.start_chase(["Actor.mara", "Scene.alley.Token.g1"])
    gm.send_command("row", label="A long way", amount=30)
    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("roll", runner="Mara", faces=[8, 2, 2, 2, 2])
    x, y = world.get_position("i")
    gm.select_tokens("i")

    # The focused button is removed by its own command.
    gm.bar.get_by_role("button", name="Roll for Guard").press("Enter")
    expect(gm.bar.get_by_role("button", name="Roll for Guard")).to_have_count(0)
    assert press_keys(gm, CANVAS_KEYS) == []
    gm.next_action.locator("p").first.click()
    assert press_keys(gm, CANVAS_KEYS) == []

    gm.page.locator("#scene").click(position={"x": 400, "y": 200})
    assert press_keys(gm, ["ArrowDown"]) == ["ArrowDown"]
    wait_until(lambda: world.get_position("i"), (x, y + 100))

    gm.bar.get_by_role("button", name="Expand").focus()
    assert press_keys(gm, ["Escape", "Control+z"]) == ["z"]
    expect(gm.page.locator(".controlled")).to_have_count(0)
    expect(gm.bar).to_be_visible()
    gm.select_tokens("i")
    press_keys(gm, ["Delete"])
    wait_until(lambda: "i" in world.hub.documents, False)
