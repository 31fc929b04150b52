/** The catches of a chase's current leg, read from the GM's log. */

import { findStruckRevisions } from "../../ui/log/struck-revisions.js";
import { reportError } from "../vtt/notifications.js";
import { isEngineConnected } from "./engine-connection.js";
import { getGmView } from "./gm-subscriptions.js";
import { fetchLog } from "./log-queries.js";
import { scheduleRender } from "./render-scheduler.js";

/** @import { Catch, EntryView } from "../../protocol.js" */
/** @typedef {Catch & { revision: number }} LoggedCatch */
/**
 * @typedef {object} CatchHistory
 * @property {number} loadedRevision The log has been read up to this revision.
 * @property {number} requestedRevision The revision that the latest read was started for.
 * @property {boolean} isLoading
 * @property {EntryView[]} entries The loaded entries that satisfy `canAffectCatches`.
 * @property {LoggedCatch[]} catches
 */

/** By chase id. @type {Map<string, CatchHistory>} */
const histories = new Map();

/** @returns {CatchHistory} */
const createHistory = () => ({ loadedRevision: -1, requestedRevision: -1, isLoading: false, entries: [], catches: [] });

/** @param {EntryView} entry */
const canAffectCatches = ({ catches, strikes, restores, starts_leg }) =>
  starts_leg || catches.length + strikes.length + restores.length > 0;

/**
 * Returns the catches since the start of the last leg, except those that were undone.
 * @param {EntryView[]} entries Oldest first.
 * @returns {LoggedCatch[]}
 */
function findCurrentCatches(entries) {
  const struckRevisions = findStruckRevisions(entries);
  const effectiveEntries = entries.filter(({ revision }) => !struckRevisions.has(revision));
  return effectiveEntries
    .slice(effectiveEntries.findLastIndex(({ starts_leg }) => starts_leg) + 1)
    .flatMap(({ catches, revision }) => catches.map((pair) => ({ ...pair, revision })));
}

/**
 * Loads the entries up to `revision` into `history`.
 * @param {string} chaseId
 * @param {CatchHistory} history
 * @param {number} revision
 */
async function extendHistory(chaseId, history, revision) {
  Object.assign(history, { isLoading: true, requestedRevision: revision });
  try {
    const newEntries = await fetchLog({ chase: chaseId, audience: "gm" }, history.loadedRevision, revision);
    const entries = [...history.entries, ...newEntries.filter(canAffectCatches)];
    Object.assign(history, { loadedRevision: revision, entries, catches: findCurrentCatches(entries) });
  } catch (error) {
    if (isEngineConnected()) reportError(error);
    else history.requestedRevision = history.loadedRevision;
  }
  history.isLoading = false;
  scheduleRender();
}

/**
 * Returns the catches loaded so far. Newer entries are fetched in the background, and a render is then scheduled.
 * @param {string} chaseId
 * @returns {LoggedCatch[]}
 */
export function getCurrentCatches(chaseId) {
  const view = getGmView(chaseId);
  if (!view || view.runners.every(({ status }) => status === "running")) return [];
  const history = histories.get(chaseId) ?? createHistory();
  histories.set(chaseId, history);
  if (history.requestedRevision < view.revision && !history.isLoading && isEngineConnected()) {
    extendHistory(chaseId, history, view.revision);
  }
  return history.catches;
}
