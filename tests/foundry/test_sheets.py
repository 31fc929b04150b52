"""Reading actors into runners, and writing a chase's changes back."""

from playwright.sync_api import expect

from tests.foundry import actors
from tests.foundry.sheet_helpers import get_conditions, get_dice_count, get_wounds
from tests.foundry.world import wait_until

GUARDS = ["Scene.alley.Token.g1", "Scene.alley.Token.g2"]


def test_all_four_types_of_actor_are_read_and_wounded(make_world):
    world = make_world(system="a-fork-of-mta", has_scene=False)
    hero = actors.build_character(wits=4, animalKen=3, specialties={"animalKen": ["Dogs", ""]}, rote=["drive"])
    hero["health"] |= {"aggravated": 6, "lethal": 5, "value": 3}
    hero["willpower"]["value"] = 1
    world.add_actor("hero", "Hero", hero, owners=["annUser"], img="art/hero.png")
    world.add_item("hero", "merit", "Fleet of Foot ••", rating=2, effects=[{"name": "derivedTraits.speed", "value": 2}])
    world.add_item("hero", "merit", "паркур", rating=1)
    world.add_item("hero", "merit", "Resources", rating=3)
    world.add_item("hero", "condition", "SHAKEN")
    world.add_item("hero", "condition", "Guilty")
    world.add_actor("ghost", "Ghost", actors.build_ephemeral(power=4, finesse=3, resistance=5))
    world.add_actor("thug", "Thug", actors.build_simple_antagonist(dexterity=4) | {"willpower": {"max": 2, "value": 5}})
    world.add_actor("runner", "Runner", actors.build_simple_antagonist())
    world.add_item("runner", "general_dice_pool", "Chases", value=8)
    world.add_actor("horror", "Horror", actors.build_brief_nightmare(default_pool=5))
    gm = world.open_paired_tab()
    actor_ids = ["hero", "ghost", "thug", "runner", "horror"]
    hero, ghost, *others = gm.call_api("runners", "physical", [f"Actor.{actor_id}" for actor_id in actor_ids])

    expected = {"wits": 4, "animal_ken": 3, "speed": 11, "fleet_of_foot": 2, "parkour": 1, "health": 7, "initiative": 4}
    assert expected.items() <= hero["traits"].items()
    assert hero["counters"] == {"bashing": 2, "lethal": 1, "aggravated": 1, "willpower_spent": 3}
    assert (hero["conditions"], hero["specialties"], hero["rote"]) == (["shaken"], {"animal_ken": ["Dogs"]}, ["drive"])
    assert (hero["portrait"], hero["side"], hero["pool"]) == ("art/hero.png", "prey", None)
    assert (ghost["traits"]["strength"], ghost["traits"]["stamina"]) == (4, 5)
    assert [runner["pool"] for runner in (ghost, *others)] == [7, 6, 8, 5]

    gm.start_chase([f"Actor.{actor_id}" for actor_id in actor_ids])
    for actor_id in actor_ids:
        gm.send_command("suffer", runner=actor_id, consequence="lethal")
    wait_until(lambda: [world.get_damage(actor_id) for actor_id in actor_ids], [(2, 2, 1), *[(0, 1, 0)] * 4])


