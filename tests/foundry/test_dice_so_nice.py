"""With Dice So Nice, each tab withholds a roll's result until its own dice have landed."""

from playwright.sync_api import expect

from tests.foundry.sheet_helpers import GUARD
from tests.foundry.world import both_generations, wait_until

HOLD_TIMEOUT_MS = 10_000
RECORD_HOOKS = """() => {
  globalThis.hookCalls = [];
  Hooks.on("headlong.entry", (_chase, entry) => hookCalls.push(["entry", entry.revision, entry.text]));
  Hooks.on("headlong.update", (_chase, view) => hookCalls.push(["update", view.revision]));
}"""


def start_turn(gm, **scene_fields):
    """Start a turn that no roll can win, and return its revision."""
    gm.start_chase(["Actor.mara", GUARD], **scene_fields)
    gm.send_command("row", label="A long way", amount=60)
    return gm.send_command("declare", pool="dexterity + athletics")["revision"]


def pause_dice(*tabs):
    """Keep the dice in the air until `resumeDice`, and record the calls of the hooks."""
    for tab in tabs:
        tab.page.evaluate(RECORD_HOOKS)
        tab.page.evaluate("game.dice3d.pauseDice()")


def get_willpower(world):
    return world.hub.documents["mara"]["system"]["willpower"]["value"]


@both_generations
def test_the_view_the_announcement_and_the_sheet_wait_for_the_dice(world):
    gm = world.open_paired_tab(expanded=False, dice3d=True)
    ann, ben = world.open_tab("ann", expanded=False, dice3d=True), world.open_tab("ben", expanded=False)
    start_turn(gm)
    gm.send_command("boon", runner="Mara", modifier=12, rote=True)
    gm.call_api("moveTokens")
    wait_until(lambda: '"last"' in world.hub.documents["m"].get("flags", {}).get("headlong", {}).get("placements", ""))
    position = world.get_position("m")
    ann.bar.get_by_label("Spend Willpower").check()
    expect(ann.bar.get_by_role("button", name="Roll for Mara")).to_contain_text("20 dice")
    revision = gm.call_api("view")["revision"]
    wait_until(lambda: ann.call_api("view")["revision"], revision)

    pause_dice(gm, ann)
    ann.click_button("Roll for Mara", ann.bar)
    expect(ben.bar).to_contain_text("Guard rolls")
    for tab in (gm, ann):
        expect(tab.page.locator("#dice-box")).to_be_visible()
        assert tab.call_api("view")["revision"] == revision
        assert tab.page.evaluate("hookCalls") == []
        assert tab.get_scrolled_texts() == []
        expect(tab.page.locator(".hl-voice p").last).to_have_text("Mara rolls next.")
        expect(tab.bar).to_contain_text("Mara rolls")
    assert (get_willpower(world), world.get_position("m")) == (4, position)

    ann.page.evaluate("game.dice3d.resumeDice()")
    expect(ann.bar).to_contain_text("Guard rolls")
    assert {name for name, *_ in ann.page.evaluate("hookCalls")} == {"entry", "update"}
    expect(ann.page.locator(".hl-voice")).to_contain_text("Guard rolls next.")
    assert (get_willpower(world), gm.call_api("view")["revision"]) == (4, revision)
    gm.page.evaluate("game.dice3d.resumeDice()")
    expect(gm.next_action.get_by_role("button", name="Roll for Guard")).to_be_visible()
    wait_until(lambda: get_willpower(world), 3)
    wait_until(lambda: world.get_position("m") != position)

    [card] = world.get_entry_cards("roll")
    dice = card["entry"]["en"]["roll"]["dice"]
    for tab in (gm, ann):
        [shown_roll] = tab.get_shown_rolls()
        first_throw, second_throw, *_ = shown_roll["terms"][0]["throws"]
        assert (shown_roll["user"], first_throw) == ("Ann", [die["face"] for die in dice[:20]])
        assert len(second_throw) == sum(face < 8 or face == 10 for face in first_throw)

    gm.click_button("Roll for Guard", gm.bar)
    wait_until(lambda: [roll["user"] for roll in ann.get_shown_rolls()], ["Ann", "Gamemaster"])


@both_generations
def test_typed_revised_and_hidden_dice_are_not_thrown_and_a_stalled_animation_times_out(world):
    gm, ann = world.open_paired_tab(dice3d=True), world.open_tab("ann", dice3d=True)
    ann.page.clock.install()
    start_turn(gm)
    pause_dice(gm, ann)
    gm.send_command("roll", runner="Mara", faces=[2, 2, 2, 2, 2])
    ann.click_button("Make it dramatic")
    expect(ann.chat.locator(".hl-entry-roll")).to_have_count(2)
    gm.send_command("undo")
    gm.send_command("set", runner="Guard", hidden="all")
    gm.send_command("roll", runner="Guard")
    assert gm.get_shown_rolls() == ann.get_shown_rolls() == []

    gm.page.evaluate("game.dice3d.resumeDice()")
    gm.send_command("undo")
    revision = gm.send_command("set", runner="Guard", hidden="no")["revision"]
    wait_until(lambda: ann.call_api("view")["revision"], revision)
    gm.send_command("roll", runner="Guard")
    assert ann.call_api("view")["revision"] == revision

    # Hiding a runner does not wait for the dice, and the withheld announcement does not name them.
    gm.send_command("set", runner="Guard", hidden="all")
    expect(ann.tracker).not_to_contain_text("Guard")
    expect(ann.chat).not_to_contain_text("Guard")
    ann.page.evaluate("hookCalls.length = 0")
    revision = gm.send_command("row", label="Fog", amount=1)["revision"]
    ann.page.clock.fast_forward(HOLD_TIMEOUT_MS)
    wait_until(lambda: ann.call_api("view")["revision"], revision)
    expect(ann.page.locator("#dice-box")).to_be_visible()
    assert "Guard" not in str(ann.page.evaluate("hookCalls"))
