/** Finds the likely reason why this tab cannot connect to the engine. */

import { parsePairingCode } from "./pairing-code.js";

/** @import { ConnectionState } from "../../client/engine-client.js" */
/** @typedef {Pick<URL, "protocol" | "hostname">} PageLocation */
/**
 * Each has a message `vtt_cause_DIAGNOSIS`, and each but "open" has a message `vtt_fix_DIAGNOSIS`.
 * @typedef {"unpaired" | "connecting" | "open" | "bad_key" | "wrong_protocol" | "mixed" | "public_http" | "permission"
 *   | "stopped" | "unreachable"} Diagnosis
 */

const LOOPBACK_HOST = /^(localhost|.*\.localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
const PRIVATE_ADDRESS = /^((10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)\.\d+\.\d+|\[f[cde].*\])$/;
const PRIVATE_NAME = /^([^.:]+|.*\.(local|lan|home|internal|home\.arpa))$/;

/** @param {string} hostname */
const isLocalHost = (hostname) =>
  [LOOPBACK_HOST, PRIVATE_ADDRESS, PRIVATE_NAME].some((pattern) => pattern.test(hostname));

/**
 * Returns whether the browser would refuse `engineUrl` outright: on an https page, `ws:` is allowed only to loopback.
 * @param {string} engineUrl
 * @param {PageLocation} pageLocation
 */
export function isMixedContent(engineUrl, pageLocation) {
  const { protocol, hostname } = new URL(engineUrl);
  return pageLocation.protocol === "https:" && protocol === "ws:" && !LOOPBACK_HOST.test(hostname);
}

/** A browser that has no such permission rejects the query, and blocks nothing. */
async function isLocalNetworkBlocked() {
  const name = /** @type {PermissionName} */ ("local-network-access");
  return navigator.permissions.query({ name }).then(
    ({ state }) => state !== "granted",
    () => false,
  );
}

/**
 * A blocked websocket closes with the same code as one to a stopped engine, so the cause is inferred from the hosts.
 * @param {string} pairingCode
 * @param {ConnectionState | undefined} state Undefined if there is no client.
 * @param {PageLocation} pageLocation
 * @returns {Promise<Diagnosis>}
 */
export async function diagnoseConnection(pairingCode, state, pageLocation) {
  const pairing = parsePairingCode(pairingCode);
  if (!pairing) return "unpaired";
  if (isMixedContent(pairing.url, pageLocation)) return "mixed";
  if (state !== "away") return state ?? "connecting";
  const engineHost = new URL(pairing.url).hostname;
  if (isLocalHost(engineHost) && !isLocalHost(pageLocation.hostname)) {
    if (pageLocation.protocol === "http:") return "public_http";
    if (await isLocalNetworkBlocked()) return "permission";
  }
  return LOOPBACK_HOST.test(engineHost) ? "stopped" : "unreachable";
}
