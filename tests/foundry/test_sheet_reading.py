"""Every path into a chase reads the whole sheet, and keeps the GM's overrides."""

from playwright.sync_api import expect

from tests.foundry import actors
from tests.foundry.sheet_helpers import GUARD, SECOND_GUARD, disconnect_engine, get_wounds, open_setup, save_scene
from tests.foundry.world import wait_until


def get_sheet(world, chase, runner):
    return world.engine.connect_gm().request("sheet", chase=chase, runner=runner)


def set_power(world, power):
    world.update_document("ghost", system={"eph_physical": {"power": {"value": power}}})


def test_pool_owner_and_wounds_follow_the_sheet_and_an_override_is_kept(world):
    world.add_actor("ghost", "Ghost", actors.build_ephemeral(power=4, finesse=3, resistance=5))
    world.add_token("s", "ghost")
    gm = world.open_paired_tab()
    open_setup(gm, "m", "s")
    prey, pursuers = gm.setup.locator(".hl-side.hl-prey"), gm.setup.locator(".hl-side.hl-pursuer")
    prey.get_by_text("Details").click()
    prey.locator("summary", has_text="Traits").click()
    world.update_document("m", x=100)
    prey.get_by_label("Speed", exact=True).fill("30")
    set_power(world, 5)
    world.update_document("mara", owners=["benUser"])
    expect(pursuers.get_by_label("Pool")).to_have_value("8")
    expect(prey.get_by_label("Ben")).to_be_checked()
    expect(prey.get_by_label("Ann")).not_to_be_checked()

    prey.get_by_label("Speed", exact=True).fill("9")
    summary = gm.setup.locator(".hl-setup-gist:not(.hl-outdated)")
    expect(summary).to_contain_text("%")
    unwounded_odds = summary.inner_text()
    world.update_document("mara", system={"health": {"value": 1}})
    expect(summary).not_to_have_text(unwounded_odds)
    expect(summary).to_contain_text("%")
    prey.get_by_label("Speed", exact=True).fill("30")
    save_scene(gm, "Haunting")

    set_power(world, 6)
    world.update_document("mara", owners=["catUser"], system={"health": {"value": 5}})
    chase = gm.call_api("start", "Haunting")

    def get_state():
        speed, pool = get_sheet(world, chase, "Mara")["values"]["speed"], get_sheet(world, chase, "Ghost")["pool"]
        return speed, pool, gm.get_runner("Mara")["players"], get_wounds(gm, "Mara")

    assert get_state() == (30, 9, ["catUser"], {"bashing": 2})
    with disconnect_engine(gm):
        set_power(world, 1)
        world.update_document("mara", owners=["annUser"])
    wait_until(get_state, (30, 4, ["annUser"], {"bashing": 2}))
    world.update_document("mara", system={"derivedTraits": {"speed": {"value": 10}}})
    wait_until(get_state, (10, 4, ["annUser"], {"bashing": 2}))
    assert (world.get_damage("mara"), gm.warnings.count()) == ((2, 0, 0), 0)


def test_a_scene_with_no_baseline_starts_from_the_current_sheets(world):
    stale = {"traits": {"speed": 3}, "counters": {"bashing": 5}, "conditions": ["shaken"]}
    runners = [
        {"name": "Mara", "side": "prey", "link": "Actor.mara", "players": ["benUser"], **stale},
        {"name": "Guard", "side": "pursuer", "link": GUARD, "pool": 7, "hidden": "traits"},
        {"name": "Copy", "side": "pursuer", "link": "Actor.guard#copy-1", **stale},
    ]
    scene = {"name": "Old", "ruleset": "physical", "runner": runners}
    world.engine.connect_gm().request("save_scene", scene=scene)
    world.update_document("g1", hidden=True)
    gm = world.open_paired_tab()
    chase = gm.call_api("start", "Old")
    assert [get_sheet(world, chase, name)["values"]["speed"] for name in ("Mara", "Copy")] == [9, 3]
    assert (get_wounds(gm, "Mara"), gm.get_runner("Mara")["conditions"]) == ({}, [])
    assert (gm.get_runner("Mara")["players"], gm.get_runner("Guard")["hidden"]) == (["benUser"], "all")
    assert get_sheet(world, chase, "Guard")["pool"] == 7

    # A macro's own values are overrides.
    chase = gm.call_api("start", scene | {"runner": [runners[0] | {"counters": {}, "conditions": []}, runners[1]]})
    world.update_document("mara", system={"health": {"value": 6}})
    wait_until(lambda: get_wounds(gm, "Mara"), {"bashing": 1})
    assert get_sheet(world, chase, "Mara")["values"]["speed"] == 3


def test_a_copy_follows_its_template_but_keeps_its_own_wounds(world):
    world.add_actor("ghost", "Ghost", actors.build_ephemeral(power=4, finesse=3, resistance=5), linked=False)
    gm = world.open_paired_tab()
    chase = gm.start_chase(["Actor.mara", "Actor.ghost"])
    gm.send_command("suffer", runner="Ghost", consequence="lethal")
    world.update_document("ghost", system={"health": {"value": 3}})
    set_power(world, 6)
    wait_until(lambda: get_sheet(world, chase, "Ghost")["pool"], 9)
    assert (get_wounds(gm, "Ghost"), world.get_damage("ghost")) == ({"lethal": 1}, (4, 0, 0))


