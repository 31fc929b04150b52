/**
 * Converts between the Health and Willpower tracks of an `mta` sheet and the ruleset's counters.
 *
 * Health counts down. `aggravated`, `lethal` and `value` are the numbers of boxes that are free of aggravated damage,
 * of lethal or worse, and of any damage. Seven boxes with 1 aggravated, 1 lethal and 2 bashing damage are
 * `{ max: 7, aggravated: 6, lethal: 5, value: 3 }`.
 */

import { clampCount, filterFinite, readNumber } from "./values.js";

/** @import { ActorSnapshot, SystemData } from "../vtt/actors.js" */

const NEW_SHEET_HEALTH = 5;

/**
 * Returns at least 0, because `remaining` is not lowered when a sheet's `maximum` drops.
 * @param {number} remaining
 * @param {number} maximum
 */
const countMissing = (remaining, maximum) => Math.max(0, maximum - remaining);

/** @param {SystemData} system */
export const readMaxWillpower = (system) => readNumber(system.willpower?.max ?? system.derivedTraits?.willpower);

/**
 * A new sheet has 5 Health and no Willpower until someone calculates it. For such a sheet, returns the `health` and
 * `willpower` that calculating would give, with the same damage; otherwise null. A chase's first write stores them.
 * @param {ActorSnapshot} actor
 */
export function deriveTracks({ system, ledgers }) {
  if (ledgers || system.health?.max !== NEW_SHEET_HEALTH || system.willpower?.value !== 0) return null;
  const health = readNumber(system.derivedTraits?.health);
  const willpower = readNumber(system.derivedTraits?.willpower);
  if (!(health > 0 && willpower >= 0)) return null;
  if (health === NEW_SHEET_HEALTH && willpower === readMaxWillpower(system)) return null;
  const resizeBoxes = (/** @type {string} */ key) => clampCount(system.health[key] + health - NEW_SHEET_HEALTH, health);
  return {
    health: {
      max: health,
      aggravated: resizeBoxes("aggravated"),
      lethal: resizeBoxes("lethal"),
      value: resizeBoxes("value"),
    },
    willpower: { max: willpower, value: willpower },
  };
}

/**
 * Returns the damage of each type and the Willpower spent. The counters of a missing track are omitted.
 * @param {SystemData} system
 */
export function readCounters(system) {
  const { max, aggravated, lethal, value } = system.health ?? {};
  return filterFinite({
    aggravated: countMissing(aggravated, max),
    lethal: countMissing(lethal, aggravated),
    bashing: countMissing(value, lethal),
    willpower_spent: countMissing(system.willpower?.value, readMaxWillpower(system)),
  });
}

/**
 * Returns the changes to `actor.system` that set `counters`. If the damage overflows the track, the worst is kept.
 * The system's own `damage()` is not used, because it over-counts on a full track.
 * @param {ActorSnapshot} actor
 * @param {Record<string, number>} counters
 */
export function buildCounterUpdate(actor, counters) {
  const { aggravated = 0, lethal = 0, bashing, willpower_spent: willpowerSpent } = counters;
  const derivedTracks = deriveTracks(actor);
  const system = applyTracks(actor.system, derivedTracks);
  const update = {};
  if (bashing !== undefined) {
    const { max } = system.health;
    const freeOfAggravated = max - clampCount(aggravated, max);
    const freeOfLethal = freeOfAggravated - clampCount(lethal, freeOfAggravated);
    const undamaged = freeOfLethal - clampCount(bashing, freeOfLethal);
    update.health = { ...derivedTracks?.health, aggravated: freeOfAggravated, lethal: freeOfLethal, value: undamaged };
  }
  if (willpowerSpent !== undefined) {
    const maximum = readMaxWillpower(system);
    update.willpower = { ...derivedTracks?.willpower, value: clampCount(maximum - willpowerSpent, maximum) };
  }
  return update;
}

/**
 * Returns `counters` as the sheet would hold them, without whatever overflows a track.
 * @param {ActorSnapshot} actor
 * @param {Record<string, number>} counters
 */
export function clampCounters(actor, counters) {
  const system = applyTracks(actor.system, deriveTracks(actor));
  const tracks = Object.entries(buildCounterUpdate(actor, counters)).map(([name, update]) => [
    name,
    { ...system[name], ...update },
  ]);
  return readCounters({ ...system, ...Object.fromEntries(tracks) });
}

/**
 * Returns `system` with the result of `deriveTracks` in place of its own tracks.
 * @param {SystemData} system
 * @param {ReturnType<typeof deriveTracks>} derivedTracks
 * @returns {SystemData}
 */
export const applyTracks = (system, derivedTracks) => (derivedTracks ? { ...system, ...derivedTracks } : system);
