"""The adapters of dnd5e, pf2e, CoC7, wfrp4e and wod5e, against stand-ins for their actors."""

from functools import reduce

import pytest
from playwright.sync_api import expect

from tests.foundry.actors import build_traits
from tests.foundry.game_systems import GAME_SYSTEMS, WOD5E_SYSTEM
from tests.foundry.sheet_helpers import GUARD, SECOND_GUARD, get_conditions
from tests.foundry.world import wait_until


class SystemWorld:
    """Mara, owned by Ann, and two unlinked tokens of Guard, who has Mara's sheet."""

    def __init__(self, make_world, system_id, generation=14):
        self.system = system = GAME_SYSTEMS[system_id]
        self.world = world = make_world(system=system_id, generation=generation)
        self.client = world.engine.connect_gm()
        world.add_actor("mara", "Mara", owners=["annUser"], disposition=1, **system.actor)
        world.add_actor("guard", "Guard", linked=False, **system.actor)
        for token_id, actor_id in [("m", "mara"), ("g1", "guard"), ("g2", "guard")]:
            world.add_token(token_id, actor_id)
        for item in system.items:
            world.create_document("Item", parent="mara", **item)
        self.gm = world.open_paired_tab()

    def start_chase(self, ruleset=None):
        ruleset = ruleset or self.system.ruleset
        runners = self.gm.call_api("runners", ruleset, ["Actor.mara", GUARD, SECOND_GUARD])
        # Some of the rulesets need a route.
        locations = [{"name": f"Street {number}"} for number in range(1, 7)]
        self.chase = self.gm.call_api("start", {"ruleset": ruleset, "runner": runners, "location": locations})

    def get_values(self, *names, runner="Mara"):
        values = self.client.request("sheet", chase=self.chase, runner=runner)["values"]
        return [values[name] for name in names]

    def get_revision(self):
        # The tab receives any pending update before the answer to this request.
        self.gm.call_api("runners", self.system.ruleset, [])
        return self.gm.call_api("view")["revision"]

    def get_stored_value(self, path, actor_id="mara"):
        return reduce(dict.get, path.split("."), self.world.hub.documents[actor_id]["system"])

    def get_levels(self, actor_id="mara"):
        """Return the level of each condition on the sheet, by name. One with no levels has 1."""
        documents = self.world.hub.get_documents("ActiveEffect") + self.world.hub.get_documents("Item")
        levels = {}
        for document in documents:
            if document["parent"] == actor_id and document.get("type") != "skill":
                system = document.get("system", {})
                level = system.get("level") or system.get("condition", system.get("value", {})).get("value")
                levels[system.get("slug", document["name"].lower())] = level or 1
        return levels

    def call_actor(self, method, *arguments):
        """Call a method of Mara's actor, as the game system's sheet does."""
        script = "async ([method, values]) => void (await game.actors.get('mara')[method](...values))"
        self.gm.page.evaluate(script, [method, arguments])

    def wait_for_sync(self):
        """Wait until the sheets have been synchronized again, by editing the last runner's."""
        counter = self.system.counter
        [damage] = self.get_values(counter, runner="Guard 2")
        self.world.update_document("g2-actor", system=self.system.build_damage_update(damage ^ 1))
        wait_until(lambda: self.get_values(counter, runner="Guard 2"), [damage ^ 1])

    def set_counters(self, runner="Mara", **counters):
        self.gm.send_command("set", runner=runner, counters=counters)

    def wait_for_damage(self, damage, actor_id="mara"):
        expected = self.system.to_stored_value(damage)
        wait_until(lambda: self.get_stored_value(self.system.health_path, actor_id), expected)


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize("system_id", GAME_SYSTEMS)
def test_a_chase_reads_the_sheet_and_writes_each_change_once(make_world, system_id, generation):
    table = SystemWorld(make_world, system_id, generation)
    world, gm, system = table.world, table.gm, table.system
    counter, condition = system.counter, system.condition
    gm.select_tokens("m", "g1")
    gm.click_launcher()
    expect(gm.setup.locator(".hl-entrant")).to_have_count(2)
    expect(gm.setup.get_by_label("Rules", exact=True)).to_have_value(system.ruleset)
    gm.click_button("Close window", gm.setup)
    table.start_chase()
    assert table.get_values(*system.traits, counter) == [*system.traits.values(), 2]

    # Each unlinked token has its own damage and conditions.
    table.set_counters("Guard", **{counter: 3})
    gm.send_command("suffer", runner="Guard", consequence=condition)
    wait_until(lambda: table.get_levels("g1-actor"), {condition: 1})
    table.wait_for_damage(3, "g1-actor")
    for actor_id in ("g2-actor", "guard"):
        table.wait_for_damage(2, actor_id)
        assert table.get_levels(actor_id) == {}

    # Damage beyond the maximum is undone exactly.
    table.set_counters(**{counter: 14})
    table.wait_for_damage(10)
    gm.send_command("undo")
    table.wait_for_damage(2)

    # Healing by hand survives a change of relay, a reload and undo.
    table.set_counters(**{counter: 7})
    gm.send_command("suffer", runner="Mara", consequence=condition)
    table.wait_for_damage(7)
    wait_until(table.get_levels, {condition: 1})
    world.update_document("mara", system=system.build_damage_update(6))
    wait_until(lambda: table.get_values(counter), [6])
    world.open_paired_tab()
    gm.reload().wait_for_gm_controls()
    table.wait_for_sync()
    assert (table.get_values(counter), table.get_levels()) == ([6], {condition: 1})
    gm.send_command("undo")
    wait_until(table.get_levels, {})
    gm.send_command("undo")
    table.wait_for_damage(1)
    table.wait_for_sync()
    assert (table.get_values(counter), get_conditions(gm, "Mara")) == ([1], [])
    assert gm.page.locator("#notifications .error, #notifications .warning").all_inner_texts() == []


