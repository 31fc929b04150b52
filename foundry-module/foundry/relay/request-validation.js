/** Validates players' requests before the relay forwards them. A player can send any value. */

/** @import { RelayRequest } from "./messages.js" */

/** The request types that a player may send, each with the fields that are forwarded. */
const PLAYER_REQUEST_FIELDS = new Map([
  ["command", ["command", "seen"]],
  ["log", ["before"]],
  ["chase_form", []],
  ["chase_rules", []],
  ["chase_picture", ["image", "part"]],
  ["offers", ["terms"]],
  ["plan", ["runner", "action", "victim", "pool", "use"]],
  ["own_prompts", []],
]);
const MAX_REQUEST_LENGTH = 20_000;
const MAX_REQUEST_DEPTH = 6;

/**
 * Returns whether `value` has no lone surrogate and at most `maxDepth` levels of nesting.
 * @param {unknown} value
 * @param {number} maxDepth
 * @returns {boolean}
 */
function isWellFormed(value, maxDepth) {
  if (typeof value === "string") return value.isWellFormed();
  if (typeof value !== "object" || value === null) return true;
  if (maxDepth === 0) return false;
  return Object.entries(value).every(([key, child]) => key.isWellFormed() && isWellFormed(child, maxDepth - 1));
}

/** @param {RelayRequest} request */
export const hasValidId = (request) => typeof request?.id === "string" && /^\w{1,40}$/.test(request.id);

/**
 * Returns the code of the refusal, or null if `request` can be forwarded. The engine closes a connection that sends
 * invalid or oversized JSON, and all players share the relay's connection.
 * @param {RelayRequest} request
 */
export function findRefusalCode(request) {
  if (!PLAYER_REQUEST_FIELDS.has(request.type)) return "gm_only";
  if (!isWellFormed(request, MAX_REQUEST_DEPTH)) return "unreadable";
  return JSON.stringify(request).length > MAX_REQUEST_LENGTH ? "too_big" : null;
}

/** @param {RelayRequest} request */
export const pickAllowedFields = (request) =>
  Object.fromEntries((PLAYER_REQUEST_FIELDS.get(request.type) ?? []).map((name) => [name, request[name]]));
