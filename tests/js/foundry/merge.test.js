import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeSheet, refreshWithoutBaseline } from "../../../foundry-module/foundry/actor-sync/merge.js";
import { testProperty } from "./random.js";

const TRAITS = ["dexterity", "speed", "parkour"];
const CONDITIONS = ["blinded", "shaken"];
const FORM = {
  fields: [...TRAITS, "bashing"].map((name) => ({ name })),
  consequences: CONDITIONS.map((name) => ({ name, kind: "condition", scene: false })),
};

function buildSheet(fields = {}) {
  const tables = { traits: {}, circumstances: {}, counters: {}, specialties: {}, conditions: [], rote: [] };
  return { ...tables, pool: null, portrait: null, players: [], hidden: "traits", ...fields };
}

function generateSheet({ pickInteger, pickItem, pickSubset }) {
  return buildSheet({
    traits: Object.fromEntries(pickSubset(TRAITS).map((name) => [name, pickInteger(1, 3)])),
    counters: { bashing: pickInteger(0, 2) },
    conditions: pickSubset(CONDITIONS),
    pool: pickItem([null, 4, 7]),
    players: pickSubset(["ann", "ben"]),
    hidden: pickItem(["no", "traits", "all"]),
  });
}

const sortConditions = (runner) => ({ ...runner, conditions: runner.conditions.toSorted() });

testProperty("a runner with no overrides takes every value of the sheet", (random) => {
  const [baseline, current] = [generateSheet(random), generateSheet(random)];
  const { sheet, ...values } = mergeSheet({ ...baseline, sheet: baseline }, current, FORM);
  assert.deepEqual(sortConditions(values), current);
  assert.deepEqual(sortConditions(sheet), current);
});

testProperty("an override is kept unless that value has changed on the sheet", (random) => {
  const [baseline, current] = [generateSheet(random), generateSheet(random)];
  const merged = mergeSheet({ ...baseline, traits: { speed: 30 }, pool: 11, sheet: baseline }, current, FORM);
  assert.equal(merged.traits.speed, current.traits.speed === baseline.traits.speed ? 30 : current.traits.speed);
  assert.equal(merged.pool, current.pool === baseline.pool ? 11 : current.pool);
});

testProperty("merging the same sheet again changes nothing, and the arguments are not modified", (random) => {
  const runner = { ...generateSheet(random), sheet: generateSheet(random) };
  const current = generateSheet(random);
  const copies = structuredClone([runner, current]);
  const merged = mergeSheet(runner, current, FORM);
  assert.deepEqual(mergeSheet(merged, current, FORM), merged);
  assert.deepEqual([runner, current], copies);
});

test("a trait of another ruleset stays in the values and in the baseline", () => {
  const runner = { traits: { presence: 5 }, sheet: buildSheet({ traits: { presence: 2 } }) };
  const merged = mergeSheet(runner, buildSheet({ traits: { speed: 9 } }), FORM);
  assert.deepEqual(merged.traits, { presence: 5, speed: 9 });
  assert.deepEqual(merged.sheet.traits, { presence: 2, speed: 9 });
});

test("with no baseline the runner's values are kept, but a hidden token hides it", () => {
  const runner = { traits: { speed: 3 }, hidden: "no" };
  const traits = { speed: 9, dexterity: 2 };
  const merged = mergeSheet(runner, buildSheet({ traits }), FORM);
  assert.deepEqual([merged.traits, merged.hidden], [{ speed: 3, dexterity: 2 }, "no"]);
  assert.equal(mergeSheet(runner, buildSheet({ hidden: "all" }), FORM).hidden, "all");
});

test("a stored runner with no baseline takes traits and wounds from the sheet, unless it is a copy", () => {
  const runner = { traits: { speed: 3 }, counters: { bashing: 5 }, pool: 7 };
  const sheet = buildSheet({ traits: { speed: 9 }, counters: { bashing: 1 }, pool: 2 });
  const { traits, counters, pool } = refreshWithoutBaseline(runner, sheet, false);
  assert.deepEqual([traits, counters, pool], [{ speed: 9 }, { bashing: 1 }, 7]);
  assert.deepEqual(refreshWithoutBaseline(runner, sheet, true), { ...runner, hidden: "no" });
});
