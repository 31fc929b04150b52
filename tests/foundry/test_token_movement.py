"""Tokens follow a Drawing or a straight route, and show gains and wounds as scrolling text."""

import json

import pytest
from playwright.sync_api import expect

from tests.foundry.sheet_helpers import GUARD, SECOND_GUARD
from tests.foundry.world import both_generations, wait_until

STARTS = {"m": (400, 100), "i": (400, 300), "g1": (100, 100), "g2": (100, 300)}
# It is 2000 pixels long, and was drawn from its far end.
ROAD = [(1150, 1250), (1150, 250), (150, 250)]


@pytest.fixture(autouse=True)
def place_tokens(world):
    for token_id, (x, y) in STARTS.items():
        world.update_document(token_id, x=x, y=y)


def list_moves(world, write_index=0):
    """Return the user and the token of each move that a tab has made from `write_index` on."""
    writes = world.hub.writes[write_index:]
    return [(user_id, write["id"]) for user_id, write in writes if user_id and "waypoints" in write.get("data", {})]


def click_route_button(tab, name):
    tab.click_button("Tokens…", tab.bar)
    tab.click_button(name, tab.dialog)


@both_generations
def test_tokens_follow_a_drawing_through_undo_a_change_of_relay_and_the_catch(world):
    world.add_drawing("fence", [(0, 900), (900, 900)], text="Fence")
    world.add_drawing("road", ROAD)
    world.create_document("Wall", c=[800, 0, 800, 1500])
    gm, ann = world.open_paired_tab(expanded=False), world.open_tab("ann", expanded=False)
    assistant = world.open_paired_tab("assistant", expanded=False)
    gm.start_chase(["Actor.mara", GUARD])
    gm.send_command("declare", pool="dexterity + athletics", consequence="bashing")
    assert [runner["target"] for runner in gm.call_api("view")["runners"]] == [5, 5]
    assert list_moves(world) == []

    assistant.page.locator("#drawing-road").dispatch_event("click")
    click_route_button(assistant, "Follow this drawing")
    world.wait_for_positions(m=(600, 200), g1=(100, 200))
    gm.send_command("roll", runner="Mara", faces=[8, 8, 8, 2, 2])
    world.wait_for_positions(m=(1100, 600), g1=(100, 200))
    assert world.hub.documents["m"]["waypoints"] == [{"x": 1100, "y": 200}, {"x": 1100, "y": 600}]
    gm.send_command("undo")
    world.wait_for_positions(m=(600, 200))
    gm.send_command("roll", runner="Mara", faces=[2, 2, 2, 2, 2])
    gm.send_command("roll", runner="Guard", faces=[10, 10, 8, 8, 2])
    world.wait_for_positions(m=(600, 200), g1=(380, 200))
    for tab in (gm, ann):
        wait_until(tab.get_scrolled_texts, ["+3", "Bashing damage +2", "+4"])
    assert {user_id for user_id, _ in list_moves(world)} == {"gmUser"}

    gm.page.close()
    assistant.send_command("edge", runner="Guard")
    assistant.send_command("declare", pool="dexterity + athletics")
    assistant.send_command("roll", runner="Guard", faces=[8, 2, 2])
    world.wait_for_positions(m=(600, 200), g1=(500, 200))

    # The fight that follows the catch is not disturbed by a reload.
    wait_until(lambda: '"x":500' in world.hub.documents["g1"]["flags"]["headlong"]["placements"])
    world.update_document("m", x=0, y=1400)
    write_index = len(world.hub.writes)
    expect(assistant.reload().chat.locator("[data-key='card.tools']")).to_be_enabled()
    assistant.call_api("open")
    assistant.click_button("Collapse")
    click_route_button(assistant, "Restore the starting positions")
    world.wait_for_positions(**STARTS)
    assert sorted(list_moves(world, write_index)) == [("assistantUser", "g1"), ("assistantUser", "m")]
    expect(assistant.bar.get_by_role("button", name="Tokens…")).to_have_attribute("data-state", "idle")
    assert "road" in world.hub.documents
    assert assistant.warnings.count() == 0


