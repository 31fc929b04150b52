/** Dungeons & Dragons, fifth edition. docs/game-systems.md names the versions that were read. */

import { declareDamage } from "./declared-adapter.js";
import { mapValues, readNumber, readNumbers } from "./values.js";

/** @import { ActorSnapshot } from "../vtt/actors.js" */

const MAX_EXHAUSTION = 6;
const FEET_PER_METRE = 10 / 3;
/** Exhaustion reduces the speed by this much for each level, or under the 2014 rules halves it from a level. */
const EXHAUSTION_SPEED = { feetPerLevel: 5, halvingLevel: 2 };

const TRAIT_PATHS = {
  strength: "abilities.str.mod",
  dexterity: "abilities.dex.mod",
  constitution: "abilities.con.mod",
  intelligence: "abilities.int.mod",
  wisdom: "abilities.wis.mod",
  charisma: "abilities.cha.mod",
  hit_points: "attributes.hp.effectiveMax",
};
/** From version 6, these include the penalty for exhaustion. */
const D20_TEST_PATHS = {
  athletics: "skills.ath.total",
  acrobatics: "skills.acr.total",
  stealth: "skills.ste.total",
  perception: "skills.prc.total",
  survival: "skills.sur.total",
  animal_handling: "skills.ani.total",
  intimidation: "skills.itm.total",
  strength_save: "abilities.str.save.value",
  dexterity_save: "abilities.dex.save.value",
  constitution_save: "abilities.con.save.value",
  passive_perception: "skills.prc.passive",
  initiative: "attributes.init.total",
};

/**
 * Returns the walking speed in feet, without the effects of exhaustion and Restrained, which the ruleset applies.
 * @param {ActorSnapshot} actor
 */
function readSpeed({ system, readProperty, readSystemSetting }) {
  const { movement, exhaustion = 0 } = system.attributes ?? {};
  const convertToFeet = (/** @type {any} */ speed) =>
    Math.round(Number.parseFloat(speed) * (movement?.units === "m" ? FEET_PER_METRE : 1));
  const speed = convertToFeet(movement?.speed);
  if (speed === 0 && (exhaustion || readProperty("statuses").has("restrained"))) {
    const stored = readProperty("_source.system.attributes.movement");
    return convertToFeet((stored.speeds ?? stored).walk || movement.fromSpecies?.walk || 0);
  }
  if (!exhaustion || system.traits?.ci?.value.has("exhaustion")) return speed;
  if (readSystemSetting("rulesVersion") === "modern") return speed + exhaustion * EXHAUSTION_SPEED.feetPerLevel;
  return exhaustion >= EXHAUSTION_SPEED.halvingLevel ? speed * 2 : speed;
}

/** @type {import("./declared-adapter.js").SystemDeclaration} */
export const dnd5e = {
  ruleset: "distance",
  requiredTrait: "hit_points",
  readTraits(actor) {
    const penalty = readNumber(actor.readProperty("conditionRollReduction")) || 0;
    return {
      ...readNumbers(actor.system, TRAIT_PATHS),
      ...mapValues(readNumbers(actor.system, D20_TEST_PATHS), (total) => total - penalty),
      speed: readSpeed(actor),
    };
  },
  counters: {
    damage: declareDamage("attributes.hp.value", TRAIT_PATHS.hit_points),
    exhaustion: { path: "attributes.exhaustion", readMaximum: () => MAX_EXHAUSTION, isDeferred: true },
  },
  statuses: {
    names: ["prone", "restrained", "blinded", "poisoned"],
    readLevel: (actor, name) => Number(actor.readProperty("statuses").has(name)),
    buildAddCalls: (name) => [["toggleStatusEffect", name, { active: true }]],
    buildRemoveCalls: (name) => [["toggleStatusEffect", name, { active: false }]],
  },
};
