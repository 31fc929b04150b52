"""Teams, routes and pictures in the set-up form, and the first page's groups of ready scenes."""

import json
import re

from playwright.sync_api import expect

from headlong import limits
from tests.support.pictures import create_png
from tests.web.route_editor import drag_location, expect_loaded_picture, get_location_row, upload_file

WILDFIRE_RULESET = """
ruleset "Wildfire"
  about "It burns."
extends physical

at end of turn for each hazard
  note "It spreads."
"""


def save_scene(gm, client, name):
    """Save the form, and return the scene as the engine has stored it."""
    gm.click_button("Save for later")
    expect(gm.page.get_by_text(f"“{name}” is among your prepared chases")).to_be_visible()
    return client.request("scene", name=name, prepared=True)


def select_ruleset(gm, name, about):
    gm.get_field("Rules").select_option(name)
    expect(gm.page.locator(".hl-setup-about")).to_contain_text(about)


def get_team_members(scene):
    return {
        team["name"]: [runner["name"] for runner in scene["runner"] if runner["team"] == team["name"]]
        for team in scene["team"]
    }


def test_a_party_flees_together_from_a_pack(engine, gm):
    games = gm.page.locator(".hl-game")
    expect(games.first.get_by_role("heading", level=3)).to_have_text("Chronicles of Darkness")
    expect(games.first).to_contain_text(re.compile("The bread van.*The embassy ball", re.DOTALL))
    expect(games.filter(has_text="For Pathfinder").get_by_role("heading", level=4)).to_have_text("The clay sentinel")

    gm.click_button("New chase")
    prey, pursuers = gm.page.locator(".hl-side.hl-prey"), gm.page.locator(".hl-side.hl-pursuer")
    gm.get_field("Name", prey).fill("Mara")
    expect(gm.get_button("Flee together")).to_have_count(0)
    for name in "Ilya", "Noor":
        gm.click_button("Add: Prey")
        gm.page.keyboard.type(name)
    gm.click_button("Flee together")
    gm.get_field("Team's name", prey).fill("The gang")
    gm.get_field("Style", prey).select_option("teamwork")
    gm.get_field("Leader", prey).select_option(label="Ilya")
    gm.get_field("Name", prey).nth(1).fill("Ilyusha")
    gm.get_field("Name", pursuers).fill("Guard")
    gm.click_button("Make a pack of these", pursuers)
    gm.get_button("Add another like this", pursuers).first.click()
    gm.click_button("Add: Pursuer")
    gm.page.keyboard.type("Dog")
    dog = pursuers.locator(".hl-entrant").last
    gm.expand_disclosure("Details", dog)
    gm.get_field("Team", dog).select_option(label="New team")
    expect(pursuers.locator(".hl-team-box")).to_have_count(2)
    expect(dog).to_contain_text("Target: ")
    expect(gm.get_field("Starts at")).to_have_count(0)

    gm.page.reload()
    select_ruleset(gm, "distance", "D&D")
    expect(gm.page.locator(".hl-team-box")).to_have_count(0)
    expect(gm.get_button(re.compile("together|pack"))).to_have_count(0)
    select_ruleset(gm, "obstacles", "Pathfinder")
    gm.get_field("Rules").select_option("physical")
    expect(gm.get_field("Style", prey)).to_have_value("teamwork")
    scene = save_scene(gm, engine.connect_gm(), "The chase")
    guards = ["Guard 1", "Guard 2", "Guard 3"]
    assert get_team_members(scene) == {"The gang": ["Mara", "Ilyusha", "Noor"], "Guard": guards, "Pursuers": ["Dog"]}
    assert scene["team"][0] == {"name": "The gang", "style": "teamwork", "leader": "Ilyusha"}

    gm.get_button("Move to the other side", prey).nth(1).click()
    gm.click_button("Split up: Pursuers")
    scene = save_scene(gm, engine.connect_gm(), "The chase")
    assert get_team_members(scene) == {"The gang": ["Mara", "Noor"], "Guard": guards}
    assert scene["team"][0]["leader"] is None
    gm.page.set_viewport_size({"width": 300, "height": 900})
    assert (gm.find_violations(), gm.find_overflowing_elements()) == ([], [])
    gm.click_button("Start the chase")
    expect(gm.card).to_contain_text("The gang")


def test_ready_scenes_survive_the_form_and_a_change_of_ruleset(engine, gm):
    client = engine.connect_gm()

    def preview_scene(scene):
        return client.request("try_scene", scene=scene, odds=False)["view"]

    for stem in "clay_sentinel", "night_market", "sanatorium", "signet_thief", "bread_van":
        ready_scene = client.request("scene", name=stem, prepared=False)
        gm.click_button(f"Adjust: {ready_scene['name']}")
        original_about = gm.page.locator(".hl-setup-about p").first.inner_text()
        select_ruleset(gm, "pursuit", "WFRP")
        select_ruleset(gm, ready_scene["ruleset"], original_about)
        saved_scene = save_scene(gm, client, ready_scene["name"])
        assert preview_scene(saved_scene) == preview_scene(ready_scene), stem
        gm.open_lobby()