def test_changes_reach_the_actor_and_undo_keeps_manual_edits(world):
    world.add_item("mara", "condition", "Inspired", description="From the sunrise")
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", *GUARDS])
    gm.send_command("declare", pool="dexterity + athletics", consequence="bashing")
    gm.send_command("roll", runner="Mara", use=["willpower"], faces=[2] * 8)
    wait_until(lambda: world.get_damage("mara"), (2, 0, 0))
    assert world.hub.documents["mara"]["system"]["willpower"]["value"] == 3

    world.update_document("mara", system={"health": {"lethal": 6, "value": 4}, "willpower": {"value": 1}})
    wait_until(lambda: get_wounds(gm, "Mara"), {"bashing": 2, "lethal": 1})
    gm.send_command("undo")
    wait_until(lambda: world.get_damage("mara"), (0, 1, 0))
    assert world.hub.documents["mara"]["system"]["willpower"]["value"] == 2
    wait_until(lambda: get_wounds(gm, "Mara"), {"lethal": 1})
    gm.send_command("redo")
    wait_until(lambda: world.get_damage("mara"), (2, 1, 0))

    gm.send_command("roll", runner="Guard", faces=[2, 2, 2])
    wait_until(lambda: [world.get_damage(actor_id)[0] for actor_id in ("g1-actor", "g2-actor", "guard")], [2, 0, 0])
    gm.send_command("clear", runner="Mara", condition="inspired")
    wait_until(lambda: world.get_item_names("mara"), [])
    gm.send_command("undo")
    wait_until(
        lambda: [item["system"] for item in world.hub.get_documents("Item")], [{"description": "From the sunrise"}]
    )
    assert gm.warnings.count() == 0


def test_a_tilt_counts_once_and_follows_the_sheet(world):
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARDS[0]])
    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("suffer", runner="Mara", consequence="leg_wrack")
    wait_until(
        lambda: [(item["type"], item["name"]) for item in world.hub.get_documents("Item")], [("tilt", "Leg Wrack")]
    )
    gm.reload().wait_for_gm_controls()
    assert (get_dice_count(gm), gm.get_runner("Mara")["target"]) == (3, 8)

    world.delete_document(world.hub.get_documents("Item")[0]["_id"])
    wait_until(lambda: get_conditions(gm, "Mara"), [])
    # This item's effect already changes the sheet's traits, so the engine must not apply the Tilt again.
    effect = {"name": "generalModifiers.physicalDicePools", "value": -2}
    world.add_item("mara", "tilt", "Leg Wrack", effects=[effect], effectsActive=True)
    world.add_item("mara", "condition", "Shaken")
    wait_until(lambda: (get_conditions(gm, "Mara"), get_dice_count(gm)), (["shaken"], 3))

    merit = world.add_item("mara", "merit", "Parkour", rating=2)
    wait_until(lambda: gm.get_runner("Mara")["target"], 3)
    gm.page.close()
    world.delete_document(merit)
    gm = world.open_tab("gm").wait_for_gm_controls()
    wait_until(lambda: gm.get_runner("Mara")["target"], 5)
    assert gm.warnings.count() == 0


def test_the_gms_override_is_kept_until_the_sheet_changes_that_trait(world):
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARDS[0]])
    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("set", runner="Mara", traits={"athletics": 5})
    gm.reload().wait_for_gm_controls()
    world.update_document("mara", system={"attributes_physical": {"dexterity": {"value": 1}}})
    wait_until(lambda: get_dice_count(gm), 6)
    world.update_document("mara", system={"skills_physical": {"athletics": {"value": 3}}}, owners=["benUser"])
    wait_until(lambda: (get_dice_count(gm), gm.get_runner("Mara")["players"]), (4, ["benUser"]))


def test_a_sheet_edited_while_setup_is_open_is_read_again(world):
    gm = world.open_paired_tab()
    gm.select_tokens("m", "g1")
    gm.click_launcher()
    prey = gm.setup.locator(".hl-side.hl-prey")
    expect(prey).to_contain_text("Target: 5")
    parkour = world.add_item("mara", "merit", "Parkour", rating=2)
    expect(prey).to_contain_text("Target: 3")
    world.update_document(parkour, system={"rating": 1})
    expect(prey).to_contain_text("Target: 4")
    world.delete_document(parkour)
    expect(prey).to_contain_text("Target: 5")


