/** A paired tab subscribes to the GM's feed of each active chase. The feed has secrets, so it stays in memory. */

import { getLanguage } from "../vtt/i18n.js";
import { getActiveChaseIds, isChaseActive, onActiveChasesChanged } from "./active-chases.js";
import { engine, isEngineConnected, onClientCreated, onRoleChanged, sendEngineRequest } from "./engine-connection.js";
import { PLAYER_FEEDS } from "./log-queries.js";
import { scheduleRender } from "./render-scheduler.js";

/** @import { ChaseView, Feed, OddsView, RulesetStatus } from "../../protocol.js" */
/**
 * @typedef {object} GmSubscription
 * @property {ChaseView} [view]
 * @property {OddsView | null} [odds]
 * @property {RulesetStatus} [rulesetStatus]
 * @property {string} [errorMessage] Why the engine refused the subscription.
 */

/** By chase id. @type {Map<string, GmSubscription>} */
export const gmSubscriptions = new Map();

/** @param {string} chaseId */
export const getGmView = (chaseId) => gmSubscriptions.get(chaseId)?.view;

/**
 * @param {string} chaseId
 * @param {GmSubscription} changes
 */
function updateSubscription(chaseId, changes) {
  const subscription = gmSubscriptions.get(chaseId);
  if (subscription) Object.assign(subscription, changes);
  scheduleRender();
}

/**
 * Subscribes to the GM's feed. The relay then subscribes to the players' feeds too, but only after it has told the
 * engine which tokens were hidden while it was disconnected.
 * @param {string} chaseId
 * @param {(chaseId: string) => Promise<void>} syncVisibility
 */
async function subscribeToChase(chaseId, syncVisibility) {
  /** @type {Feed} */
  const gmFeed = { audience: "gm", language: getLanguage() };
  const subscription = { view: getGmView(chaseId) };
  const isCurrent = () => isEngineConnected() && gmSubscriptions.get(chaseId) === subscription;
  gmSubscriptions.set(chaseId, subscription);
  try {
    await sendEngineRequest("watch", { chase: chaseId, feeds: [gmFeed] });
    if (!engine.isRelay || !isCurrent()) return;
    await syncVisibility(chaseId);
    if (isCurrent()) await sendEngineRequest("watch", { chase: chaseId, feeds: [gmFeed, ...PLAYER_FEEDS] });
  } catch (error) {
    if (isCurrent()) updateSubscription(chaseId, { errorMessage: /** @type {Error} */ (error).message });
  }
}

/** @param {(chaseId: string) => Promise<void>} syncVisibility Injected, because its module imports this one. */
export function startGmSubscriptions(syncVisibility) {
  onClientCreated((client) => {
    gmSubscriptions.clear();
    client.on("update", ({ chase, audience, view }) => audience === "gm" && updateSubscription(chase, { view }));
    client.on("odds", ({ chase, audience, odds }) => audience === "gm" && updateSubscription(chase, { odds }));
    client.on("rules", (rulesetStatus) => updateSubscription(rulesetStatus.chase, { rulesetStatus }));
  });
  onRoleChanged(() => {
    if (!engine.client) gmSubscriptions.clear();
    if (!isEngineConnected()) return;
    for (const chaseId of getActiveChaseIds()) subscribeToChase(chaseId, syncVisibility);
  });
  onActiveChasesChanged(() => {
    for (const chaseId of gmSubscriptions.keys()) {
      if (isChaseActive(chaseId)) continue;
      gmSubscriptions.delete(chaseId);
      // The request fails for a deleted chase, whose subscription has already ended.
      if (isEngineConnected()) sendEngineRequest("unwatch", { chase: chaseId }).catch(scheduleRender);
    }
    if (!isEngineConnected()) return;
    for (const chaseId of getActiveChaseIds()) {
      if (!gmSubscriptions.has(chaseId)) subscribeToChase(chaseId, syncVisibility);
    }
  });
}
