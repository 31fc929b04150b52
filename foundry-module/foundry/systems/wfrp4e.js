/** Warhammer Fantasy Roleplay, fourth edition. docs/game-systems.md names the versions that were read. */

import { declareDamage } from "./declared-adapter.js";
import { readNumber, readNumbers } from "./values.js";

/** @import { Ledger } from "../actor-sync/ledger.js" */
/** @import { SystemData } from "../vtt/actors.js" */

const TRAIT_PATHS = {
  move: "details.move.value",
  hit_points: "status.wounds.max",
  // A basic skill for which the actor has no Item is tested on its characteristic.
  athletics: "characteristics.ag.value",
  ride: "characteristics.ag.value",
  drive: "characteristics.ag.value",
  dodge: "characteristics.ag.value",
  climb: "characteristics.s.value",
  perception: "characteristics.i.value",
};

/**
 * The sheet has no maximum for Fortune, so this is the points that are left plus those that the chase has taken.
 * @param {SystemData} system
 * @param {Ledger} ledger
 */
const readFortune = (system, { counters, overflow }) =>
  readNumber(system.status?.fortune) + (counters.fortune_spent ?? 0) - (overflow?.fortune_spent ?? 0);

/** @type {import("./declared-adapter.js").SystemDeclaration} */
export const wfrp4e = {
  ruleset: "pursuit",
  requiredTrait: "hit_points",
  readTraits({ system, items }, ledger) {
    // Sorted, so that the best specialisation of a grouped skill has priority.
    const skills = items
      .filter(({ type }) => type === "skill")
      .map((skill) => /** @type {const} */ ([skill.name, readNumber(skill.system.total)]))
      .sort(([, first], [, second]) => first - second);
    return {
      ...readNumbers(system, TRAIT_PATHS),
      ...Object.fromEntries(skills),
      // Only a player character has the field.
      fortune: readFortune(system, ledger) || 0,
    };
  },
  counters: {
    damage: declareDamage("status.wounds.value", TRAIT_PATHS.hit_points),
    fortune_spent: { path: "status.fortune.value", readMaximum: readFortune, countsDown: true },
  },
  statuses: {
    names: ["prone", "fatigued"],
    readLevel({ readProperty }, name) {
      const effect = readProperty("effects").find((/** @type {SystemData} */ { statuses }) => statuses.has(name));
      return effect ? (effect.system.condition?.value ?? 1) : 0;
    },
    buildAddCalls: (name, level) => [["addCondition", name, level]],
    buildRemoveCalls: (name, level) => [["removeCondition", name, level]],
  },
};
