/**
 * The arithmetic of ledgers. The engine reports a chase's net change to a sheet, and a ledger on the actor records how
 * much of that change has been written. Only the difference is written, so each change is applied once, undo reverts
 * it, and manual edits are kept.
 */

import { isJsonEqual } from "../state/json.js";
import { getRunnerConditions, getUniqueNames } from "./declarations.js";

/** @import { Form, SheetChanges } from "../../protocol.js" */
/** @import { ActorEditor } from "../vtt/actor-editor.js" */
/** @import { ActorSnapshot } from "../vtt/actors.js" */
/** @import { SheetReading } from "./sheet-reader.js" */
/**
 * A value in the actor's `ledgers` flag. Its keys are a stored format.
 * @typedef {object} Ledger
 * @property {Record<string, number>} counters The net change that has been written to each counter, if not 0.
 * @property {string[]} gained The conditions whose gain has been written.
 * @property {Record<string, object[]>} cleared By condition, the data of the deleted items, which undo restores.
 * @property {Record<string, number>} [overflow] By counter, the points for which the sheet's track had no box.
 * @property {Record<string, string>} [statuses] The statuses that the chase added, each with its kind of condition.
 */

/** @type {Ledger} */
export const EMPTY_LEDGER = { counters: {}, gained: [], cleared: {} };

/**
 * @param {ActorSnapshot} actor
 * @param {string} ledgerKey
 * @returns {Ledger}
 */
export const getLedger = (actor, ledgerKey) => actor.ledgers?.[ledgerKey] ?? EMPTY_LEDGER;

/**
 * @param {ActorEditor} editor
 * @param {string} ledgerKey
 * @param {Ledger} ledger If it is empty, its key is removed from the flag.
 * @param {object} systemUpdate Changes to `actor.system`, which are written in the same update.
 */
export function writeLedger(editor, ledgerKey, ledger, systemUpdate) {
  const { [ledgerKey]: _previous, ...otherLedgers } = editor.getSnapshot().ledgers ?? {};
  const ledgers = isJsonEqual(ledger, EMPTY_LEDGER) ? otherLedgers : { ...otherLedgers, [ledgerKey]: ledger };
  return editor.update(systemUpdate, ledgers);
}

/**
 * Applies the difference between `netChanges` and `writtenChanges` to the sheet's counters. A counter that the current
 * ruleset does not declare is not changed.
 * @param {SheetReading} reading
 * @param {Record<string, number>} writtenChanges The ledger's `counters`.
 * @param {Record<string, number>} netChanges The chase's net change to each counter. A missing one is 0.
 * @returns The new values for the sheet and for the ledger's `counters`.
 */
export function reconcileCounters({ allCounters, sheet }, writtenChanges, netChanges) {
  const sheetCounters = { ...allCounters };
  const ledgerCounters = { ...writtenChanges };
  for (const name of Object.keys(allCounters)) {
    const writtenChange = writtenChanges[name] ?? 0;
    const netChange = netChanges[name] ?? (name in sheet.counters ? 0 : writtenChange);
    sheetCounters[name] += netChange - writtenChange;
    if (netChange) ledgerCounters[name] = netChange;
    else delete ledgerCounters[name];
  }
  return { sheetCounters, ledgerCounters };
}

/**
 * Returns a ledger's `overflow`, or undefined if the sheet holds every point of `counters`.
 * @param {Record<string, number>} counters
 * @param {Record<string, number>} clampedCounters
 */
export function computeOverflow(counters, clampedCounters) {
  const entries = Object.entries(clampedCounters).flatMap(([name, count]) =>
    counters[name] > count ? [[name, counters[name] - count]] : [],
  );
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/**
 * Returns the sheet's values without the changes in `ledger`, as a `sync` command takes them.
 * @param {SheetReading} reading
 * @param {Ledger} ledger
 * @param {Form} form
 */
export function subtractLedger({ sheet, defaults }, ledger, form) {
  const clearedNames = getRunnerConditions(form).flatMap(({ name }) => (name in ledger.cleared ? name : []));
  const counters = Object.entries(sheet.counters).map(([name, count]) => [name, count - (ledger.counters[name] ?? 0)]);
  return {
    ...sheet,
    // A Merit or vehicle that was removed from the sheet returns to the ruleset's default.
    traits: { ...defaults.traits, ...sheet.traits },
    circumstances: { ...defaults.circumstances, ...sheet.circumstances },
    counters: Object.fromEntries(counters),
    conditions: [...new Set([...sheet.conditions, ...clearedNames])].sort(),
  };
}

/**
 * Returns the `cleared` and `inflicted` fields of a `sync` command.
 * - A condition that the chase added is cleared if its item was deleted, or if the sheet has an item of that name whose
 *   effects are already in the traits.
 * - A condition that the chase removed is inflicted if the sheet has it again.
 * @param {SheetReading} reading
 * @param {Ledger} ledger
 * @param {SheetChanges} changes The chase's net change to the sheet.
 * @param {Form} form
 */
export function findConditionEdits({ conditionItems }, ledger, changes, form) {
  const itemNames = getUniqueNames(conditionItems);
  const namesWithEffects = getUniqueNames(conditionItems.filter((item) => item.hasEffects && !item.isFromChase));
  const declaredNames = getUniqueNames(getRunnerConditions(form));
  const isDeleted = (/** @type {string} */ name) => ledger.gained.includes(name) && !itemNames.includes(name);
  return {
    cleared: getUniqueNames(changes.gained).filter(
      (name) => declaredNames.includes(name) && (isDeleted(name) || namesWithEffects.includes(name)),
    ),
    inflicted: getUniqueNames(changes.cleared).filter((name) => name in ledger.cleared && itemNames.includes(name)),
  };
}
