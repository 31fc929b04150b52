"""A token's hidden state is read when it is used, and tracked for the whole chase."""

from playwright.sync_api import expect

from tests.foundry import actors
from tests.foundry.sheet_helpers import (
    GUARD,
    SECOND_GUARD,
    disconnect_engine,
    get_dice_count,
    get_hidden_levels,
    get_published_text,
    open_setup,
    save_scene,
)
from tests.foundry.world import wait_until


def test_a_token_hidden_before_its_runner_enters_is_never_published(world):
    for actor_id in ("Sniper", "Lurker", "Spy", "Straggler"):
        world.add_actor(actor_id, actor_id, actors.build_character(), linked=actor_id != "Spy")
        world.add_token(f"{actor_id}-token", actor_id, hidden=actor_id == "Spy")
    world.add_token("old-token", "Sniper", sceneId="cellar")
    world.add_token("unlinked-token", "Sniper", actorLink=False)
    gm = world.open_paired_tab()
    open_setup(gm, "m", "g1", "Sniper-token", "Lurker-token")
    gm.drag_directory_entry("Spy", gm.setup)
    expect(gm.setup.locator(".hl-entrant")).to_have_count(5)
    world.update_document("Sniper-token", hidden=True)
    save_scene(gm, "Ambush")
    world.update_document("Lurker-token", hidden=True)
    gm.call_api("start", "Ambush")

    gm.select_tokens("m", "g1", "Sniper-token", "Lurker-token", "Straggler-token")
    gm.click_button("Add selected tokens")
    expect(gm.dialog.get_by_label("Straggler")).to_be_visible()
    world.update_document("Straggler-token", hidden=True)
    gm.click_button("Add to the chase", gm.dialog)
    hidden_names = ["Sniper", "Lurker", "Spy", "Straggler"]
    wait_until(lambda: get_hidden_levels(gm), {"Mara": "no", "Guard": "traits"} | dict.fromkeys(hidden_names, "all"))
    gm.send_command("edge", runner="Mara")
    gm.send_command("declare", pool="dexterity + athletics")
    for name in ["Mara", "Guard", *hidden_names]:
        gm.send_command("roll", runner=name, faces=[8] + [2] * (get_dice_count(gm) - 1))
    gm.send_command("declare", pool="dexterity + athletics")
    wait_until(lambda: len(world.get_entry_cards("declare")), 2)
    assert [name for name in hidden_names if name in get_published_text(world)] == []


def test_hiding_and_revealing_are_tracked_until_after_the_ending(world):
    world.add_actor("boss", "Boss", actors.build_character(), img="true-face.png")
    world.add_token("b", "boss", texture={"src": "disguise.png"})
    world.add_actor("dog", "Dog", actors.build_character(), linked=False)
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARD, SECOND_GUARD, "Scene.alley.Token.b", "Actor.dog"])

    def wait_for_level(name, level):
        wait_until(lambda: gm.get_runner(name)["hidden"], level)

    gm.send_command("set", runner="Guard 2", status="stopped")
    for token_id, name in [("g1", "Guard"), ("g2", "Guard 2"), ("b", "Boss")]:
        world.update_document(token_id, hidden=True)
        wait_for_level(name, "all")
    world.add_token("d", "dog", hidden=True)
    wait_for_level("Dog", "all")
    gm.send_command("undo")
    assert set(get_hidden_levels(gm).values()) == {"no", "all"}

    # Deleting a hidden token reveals nothing. The next change shows that the deletions have been processed.
    world.delete_document("b")
    world.delete_document("g2")
    world.update_document("d", hidden=False)
    wait_for_level("Dog", "traits")
    assert (gm.get_runner("Boss")["hidden"], gm.get_runner("Guard 2")["hidden"]) == ("all", "all")
    assert gm.get_runner("Boss")["portrait"] == "disguise.png"
    world.add_token("new-b", "boss")
    wait_for_level("Boss", "traits")

    gm.send_command("remove", runner="Dog")
    world.update_document("d", hidden=True)
    wait_until(lambda: [runner["hidden"] for runner in gm.call_api("view")["removed"]], ["all"])

    gm.send_command("set", runner="Guard", hidden="no")
    gm.send_command("give_up", runner="Mara")
    world.update_document("new-b", hidden=True)
    wait_for_level("Boss", "all")
    assert gm.get_runner("Guard")["hidden"] == "no", "the GM's override stands until the token changes"


def test_a_token_hidden_while_disconnected_is_hidden_before_missed_cards_are_posted(world):
    world.update_document("g1", name="Assassin")
    gm = world.open_paired_tab()
    chase = gm.start_chase(["Actor.mara", GUARD, SECOND_GUARD])
    gm.send_command("declare", pool="dexterity + athletics")
    wait_until(lambda: len(world.get_entry_cards("declare")), 1)
    with disconnect_engine(gm):
        world.update_document("g1", hidden=True)
        gm_client = world.engine.connect_gm()
        for runner, faces in [("Mara", [8, 2, 2, 2, 2]), ("Assassin", [8, 2, 2]), ("Guard", [8, 2, 2])]:
            gm_client.request("command", chase=chase, command={"do": "roll", "runner": runner, "faces": faces})
        write_index = len(world.hub.writes)
    wait_until(lambda: "Guard" in [card["entry"]["en"]["roll"]["name"] for card in world.get_entry_cards("roll")])
    assert gm.get_runner("Assassin")["hidden"] == "all"
    assert "Assassin" not in get_published_text(world, write_index)