@both_generations
def test_a_straight_route_moves_a_hidden_token_without_giving_it_away(world):
    world.update_document("g2", hidden=True)
    world.update_document("i", isOutOfSight=True)
    gm, ann = world.open_paired_tab(expanded=False), world.open_tab("ann", expanded=False)
    gm.start_chase(["Actor.mara", "Actor.ilya", GUARD, SECOND_GUARD])
    gm.select_tokens("m", "g1")
    click_route_button(gm, "Lay a straight route")
    # The route is 1800 pixels long. The visible guard is on its centre line, as if alone.
    world.wait_for_positions(m=(550, 50), i=(550, 150), g1=(100, 100), g2=(100, 150))
    [drawing] = world.hub.get_documents("Drawing")
    assert (drawing["hidden"], drawing["x"], drawing["y"], drawing["shape"]["points"]) == (
        True,
        150,
        150,
        [0, 0, 1800, 0],
    )
    expect(ann.page.locator(".drawing, #token-g2")).to_have_count(0)

    gm.send_command("declare", pool="dexterity + athletics", consequence="bashing")
    for name, faces in [("Mara", [8, 2, 2, 2, 2]), ("Ilya", [8, 8, 2]), ("Guard", [8, 8, 8]), ("Guard 2", [8, 8, 8])]:
        gm.send_command("roll", runner=name, faces=faces)
    gm.send_command("suffer", runner="Guard 2", consequence="lethal")
    gm.send_command("suffer", runner="Mara", consequence="lethal")
    world.wait_for_positions(m=(820, 100), i=(1090, 100), g1=(442, 100), g2=(604, 100))
    wait_until(gm.get_scrolled_texts, ["+1", "+2", "+3", "Lethal damage +1"])
    wait_until(ann.get_scrolled_texts, ["+1", "+3", "Lethal damage +1"])
    published_writes = [write for _, write in world.hub.writes if "value" in write.get("data", {})]
    assert "Token.g1" in json.dumps(published_writes)
    assert "Token.g2" not in json.dumps(published_writes)

    # A visible token stays still while its runner is hidden on the card.
    gm.send_command("set", runner="Guard", hidden="all")
    world.update_document(drawing["_id"], y=650)
    world.wait_for_positions(m=(820, 600), g1=(442, 100), g2=(604, 600))
    click_route_button(gm, "Pause")
    gm.send_command("set", runner="Mara", total=0)
    wait_until(lambda: ann.get_runner("Mara")["total"], 0)
    assert world.get_position("m") == (820, 600)
    click_route_button(gm, "Resume")
    world.wait_for_positions(m=(550, 600))
    click_route_button(gm, "Reverse the direction")
    world.wait_for_positions(m=(1450, 600))

    gm.send_command("remove", runner="Ilya")
    gm.call_api("restoreTokens")
    world.wait_for_positions(**STARTS)
    wait_until(lambda: world.hub.get_documents("Drawing"), [])
    assert gm.warnings.count() == 0


def test_an_unusable_route_is_explained_and_a_finished_chase_leaves_no_route(world):
    world.add_drawing("dot", [(0, 0), (100, 0)])
    world.add_drawing("road", ROAD)
    gm, ann = world.open_paired_tab(expanded=False), world.open_tab("ann")
    runners = [{"name": "Fox", "side": "prey", "pool": 3}, {"name": "Hound", "side": "pursuer", "pool": 3}]
    gm.call_api("start", {"ruleset": "physical", "runner": runners})
    click_route_button(gm, "Lay a straight route")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("No runner of this chase has a token")
    expect(gm.dialog).to_contain_text("No token on this scene: Fox, Hound.")
    expect(gm.dialog.get_by_role("option")).to_have_text(["Drawing 2 (squares: 20)"])
    gm.page.keyboard.press("Escape")
    gm.send_command("give_up", runner="Hound")

    gm.start_chase(["Actor.mara", GUARD])
    with pytest.raises(Exception, match="at least 3 squares long"):
        gm.call_api("moveTokens", "dot")
    with pytest.raises(Exception, match="Only a GM"):
        ann.call_api("moveTokens", "road")
    gm.call_api("moveTokens", "road")
    world.wait_for_positions(m=(600, 200))
    world.delete_document("road")
    gm.click_button("Tokens…", gm.bar)
    expect(gm.dialog).to_contain_text("The route's drawing was deleted")
    gm.click_button("Lay a straight route", gm.dialog)
    world.wait_for_positions(m=(550, 200))

    gm.send_command("give_up", runner="Guard")
    world.wait_for_positions(m=(1900, 200), g1=(100, 200))
    gm.start_chase(["Actor.ilya", SECOND_GUARD])
    wait_until(lambda: [drawing["_id"] for drawing in world.hub.get_documents("Drawing")], ["dot"])
    assert world.get_position("m") == (1900, 200)
    assert gm.warnings.count() == 0
