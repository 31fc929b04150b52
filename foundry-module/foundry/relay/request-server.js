/** Forwards players' requests to the engine, each with only the rights of the sender that Foundry identifies. */

import { generateId } from "../../client/ids.js";
import { syncVisibility } from "../actor-sync/visibility.js";
import { isDisconnectionError, isEngineConnected, sendEngineRequest } from "../state/engine-connection.js";
import { emitSocketMessage, onSocketMessage, REQUEST_TIMEOUT_MS, setQueryHandler } from "../vtt/socket.js";
import { findRelay, isServingChase } from "./presence.js";
import { isAlwaysPrivate } from "./private-requests.js";
import { flushWrites } from "./publisher.js";
import { findRefusalCode, hasValidId, pickAllowedFields } from "./request-validation.js";

/** @import { RequestError } from "../../client/request-error.js" */
/** @import { PrivateRequest, RelayRequest, RelayResponse } from "./messages.js" */

/** By receipt, the private requests that await a claim. @type {Map<string, { player: string, accept(): void }>} */
const unclaimedRequests = new Map();

/**
 * @param {RelayRequest} request
 * @param {string} player The verified id of the user whose rights apply.
 * @returns {Promise<RelayResponse | null>} Null if the engine is unreachable. The player resends to the next relay.
 */
async function forwardRequest(request, player) {
  const { type, chase, language } = request;
  const refusalCode = findRefusalCode(request);
  if (refusalCode) return { refusal: { code: refusalCode } };
  try {
    await syncVisibility(chase);
  } catch {
    // The error's message is written for the GM and can name a hidden runner, so it is not forwarded.
    return isEngineConnected() ? { refusal: { code: "no_answer" } } : null;
  }
  try {
    // The engine deduplicates by id. The prefix prevents one player from using another player's id.
    const id = `${player}-${request.id}`;
    const result = await sendEngineRequest(type, { ...pickAllowedFields(request), id, chase, language, player });
    if (type === "command") await flushWrites();
    return { result };
  } catch (error) {
    const { code, message } = /** @type {RequestError} */ (error);
    return isDisconnectionError(error) ? null : { refusal: { code, message } };
  }
}

/**
 * @param {{ request: RelayRequest }} message
 * @param {string} senderId
 */
async function servePublicRequest({ request }, senderId) {
  if (!hasValidId(request) || !isServingChase(request.chase)) return;
  const response = isAlwaysPrivate(request)
    ? { refusal: { code: "not_private" } }
    : await forwardRequest(request, senderId);
  if (response) emitSocketMessage({ kind: "response", to: senderId, id: request.id, ...response }, senderId);
}

/**
 * Steps 2 and 4 in private-requests.js. A query may reach any or all tabs of a user, and only the first result is used.
 * So any connected tab serves it, relay or not, and a tab whose receipt is not claimed never resolves.
 * @param {PrivateRequest} payload
 * @returns {Promise<RelayResponse | null>}
 */
function servePrivateRequest(payload) {
  const { player, ticket, request } = payload ?? {};
  if (typeof player !== "string" || typeof ticket !== "string" || !hasValidId(request)) return Promise.resolve(null);
  /** @type {PromiseWithResolvers<RelayResponse | null>} */
  const { promise, resolve } = Promise.withResolvers();
  if (isServingChase(request.chase) || (isEngineConnected() && findRelay(request.chase))) {
    const receipt = generateId();
    unclaimedRequests.set(receipt, { player, accept: () => resolve(forwardRequest(request, player)) });
    setTimeout(() => unclaimedRequests.delete(receipt), REQUEST_TIMEOUT_MS);
    emitSocketMessage({ kind: "receipt", ticket, receipt }, player);
  }
  return promise;
}

export function startRequestServer() {
  onSocketMessage("request", servePublicRequest);
  setQueryHandler(servePrivateRequest);
  onSocketMessage("claim", ({ receipt }, senderId) => {
    const unclaimed = unclaimedRequests.get(receipt);
    if (unclaimed?.player !== senderId) return;
    unclaimedRequests.delete(receipt);
    unclaimed.accept();
  });
}