def test_a_runner_whose_token_was_deleted_is_reported_to_have_no_sheet(world):
    gm = world.open_paired_tab()
    open_setup(gm, "m", "g1", "g2")
    world.delete_document("g1")
    expect(gm.setup).to_contain_text("Guard has no sheet")
    save_scene(gm, "Patrol")
    gm.call_api("start", "Patrol")
    expect(gm.warnings).to_contain_text(["Guard has no sheet"])
    assert SECOND_GUARD in gm.get_runner("Guard 2")["changes"]["link"]
    world.delete_document("g2")
    expect(gm.tracker).to_contain_text("Guard 2 has no sheet")
    gm.send_command("suffer", runner="Guard 2", consequence="lethal")
    assert get_wounds(gm, "Guard 2") == {"lethal": 1}


def test_an_uncalculated_sheet_gives_derived_values_and_the_gm_chooses_among_vehicles(world):
    new_tracks = {"health": dict.fromkeys(["max", "aggravated", "lethal", "value"], 5)}
    world.update_document("mara", system=new_tracks | {"willpower": {"max": 5, "value": 0}})
    world.add_item("mara", "vehicle", "Old van", speed=95, size=18, diceBonus=-3, structure={"max": 21})
    world.add_item("mara", "vehicle", "New Vehicle", speed=0, size=1, diceBonus=0)
    gm = world.open_paired_tab()
    open_setup(gm, "m", "g1")
    expect(gm.setup).to_contain_text("never calculated on the sheet of Mara")
    gm.setup.get_by_label("Rules", exact=True).select_option("vehicle")
    expect(gm.setup).to_contain_text("Mara has several vehicles")
    gm.setup.get_by_label("Vehicle of Mara").select_option(label="New Vehicle")
    expect(gm.setup).to_contain_text("has no Speed or no Structure")
    gm.click_button("Start the chase", gm.setup)
    [chase] = gm.wait_for_gm_controls().call_api("chases")

    def get_values():
        values = get_sheet(world, chase, "Mara")["values"]
        return [values[name] for name in ("health", "willpower", "willpower_spent", "vehicle", "vehicle_structure")]

    assert get_values() == [7, 4, 0, "other", 15]
    gm.tracker.get_by_label("Vehicle of Mara").select_option(label="Old van")
    wait_until(get_values, [7, 4, 0, "other", 21])

    gm.send_command("swap", ruleset="physical")
    gm.send_command("suffer", runner="Mara", consequence="lethal")
    system = world.hub.documents["mara"]["system"]
    wait_until(lambda: system["health"], {"max": 7, "aggravated": 7, "lethal": 6, "value": 6})
    assert (system["willpower"], get_wounds(gm, "Mara")) == ({"max": 4, "value": 4}, {"lethal": 1})


def test_an_actor_with_no_skills_takes_its_pool_from_the_ruleset(world):
    world.add_actor("thug", "Thug", actors.build_simple_antagonist(dexterity=4, wits=3, presence=1))
    gm = world.open_paired_tab()
    assert [gm.call_api("runners", ruleset, ["Actor.thug"])[0]["pool"] for ruleset in ("physical", "social")] == [7, 4]


def test_the_setup_draft_survives_closing_and_a_reload_and_follows_the_sheets(world):
    gm = world.open_paired_tab()
    open_setup(gm, "m", "g1")
    name, pool = gm.setup.get_by_label("Name of the chase"), gm.setup.get_by_label("Pool").last
    name.fill("Rooftops")
    pool.fill("11")
    gm.page.keyboard.press("Escape")
    expect(name).to_have_value("Rooftops")
    gm.click_button("Close window", gm.setup)
    gm.click_launcher()
    expect(pool).to_have_value("11")

    world.add_item("mara", "merit", "Parkour", rating=2)
    gm.reload().click_launcher()
    expect(name).to_have_value("Rooftops")
    expect(pool).to_have_value("11")
    expect(gm.setup.locator(".hl-entrant")).to_have_count(2)
    expect(gm.setup.locator(".hl-side.hl-prey")).to_contain_text("Target: 3")


def test_a_sheet_edit_that_races_a_swap_is_synced_under_the_new_rules(world):
    gm = world.open_paired_tab()
    chase = gm.start_chase(["Actor.mara", GUARD], ruleset="vehicle")
    # The swap is sent just before the next sync, which names traits that `social` lacks.
    gm.import_engine_connection().evaluate(
        """({ engine: { client } }, chase) => {
          client.request = (type, fields) => {
            const request = Object.getPrototypeOf(client).request.bind(client);
            if (fields?.command?.traits?.wits === 5) {
              delete client.request;
              request("command", { chase, command: { do: "swap", ruleset: "social" } });
            }
            return request(type, fields);
          };
        }""",
        chase,
    )
    world.update_document("mara", system={"attributes_mental": {"wits": {"value": 5}}})
    wait_until(lambda: get_sheet(world, chase, "Mara")["values"]["wits"], 5)
    assert "vehicle" not in get_sheet(world, chase, "Mara")["values"]
    assert gm.warnings.all_inner_texts() == []
