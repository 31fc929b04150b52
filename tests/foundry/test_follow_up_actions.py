"""The combat and journal buttons depend on the engine's log, not on the messages in chat."""

from playwright.sync_api import expect

from tests.foundry.world import both_generations, wait_until


def play_until_mara_is_caught(gm):
    gm.send_command("edge", runner="Guard")
    gm.send_command("declare", pool="dexterity + athletics", story="Over the fence")
    gm.send_command("roll", runner="Guard", faces=[10, 10, 10, 10, 10, 10, 8, 8, 8])


def test_the_buttons_survive_clearing_chat_and_the_next_chase_but_not_the_next_leg(world):
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", "Scene.alley.Token.g1"], name="Rooftops", about="Above the docks")
    combat_buttons = gm.page.get_by_role("button", name="Start combat")
    play_until_mara_is_caught(gm)
    expect(combat_buttons).to_have_count(2)
    gm.send_command("leg")
    expect(combat_buttons).to_have_count(0)

    # The second leg ends with no catch.
    gm.send_command("give_up", runner="Guard")
    expect(gm.tracker.get_by_role("button", name="Write a journal entry")).to_be_visible()
    expect(gm.chat.get_by_role("button", name="Write a journal entry")).to_have_count(2)
    expect(combat_buttons).to_have_count(0)
    gm.send_command("undo")
    gm.send_command("undo")
    expect(combat_buttons).to_have_count(2)

    wait_until(lambda: [card["struck"] for card in world.get_entry_cards("note")], [True])
    for message in world.hub.get_documents("ChatMessage"):
        world.delete_document(message["_id"])
    gm.reload().call_api("open")
    gm.click_button("Start combat")
    wait_until(lambda: sorted(combatant["tokenId"] for combatant in world.hub.get_documents("Combatant")), ["g1", "m"])

    gm.send_command("leg")
    gm.send_command("set", runner="Guard", hidden="all")
    gm.send_command("give_up", runner="Mara")
    expect(gm.chat.locator(".hl-ending")).to_have_count(1)
    next_chase = gm.start_chase(["Actor.ilya", "Actor.guard"])
    assert gm.call_api("chases") == [next_chase]
    gm.click_button("Write a journal entry", gm.chat)
    wait_until(lambda: [entry["name"] for entry in world.hub.get_documents("JournalEntry")], ["Rooftops"])
    content = world.hub.get_documents("JournalEntry")[0]["pages"][0]["text"]["content"]
    assert "Above the docks" in content
    assert "Over the fence" in content
    assert "Guard" not in content
    assert gm.warnings.all_inner_texts() == []


@both_generations
def test_the_combatant_of_a_hidden_token_or_runner_is_hidden(world):
    world.update_document("g1", hidden=True)
    gm = world.open_paired_tab(expanded=False)
    gm.start_chase(["Actor.mara", "Actor.ilya", "Scene.alley.Token.g1", "Scene.alley.Token.g2"])
    gm.send_command("set", runner="Guard 2", hidden="all")
    play_until_mara_is_caught(gm)
    gm.send_command("roll", runner="Guard 2", faces=[10, 10, 10, 10, 10, 10, 8, 8, 8])
    expect(gm.bar.get_by_role("button", name="Write a journal entry")).to_be_visible()
    gm.click_button("Start combat", gm.bar)
    wait_until(
        lambda: {combatant["tokenId"]: combatant["hidden"] for combatant in world.hub.get_documents("Combatant")},
        {"g1": True, "m": False, "g2": True, "i": False},
    )
