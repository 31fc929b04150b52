import assert from "node:assert/strict";
import { test } from "node:test";
import { buildCounterUpdate, deriveTracks, readCounters } from "../../../foundry-module/foundry/systems/mta-tracks.js";
import { testProperty } from "./random.js";

function buildActor(maxHealth) {
  const health = { max: maxHealth, aggravated: maxHealth, lethal: maxHealth, value: maxHealth };
  return { ledgers: null, system: { health, willpower: { max: 4, value: 4 } } };
}

/** Returns the actor's `system` after Foundry has merged the update for `counters` into it. */
function writeCounters(actor, counters) {
  const { health, willpower } = buildCounterUpdate(actor, counters);
  return { health: { ...actor.system.health, ...health }, willpower: { ...actor.system.willpower, ...willpower } };
}

test("health counts down from the worst damage", () => {
  const system = { health: { max: 7, aggravated: 6, lethal: 5, value: 3 }, willpower: { max: 4, value: 1 } };
  const counters = { aggravated: 1, lethal: 1, bashing: 2, willpower_spent: 3 };
  assert.deepEqual(readCounters(system), counters);
  assert.deepEqual(writeCounters(buildActor(7), counters), system);
});

testProperty("counters that fit the tracks are read back as written", ({ pickInteger }) => {
  const [aggravated, lethal, bashing, freeBoxes] = Array.from({ length: 4 }, () => pickInteger(0, 4));
  const counters = { aggravated, lethal, bashing, willpower_spent: pickInteger(0, 4) };
  assert.deepEqual(
    readCounters(writeCounters(buildActor(aggravated + lethal + bashing + freeBoxes), counters)),
    counters,
  );
});

testProperty("any counters give valid tracks, and the worst damage is kept first", ({ pickInteger }) => {
  const [aggravated, lethal, bashing, spent] = Array.from({ length: 4 }, () => pickInteger(-3, 9));
  const { health, willpower } = writeCounters(buildActor(7), { aggravated, lethal, bashing, willpower_spent: spent });
  const countFreeBoxes = (...damage) => Math.max(0, 7 - damage.reduce((sum, count) => sum + Math.max(0, count), 0));
  assert.deepEqual(health, {
    max: 7,
    aggravated: countFreeBoxes(aggravated),
    lethal: countFreeBoxes(aggravated, lethal),
    value: countFreeBoxes(aggravated, lethal, bashing),
  });
  assert.ok(willpower.value >= 0 && willpower.value <= willpower.max);
});

test("a missing track has no counters, and Willpower above its maximum is not negative spending", () => {
  assert.deepEqual(readCounters({ willpower: { max: 2, value: 5 } }), { willpower_spent: 0 });
  assert.deepEqual(buildCounterUpdate({ system: {} }, {}), {});
});

test("an uncalculated sheet gets derived tracks with the same damage, until a chase has written to it", () => {
  const system = {
    health: { max: 5, aggravated: 5, lethal: 4, value: 3 },
    willpower: { max: 5, value: 0 },
    derivedTraits: { health: { final: 8 }, willpower: { final: 4 } },
  };
  assert.deepEqual(deriveTracks({ system, ledgers: null }), {
    health: { max: 8, aggravated: 8, lethal: 7, value: 6 },
    willpower: { max: 4, value: 4 },
  });
  assert.equal(deriveTracks({ system, ledgers: {} }), null);
});
