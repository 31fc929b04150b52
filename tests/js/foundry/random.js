/** Seeded random values for property tests. */

import { test } from "node:test";

const CASE_COUNT = 300;

/** A linear congruential generator. */
function createRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  /** Returns an integer from `minimum` to `maximum`, inclusive. */
  function pickInteger(minimum, maximum) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return minimum + Math.floor((state / 2 ** 32) * (maximum - minimum + 1));
  }
  return {
    pickInteger,
    pickItem: (items) => items[pickInteger(0, items.length - 1)],
    pickSubset: (items) => items.filter(() => pickInteger(0, 1)),
  };
}

/** Defines a test that calls `checkProperty` with a generator for each of `CASE_COUNT` fixed seeds. */
export function testProperty(name, checkProperty) {
  test(name, () => {
    for (let seed = 1; seed <= CASE_COUNT; seed++) {
      try {
        checkProperty(createRandom(seed));
      } catch (cause) {
        throw new Error(`The property fails for seed ${seed}.`, { cause });
      }
    }
  });
}
