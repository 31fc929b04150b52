"""A chase removes only the Conditions and Tilts that it added, and a sheet edit is never an undo step."""

import json

from playwright.sync_api import expect

from tests.foundry.sheet_helpers import GUARD, disconnect_engine, get_conditions, get_dice_count, get_wounds
from tests.foundry.world import wait_until


def find_item_ids(world, name):
    return [item["_id"] for item in world.hub.get_documents("Item") if item["name"] == name]


def test_a_sheets_own_tilts_are_neither_deleted_nor_duplicated(world):
    blinded = world.add_item("g1-actor", "tilt", "Blinded", description="Pepper spray")
    effects = [{"name": "generalModifiers.physicalDicePools", "value": -2}]
    leg_wrack = world.add_item("mara", "tilt", "Leg Wrack", effects=effects)
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARD])
    for _ in range(2):
        gm.send_command("declare", pool="dexterity + athletics")
        gm.send_command("suffer", runner="Guard", consequence="blinded")
        gm.send_command("suffer", runner="Mara", consequence="leg_wrack")
        wait_until(lambda: get_dice_count(gm), 3)
        gm.send_command("roll", runner="Mara", faces=[8, 2, 2])
        gm.send_command("roll", runner="Guard", faces=[2])
    gm.send_command("suffer", runner="Guard", consequence="lethal")
    wait_until(lambda: world.get_damage("g1-actor")[1], 1)
    assert [item["_id"] for item in world.hub.get_documents("Item")] == [blinded, leg_wrack]
    assert (get_conditions(gm, "Guard"), gm.warnings.count()) == (["blinded"], 0)


def test_undo_skips_a_deleted_condition_and_a_knockout(world):
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARD])
    gm.send_command("suffer", runner="Mara", consequence="shaken")
    gm.send_command("declare", pool="dexterity + athletics")
    gm.send_command("roll", runner="Mara", faces=[8, 8, 2, 2, 2])
    wait_until(lambda: world.get_item_names("mara"), ["Shaken"])
    world.delete_document(*find_item_ids(world, "Shaken"))
    wait_until(lambda: get_conditions(gm, "Mara"), [])
    gm.send_command("undo")
    assert (gm.get_runner("Mara")["total"], get_conditions(gm, "Mara")) == (0, [])

    gm.send_command("redo")
    world.update_document("g1-actor", system={"health": {"value": 0, "lethal": 0}})
    wait_until(lambda: gm.get_runner("Guard")["status"] != "running")
    gm.send_command("undo")
    assert (gm.get_runner("Mara")["total"], get_wounds(gm, "Guard")) == (0, {"lethal": 7})
    world.update_document("g1-actor", system={"health": {"value": 7, "lethal": 7}})
    wait_until(lambda: get_wounds(gm, "Guard"), {})
    assert (world.get_item_names("mara"), gm.warnings.count()) == ([], 0)


def test_added_tilts_end_when_the_chase_ends_or_is_archived_or_deleted(world):
    world.add_item("mara", "tilt", "Blinded")
    orphaned_tilt = {"parent": "ilya", "type": "tilt", "name": "Stunned", "flags": {"headlong": {"ledger": "0123"}}}
    world.create_document("Item", **orphaned_tilt)
    gm = world.open_paired_tab()
    wait_until(lambda: world.get_item_names("ilya"), [])

    def wait_for_tilts(*names):
        expected = [sorted(["Blinded", "Shaken", *names]), list(names)]
        wait_until(lambda: [world.get_item_names("mara"), world.get_item_names("g1-actor")], expected)

    def start_with_tilts(name):
        chase = gm.start_chase(["Actor.mara", GUARD], name=name)
        assert "stunned" not in get_conditions(gm, "Mara") + get_conditions(gm, "Guard")
        for runner, condition in [("Mara", "shaken"), ("Mara", "stunned"), ("Guard", "stunned")]:
            gm.send_command("suffer", runner=runner, consequence=condition)
        wait_for_tilts("Stunned")
        return chase

    start_with_tilts("First")
    gm.send_command("give_up", runner="Mara")
    wait_for_tilts()
    gm.send_command("undo")
    wait_for_tilts("Stunned")
    gm.send_command("redo")

    chase = start_with_tilts("Second")
    gm.click_button("Chases…")
    gm.click_button("Put this chase away", gm.dialog)
    wait_for_tilts()
    gm.click_launcher()
    gm.click_button("Chases and scenes", gm.setup)
    gm.click_button("Resume: Second", gm.lobby)
    wait_for_tilts("Stunned")
    expect(gm.warnings).to_have_count(0)

    world.engine.connect_gm().request("delete", chase=chase)
    wait_for_tilts()


