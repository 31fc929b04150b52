import assert from "node:assert/strict";
import { test } from "node:test";
import {
  EMPTY_LEDGER,
  findConditionEdits,
  reconcileCounters,
  subtractLedger,
} from "../../../foundry-module/foundry/actor-sync/ledger.js";
import { testProperty } from "./random.js";

const FORM = { consequences: ["blinded", "shaken"].map((name) => ({ name, kind: "condition", scene: false })) };

function buildReading(counters, sheetFields = {}) {
  return {
    allCounters: counters,
    sheet: { traits: {}, circumstances: {}, conditions: [], counters, ...sheetFields },
    defaults: { traits: { parkour: 0 }, circumstances: {} },
  };
}

testProperty("the sheet always equals its manual edits plus the chase's net change", ({ pickInteger }) => {
  let manualTotal = pickInteger(0, 5);
  let counters = { bashing: manualTotal };
  let writtenChanges = {};
  for (let step = 0; step < 20; step++) {
    const manualEdit = pickInteger(-1, 1);
    manualTotal += manualEdit;
    const netChange = pickInteger(-2, 3);
    const netChanges = netChange ? { bashing: netChange } : {};
    const result = reconcileCounters(
      buildReading({ bashing: counters.bashing + manualEdit }),
      writtenChanges,
      netChanges,
    );
    ({ sheetCounters: counters, ledgerCounters: writtenChanges } = result);

    assert.equal(counters.bashing, manualTotal + netChange);
    assert.deepEqual(writtenChanges, netChanges);
    assert.deepEqual(reconcileCounters(buildReading(counters), writtenChanges, netChanges), result);
    const ledger = { ...EMPTY_LEDGER, counters: writtenChanges };
    assert.deepEqual(subtractLedger(buildReading(counters), ledger, FORM).counters, { bashing: manualTotal });
  }
});

test("a counter that the current ruleset does not declare keeps its value and its ledger entry", () => {
  assert.deepEqual(reconcileCounters(buildReading({ lethal: 3 }, { counters: {} }), { lethal: 2 }, {}), {
    sheetCounters: { lethal: 3 },
    ledgerCounters: { lethal: 2 },
  });
});

test("subtracting a ledger restores the conditions that it cleared and the defaults of missing traits", () => {
  const reading = buildReading({}, { traits: { speed: 9 }, conditions: ["shaken"] });
  const { traits, conditions } = subtractLedger(
    reading,
    { ...EMPTY_LEDGER, cleared: { blinded: [], swooned: [] } },
    FORM,
  );
  assert.deepEqual([traits, conditions], [{ parkour: 0, speed: 9 }, ["blinded", "shaken"]]);
});

test("a gained condition is cleared if its item was deleted or an item with effects replaces it", () => {
  const changes = { gained: [{ name: "shaken" }], cleared: [] };
  const findCleared = (conditionItems, gained) =>
    findConditionEdits({ conditionItems }, { ...EMPTY_LEDGER, gained }, changes, FORM).cleared;
  assert.deepEqual(findCleared([], []), [], "the item has not been written yet");
  assert.deepEqual(findCleared([{ name: "shaken", isFromChase: true }], ["shaken"]), []);
  assert.deepEqual(findCleared([], ["shaken"]), ["shaken"]);
  assert.deepEqual(findCleared([{ name: "shaken", hasEffects: true }], ["shaken"]), ["shaken"]);
});

test("a cleared condition is inflicted if the sheet has it again after its deletion was written", () => {
  const changes = { gained: [], cleared: [{ name: "blinded" }] };
  const findInflicted = (conditionItems, cleared) =>
    findConditionEdits({ conditionItems }, { ...EMPTY_LEDGER, cleared }, changes, FORM).inflicted;
  assert.deepEqual(findInflicted([{ name: "blinded" }], {}), []);
  assert.deepEqual(findInflicted([], { blinded: [] }), []);
  assert.deepEqual(findInflicted([{ name: "blinded" }], { blinded: [] }), ["blinded"]);
});