def test_a_route_is_drawn_edited_and_exported_with_its_picture(engine, gm, open_page):
    client, form = engine.connect_gm(), gm.page.locator(".hl-setup")
    rules = client.request("form", ruleset="obstacles")
    terrain = rules["terrains"][-1]["name"]
    gm.click_button("New chase")
    select_ruleset(gm, "obstacles", "Pathfinder")
    gm.get_field("Terrain").select_option(terrain)
    gm.get_field("How many").select_option("3")
    gm.click_button("Draw at random")
    expect(form.locator(".hl-route-odds")).to_have_text([re.compile(r"Caught here: .*%")] * 3)
    drawn_names = [gm.get_field(f"Name of location {number}").input_value() for number in (1, 2, 3)]
    templates = [template for template in rules["location_templates"] if terrain in (template["terrains"] or [terrain])]
    assert len(set(drawn_names) & {template["label"] for template in templates}) == 3

    gm.click_button("Add a location")
    gm.page.keyboard.type("<b>Pier</b>")
    pier = get_location_row(form, 4)
    gm.get_field("GM's notes", pier).fill("Rotten planks")
    gm.get_field("Points to clear it", pier).fill("4")
    for _ in range(2):
        gm.click_button("Add a check", pier)
    gm.get_field("Check", pier).first.select_option("stealth")
    gm.get_field("Check", pier).nth(1).select_option("stealth")
    expect(pier.get_by_text("only the later one counts")).to_be_visible()
    gm.click_button("Remove check 1", pier)
    gm.get_field("Difficulty", pier).fill("19")
    upload_file(pier, b"<svg/>", "map.png")
    expect(pier.get_by_role("alert")).to_contain_text("map.png cannot be read")
    upload_file(pier, create_png().ljust(limits.MAX_PICTURE_BYTES + 1))
    expect(pier.get_by_role("alert")).to_contain_text("limit of 5 MB")
    upload_file(pier, create_png(width=400, height=300))
    expect_loaded_picture(pier, 400)
    gm.click_button("Details", pier)
    gm.click_button("Add: Prey")
    gm.get_button("Remove", form.locator(".hl-prey")).first.click()
    gm.get_field("Starts at").first.select_option(label="4. <b>Pier</b>")
    gm.get_field("Starts at").last.select_option(label=f"1. {drawn_names[0]}")

    drag_location(form, 4, 3)
    gm.get_button("Move “<b>Pier</b>”, number 3").press("ArrowUp")
    expect(gm.get_button("Move “<b>Pier</b>”, number 2")).to_be_focused()
    gm.click_button("Duplicate “<b>Pier</b>”")
    gm.get_field("Name of location 3").fill("")
    gm.click_button("Hide “Location 3” from players")
    gm.click_button("Remove “<b>Pier</b>”")
    expect(gm.get_field("Starts at").first).to_have_value("")
    gm.click_button("Put back")
    gm.click_button(f"Remove “{drawn_names[1]}”")
    gm.page.reload()
    gm.expand_disclosure("Details", form.locator(".hl-prey"))
    gm.get_field("Played by").fill("Ann")
    scene = save_scene(gm, client, "The chase")
    assert [(location["name"], location["hidden"]) for location in scene["location"]] == [
        (drawn_names[0], False), ("<b>Pier</b>", False), ("Location 3", True), (drawn_names[2], False),
    ]  # fmt: skip
    expected_fields = {"gm_notes": "Rotten planks", "checks": {"stealth": 19}, "circumstances": {"points": 4}}
    assert scene["location"][1] == scene["location"][1] | expected_fields
    assert [runner["position"] for runner in scene["runner"]] == [1, 0]
    gm.page.set_viewport_size({"width": 300, "height": 900})
    gm.click_button("Details", get_location_row(form, 2))
    assert (gm.find_violations(), gm.find_overflowing_elements()) == ([], [])

    gm.open_lobby()
    exported = gm.download_file(lambda: gm.click_button("Export “The chase”")).read_bytes()
    assert len(json.loads(exported)["pictures"]) == 1
    gm.delete_tile("The chase")
    assert client.expect_refusal("picture", image=scene["location"][1]["image"]).code == "no_picture"
    gm.import_file("the-chase.scene.json", exported)
    gm.start_scene("The chase")
    player = open_page(f"{engine.url}/#key={engine.get_player_key('Ann')}")
    expect_loaded_picture(player.card, 400)
    expect(player.card).not_to_contain_text(re.compile("Rotten planks|Location 3$"))


def test_a_hazard_is_offered_only_by_rules_that_have_hazards(engine, gm):
    client = engine.connect_gm()
    client.request("save_ruleset", name="wildfire", text=WILDFIRE_RULESET, version=None)
    gm.click_button("New chase")
    expect(gm.get_button("Add: Prey")).to_be_visible()
    expect(gm.get_button("Add: Hazard")).to_have_count(0)
    select_ruleset(gm, "wildfire", "It burns.")
    gm.click_button("Add: Hazard")
    gm.page.keyboard.type("Fire")
    expect(gm.get_field("Edge").locator("option")).to_have_text(["Decide at the table", "Prey", "Pursuer"])
    scene = save_scene(gm, client, "The chase")
    assert [(runner["name"], runner["side"]) for runner in scene["runner"]][-1] == ("Fire", "neutral")
