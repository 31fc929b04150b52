/** World of Darkness, fifth edition. docs/game-systems.md names the version that was read. */

import { mapValues, readNumber } from "./values.js";

/** @import { CounterDeclaration } from "./declared-adapter.js" */

/**
 * Declares the two counters of a track, on which aggravated damage displaces superficial damage.
 * @param {string} track
 * @param {string} prefix Of the counters' names.
 * @returns {Record<string, CounterDeclaration>}
 */
function declareTrack(track, prefix) {
  /** @type {CounterDeclaration["readMaximum"]} */
  const readMaximum = (system) => readNumber(system[track]?.max);
  return {
    [`${prefix}aggravated`]: { path: `${track}.aggravated`, readMaximum },
    [`${prefix}superficial`]: { path: `${track}.superficial`, readMaximum, after: `${prefix}aggravated` },
  };
}

/** @type {import("./declared-adapter.js").SystemDeclaration} */
export const wod5e = {
  ruleset: "hunger",
  requiredTrait: "hunger",
  readTraits({ system, readProperty }) {
    const type = readProperty("type");
    // Every actor has the Hunger field, which starts at 1.
    const isVampire = (type === "spc" ? system.spcType : type) === "vampire";
    return {
      ...mapValues({ ...system.attributes, ...system.skills }, readNumber),
      hunger: isVampire ? readNumber(system.hunger) : 0,
      health: readNumber(system.health?.max),
      willpower: readNumber(system.willpower?.max),
    };
  },
  readPool({ system, readProperty }) {
    if (readProperty("type") !== "spc") return Number.NaN;
    const athletics = system.exceptionaldicepools?.athletics;
    return readNumber(athletics?.active ? athletics : system.standarddicepools?.physical);
  },
  counters: { ...declareTrack("health", ""), ...declareTrack("willpower", "willpower_") },
  hasActiveEffects: ({ system }) => !system.suppressed && Object.keys(system.effects ?? {}).length > 0,
};