def test_a_full_track_and_an_imported_chase_deal_no_extra_wounds(world):
    world.update_document("mara", system={"health": {"value": 1}})
    gm = world.open_paired_tab()
    chase = gm.start_chase(["Actor.mara", GUARDS[0]], name="First")
    gm.send_command("suffer", runner="Mara", consequence="bashing")
    wait_until(lambda: world.get_damage("mara"), (6, 1, 0))

    gm_client = world.engine.connect_gm()
    text = gm_client.request("export", chase=chase)["text"]
    gm_client.request("delete", chase=chase)
    expect(gm.tracker).to_have_count(0)
    gm.click_launcher()
    gm.click_button("Chases and scenes", gm.setup)
    upload = {"name": "first.json", "mimeType": "application/json", "buffer": text.encode()}
    gm.lobby.locator("input[type=file]").set_input_files(upload)
    gm.wait_for_gm_controls().send_command("suffer", runner="Guard", consequence="lethal")
    wait_until(lambda: world.get_damage("g1-actor"), (0, 1, 0))
    assert world.get_damage("mara") == (6, 1, 0)


def test_swapping_keeps_wounds_and_finds_the_vehicle(world):
    world.add_item("mara", "vehicle", "Old van", speed=95, size=18, diceBonus=-3)
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARDS[0]])
    gm.send_command("suffer", runner="Mara", consequence="lethal")
    gm.send_command("suffer", runner="Mara", consequence="blinded")
    gm.send_command("swap", ruleset="social")
    gm.send_command("suffer", runner="Mara", consequence="swooned")
    wait_until(
        lambda: (world.get_item_names("mara"), world.get_damage("mara")), (["Blinded", "Old van", "Swooned"], (0, 1, 0))
    )

    gm.click_button("GM tools")
    gm.click_button("Swap the rules", gm.dialog)
    gm.dialog.get_by_role("combobox").select_option("vehicle")
    expect(gm.dialog.get_by_role("group", name="Mara").get_by_label("Vehicle", exact=True)).to_have_value("other")
    gm.dialog.locator("button[type=submit]").click()
    wait_until(lambda: gm.get_runner("Guard")["target"], 5 + 5 - 1)
    assert (world.get_damage("mara"), gm.warnings.all_inner_texts()) == ((0, 1, 0), [])


def test_choosing_other_rules_in_the_form_shows_the_vehicle_which_can_be_deselected(world):
    world.add_item("mara", "vehicle", "Old van", speed=95, size=18, diceBonus=-3)
    gm = world.open_paired_tab()
    gm.select_tokens("m", "g1")
    gm.click_launcher()
    prey = gm.setup.locator(".hl-side.hl-prey")
    expect(prey.get_by_label("Name", exact=True)).to_have_value("Mara")
    gm.setup.get_by_label("Rules", exact=True).select_option("vehicle")
    prey.get_by_text("Details").click()
    vehicle = prey.get_by_label("Vehicle", exact=True)
    expect(vehicle).to_have_value("other")
    vehicle.select_option(label="On foot")
    gm.click_button("Start the chase", gm.setup)
    assert gm.wait_for_gm_controls().get_runner("Guard")["target"] == 5


def test_another_system_is_read_by_the_gms_paths_and_never_written(make_world):
    world = make_world(system="another")
    world.add_actor("elf", "Elf", {"abilities": {"dex": {"mod": 4}}, "walk": "35"}, owners=["annUser"])
    world.add_actor("orc", "Orc", {"abilities": {"dex": {"mod": 1}}})
    gm = world.open_paired_tab()
    paths = "Dexterity = system.abilities.dex.mod; speed = walk"
    gm.page.evaluate("paths => game.settings.set('headlong', 'traitPaths', paths)", paths)
    gm.start_chase(["Actor.elf", "Actor.orc"])
    expect(gm.warnings).to_contain_text(["Orc has no number for these trait paths: speed = walk"])
    gm.send_command("set", runner="Elf", traits={"athletics": 3})
    gm.send_command("suffer", runner="Elf", consequence="lethal")
    gm.send_command("declare", pool="dexterity + athletics")
    assert get_dice_count(gm) == 7
    world.update_document("elf", system={"abilities": {"dex": {"mod": 5}}})
    wait_until(lambda: get_dice_count(gm), 8)
    assert "flags" not in world.hub.documents["elf"]
