/** Runs in the relay: writes each chase's changes to the linked actors, and sends edits of their sheets as `sync`. */

import { getActiveChaseIds, isChaseActive, onActiveChasesChanged } from "../state/active-chases.js";
import { waitForDice } from "../state/dice-holds.js";
import { engine, onClientCreated, onRoleChanged, sendEngineRequest } from "../state/engine-connection.js";
import { getGmView, gmSubscriptions } from "../state/gm-subscriptions.js";
import { createJobQueue } from "../state/job-queue.js";
import { isJsonEqual } from "../state/json.js";
import { createActorEditor } from "../vtt/actor-editor.js";
import { onActorsChanged } from "../vtt/actors.js";
import { reportError } from "../vtt/notifications.js";
import { findConditionEdits, getLedger, subtractLedger } from "./ledger.js";
import { findLinkedActor } from "./linked-actors.js";
import { parseLink } from "./links.js";
import { readSheet } from "./sheet-reader.js";
import { removeOrphanedTilts, writeChanges } from "./sheet-writer.js";
import { findUnknownFields, syncVisibility } from "./visibility.js";

/** @import { Form, RunnerView, Sync } from "../../protocol.js" */
/** @import { ActorSnapshot } from "../vtt/actors.js" */
/** @typedef {Omit<Sync, "do" | "runner">} SyncFields */
/**
 * @typedef {object} SyncState
 * @property {Form} [form] The cached form of the chase's ruleset.
 * @property {boolean} [isQueued] A `syncChase` job is queued and has not started.
 * @property {RunnerView[]} [runners] The runners of the previous update.
 * @property {Map<number, string>} lastSyncKeys By runner id. An unchanged key means that no `sync` is needed.
 */

/** A copy has its own values for these fields, and takes only the others from its template. */
const COPY_OWN_FIELDS = /** @type {const} */ (["counters", "conditions", "cleared", "inflicted", "portrait"]);

const enqueueJob = createJobQueue();
/** By chase id. @type {Map<string, SyncState>} */
const syncStates = new Map();
/** The ledger keys that were active when orphaned Tilts were last removed. @type {string | undefined} */
let lastCleanupKeys;

/**
 * Returns the GM's view while this tab is the relay, and otherwise undefined.
 * @param {string} chaseId
 */
const getRelayView = (chaseId) => (engine.isRelay ? getGmView(chaseId) : undefined);

/**
 * The fallback is for a chase that was started at the browser table, whose links have no ledger key.
 * @param {string} chaseId
 * @param {RunnerView} runner
 */
const getLedgerKey = (chaseId, { id, changes }) => parseLink(changes?.link ?? "").ledgerKey ?? `${chaseId}-${id}`;

/** @param {unknown} error */
const reportIfRelay = (error) => engine.isRelay && reportError(error);

/**
 * @param {string} chaseId
 * @param {RunnerView} runner
 * @param {ActorSnapshot} actor
 * @param {Form} form
 * @returns {SyncFields}
 */
function buildSyncFields(chaseId, runner, actor, form) {
  const { changes } = runner;
  if (!changes) return {};
  const ledgerKey = getLedgerKey(chaseId, runner);
  const reading = readSheet(actor, form, ledgerKey);
  const ledger = getLedger(actor, ledgerKey);
  /** @type {SyncFields} */
  const fields = actor.hasSheet
    ? { ...subtractLedger(reading, ledger, form), ...findConditionEdits(reading, ledger, changes, form) }
    : { hidden: reading.sheet.hidden };
  for (const name of findUnknownFields(actor, changes.link, runner)) delete fields[name];
  if (parseLink(changes.link).isCopy) for (const name of COPY_OWN_FIELDS) delete fields[name];
  return fields;
}

/**
 * Writes the runner's changes to its actor, and then sends a `sync` if the sheet differs from the last one sent.
 * @param {string} chaseId
 * @param {SyncState} syncState
 * @param {Form} form
 * @param {RunnerView} runner
 */
async function syncRunner(chaseId, { lastSyncKeys }, form, runner) {
  const { id, changes } = runner;
  if (!changes) return;
  const { uuid, isCopy, sceneId } = parseLink(changes.link);
  const editor = isCopy ? null : await createActorEditor(uuid, sceneId);
  if (!engine.isRelay) return;
  if (editor) await writeChanges(editor, getLedgerKey(chaseId, runner), changes, form);

  const actor = await findLinkedActor(changes.link);
  // A command during the writes has queued another job, which has the newer changes and ruleset.
  const view = getRelayView(chaseId);
  const latestChanges = view?.runners.find((other) => other.id === id)?.changes;
  if (!actor || view?.digest !== form.digest || !isJsonEqual(latestChanges, changes)) return;
  const fields = buildSyncFields(chaseId, runner, actor, form);
  // The key includes `runner.hidden`, because `syncVisibility` changes it without updating `lastSyncKeys`.
  const syncKey = JSON.stringify([fields, runner.hidden]);
  const hasConditionEdits = Boolean(fields.cleared?.length || fields.inflicted?.length);
  if ((lastSyncKeys.get(id) === syncKey && !hasConditionEdits) || !Object.keys(fields).length) return;
  lastSyncKeys.set(id, syncKey);
  try {
    await sendEngineRequest("command", { chase: chaseId, command: { do: "sync", runner: id, ...fields } });
  } catch (error) {
    if (getRelayView(chaseId)?.revision === view.revision) throw error;
    // A command such as a swap came first and may have invalidated `fields`. Its update has queued another job.
    lastSyncKeys.delete(id);
  }
}

