/**
 * The format of a runner's `link`, which scenes and chases store: `UUID#LEDGER#SCENE`.
 * - UUID names an actor or a token.
 * - LEDGER, optional, is the key of the runner's ledger on that actor. It is random, so it tells a player nothing, and
 *   it is exported with the chase, so an import does not apply the chase's wounds again.
 * - SCENE, optional, is the id of the scene that held the actor's token when the runner was added.
 */

import { generateId } from "../../client/ids.js";

/** @import { ActorSnapshot } from "../vtt/actors.js" */

/** A LEDGER with this prefix marks a copy of a template, whose sheet is never written. */
const COPY_PREFIX = "copy-";

/**
 * @param {string} uuid
 * @param {string} ledgerKey Empty if the runner has no ledger yet.
 * @param {string | null} [sceneId]
 */
const formatLink = (uuid, ledgerKey, sceneId) => [uuid, ledgerKey, sceneId].join("#").replace(/#+$/, "");

/**
 * Returns the link of a runner that is not in a chase yet.
 * @param {ActorSnapshot} actor
 */
export const createLink = ({ uuid, isTemplate, sceneId }) =>
  formatLink(uuid, isTemplate ? COPY_PREFIX + generateId() : "", sceneId);

/** @param {string} link */
export function parseLink(link) {
  const [uuid = "", ledgerKey, sceneId] = link.split("#");
  const isCopy = ledgerKey?.startsWith(COPY_PREFIX) ?? false;
  return { uuid, isCopy, ledgerKey: ledgerKey || undefined, sceneId: sceneId || null };
}

/**
 * Returns `link` with a new ledger key, for a runner that enters a chase. A copy's link is returned unchanged.
 * @param {string} link
 */
export function withNewLedgerKey(link) {
  const { uuid, isCopy, sceneId } = parseLink(link);
  return isCopy ? link : formatLink(uuid, generateId(), sceneId);
}
