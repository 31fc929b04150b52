/** Sends requests through the relay, from a tab that has no connection to the engine. */

import { generateId } from "../../client/ids.js";
import { RequestError } from "../../client/request-error.js";
import { getPublishedView } from "../state/active-chases.js";
import { getLanguage, t } from "../vtt/i18n.js";
import { emitSocketMessage, onSocketMessage, REQUEST_TIMEOUT_MS, sendQuery } from "../vtt/socket.js";
import { getCurrentUserId, isAnyGmOnline, isGm } from "../vtt/users.js";
import { discoverRelays, findRelay, onRelaysChanged } from "./presence.js";
import { isAlwaysPrivate } from "./private-requests.js";

/** @import { RequestFields, RequestResult, RequestType } from "../../client/request-types.js" */
/** @import { RelayRequest, RelayResponse } from "./messages.js" */
/**
 * `relayTabId` identifies the relay that the request was last sent to.
 * @typedef {PromiseWithResolvers<unknown> & { request: RelayRequest, relayTabId?: string }} PendingRequest
 */

/** By request id. @type {Map<string, PendingRequest>} */
const pendingRequests = new Map();
/** The tickets of this tab's private requests that have had no receipt yet. @type {Set<string>} */
const unclaimedTickets = new Set();

/** Returns the message that tells a player why there is no relay. */
export const getNoRelayMessage = () => t(isAnyGmOnline() ? "vtt_off_relay" : "vtt_off_gm");

/**
 * Commands are also private if one of the user's runners is hidden, because a command or its refusal can name that
 * runner's choices.
 * @param {RelayRequest} request
 */
function isPrivate(request) {
  if (isAlwaysPrivate(request)) return true;
  const runners = request.type === "command" ? (getPublishedView(request.chase)?.runners ?? []) : [];
  return runners.some(({ hidden, players }) => hidden !== "no" && players.includes(getCurrentUserId()));
}

/**
 * @param {PendingRequest} pending
 * @param {RelayResponse} response
 */
function completeRequest({ resolve, reject }, { result, refusal }) {
  if (refusal) reject(new RequestError(refusal.code, refusal.message ?? t(`vtt_${refusal.code}`)));
  else resolve(result);
}

/**
 * Sends the request to the current relay, unless that relay already has it. Its id does not change, so the engine
 * applies it once even if several relays forward it.
 * @param {PendingRequest} pending
 */
async function sendToCurrentRelay(pending) {
  const { request } = pending;
  const relay = findRelay(request.chase);
  const isAlreadySent = pending.relayTabId === relay?.tabId;
  pending.relayTabId = relay?.tabId;
  if (!relay || isAlreadySent) return;
  if (!isPrivate(request)) return emitSocketMessage({ kind: "request", request }, relay.userId);
  const ticket = generateId();
  unclaimedTickets.add(ticket);
  try {
    const response = await sendQuery(relay.userId, { player: getCurrentUserId(), ticket, request });
    if (response) completeRequest(pending, response);
  } catch (error) {
    // If that relay is gone, the request stays pending for the next one.
    if (findRelay(request.chase)?.tabId === relay.tabId) pending.reject(error);
  } finally {
    unclaimedTickets.delete(ticket);
  }
}

/**
 * Sends a request with this user's rights. Rejects with a `RequestError` if there is no relay, if the request is
 * refused, or after `REQUEST_TIMEOUT_MS`.
 * @template {RequestType} Type
 * @param {string} chaseId
 * @param {Type} type
 * @param {RequestFields<Type>} fields
 * @returns {Promise<RequestResult<Type>>}
 */
export async function sendRelayRequest(chaseId, type, fields) {
  if (!findRelay(chaseId)) throw new RequestError("away", getNoRelayMessage());
  const id = generateId();
  const request = { .../** @type {object} */ (fields), type, id, chase: chaseId, language: getLanguage() };
  const pending = { ...Promise.withResolvers(), request };
  const timer = setTimeout(() => {
    pending.reject(new RequestError("no_answer", t("vtt_no_answer")));
    discoverRelays();
  }, REQUEST_TIMEOUT_MS);
  pendingRequests.set(id, pending);
  sendToCurrentRelay(pending);
  try {
    return /** @type {RequestResult<Type>} */ (await pending.promise);
  } finally {
    clearTimeout(timer);
    pendingRequests.delete(id);
  }
}

export function startRequestClient() {
  onRelaysChanged(() => pendingRequests.forEach(sendToCurrentRelay));
  onSocketMessage("response", (response, senderId) => {
    const pending = isGm(senderId) && response.to === getCurrentUserId() && pendingRequests.get(response.id);
    if (pending) completeRequest(pending, response);
  });
  // A ticket is secret until its first receipt, so only that receipt is certain to be for this tab's request.
  onSocketMessage("receipt", ({ ticket, receipt }, senderId) => {
    if (isGm(senderId) && unclaimedTickets.delete(ticket)) emitSocketMessage({ kind: "claim", receipt }, senderId);
  });
}