def test_adding_a_condition_does_not_write_the_tracks_over_a_concurrent_edit(world):
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARD])
    gm.send_command("suffer", runner="Mara", consequence="shaken")
    wait_until(lambda: "flags" in world.hub.documents["mara"])
    updates = [operation["data"] for user_id, operation in world.hub.writes if user_id and operation["id"] == "mara"]
    assert [update["system"] for update in updates] == [{}]


def test_a_tilt_ends_with_the_chase_after_a_swap_to_a_ruleset_that_does_not_declare_it(world):
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARD])
    for condition in ("blinded", "lost"):
        gm.send_command("suffer", runner="Mara", consequence=condition)
    wait_until(lambda: world.get_item_names("mara"), ["Blinded", "Lost"])
    gm.send_command("swap", ruleset="social")
    gm.send_command("give_up", runner="Guard")
    wait_until(lambda: "Blinded" not in world.get_item_names("mara"))
    gm.send_command("undo")
    gm.send_command("undo")
    wait_until(lambda: world.get_item_names("mara"), ["Blinded", "Lost"])


def get_ledgers(world, actor_id):
    return json.loads(world.hub.documents[actor_id].get("flags", {}).get("headlong", {}).get("ledgers", "{}"))


def test_undo_restores_a_condition_that_another_active_chase_added(world):
    gm = world.open_paired_tab()
    first_chase = gm.start_chase(["Actor.mara", GUARD])
    gm.send_command("suffer", runner="Mara", consequence="shaken")
    wait_until(lambda: world.get_item_names("mara"), ["Shaken"])
    gm.start_chase(["Actor.mara", GUARD])
    gm.send_command("clear", runner="Mara", condition="shaken")
    wait_until(lambda: [ledger["gained"] for ledger in get_ledgers(world, "mara").values()], [[]])
    wait_until(lambda: gm.call_api("view", first_chase)["runners"][0]["conditions"], [])
    gm.send_command("undo")
    wait_until(lambda: len(gm.call_api("view", first_chase)["runners"][0]["conditions"]), 1)
    assert (world.get_item_names("mara"), get_conditions(gm, "Mara")) == (["Shaken"], ["shaken"])


def test_resuming_adds_a_tilt_again_if_its_item_had_no_condition_flag(world):
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARD], name="Stored")
    for condition in ("shaken", "blinded"):
        gm.send_command("suffer", runner="Mara", consequence=condition)
    wait_until(lambda: [len(ledger["gained"]) for ledger in get_ledgers(world, "mara").values()], [2])
    [ledger_key] = get_ledgers(world, "mara")
    with disconnect_engine(gm):
        world.delete_document(*find_item_ids(world, "Blinded"))
        flags = {"headlong": {"ledger": ledger_key}}
        item_id = world.create_document("Item", parent="mara", type="tilt", name="Blinded", flags=flags)
        gm.page.wait_for_function("id => game.actors.get('mara').items.get(id) !== undefined", arg=item_id)
    gm.click_button("Chases…")
    gm.click_button("Put this chase away", gm.dialog)
    wait_until(lambda: world.get_item_names("mara"), ["Shaken"])
    gm.click_launcher()
    gm.click_button("Chases and scenes", gm.setup)
    gm.click_button("Resume: Stored", gm.lobby)
    wait_until(lambda: world.get_item_names("mara"), ["Blinded", "Shaken"])


def test_a_runners_last_change_is_written_if_the_next_command_removes_the_runner(world):
    gm = world.open_paired_tab()
    gm.start_chase(["Actor.mara", GUARD])
    send_concurrently = "commands => Promise.all(commands.map(one => game.modules.get('headlong').api.send(one)))"
    [ilya] = gm.call_api("runners", "physical", ["Actor.ilya"])
    gm.send_command("add", **ilya)
    gm.send_command("suffer", runner="Ilya", consequence="lethal")
    wait_until(lambda: world.get_damage("ilya"), (0, 1, 0))
    gm.page.evaluate(send_concurrently, [{"do": "undo"}] * 2)
    wait_until(lambda: world.get_damage("ilya"), (0, 0, 0))

    gm.send_command("add", **ilya)
    commands = [{"do": "suffer", "runner": "Ilya", "consequence": name} for name in ("blinded", "bashing")]
    gm.page.evaluate(send_concurrently, [*commands, {"do": "remove", "runner": "Ilya"}])
    wait_until(lambda: (world.get_damage("ilya"), world.get_item_names("ilya")), ((2, 0, 0), []))
