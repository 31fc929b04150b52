/** The adapter for the Chronicles of Darkness system, `mta`, and its forks. It reads all four actor types. */

import {
  applyTracks,
  buildCounterUpdate,
  clampCounters,
  deriveTracks,
  readCounters,
  readMaxWillpower,
} from "./mta-tracks.js";
import { filterFinite, readNumber } from "./values.js";

/** @import { ActorSnapshot, SystemData } from "../vtt/actors.js" */
/** @import { RawSheet, SystemAdapter } from "./adapters.js" */

const CATEGORIES = ["mental", "physical", "social"];
/** Each trait of an ephemeral entity replaces three Attributes. */
const EPHEMERAL_TRAITS = [
  { group: "eph_physical", key: "power", attributes: ["intelligence", "strength", "presence"] },
  { group: "eph_social", key: "finesse", attributes: ["wits", "dexterity", "manipulation"] },
  { group: "eph_mental", key: "resistance", attributes: ["resolve", "stamina", "composure"] },
];
const CHASE_POOL_NAME = /chase|athletics|погон|атлетик/i;

/**
 * Lists the traits in `prefix`_mental, `prefix`_physical and `prefix`_social, with their keys in snake case.
 * @param {SystemData} system
 * @param {"attributes" | "skills"} prefix
 * @returns {[string, SystemData][]}
 */
function listTraits(system, prefix) {
  return CATEGORIES.flatMap((category) => Object.entries(system[`${prefix}_${category}`] ?? {})).map(([key, trait]) => [
    key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
    trait,
  ]);
}

/** @param {SystemData} system */
function readDerivedTraits(system) {
  const { speed, initiativeMod, size, health } = system.derivedTraits ?? {};
  const diceModifiers = ["all", ...CATEGORIES].map((category) => [
    `${category}_dice`,
    readNumber(system.generalModifiers?.[`${category}DicePools`]),
  ]);
  return {
    speed: readNumber(speed),
    initiative: readNumber(initiativeMod),
    size: readNumber(size),
    // Damage is counted against `health.max`, which can differ from the derived trait.
    health: readNumber(system.health?.max ?? health),
    willpower: readMaxWillpower(system),
    ...Object.fromEntries(diceModifiers),
  };
}

/**
 * Of several vehicles, only one that the GM chose or that is equipped gives traits.
 * @param {ActorSnapshot} actor
 */
function readVehicles({ items, vehicleId }) {
  const vehicleItems = items.filter((item) => item.type === "vehicle");
  const selected =
    vehicleItems.length === 1
      ? vehicleItems[0]
      : (vehicleItems.find(({ id }) => id === vehicleId) ?? vehicleItems.find((item) => item.system.equipped));
  const { speed, size, diceBonus, structure } = selected?.system ?? {};
  // A new vehicle has Speed 0, Size 1 and no Structure. Those are placeholders, so the ruleset's defaults apply.
  const isNew = !readNumber(speed) && !(readNumber(size) > 1);
  const traits = filterFinite({
    vehicle_speed: readNumber(speed) || Number.NaN,
    vehicle_size: isNew ? Number.NaN : readNumber(size),
    vehicle_handling: readNumber(diceBonus) || (isNew ? Number.NaN : 0),
    vehicle_structure: readNumber(structure?.max ?? structure) || Number.NaN,
  });
  const isIncomplete = selected !== undefined && !(traits.vehicle_speed && traits.vehicle_structure);
  return { traits, vehicles: { items: vehicleItems, selected, isIncomplete } };
}

/**
 * Returns the single pool of an actor with no Skills, or NaN if the sheet has none.
 * @param {ActorSnapshot} actor
 */
function readFixedPool({ system, items }) {
  if (system.all_other_dicepools !== undefined) return readNumber(system.all_other_dicepools);
  if (system.eph_physical) return readNumber(system.eph_physical.power) + readNumber(system.eph_social?.finesse);
  const poolItem = items.find((item) => item.type === "general_dice_pool" && CHASE_POOL_NAME.test(item.name));
  return readNumber(poolItem?.system) || Number.NaN;
}

/**
 * @param {ActorSnapshot} actor
 * @returns {RawSheet}
 */
function readRawSheet(actor) {
  const derivedTracks = deriveTracks(actor);
  const system = applyTracks(actor.system, derivedTracks);
  const skills = listTraits(system, "skills");
  const ephemeralTraits = EPHEMERAL_TRAITS.flatMap(({ group, key, attributes }) =>
    system[group] ? attributes.map((name) => [name, system[group][key]]) : [],
  );
  const merits = actor.items.filter((item) => item.type === "merit").map((item) => [item.name, item.system.rating]);
  const ratedTraits = [...merits, ...listTraits(system, "attributes"), ...ephemeralTraits, ...skills];
  const { traits: vehicleTraits, vehicles } = readVehicles(actor);
  const pool = skills.length ? Number.NaN : readFixedPool(actor);
  return {
    traits: filterFinite({
      ...Object.fromEntries(ratedTraits.map(([name, trait]) => [name, readNumber(trait)])),
      ...readDerivedTraits(system),
      ...vehicleTraits,
    }),
    circumstances: { vehicle: vehicles.selected ? "other" : null },
    vehicles,
    isUncalculated: derivedTracks !== null,
    counters: readCounters(system),
    conditions: actor.items.filter((item) => item.type === "condition" || item.type === "tilt"),
    specialties: Object.fromEntries(skills.map(([name, skill]) => [name, skill.specialties ?? []])),
    rote: skills.filter(([, skill]) => skill.isRote).map(([name]) => name),
    ...filterFinite({ pool }),
    needsPool: !skills.length && Number.isNaN(pool),
  };
}

/** @param {ActorSnapshot} actor */
export const isMtaActor = ({ system }) =>
  Boolean(system.attributes_physical || system.eph_physical || system.all_other_dicepools !== undefined);

/** @type {SystemAdapter} */
export const mtaAdapter = {
  readRawSheet,
  writer: {
    buildCounterUpdate,
    clampCounters,
    // The item has no effects. The engine applies the condition, and `final` would include them a second time.
    buildItemData: ({ kind, label }) => ({ type: kind, name: label }),
    hasActiveEffects: ({ system }) => system.effectsActive !== false && system.effects?.length > 0,
  },
};
