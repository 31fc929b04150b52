"""The lobby acts on the entry that was clicked, and follows changes incrementally."""

import json

from playwright.sync_api import expect

from tests.web.chase_data import MUSEUM_SCENE, build_house_ruleset
from tests.web.pages import build_gm_url


def test_the_clicked_scene_is_used_although_another_has_its_name(engine, gm):
    client = engine.connect_gm()
    version = client.request("save_scene", scene=MUSEUM_SCENE | {"name": "junkyard"})["version"]
    for label, first_runner in ("Junkyard dogs", "Mara"), ("junkyard", "Ines"):
        gm.click_button(f"Adjust: {label}")
        expect(gm.get_field("Name").first).to_have_value(first_runner)
        gm.page.go_back()
        gm.start_scene(label)
        expect(gm.get_runner(first_runner)).to_be_visible()
        gm.page.go_back()
    tile = gm.page.locator(".hl-tile").filter(has=gm.get_button("Adjust: junkyard"))
    assert "Ines" in gm.download_file(lambda: gm.click_button("Export “junkyard”", tile)).read_text("utf-8")

    gm.click_button("Delete “junkyard”", tile)
    client.request("save_scene", scene=MUSEUM_SCENE | {"name": "junkyard", "about": "Rewritten"}, version=version)
    gm.click_button("Delete for good")
    expect(gm.dialog.get_by_role("alert")).to_be_visible()
    assert client.request("scene", name="junkyard", prepared=True)["about"] == "Rewritten"
    gm.click_button("Keep it")

    original_text = build_house_ruleset(target=6)
    client.request("save_ruleset", name="house", text=original_text, version=None)
    gm.import_file("house.chase", original_text.replace("6", "9").encode())
    expect(gm.page.get_by_role("alert")).to_contain_text("house")
    assert client.request("ruleset", name="house")["text"] == original_text


def test_a_long_list_is_paged_and_updated_incrementally(open_new_page, engine):
    client = engine.connect_gm()
    chase_ids = [client.start(MUSEUM_SCENE | {"name": f"Chase {number}"}) for number in range(70)]
    gm, message_types = open_new_page(), []
    gm.page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda text: message_types.append(json.loads(text)["type"])),
    )
    gm.page.goto(build_gm_url(engine))
    titles = gm.page.locator(".hl-tiles").first.locator("h3")
    expect(titles).to_have_count(60)
    gm.click_button("Show more (10 left)")
    expect(titles).to_have_count(70)

    client.request("delete", chase=chase_ids[5])
    client.send_command(chase_ids[0], "set", runner="Tom", total=1)
    expect(titles).to_have_count(69)
    expected_names = [summary["name"] for summary in client.request("lobby")["chases"]]
    expect(titles).to_have_text(expected_names)
    client.request("save_scene", scene=MUSEUM_SCENE)
    expect(gm.get_button("Adjust: Museum")).to_be_visible()
    assert "lobby_update" in message_types
    assert "lobby" not in message_types


def test_the_lobby_shows_a_message_until_it_has_loaded(gm):
    texts = gm.page.evaluate(
        """async () => {
          const { createLobbyPanel } = await import("/ui/lobby/lobby-panel.js");
          const panel = createLobbyPanel({ isGm: false, t: (key) => key }, {});
          const initialText = panel.element.textContent;
          panel.updateLobby({ chases: [], scenes: [], rulesets: [] });
          return [initialText, panel.element.textContent];
        }"""
    )
    assert texts == ["lobby.loading", "lobby.none"]


def test_the_list_of_rules_names_each_game(gm):
    gm.click_button("New chase")
    for game in "Pathfinder", "D&D", "Call of Cthulhu", "WFRP", "Vampire":
        expect(gm.get_field("Rules").locator("option", has_text=game)).to_have_count(1)
