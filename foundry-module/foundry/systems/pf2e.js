/** Pathfinder, second edition. docs/game-systems.md names the version that was read. */

import { declareDamage } from "./declared-adapter.js";
import { mapValues, readNumber } from "./values.js";

/** @import { Ledger } from "../actor-sync/ledger.js" */
/** @import { SystemData } from "../vtt/actors.js" */

/** Each is a status penalty, equal to its value, that a statistic's `mod` includes. */
const PENALTY_CONDITIONS = ["frightened", "clumsy"];

/**
 * Returns `statistic.mod` without the one level of each condition that the chase added, which the ruleset applies.
 * @param {SystemData | undefined} statistic
 * @param {Ledger} ledger
 */
function readModifier(statistic, ledger) {
  /** @type {SystemData[]} */
  const modifiers = statistic?.check?.modifiers ?? [];
  const statusModifiers = modifiers.filter(({ type, ignored }) => type === "status" && !ignored);
  // Status penalties do not stack, so only the worst counts.
  const penalty = Math.min(0, ...statusModifiers.map(({ modifier }) => modifier));
  const ownPenalty = Math.min(
    0,
    ...statusModifiers.map(({ slug, modifier }) => modifier + (ledger.statuses?.[slug] ? 1 : 0)),
  );
  return readNumber(statistic?.mod) - penalty + ownPenalty;
}

/** @type {import("./declared-adapter.js").SystemDeclaration} */
export const pf2e = {
  ruleset: "obstacles",
  requiredTrait: "hit_points",
  readTraits({ system, readProperty }, ledger) {
    const statistics = { ...readProperty("skills"), ...readProperty("saves"), perception: readProperty("perception") };
    return {
      ...mapValues(statistics, (statistic) => readModifier(statistic, ledger)),
      hit_points: readNumber(system.attributes?.hp?.max),
    };
  },
  counters: { damage: declareDamage("attributes.hp.value", "attributes.hp.max") },
  statuses: {
    names: ["prone", ...PENALTY_CONDITIONS],
    readLevel({ items }, name) {
      const conditions = items.filter(({ type, system }) => type === "condition" && system.slug === name);
      return Math.max(0, ...conditions.map(({ system }) => system.value.value ?? 1));
    },
    buildAddCalls: (name, level) => [["increaseCondition", name, { value: level }]],
    buildRemoveCalls: (name, level) => [["decreaseCondition", name, { forceRemove: level > 1 }]],
  },
  hasActiveEffects: ({ name }) => PENALTY_CONDITIONS.includes(name),
};