@pytest.mark.parametrize("generation", [13, 14])
def test_dnd5e_exhaustion_and_restrained_count_once(make_world, generation):
    table = SystemWorld(make_world, "dnd5e", generation)
    gm = table.gm
    table.start_chase()
    table.wait_for_sync()
    revision = table.get_revision()
    table.set_counters(exhaustion=2)
    gm.send_command("suffer", runner="Mara", consequence="restrained")
    wait_until(table.get_levels, {"exhaustion": 2, "restrained": 1})
    table.wait_for_sync()
    assert table.get_values("exhaustion", "athletics", "speed") == [2, 4, 30]
    # The two commands and the edit of `wait_for_sync`: no write was mistaken for an edit of Mara's sheet.
    assert table.get_revision() == revision + 3

    table.call_actor("toggleStatusEffect", "restrained", {"active": False})
    wait_until(lambda: get_conditions(gm, "Mara"), [])
    table.call_actor("setExhaustion", 3)
    wait_until(lambda: table.get_values("exhaustion", "athletics", "speed"), [3, 4, 30])
    gm.send_command("undo")
    gm.send_command("undo")
    wait_until(table.get_levels, {"exhaustion": 1})

    # Mara is immune.
    gm.send_command("suffer", runner="Mara", consequence="poisoned")
    wait_until(lambda: get_conditions(gm, "Mara"), [])
    wait_until(table.get_levels, {"exhaustion": 1})


def test_pf2e_status_penalties_count_once(make_world):
    table = SystemWorld(make_world, "pf2e")
    gm = table.gm
    table.start_chase()
    for condition in ("clumsy", "frightened"):
        gm.send_command("suffer", runner="Mara", consequence=condition)
    wait_until(table.get_levels, {"frightened": 1, "clumsy": 1})
    table.wait_for_sync()
    assert table.get_values("athletics", "acrobatics") == [7, 5]

    table.call_actor("increaseCondition", "frightened", {"value": 2})
    wait_until(lambda: table.get_values("athletics", "acrobatics"), [5, 3])
    gm.send_command("undo")
    wait_until(table.get_levels, {"frightened": 2, "clumsy": 1})
    table.wait_for_sync()
    assert (table.get_values("athletics"), get_conditions(gm, "Mara")) == ([5], ["clumsy"])