/**
 * Writes the last changes of a runner that has left the view. `syncChase` reads only the latest view, so it misses them
 * if the next command removes the runner first.
 * @param {string} chaseId
 * @param {SyncState} syncState
 * @param {RunnerView} runner As it was in its last update.
 */
async function writeFinalChanges(chaseId, { form }, runner) {
  if (!runner.changes || !form) return;
  await waitForDice(chaseId);
  const { uuid, isCopy, sceneId } = parseLink(runner.changes.link);
  const editor = isCopy ? null : await createActorEditor(uuid, sceneId);
  const ledgerKey = getLedgerKey(chaseId, runner);
  const hasReturned = getRelayView(chaseId)?.runners.some((other) => getLedgerKey(chaseId, other) === ledgerKey);
  if (editor && engine.isRelay && !hasReturned) await writeChanges(editor, ledgerKey, runner.changes, form);
  lastCleanupKeys = undefined; // The changes may have included a Tilt.
}

/**
 * Syncs each linked runner. The view is read again after each `await`, because a command may have changed it.
 * @param {string} chaseId
 * @param {SyncState} syncState
 */
async function syncChase(chaseId, syncState) {
  syncState.isQueued = false;
  const hasCurrentForm = () => syncState.form?.digest === getRelayView(chaseId)?.digest;
  for (const { id } of getRelayView(chaseId)?.runners.filter(({ changes }) => changes) ?? []) {
    if (!getRelayView(chaseId)) return;
    if (!hasCurrentForm()) syncState.form = await sendEngineRequest("chase_form", { chase: chaseId });
    await waitForDice(chaseId);
    const runner = getRelayView(chaseId)?.runners.find((other) => other.id === id);
    // An error on one sheet must not prevent the others from being synced.
    if (runner && syncState.form && hasCurrentForm()) {
      await syncRunner(chaseId, syncState, syncState.form, runner).catch(reportIfRelay);
    }
  }
}

/** Removes the Tilts of removed runners and of archived or deleted chases, even if another tab was then the relay. */
async function cleanUpTilts() {
  const chaseIds = getActiveChaseIds();
  const isLoaded = (/** @type {string} */ chaseId) =>
    syncStates.has(chaseId) || gmSubscriptions.get(chaseId)?.errorMessage;
  if (!engine.isRelay || !chaseIds.every(isLoaded)) return;
  const ledgerKeys = chaseIds.flatMap(
    (chaseId) => getRelayView(chaseId)?.runners.map((runner) => getLedgerKey(chaseId, runner)) ?? [],
  );
  if (lastCleanupKeys === String(ledgerKeys)) return;
  lastCleanupKeys = String(ledgerKeys);
  await removeOrphanedTilts(new Set(ledgerKeys));
}

/**
 * @param {string} chaseId
 * @param {SyncState} syncState
 */
function scheduleSync(chaseId, syncState) {
  if (syncState.isQueued) return;
  syncState.isQueued = true;
  enqueueJob(() => syncChase(chaseId, syncState));
}

/** Hides the runners of hidden tokens now, and queues a full sync of each chase. Only the relay has any to sync. */
export function syncAllChases() {
  for (const [chaseId, syncState] of syncStates) {
    if (!gmSubscriptions.has(chaseId)) continue;
    syncVisibility(chaseId).catch(reportIfRelay);
    scheduleSync(chaseId, syncState);
  }
}

export function startActorSync() {
  onClientCreated((client) => {
    client.on("update", ({ chase: chaseId, audience, view, entries, fresh }) => {
      if (audience !== "gm" || !engine.isRelay) return;
      /** @type {SyncState} */
      const syncState = syncStates.get(chaseId) ?? { lastSyncKeys: new Map() };
      syncStates.set(chaseId, syncState);
      // Undo can free a runner's id for another runner.
      const hasUndoOrRedo = entries.some(({ strikes, restores }) => strikes.length + restores.length);
      if (fresh || hasUndoOrRedo) syncState.lastSyncKeys.clear();
      scheduleSync(chaseId, syncState);
      for (const runner of syncState.runners ?? []) {
        if (view.runners.some(({ id }) => id === runner.id)) continue;
        enqueueJob(() => writeFinalChanges(chaseId, syncState, runner));
      }
      syncState.runners = view.runners;
      enqueueJob(cleanUpTilts);
    });
  });
  onRoleChanged(() => {
    lastCleanupKeys = undefined;
    if (engine.isRelay) enqueueJob(cleanUpTilts);
    else syncStates.clear();
  });
  onActiveChasesChanged(() => {
    for (const chaseId of syncStates.keys()) if (!isChaseActive(chaseId)) syncStates.delete(chaseId);
    enqueueJob(cleanUpTilts);
  });
  onActorsChanged(syncAllChases);
}
