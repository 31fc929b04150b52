/**
 * The chases that this world shows, with the players' view of each. They are read from the `chases` setting, so every
 * tab has them even with no GM online. A chase that the engine stores but this setting omits is archived.
 */

import { selectTranslation } from "../vtt/i18n.js";
import { getStoredChases } from "../vtt/settings.js";
import { isJsonEqual } from "./json.js";
import { scheduleRender } from "./render-scheduler.js";
import { completeView } from "./stored-views.js";

/** @import { ChaseView } from "../../protocol.js" */
/** @import { Translated } from "../vtt/i18n.js" */
/**
 * A record in the `chases` setting. Its keys are a stored format.
 * @typedef {object} ActiveChase
 * @property {number | null} posted Chat has the cards up to this revision. If null, no past entry will be posted.
 * @property {Translated<ChaseView> | null} views The players' view. Null until the relay first publishes it.
 * @property {Record<string, number>} [tokens] By token UUID, the ids of the runners whose tokens are no secret.
 */

/** @type {Map<string, ActiveChase>} */
let activeChases = new Map();
/** @type {(() => void)[]} */
const listeners = [];

/** @returns {ReadonlyMap<string, ActiveChase>} By chase id, oldest first. */
export const getActiveChases = () => activeChases;

export const getActiveChaseIds = () => [...activeChases.keys()];

/** @param {string} chaseId */
export const isChaseActive = (chaseId) => activeChases.has(chaseId);

/**
 * Returns the players' view in the user's language, or undefined if none is published.
 * @param {string} chaseId
 */
export function getPublishedView(chaseId) {
  const views = activeChases.get(chaseId)?.views;
  return views ? selectTranslation(views) : undefined;
}

/** Returns the id of the newest active chase that has not ended. */
export const findRunningChaseId = () => getActiveChaseIds().findLast((chaseId) => !getPublishedView(chaseId)?.ending);

/** Returns the id of the newest running chase, or else of the newest one that has ended. */
export const findDefaultChaseId = () => findRunningChaseId() ?? getActiveChaseIds().at(-1);

/** @param {() => void} listener Called after each `loadActiveChases`. */
export const onActiveChasesChanged = (listener) => listeners.push(listener);

/** Reads the `chases` setting. */
export function loadActiveChases() {
  const previousChases = activeChases;
  activeChases = new Map(getStoredChases());
  for (const [chaseId, record] of activeChases) {
    if (!record.views) continue;
    const views = Object.fromEntries(Object.entries(record.views).map(([code, view]) => [code, completeView(view)]));
    const previousViews = previousChases.get(chaseId)?.views;
    // Cards compare views by identity, so reusing the object avoids a render.
    record.views = previousViews && isJsonEqual(previousViews, views) ? previousViews : views;
  }
  for (const listener of listeners) listener();
  scheduleRender();
}
