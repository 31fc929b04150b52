/** Runs in the relay: writes the players' feeds to the world, as chat cards and as views in the `chases` setting. */

import { syncVisibility } from "../actor-sync/visibility.js";
import { collectPublicTokens } from "../canvas/runner-tokens.js";
import { getActiveChases, getPublishedView, isChaseActive } from "../state/active-chases.js";
import { engine, onClientCreated, onRoleChanged } from "../state/engine-connection.js";
import { createJobQueue } from "../state/job-queue.js";
import { isJsonEqual } from "../state/json.js";
import { fetchTranslatedLog } from "../state/log-queries.js";
import { LANGUAGES, selectTranslation } from "../vtt/i18n.js";
import { storeChases } from "../vtt/settings.js";
import { applyStrikes, postEntry, redactEntryCards, updateLiveCards } from "./card-updates.js";

/** @import { ChaseView, EntryView, Update } from "../../protocol.js" */
/** @import { Translated } from "../vtt/i18n.js" */
/**
 * The updates of one chase from a `fresh` update until the next one. All of them have the same redaction.
 * @typedef {object} Epoch
 * @property {boolean} isSynchronized Chat matches the log up to the last update that was published.
 */

/** Runs a job that writes cards or the `chases` setting, after all earlier ones. */
export const enqueueWrite = createJobQueue();
/** By chase id. @type {Map<string, Epoch>} */
const epochs = new Map();
/** By chase id, the updates of one revision, until there is one in each language. @type {Map<string, Update[]>} */
const bufferedUpdates = new Map();

/** Resolves when every update received so far has been written to the world. */
export const flushWrites = () => enqueueWrite(() => {});

/**
 * @param {string} chaseId
 * @param {{ posted: number, views: Translated<ChaseView> }} fields
 */
async function storeRecord(chaseId, { posted, views }) {
  const record = { posted, views, tokens: collectPublicTokens(chaseId, selectTranslation(views)) };
  if (isJsonEqual(getActiveChases().get(chaseId), record)) return;
  await storeChases([...new Map(getActiveChases()).set(chaseId, record)]);
}

/**
 * Updates chat and the `chases` setting to `views`. `posted` is stored last, so the next relay can finish the work if
 * this one stops.
 * @param {string} chaseId
 * @param {Epoch} epoch The epoch of the update.
 * @param {Translated<ChaseView>} views
 * @param {Translated<EntryView>[]} newEntries The entries since the previous update.
 */
async function publishUpdate(chaseId, epoch, views, newEntries) {
  const isCurrent = () => engine.isRelay && epochs.get(chaseId) === epoch;
  /** Hiding a token since the update was built starts a new epoch, whose first job replaces this one. */
  async function confirmCurrent() {
    if (isCurrent()) await syncVisibility(chaseId);
    return isCurrent();
  }
  const record = getActiveChases().get(chaseId);
  if (!record || !(await confirmCurrent())) return;
  const view = selectTranslation(views);
  const posted = record.posted ?? view.revision;
  const wasSynchronized = epoch.isSynchronized;
  epoch.isSynchronized = false;
  if (!wasSynchronized) {
    const hasNewRedaction = record.views && getPublishedView(chaseId)?.redaction !== view.redaction;
    if (hasNewRedaction) await storeRecord(chaseId, { posted, views });
    await Promise.all([updateLiveCards(chaseId, { last: null }), redactEntryCards(chaseId, view, isCurrent)]);
  }
  for (const entry of wasSynchronized ? newEntries : await fetchTranslatedLog(chaseId, posted, view.revision)) {
    await applyStrikes(chaseId, selectTranslation(entry));
    if (!(await confirmCurrent())) return;
    await postEntry(chaseId, entry, view);
  }
  if (!isCurrent()) return;
  await storeRecord(chaseId, { posted: view.revision, views });
  epoch.isSynchronized = true;
}

/**
 * Buffers an update of the players' feed, and publishes its revision once every language has arrived.
 * @param {Update} update
 */
function receiveUpdate(update) {
  const { chase: chaseId, audience, language, view, fresh } = update;
  if (audience !== "players" || !isChaseActive(chaseId)) return;
  const epoch = (!fresh && epochs.get(chaseId)) || { isSynchronized: false };
  epochs.set(chaseId, epoch);
  const otherUpdates = (bufferedUpdates.get(chaseId) ?? []).filter(
    (other) => other.view.revision === view.revision && other.language !== language,
  );
  const updates = [...otherUpdates, update];
  bufferedUpdates.set(chaseId, updates);
  if (updates.length < LANGUAGES.length) return;
  bufferedUpdates.delete(chaseId);
  // A fixed order of languages lets `storeRecord` recognize views that are already stored.
  updates.sort((first, second) => LANGUAGES.indexOf(first.language) - LANGUAGES.indexOf(second.language));
  const views = Object.fromEntries(updates.map(({ language, view }) => [language, view]));
  const newEntries = updates[0].entries.map((_, index) =>
    Object.fromEntries(updates.map(({ language, entries }) => [language, entries[index]])),
  );
  enqueueWrite(() => publishUpdate(chaseId, epoch, views, newEntries));
}

export function startPublisher() {
  onRoleChanged(() => {
    bufferedUpdates.clear();
    epochs.clear();
  });
  onClientCreated((client) => client.on("update", receiveUpdate));
}
