/** The two ways in which a sheet holds conditions: as Items that carry this module's flags, or as statuses. */

import { getLedger, writeLedger } from "./ledger.js";

/** @import { SheetWriter, StatusApi } from "../systems/adapters.js" */
/** @import { ActorEditor } from "../vtt/actor-editor.js" */
/** @import { ItemSnapshot } from "../vtt/actors.js" */
/** @import { Ledger } from "./ledger.js" */
/** @typedef {{ name: string, kind: string, label: string }} Condition */
/**
 * @typedef {object} ConditionStore
 * @property {(condition: Condition) => boolean} canHold Any other condition stays in the chase.
 * @property {(condition: Condition) => Promise<unknown>} addCondition Adds it as the chase's.
 * @property {() => string[]} listAddedNames The conditions that are recorded as the chase's.
 * @property {(name: string) => Promise<unknown>} removeAdded Reverts `addCondition`.
 * @property {(item: ItemSnapshot) => Promise<object | undefined>} removeOwn Removes one of the sheet's own conditions,
 *   and returns the data for `restoreOwn`.
 * @property {(name: string, savedData: any) => Promise<unknown>} restoreOwn
 */

/**
 * @param {ActorEditor} editor
 * @param {SheetWriter} writer
 * @param {string} ledgerKey
 * @returns {ConditionStore}
 */
function createItemStore(editor, { buildItemData }, ledgerKey) {
  const listAddedItems = () => editor.getSnapshot().items.filter((item) => item.ledgerKey === ledgerKey);
  return {
    canHold: (condition) => buildItemData(condition) !== null,
    addCondition(condition) {
      const flags = { headlong: { ledger: ledgerKey, condition: condition.name } };
      return editor.addItem({ ...buildItemData(condition), flags });
    },
    listAddedNames: () => listAddedItems().flatMap(({ conditionName }) => conditionName ?? []),
    async removeAdded(name) {
      for (const { id, conditionName } of listAddedItems()) if (conditionName === name) await editor.removeItem(id);
    },
    removeOwn: ({ id }) => editor.removeItem(id),
    // If another chase added the Condition and has since recorded its deletion, the item is restored without this
    // module's flags, because that chase would otherwise delete it again.
    restoreOwn(name, itemData) {
      const { headlong, ...otherFlags } = itemData.flags ?? {};
      const isUnclaimed =
        itemData.type !== "tilt" &&
        headlong?.ledger &&
        !getLedger(editor.getSnapshot(), headlong.ledger).gained.includes(name);
      return editor.addItem(isUnclaimed ? { ...itemData, flags: otherFlags } : itemData);
    },
  };
}

/**
 * A chase adds and takes back one level of a status, so a level that a user has added stays.
 * @param {ActorEditor} editor
 * @param {StatusApi} statuses
 * @param {string} ledgerKey
 * @param {Ledger} ledger Its `statuses` are modified in place.
 * @returns {ConditionStore}
 */
export function createStatusStore(editor, statuses, ledgerKey, ledger) {
  return {
    canHold: ({ name }) => statuses.names.includes(name),
    async addCondition({ name, kind }) {
      // The ledger is written first, so that the status is still the chase's if the tab closes between the writes.
      if (!ledger.statuses?.[name]) {
        ledger.statuses = { ...ledger.statuses, [name]: kind };
        await writeLedger(editor, ledgerKey, ledger, {});
      }
      await editor.callMethods(statuses.buildAddCalls(name, 1));
    },
    listAddedNames: () => Object.keys(ledger.statuses ?? {}),
    // Also called for a status that is not read, because an immune actor has the effect without the status.
    async removeAdded(name) {
      await editor.callMethods(statuses.buildRemoveCalls(name, 1));
      delete ledger.statuses?.[name];
      if (!Object.keys(ledger.statuses ?? {}).length) delete ledger.statuses;
    },
    async removeOwn({ name }) {
      const level = statuses.readLevel(editor.getSnapshot(), name);
      await editor.callMethods(statuses.buildRemoveCalls(name, level));
      return { level };
    },
    restoreOwn: (name, { level }) => editor.callMethods(statuses.buildAddCalls(name, level)),
  };
}

/**
 * @param {ActorEditor} editor
 * @param {SheetWriter} writer
 * @param {string} ledgerKey
 * @param {Ledger} ledger The working copy, which the caller writes afterwards.
 */
export const createConditionStore = (editor, writer, ledgerKey, ledger) =>
  writer.statuses
    ? createStatusStore(editor, writer.statuses, ledgerKey, ledger)
    : createItemStore(editor, writer, ledgerKey);
