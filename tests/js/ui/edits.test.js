import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdits, computeEdits, findChangedKeys } from "../../../foundry-module/ui/forms/edits.js";
import { getChangedValues } from "../../../foundry-module/ui/forms/values.js";
import { checkProperty, createFieldView } from "./fixtures.js";

/** Returns form values in which any leaf may be missing. */
function generateValues(generator) {
  const generateLeaves = (keys) =>
    Object.fromEntries(
      keys
        .filter(() => generator.generateInteger(3) > 0)
        .map((key) => [key, generator.pickItem([0, 1, "", "text", false, null, [], ["Ann"]])]),
    );
  return { ...generateLeaves(["name", "pool"]), traits: generateLeaves(["wits", "stamina", "drive"]) };
}

test("an edit names the path of a changed, added or deleted leaf", () => {
  const before = { name: "Ann", traits: { wits: 2, drive: 1 } };
  const after = { name: "Ann", traits: { wits: 3, stamina: 2 } };
  assert.deepEqual(computeEdits(before, after), [
    { path: ["traits", "wits"], value: 3 },
    { path: ["traits", "drive"], value: undefined },
    { path: ["traits", "stamina"], value: 2 },
  ]);
});

test("an array is one leaf", () => {
  assert.deepEqual(computeEdits({ rote: ["a"] }, { rote: ["a", "b"] }), [{ path: ["rote"], value: ["a", "b"] }]);
});

test("edits applied to a newer base leave its other changes in effect", () => {
  const edits = computeEdits({ traits: { wits: 2, drive: 1 } }, { traits: { wits: 3, drive: 1 } });
  assert.deepEqual(applyEdits({ traits: { wits: 2, drive: 5 } }, edits), { traits: { wits: 3, drive: 5 } });
});

test("edits that were stored as JSON turn any values into any others, without mutating the base", () => {
  checkProperty((generator) => {
    const [before, after] = [generateValues(generator), generateValues(generator)];
    const original = structuredClone(before);
    const storedEdits = JSON.parse(JSON.stringify(computeEdits(before, after)));
    assert.deepEqual(applyEdits(before, storedEdits), after);
    assert.deepEqual(before, original);
    assert.deepEqual(computeEdits(before, original), []);
  });
});

test("the order of nested keys is not a change", () => {
  const before = { again: { wits: 9, drive: 8 }, pool: 3 };
  assert.deepEqual(findChangedKeys(before, { again: { drive: 8, wits: 9 }, pool: null }), new Set(["pool"]));
});

test("an emptied field gets its start value, and unchanged or undeclared fields are omitted", () => {
  const fields = [createFieldView("speed", { start: 5 }), createFieldView("size"), createFieldView("danger")];
  const before = { speed: 9, size: 1, danger: 1, other: 1 };
  assert.deepEqual(getChangedValues(fields, before, { size: 0, danger: 1, other: 2 }), { speed: 5, size: 0 });
});
