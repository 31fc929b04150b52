/** The interface between the UI and the application that displays it: the browser table or Foundry. */

/** @import { RequestFields, RequestOptions, RequestResult, RequestType } from "../../client/request-types.js" */
/** @import { Command } from "../../protocol.js" */
/** @import { Translate } from "./messages.js" */

/**
 * The fields of a request as the UI passes them to its host, which supplies `chase` where it is omitted.
 * @template {RequestType} Type
 * @typedef {Type extends unknown ? Omit<RequestFields<Type>, "chase"> & { chase?: string } : never} HostRequestFields
 */

/**
 * @typedef {<Type extends RequestType>(type: Type, fields?: HostRequestFields<Type>, options?: RequestOptions<Type>) =>
 *   Promise<RequestResult<Type>>} SendHostRequest
 */

/**
 * @typedef {object} Host
 * @property {boolean} isGm
 * @property {string | null} player The user, as listed in a prompt's `players`. Null for the GM.
 * @property {string | null} [chaseId] The displayed chase, in the browser table.
 * @property {string} draftScope Separates the drafts of different users and chases in one tab.
 * @property {Translate} t
 * @property {string | null} offlineReason Why the controls are disabled, or null while the engine is reachable. The
 *   host must call the card's `updateView` when this changes.
 * @property {(command: Command) => Promise<unknown>} sendCommand Adds the chase id and the displayed revision.
 * @property {SendHostRequest} sendRequest Adds the chase id to the requests that take one.
 * @property {(src: string) => string | null} resolvePortrait Returns the URL to load, or null to display initials.
 * @property {(image: string) => Promise<string | null>} getPictureUrl Returns the URL to load for a location's
 *   `image`, or null to display no picture.
 * @property {Record<string, string>} [playerNames] The host's own users by id. Without it, players join by invitation.
 * @property {(currentPath: string, onSelect: (path: string) => void) => unknown} [openPicturePicker] Opens the host's
 *   own file picker. Without it, pictures are uploaded to the engine.
 */

/** @type {ReadonlySet<RequestType>} */
const CHASE_REQUEST_TYPES = new Set([
  "watch",
  "unwatch",
  "command",
  "log",
  "chase_form",
  "offers",
  "plan",
  "own_prompts",
  "chase_rules",
  "chase_picture",
  "export",
  "delete",
  "sheet",
  "preview_swap",
  "fair_chase",
]);

/**
 * Completes the fields of a request, for implementations of `Host.sendRequest`.
 * @template {RequestType} Type
 * @param {Type} type
 * @param {HostRequestFields<Type> | undefined} fields
 * @param {string | null} chaseId Added if requests of `type` take a chase and `fields` has none.
 */
export function addChaseId(type, fields, chaseId) {
  const allFields = CHASE_REQUEST_TYPES.has(type) ? { chase: chaseId, ...fields } : { ...fields };
  return /** @type {RequestFields<Type>} */ (/** @type {unknown} */ (allFields));
}

/**
 * Sends a command that the engine included in a view, where the protocol types it only as a JSON object.
 * @param {Host} host
 * @param {Record<string, unknown>} command
 */
export function sendSuggestedCommand(host, command) {
  return host.sendCommand(/** @type {Command} */ (/** @type {unknown} */ (command)));
}

/**
 * Returns whether the user may act on a prompt or for a runner.
 * @param {Pick<Host, "isGm" | "player">} host
 * @param {{ players: string[] }} promptOrRunner
 */
export function canAct(host, { players }) {
  return host.isGm || (host.player !== null && players.includes(host.player));
}