def test_healing_from_zero_hit_points_discards_the_excess_damage(make_world):
    table = SystemWorld(make_world, "pf2e")
    table.start_chase()
    table.set_counters(damage=14)
    table.wait_for_damage(10)
    table.world.update_document("mara", system=table.system.build_damage_update(7))
    wait_until(lambda: table.get_values("damage"), [7])
    table.set_counters(damage=8)
    table.wait_for_damage(8)
    table.gm.send_command("undo")
    table.wait_for_damage(7)
    table.gm.send_command("undo")
    table.wait_for_damage(0)
    table.wait_for_sync()
    assert table.get_values("damage") == [0]


def test_wfrp4e_fortune_and_stacked_conditions_are_restored(make_world):
    table = SystemWorld(make_world, "wfrp4e")
    gm = table.gm
    table.call_actor("addCondition", "fatigued", 3)
    table.start_chase()
    assert get_conditions(gm, "Mara") == ["fatigued"]
    gm.send_command("clear", runner="Mara", condition="fatigued")
    table.set_counters(fortune_spent=2)
    wait_until(lambda: (table.get_stored_value("status.fortune.value"), table.get_levels()), (1, {}))
    table.wait_for_sync()
    assert table.get_values("fortune", "fortune_spent") == [3, 2]

    table.world.update_document("mara", system={"status": {"fortune": {"value": 0}}})
    wait_until(lambda: table.get_values("fortune", "fortune_spent"), [2, 2])
    gm.send_command("undo")
    gm.send_command("undo")
    wait_until(lambda: (table.get_stored_value("status.fortune.value"), table.get_levels()), (2, {"fatigued": 3}))


def test_wod5e_storyteller_characters_and_displaced_damage(make_world):
    table = SystemWorld(make_world, "wod5e")
    pools = {"standarddicepools": build_traits(physical=5), "exceptionaldicepools": {}}
    athletic_pools = pools | {"exceptionaldicepools": {"athletics": {"value": 7, "active": True}}}
    table.world.add_actor("cop", "Cop", WOD5E_SYSTEM | pools | {"spcType": "mortal"}, type="spc")
    table.world.add_actor("hound", "Hound", WOD5E_SYSTEM | athletic_pools | {"spcType": "vampire"}, type="spc")
    table.world.add_actor("group", "Coterie", {}, type="group")
    table.gm.page.wait_for_function("game.actors.get('group')")
    runners = table.gm.call_api("runners", table.system.ruleset, ["Actor.cop", "Actor.hound", "Actor.group"])
    assert [(runner["pool"], runner["traits"]["hunger"]) for runner in runners] == [(5, 0), (7, 2), (None, 0)]

    table.start_chase()
    table.set_counters(aggravated=9, willpower_superficial=2)
    wait_until(lambda: table.get_stored_value("health"), {"max": 10, "aggravated": 9, "superficial": 1})
    assert table.get_stored_value("willpower") == {"max": 4, "aggravated": 1, "superficial": 2}
    table.gm.send_command("undo")
    wait_until(lambda: table.world.hub.documents["mara"]["system"], WOD5E_SYSTEM)


def test_trait_paths_other_rulesets_and_tilts(make_world):
    table = SystemWorld(make_world, "CoC7")
    gm = table.gm
    gm.page.evaluate(
        "game.settings.set('headlong', 'traitPaths', 'climb = attribs.lck.value; wits = attribs.mov.value')"
    )
    [runner] = gm.call_api("runners", "physical", ["Actor.mara"])
    assert (runner["traits"], runner["counters"]) == ({"wits": 8}, {})

    text = 'ruleset "Tilts"\nextends d20\ntrait hit_points "Hit points"\ntrait climb "Climb"\ntilt prone "Prone"\n'
    table.client.request("save_ruleset", name="tilts", text=text, version=None)
    table.start_chase("tilts")
    assert table.get_values("climb") == [55]
    for condition in ("winded", "prone"):
        gm.send_command("suffer", runner="Mara", consequence=condition)
    wait_until(lambda: (table.get_levels(), table.get_stored_value("conditions.prone.value")), ({"prone": 1}, True))
    assert get_conditions(gm, "Mara") == ["prone", "winded"]
    table.client.request("delete", chase=table.chase)
    wait_until(lambda: (table.get_levels(), table.get_stored_value("conditions.prone.value")), ({}, False))
