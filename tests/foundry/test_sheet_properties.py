"""Sheets and runners agree after any sequence of commands, undo, redo, sheet edits and reconnections."""

import random

import pytest

from tests.foundry.sheet_helpers import GUARD, SECOND_GUARD, disconnect_engine
from tests.foundry.world import wait_until

HEALTH = 99
STEP_COUNT = 70
ITEM_TYPES = {"Shaken": "condition", "Inspired": "condition", "Leg Wrack": "tilt", "Blinded": "tilt"}


class Model:
    """Performs random steps, and tracks the state that both the sheet and the chase must then have."""

    def __init__(self, world, gm, chase, seed):
        self.world, self.gm, self.chase = world, gm, chase
        self.gm_client = world.engine.connect_gm()
        self.random = random.Random(seed)
        self.bashing, self.dexterity, self.owners, self.hidden = 0, 3, ["annUser"], False
        self.own_items = {}  # item name -> id, for the items that the chase did not add
        self.undo_stack, self.redo_stack = [], []  # the bashing damage that each command dealt

    def get_items(self):
        return [item for item in self.world.hub.get_documents("Item") if item["parent"] == "mara"]

    def add_wound(self):
        self.send_suffer("bashing", 2)

    def add_condition(self):
        self.send_suffer(self.random.choice(list(ITEM_TYPES)), 0)

    def send_suffer(self, consequence, damage):
        self.gm.send_command("suffer", runner="Mara", consequence=consequence)
        self.bashing += damage
        self.undo_stack.append(damage)
        self.redo_stack.clear()

    def undo(self):
        if self.undo_stack:
            self.gm.send_command("undo")
            self.redo_stack.append(self.undo_stack.pop())
            self.bashing = max(0, self.bashing - self.redo_stack[-1])

    def redo(self):
        if self.redo_stack:
            self.gm.send_command("redo")
            self.undo_stack.append(self.redo_stack.pop())
            self.bashing += self.undo_stack[-1]

    def edit_wounds(self):
        self.bashing = self.random.randrange(6)
        self.world.update_document("mara", system={"health": {"value": HEALTH - self.bashing}})

    def edit_items(self):
        name = self.random.choice(list(ITEM_TYPES))
        item_ids = [item["_id"] for item in self.get_items() if item["name"] == name]
        if name in self.own_items:
            self.world.delete_document(self.own_items.pop(name))
        elif item_ids and self.random.random() < 0.7:
            self.world.delete_document(*item_ids)
        else:
            self.own_items[name] = self.world.add_item("mara", ITEM_TYPES[name], name, description="Notes")

    def edit_trait(self):
        self.dexterity = self.random.randint(1, 5)
        self.world.update_document("mara", system={"attributes_physical": {"dexterity": {"value": self.dexterity}}})

    def edit_owners(self):
        self.owners = self.random.choice([["annUser"], ["benUser"], ["annUser", "catUser"], []])
        self.world.update_document("mara", owners=self.owners)

    def toggle_hidden(self):
        self.hidden = not self.hidden
        self.world.update_document("g1", hidden=self.hidden)

    def get_edits(self):
        return [self.edit_wounds, self.edit_items, self.edit_trait, self.edit_owners, self.toggle_hidden]

    def edit_while_disconnected(self):
        with disconnect_engine(self.gm):
            for edit in self.random.sample(self.get_edits(), 3):
                edit()

    def run_step(self):
        commands = [self.add_wound, self.add_condition, self.add_condition, self.undo, self.undo, self.redo]
        step = self.random.choice([*commands, *self.get_edits(), self.edit_items, self.edit_while_disconnected])
        print(step.__name__)
        step()

    def find_differences(self):
        mara, guard, _ = self.gm.call_api("view")["runners"]
        values = self.gm_client.request("sheet", chase=self.chase, runner="Mara")["values"]
        items = self.get_items()
        actual_and_expected = {
            "sheet wounds": (self.world.get_damage("mara"), (self.bashing, 0, 0)),
            "runner": ((values["bashing"], values["dexterity"]), (self.bashing, self.dexterity)),
            "players": (mara["players"], self.owners),
            "hidden": (guard["hidden"], "all" if self.hidden else "traits"),
            "own items": ({item["name"]: item["_id"] for item in items if "flags" not in item}, self.own_items),
            "conditions": (
                sorted(item["name"] for item in items),
                sorted(condition["label"] for condition in mara["conditions"]),
            ),
        }
        return {key: pair for key, pair in actual_and_expected.items() if pair[0] != pair[1]}


@pytest.mark.parametrize("seed", [1, 2])
def test_sheet_and_chase_agree_after_every_step(world, seed):
    world.update_document("mara", system={"health": dict.fromkeys(["max", "aggravated", "lethal", "value"], HEALTH)})
    gm = world.open_paired_tab()
    model = Model(world, gm, gm.start_chase(["Actor.mara", GUARD, SECOND_GUARD]), seed)
    for _ in range(STEP_COUNT):
        model.run_step()
        wait_until(model.find_differences, {})
    assert gm.warnings.count() == 0
