import assert from "node:assert/strict";
import { test } from "node:test";
import { createDeclarationFinder } from "../../../foundry-module/foundry/actor-sync/declarations.js";
import { createNameAllocator } from "../../../foundry-module/foundry/actor-sync/runner-defaults.js";

test("an item's name matches a declaration whatever its case, separators and rating", () => {
  const fleetOfFoot = { name: "fleet_of_foot", label: "Fleet of Foot", aliases: ["Лёгкие ноги"] };
  const findDeclaration = createDeclarationFinder([fleetOfFoot]);
  for (const name of ["FLEET-OF-FOOT", "FleetOfFoot", "Fleet of Foot ••", "Fleet of Foot (2)", "легкие ноги 3"]) {
    assert.equal(findDeclaration(name), fleetOfFoot, name);
  }
  assert.equal(findDeclaration("Fleet"), undefined);
});

test("a declaration's name takes precedence over another's label", () => {
  const speed = { name: "speed", label: "Pace", aliases: [] };
  assert.equal(
    createDeclarationFinder([speed, { name: "vehicle_speed", label: "Speed", aliases: [] }])("Speed"),
    speed,
  );
});

test("a runner's name gets a number if the engine would treat it as a duplicate", () => {
  const allocateName = createNameAllocator(["Guard", "Guard-2", "Тёмный"]);
  assert.deepEqual(["guard", "Guard", "Темный", " "].map(allocateName), ["guard 3", "Guard 4", "Темный 2", "?"]);
});
