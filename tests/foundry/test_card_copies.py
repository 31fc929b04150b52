"""The chat card and the tracker's card share their drafts."""

from playwright.sync_api import expect

STORY_LABEL = "What changes in the scene?"


def test_a_draft_typed_in_one_copy_appears_in_the_other(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    gm.start_chase(["Actor.mara", "Actor.guard"])
    chat_card = ann.chat.locator(".hl-chase")
    ann.tracker.get_by_label(STORY_LABEL).fill("Over the fence")
    expect(chat_card.get_by_label(STORY_LABEL)).to_have_value("Over the fence")

    gm.send_command("declare", pool="dexterity + athletics")
    ann.tracker.get_by_label("Spend Willpower").check()
    expect(chat_card.get_by_label("Spend Willpower")).to_be_checked()
    expect(chat_card.locator(".hl-roll small")).to_have_text("8 dice")

    gm.send_command("undo")
    expect(ann.tracker.get_by_label(STORY_LABEL)).to_have_value("Over the fence")

    # A dialog outlives the copy that opened it.
    gm_chat_card = gm.chat.locator(".hl-chase")
    gm.click_button("GM tools", gm_chat_card)
    gm.click_button("One-off modifiers", gm.dialog)
    gm_chat_card.evaluate("card => card.closest('.hl-live').remove()")
    gm.send_command("row", label="Fog", amount=1)
    expect(gm.dialog).to_contain_text("Fog")
