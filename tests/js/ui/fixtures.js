/** Test data for the UI modules, and a seeded generator for property tests. */

const PROPERTY_CASE_COUNT = 300;

/** Calls `assertProperty` with a differently seeded generator each time, and names the seed in a failure. */
export function checkProperty(assertProperty) {
  for (let seed = 1; seed <= PROPERTY_CASE_COUNT; seed++) {
    try {
      assertProperty(createGenerator(seed));
    } catch (cause) {
      throw new Error(`The property is false for seed ${seed}.`, { cause });
    }
  }
}

/** A linear congruential generator. Only its high bits are used, because the low ones have short periods. */
function createGenerator(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  function generateInteger(limit) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  }
  return { generateInteger, pickItem: (items) => items[generateInteger(items.length)] };
}

/** Returns a `FieldView`, which is an unbounded number trait unless `overrides` changes that. */
export function createFieldView(name, overrides) {
  const defaults = { kind: "trait", type: "number", least: null, most: null, start: null, choices: [], aliases: [] };
  return { name, label: name, ...defaults, ...overrides };
}

/** Returns the parts of a ruleset's `Form` that the pure modules read. */
export function createRules(overrides) {
  return {
    fields: [createFieldView("wits")],
    pool_parts: [[{ name: "wits", label: "Wits" }]],
    scene_fields: [],
    options: [],
    consequences: [],
    uses_edge: true,
    team_styles: [],
    movement: "none",
    location_fields: [],
    turn_fields: [],
    vocabulary: { prey: "Prey", pursuer: "Pursuer" },
    ...overrides,
  };
}

/** Returns a host whose drafts no other test shares. */
export function createHost(overrides) {
  return { draftScope: crypto.randomUUID(), isGm: true, t: (key) => key, ...overrides };
}
