/** Tracks which tab serves each chase, and the odds that the GM shares. Both are transient, so no document has them. */

import { generateId } from "../../client/ids.js";
import { isChaseActive, onActiveChasesChanged } from "../state/active-chases.js";
import { engine, onClientCreated, onRoleChanged } from "../state/engine-connection.js";
import { scheduleRender } from "../state/render-scheduler.js";
import { getLanguage } from "../vtt/i18n.js";
import { emitSocketMessage, onSocketMessage, onSocketReconnected, onUserDisconnected } from "../vtt/socket.js";
import { isGm } from "../vtt/users.js";

/** @import { ServedChases } from "./messages.js" */

/** A user can have several tabs, so a user id does not identify a relay. */
const TAB_ID = generateId();
/** The chases that this tab serves. @type {ServedChases} */
let servedChases = {};
/** The other tabs' latest statuses, by tab id. @type {Map<string, { userId: string, servedChases: ServedChases }>} */
const relays = new Map();
/** @type {(() => void)[]} */
const listeners = [];

/** @param {string} chaseId */
export const isServingChase = (chaseId) =>
  engine.isRelay && isChaseActive(chaseId) && Object.hasOwn(servedChases, chaseId);

/**
 * Finds the other tab that serves a chase, with its shared odds in the user's language.
 * @param {string} chaseId
 */
export function findRelay(chaseId) {
  const entry = [...relays].findLast(([, relay]) => Object.hasOwn(relay.servedChases, chaseId));
  if (!entry) return undefined;
  const [tabId, relay] = entry;
  return { tabId, userId: relay.userId, odds: relay.servedChases[chaseId]?.[getLanguage()] ?? null };
}

/** @param {() => void} listener Called when the result of `findRelay` may have changed. */
export const onRelaysChanged = (listener) => listeners.push(listener);

function notifyListeners() {
  for (const listener of listeners) listener();
  scheduleRender();
}

function broadcastStatus() {
  emitSocketMessage({ kind: "relay_status", tabId: TAB_ID, servedChases });
}

function stopServing() {
  if (!Object.keys(servedChases).length) return;
  servedChases = {};
  broadcastStatus();
}

/**
 * Forgets the known relays, which may have closed without a last status, and asks the live ones to send theirs.
 * @param {string} [userId] Forget only this user's tabs.
 */
export function discoverRelays(userId) {
  for (const [tabId, relay] of relays) if (!userId || relay.userId === userId) relays.delete(tabId);
  emitSocketMessage({ kind: "discover_relays" });
  notifyListeners();
}

export function startPresence() {
  onRoleChanged(() => engine.isRelay || stopServing());
  onClientCreated((client) => {
    client.on("update", ({ chase: chaseId, audience, fresh }) => {
      if (audience !== "players" || !engine.isRelay || !isChaseActive(chaseId)) return;
      // Odds from before a `fresh` update may name a runner who is now hidden, so they are discarded.
      if (isServingChase(chaseId) && !(fresh && Object.keys(servedChases[chaseId]).length)) return;
      servedChases[chaseId] = {};
      broadcastStatus();
    });
    client.on("odds", ({ chase: chaseId, audience, language, odds }) => {
      const oddsByLanguage = audience === "players" && servedChases[chaseId];
      if (!oddsByLanguage || !(odds || oddsByLanguage[language])) return;
      oddsByLanguage[language] = odds;
      broadcastStatus();
    });
  });
  onActiveChasesChanged(() => {
    for (const chaseId of Object.keys(servedChases)) if (!isChaseActive(chaseId)) delete servedChases[chaseId];
  });
  addEventListener("pagehide", stopServing);
  onSocketMessage("discover_relays", () => engine.isRelay && broadcastStatus());
  onSocketMessage("relay_status", (message, senderId) => {
    if (!isGm(senderId)) return;
    relays.set(message.tabId, { userId: senderId, servedChases: message.servedChases });
    notifyListeners();
  });
  onUserDisconnected((userId) => isGm(userId) && discoverRelays(userId));
  onSocketReconnected(() => discoverRelays());
  discoverRelays();
}
