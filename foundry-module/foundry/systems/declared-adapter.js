/** Builds an adapter from a game system's declaration. Counters are written as plain numbers, which undo can revert. */

import { clampCount, filterFinite, mapValues, readNumber, readPath } from "./values.js";

/** @import { Ledger } from "../actor-sync/ledger.js" */
/** @import { ActorSnapshot, ItemSnapshot, SystemData } from "../vtt/actors.js" */
/** @import { StatusApi, SystemAdapter } from "./adapters.js" */
/**
 * @typedef {object} CounterDeclaration
 * @property {string} path Of the stored number, under `actor.system`.
 * @property {(system: SystemData, ledger: Ledger) => number} readMaximum
 * @property {boolean} [countsDown] The stored number is the maximum less the counter.
 * @property {string} [after] An earlier counter that shares the maximum, and has priority.
 * @property {boolean} [isDeferred] The game system applies a write only after the update has resolved.
 */
/**
 * @typedef {object} SystemDeclaration
 * @property {string} ruleset The bundled ruleset that set-up proposes.
 * @property {string} requiredTrait The adapter applies only under a ruleset that declares this trait, because other
 *   rulesets use the same names on other scales.
 * @property {(actor: ActorSnapshot, ledger: Ledger) => Record<string, number>} readTraits NaN for a missing trait. Of
 *   two keys that match one trait, the later has priority.
 * @property {(actor: ActorSnapshot) => number} [readPool] The fixed pool of an actor with no traits, or NaN.
 * @property {Record<string, CounterDeclaration>} counters
 * @property {StatusApi} [statuses] Without it, conditions are Items of the type `condition`.
 * @property {(item: ItemSnapshot) => boolean} [hasActiveEffects] Whether a condition's effects are in the traits.
 */

/**
 * Declares `damage` as the maximum hit points less the current ones.
 * @param {string} path Of the current hit points.
 * @param {string} maximumPath
 * @returns {CounterDeclaration}
 */
export const declareDamage = (path, maximumPath) => ({
  path,
  readMaximum: (system) => readNumber(readPath(system, maximumPath)),
  countsDown: true,
});

/**
 * Returns a condition item for each status that the actor has. A status cannot hold flags, so `ledger` records which
 * of them its chase added.
 * @param {ActorSnapshot} actor
 * @param {StatusApi} statuses
 * @param {Ledger} ledger
 * @param {string} [ledgerKey]
 * @returns {ItemSnapshot[]}
 */
function listStatuses(actor, { names, readLevel }, ledger, ledgerKey) {
  return names
    .filter((name) => readLevel(actor, name) > 0)
    .map((name) => ({
      id: name,
      type: "condition",
      name,
      system: {},
      flags: {},
      ledgerKey: ledger.statuses?.[name] ? ledgerKey : undefined,
      conditionName: name,
    }));
}

/**
 * @param {SystemDeclaration} declaration
 * @param {Ledger} ledger The runner's ledger as it is stored now.
 * @param {string} [ledgerKey]
 * @returns {SystemAdapter}
 */
export function createDeclaredAdapter(declaration, ledger, ledgerKey) {
  const { counters, statuses } = declaration;

  /**
   * Omits each counter that the sheet lacks.
   * @param {ActorSnapshot} actor
   * @param {Record<string, number>} counts
   */
  function clampCounters({ system }, counts) {
    /** @type {Record<string, number>} */
    const clamped = {};
    for (const [name, { readMaximum, after }] of Object.entries(counters)) {
      clamped[name] = clampCount(counts[name], readMaximum(system, ledger) - (after ? clamped[after] : 0));
    }
    return filterFinite(clamped);
  }

  /**
   * Converts a stored number to a count, or the reverse.
   * @param {CounterDeclaration} counter
   * @param {SystemData} system
   * @param {number} value
   */
  const convertValue = ({ countsDown, readMaximum }, system, value) =>
    countsDown ? readMaximum(system, ledger) - value : value;

  /** @param {ActorSnapshot} actor */
  function readCounters(actor) {
    const { system } = actor;
    const counts = mapValues(counters, (counter) =>
      convertValue(counter, system, readNumber(readPath(system, counter.path))),
    );
    return clampCounters(actor, counts);
  }

  /**
   * Returns the entries of `counts`, clamped, that differ from the sheet.
   * @param {ActorSnapshot} actor
   * @param {Record<string, number>} counts
   */
  function findChangedCounts(actor, counts) {
    const currentCounts = readCounters(actor);
    return Object.entries(clampCounters(actor, counts)).filter(([name, count]) => count !== currentCounts[name]);
  }

  return {
    readRawSheet: (actor) => ({
      traits: filterFinite(declaration.readTraits(actor, ledger)),
      counters: readCounters(actor),
      conditions: statuses
        ? listStatuses(actor, statuses, ledger, ledgerKey)
        : actor.items.filter(({ type }) => type === "condition"),
      ...filterFinite({ pool: declaration.readPool?.(actor) ?? Number.NaN }),
    }),
    writer: {
      clampCounters,
      buildCounterUpdate(actor, counts) {
        /** @type {SystemData} */
        const update = {};
        for (const [name, count] of findChangedCounts(actor, counts)) {
          const keys = counters[name].path.split(".");
          const parent = keys.slice(0, -1).reduce((table, key) => (table[key] ??= {}), update);
          parent[keys[keys.length - 1]] = convertValue(counters[name], actor.system, count);
        }
        return update;
      },
      isWritePending: (actor, counts) => findChangedCounts(actor, counts).some(([name]) => counters[name].isDeferred),
      statuses,
      buildItemData: ({ kind, label }) => (kind === "condition" ? { type: kind, name: label } : null),
      hasActiveEffects: declaration.hasActiveEffects ?? (() => false),
    },
  };
}
