/** Writes a chase's changes to an actor, and records them in its ledger. */

import { isJsonEqual } from "../state/json.js";
import { SYSTEM_DECLARATIONS } from "../systems/adapters.js";
import { createActorEditor } from "../vtt/actor-editor.js";
import { findUuidsWithChaseData } from "../vtt/actors.js";
import { createConditionStore, createStatusStore } from "./condition-stores.js";
import { getRunnerConditions } from "./declarations.js";
import { computeOverflow, getLedger, reconcileCounters, writeLedger } from "./ledger.js";
import { readSheet } from "./sheet-reader.js";

/** @import { Form, SheetChanges } from "../../protocol.js" */
/** @import { ActorEditor } from "../vtt/actor-editor.js" */

const PENDING_WRITE_TIMEOUT_MS = 3000;
const POLL_INTERVAL_MS = 25;

/**
 * Resolves when `isPending` returns false, or after PENDING_WRITE_TIMEOUT_MS.
 * @param {() => boolean | undefined} isPending
 */
async function waitWhile(isPending) {
  const deadline = performance.now() + PENDING_WRITE_TIMEOUT_MS;
  while (isPending() && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  }
}

/**
 * Writes the part of `changes` that the ledger does not have yet. Items are written first, in idempotent steps; then
 * the counters and the ledger, in one update. If `form` does not declare a counter or condition, it is not written.
 * @param {ActorEditor} editor
 * @param {string} ledgerKey
 * @param {SheetChanges} changes The chase's net change to the sheet.
 * @param {Form} form
 */
export async function writeChanges(editor, ledgerKey, changes, form) {
  const { writer, conditionItems } = readSheet(editor.getSnapshot(), form, ledgerKey);
  if (!writer) return;
  const storedLedger = getLedger(editor.getSnapshot(), ledgerKey);
  const ledger = structuredClone(storedLedger);
  const store = createConditionStore(editor, writer, ledgerKey, ledger);

  for (const { name } of getRunnerConditions(form)) {
    const matchingItems = conditionItems.filter((conditionItem) => conditionItem.name === name);
    const sheetItems = matchingItems.filter(({ isFromChase }) => !isFromChase);

    const gainedCondition = changes.gained.find((condition) => condition.name === name);
    if (gainedCondition && !ledger.gained.includes(name) && store.canHold(gainedCondition)) {
      if (!matchingItems.length) await store.addCondition(gainedCondition);
      ledger.gained.push(name);
    } else if (!gainedCondition) {
      // An item with no `condition` flag is known only by its label, so `store` does not list it.
      for (const { item, isFromChase } of matchingItems) {
        if (isFromChase && !item.conditionName) await editor.removeItem(item.id);
      }
      ledger.gained = ledger.gained.filter((otherName) => otherName !== name);
    }

    const isCleared = changes.cleared.some((condition) => condition.name === name);
    const savedItems = ledger.cleared[name];
    if (isCleared && !savedItems) {
      const removedItems = await Promise.all(sheetItems.map(({ item }) => store.removeOwn(item)));
      ledger.cleared[name] = removedItems.filter((itemData) => itemData !== undefined);
    } else if (!isCleared && savedItems) {
      if (!sheetItems.length) for (const itemData of savedItems) await store.restoreOwn(name, itemData);
      delete ledger.cleared[name];
    }
  }

  // This includes a condition that was added before a swap, which `form` may not declare.
  for (const conditionName of store.listAddedNames()) {
    if (changes.gained.some(({ name }) => name === conditionName)) continue;
    await store.removeAdded(conditionName);
    ledger.gained = ledger.gained.filter((name) => name !== conditionName);
  }

  // The sheet may have been edited while the items were written, so it is read again.
  const actor = editor.getSnapshot();
  const reading = readSheet(actor, form, ledgerKey);
  const { sheetCounters, ledgerCounters } = reconcileCounters(reading, storedLedger.counters, changes.counters);
  ledger.counters = ledgerCounters;
  ledger.overflow = computeOverflow(sheetCounters, writer.clampCounters(actor, sheetCounters));
  if (!ledger.overflow) delete ledger.overflow;
  if (isJsonEqual(ledger, storedLedger)) return;
  const systemUpdate = writer.buildCounterUpdate(actor, sheetCounters);
  // Writing unchanged tracks would overwrite an edit that another user has made but this tab has not yet received.
  const needsUpdate =
    reading.isUncalculated || !isJsonEqual(systemUpdate, writer.buildCounterUpdate(actor, reading.allCounters));
  await writeLedger(editor, ledgerKey, ledger, needsUpdate ? systemUpdate : {});
  // Until the sheet agrees with its ledger, a reading would report the difference as a user's edit.
  await waitWhile(() => writer.isWritePending?.(editor.getSnapshot(), sheetCounters));
}

/**
 * Removes the statuses that were added as Tilts under any other ledger key.
 * @param {ActorEditor} editor
 * @param {Set<string>} activeLedgerKeys
 */
async function removeOrphanedStatuses(editor, activeLedgerKeys) {
  const { systemId, ledgers } = editor.getSnapshot();
  const statuses = SYSTEM_DECLARATIONS.get(systemId)?.statuses;
  for (const [ledgerKey, ledger] of Object.entries(ledgers ?? {})) {
    if (!statuses || activeLedgerKeys.has(ledgerKey)) continue;
    for (const [name, kind] of Object.entries(ledger.statuses ?? {})) {
      if (kind !== "tilt") continue;
      await createStatusStore(editor, statuses, ledgerKey, ledger).removeAdded(name);
      ledger.gained = ledger.gained.filter((otherName) => otherName !== name);
      await writeLedger(editor, ledgerKey, ledger, {});
    }
  }
}

/**
 * Deletes the Tilts that were added under any other ledger key. A chase that is activated again adds its Tilts again.
 * @param {Set<string>} activeLedgerKeys
 */
export async function removeOrphanedTilts(activeLedgerKeys) {
  for (const uuid of findUuidsWithChaseData()) {
    const editor = await createActorEditor(uuid);
    if (!editor) continue;
    await removeOrphanedStatuses(editor, activeLedgerKeys);
    for (const { id, type, ledgerKey, conditionName } of editor.getSnapshot().items) {
      if (type !== "tilt" || !ledgerKey || activeLedgerKeys.has(ledgerKey)) continue;
      // The ledger is written first, because a `gained` entry with no item means that a user deleted the item.
      const ledger = getLedger(editor.getSnapshot(), ledgerKey);
      // An item with no `condition` flag can belong to any entry. `writeChanges` records the existing items again.
      const gained = conditionName ? ledger.gained.filter((name) => name !== conditionName) : [];
      if (gained.length < ledger.gained.length) await writeLedger(editor, ledgerKey, { ...ledger, gained }, {});
      await editor.removeItem(id);
    }
  }
}
