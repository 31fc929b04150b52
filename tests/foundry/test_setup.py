"""Starting a chase: from dragged actors, from a prepared scene, and from a macro."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.foundry import actors
from tests.foundry.world import wait_until


def get_runner_sides(tab):
    return [(runner["name"], runner["side"]) for runner in tab.call_api("view")["runners"]]


def test_with_no_scene_actors_are_dragged_in_before_and_during_the_chase(make_world):
    world = make_world(generation=13, has_scene=False)
    world.create_document("Folder", "party", name="Party")
    world.add_actor("mara", "Mara", actors.build_character(), owners=["annUser"], folder="party")
    world.add_actor("ilya", "Ilya", actors.build_character(), owners=["benUser"], folder="party")
    world.add_actor("guard", "Guard", actors.build_character(athletics=1), linked=False)
    gm = world.open_paired_tab()
    gm.click_button("Chase", gm.page.locator("#actors"))
    expect(gm.setup.locator(".hl-entrant")).to_have_count(2)
    for document_id in ["party", "guard", "guard", "mara"]:
        gm.drag_directory_entry(document_id, gm.setup)
    expect(gm.warnings).to_have_text(["Mara is already in this chase."])
    gm.click_button("Add selected tokens", gm.setup)
    expect(gm.setup.get_by_role("alert")).to_contain_text("Select tokens on the canvas first")
    gm.setup.locator(".hl-strip").dispatch_event(
        "drop", {"dataTransfer": gm.page.evaluate_handle("new DataTransfer()")}
    )
    expect(gm.warnings.last).to_contain_text("Only actors, tokens and folders")
    gm.click_button("Start the chase", gm.setup)

    gm.wait_for_gm_controls().drag_directory_entry("guard", gm.tracker)
    gm.dialog.get_by_label("Guard 3").select_option("prey")
    gm.click_button("Add to the chase", gm.dialog)
    pursuers = [("Guard", "pursuer"), ("Guard 2", "pursuer")]
    wait_until(lambda: get_runner_sides(gm), [("Mara", "prey"), ("Ilya", "prey"), *pursuers, ("Guard 3", "prey")])

    gm.send_command("suffer", runner="Guard", consequence="lethal")
    gm.send_command("suffer", runner="Mara", consequence="lethal")
    wait_until(lambda: world.get_damage("mara"), (0, 1, 0))
    assert world.get_damage("guard") == (0, 0, 0), "a template is not wounded for its copies"
    gm.send_command("edge", runner="Guard")
    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("roll", runner="Guard", faces=[10, 10, 10, 8, 8, 8])
    gm.click_button("Start combat")
    expected_combatants = [("Guard", "guard"), ("Mara", "mara")]
    wait_until(
        lambda: sorted((combatant["name"], combatant["actorId"]) for combatant in world.hub.get_documents("Combatant")),
        expected_combatants,
    )


def test_guards_who_share_a_linked_sheet_are_separate_runners(world):
    world.add_actor("thug", "Thug", actors.build_character(athletics=1))
    for token_id in ("t1", "t2"):
        world.add_token(token_id, "thug")
    gm = world.open_paired_tab()
    gm.select_tokens("m", "t1", "t2")
    gm.click_launcher()
    expect(gm.notices).to_contain_text("Several tokens share the sheet of Thug")
    gm.click_button("Start the chase", gm.setup)
    gm.wait_for_gm_controls().select_tokens("i")
    gm.click_button("Add selected tokens")
    gm.click_button("Add to the chase", gm.dialog)
    wait_until(lambda: [name for name, _ in get_runner_sides(gm)], ["Mara", "Thug", "Thug 2", "Ilya"])
    assert gm.warnings.count() == 0

    gm.send_command("suffer", runner="Thug 2", consequence="lethal")
    gm.send_command("suffer", runner="Ilya", consequence="lethal")
    wait_until(lambda: world.get_damage("ilya"), (0, 1, 0))
    assert world.get_damage("thug") == (0, 0, 0)
    gm.send_command("edge", runner="Thug 2")
    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("roll", runner="Thug 2", faces=[10, 10, 10, 8, 8, 8])
    gm.click_button("Start combat")
    wait_until(lambda: sorted(combatant["tokenId"] for combatant in world.hub.get_documents("Combatant")), ["m", "t2"])


def test_an_actor_that_enters_twice_is_copied_and_a_hidden_copy_stays_hidden_in_combat(world):
    world.add_actor("thug", "Thug", actors.build_character(athletics=1))
    world.add_token("t", "thug")
    gm = world.open_paired_tab()
    mara, thug, copy = gm.call_api("runners", "physical", ["Actor.mara", "Actor.thug", "Actor.thug"])
    gm.call_api("start", {"ruleset": "physical", "edge": "Thug 2", "runner": [mara, thug, copy | {"hidden": "all"}]})
    gm.send_command("suffer", runner="Thug 2", consequence="bashing")
    gm.send_command("suffer", runner="Thug", consequence="lethal")
    wait_until(lambda: world.get_damage("thug"), (0, 1, 0))

    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("roll", runner="Thug 2", faces=[10, 10, 10, 8, 8, 8])
    gm.click_button("Start combat")
    wait_until(
        lambda: {
            combatant.get("tokenId") or combatant["name"]: combatant["hidden"]
            for combatant in world.hub.get_documents("Combatant")
        },
        {"m": False, "Thug 2": True},
    )


def test_sides_are_proposed_from_owners_and_disposition(world):
    for actor_id, disposition in [("friend", 1), ("passer", 0), ("spy", -2)]:
        world.add_actor(actor_id, actor_id, actors.build_character(), disposition=disposition)
    gm = world.open_paired_tab()

    def get_prey_names(*actor_ids):
        runners = gm.call_api("runners", "physical", [f"Actor.{actor_id}" for actor_id in actor_ids])
        return [runner["name"] for runner in runners if runner["side"] == "prey"]

    assert get_prey_names("guard", "mara", "friend", "passer", "spy") == ["Mara", "friend"]
    assert get_prey_names("friend", "mara") == ["Mara"]
    assert get_prey_names("guard", "passer") == ["passer"]


def test_the_players_can_be_the_pursuers_and_a_scene_can_name_them(world):
    gm = world.open_paired_tab()
    gm.select_tokens("m", "i", "g1")
    gm.click_launcher()
    expect(gm.setup.locator(".hl-entrant")).to_have_count(3)
    gm.click_button("Reverse the sides", gm.setup)
    expect(gm.setup.get_by_label("Name", exact=True).first).to_have_value("Guard")
    gm.click_button("Start the chase", gm.setup)
    assert sorted(get_runner_sides(gm.wait_for_gm_controls())) == [
        ("Guard", "prey"),
        ("Ilya", "pursuer"),
        ("Mara", "pursuer"),
    ]

    runners = [{"name": "Fox", "side": "prey", "players": ["ann", "Zed"]}, {"name": "Hound", "side": "pursuer"}]
    gm.call_api("start", {"ruleset": "physical", "runner": runners})
    assert gm.get_runner("Fox")["players"] == ["annUser"]
    gm.call_api("start", "junkyard")
    expect(gm.notices).to_contain_text("Nobody in this world plays Mara yet")


def test_a_prepared_chase_starts_from_a_macro_with_the_current_sheets(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann", language="ru")
    gm.select_tokens("m", "g1")
    gm.click_launcher()
    expect(gm.setup.get_by_label("Name", exact=True).last).to_have_value("Guard")
    expect(gm.setup.locator(".hl-odds")).to_contain_text("%")
    gm.setup.get_by_label("Name of the chase").fill("The docks")
    gm.click_button("Save for later", gm.setup)
    expect(gm.setup.locator(".hl-setup-start")).to_contain_text("The docks")
    gm.click_button("Close window", gm.setup)
    world.update_document("g1-actor", system={"derivedTraits": {"speed": {"value": 18}}})
    ann.page.evaluate(
        """() => {
          entries = [];
          Hooks.on("headlong.entry", (chase, entry) => entries.push([chase, entry.terms.pool_label]));
          Hooks.on("headlong.update", (chase, view) => (phase = view.phase));
        }"""
    )

    for wound_count in (1, 2):
        chase = gm.call_api("start", "The docks")
        assert gm.get_runner("Mara")["target"] == 8
        gm.send_command("suffer", runner="Mara", consequence="lethal")
        wait_until(lambda: world.get_damage("mara"), (0, wound_count, 0))
    gm.send_command("edge", runner="Mara")
    gm.send_command("declare", pool="dexterity + athletics")
    wait_until(lambda: ann.page.evaluate("[entries, globalThis.phase]"), [[[chase, "Ловкость + Атлетика"]], "roll"])
    assert len(ann.call_api("chases")) == 2
    error_message = ann.page.evaluate(
        "game.modules.get('headlong').api.start('The docks').catch((error) => error.message)"
    )
    assert "Рассказчик" in error_message


def test_the_workshop_opens_as_the_gm_and_its_save_is_offered_to_the_chase(world):
    gm_client = world.engine.connect_gm()
    saved_ruleset = gm_client.request("new_ruleset", name="rooftops", extends="physical")
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", "Actor.guard"], ruleset="rooftops")
    gm.click_button("Chases…")
    with gm.page.context.expect_page() as new_page:
        gm.click_button("Workshop", gm.dialog)
    expect(new_page.value.get_by_text("rooftops").first).to_be_attached()
    new_page.value.close()

    gm_client.request(
        "save_ruleset", name="rooftops", text=saved_ruleset["text"] + "\ntarget 7\n", version=saved_ruleset["version"]
    )
    gm.tracker.locator(".hl-notice button").click()
    gm.click_button("Play on under these rules", gm.dialog)
    wait_until(lambda: gm.get_runner("Mara")["target"], 7)
    assert world.engine.token not in json.dumps(world.hub.writes) + gm.page.content()


def test_the_documented_macros_run(world):
    markdown = (Path(__file__).parents[2] / "docs/macro-api.md").read_text(encoding="utf-8")
    api_lookup, *examples, hook = re.findall(r"```js\n(.*?)```", markdown, flags=re.S)
    gm = world.open_paired_tab()
    gm.select_tokens("m", "g1")
    gm.page.evaluate(f"async () => {{ {api_lookup} {hook} {''.join(examples)} }}")
    assert get_runner_sides(gm) == [("Mara", "prey"), ("Guard", "pursuer"), ("Dog", "pursuer")]
    assert gm.get_runner("Mara")["target"] == 7
    with gm.page.expect_console_message():
        gm.send_command("give_up", runner="Mara")


def test_setup_offers_rulesets_as_they_arrive(world):
    gm = world.open_paired_tab()
    gm.click_launcher()
    ruleset_select, text = (
        gm.setup.get_by_label("Rules", exact=True),
        'ruleset "Long streets"\nextends physical\ntarget 9\n',
    )
    world.engine.connect_gm().request("save_ruleset", name="alleys", text=text, version=None)
    expect(ruleset_select.locator("option[value=alleys]")).to_have_count(1)
    expect(ruleset_select).to_have_value("physical")

    gm.click_button("Chases and scenes", gm.setup)
    upload = {"name": "streets.chase", "mimeType": "text/plain", "buffer": text.encode()}
    gm.lobby.locator("input[type=file]").set_input_files(upload)
    expect(ruleset_select).to_have_value("streets")
    expect(gm.setup.locator(".hl-side.hl-prey")).to_contain_text("Target: 9")
