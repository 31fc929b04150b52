/** The API for macros and other modules, as docs/macro-api.md describes it. Its member names are public. */

import { createRunners } from "./actor-sync/runner-creation.js";
import { createStraightRoute, followDrawing, updateMapRoute } from "./canvas/map-routes.js";
import { getDisplayState, requireGmView } from "./display-state.js";
import { sendGmRequest } from "./gm-requests.js";
import { createHost } from "./host.js";
import { findDefaultChaseId, getActiveChaseIds, isChaseActive } from "./state/active-chases.js";
import { sendEngineRequest } from "./state/engine-connection.js";
import { waitUntil } from "./state/render-scheduler.js";
import { findSnapshot, getSelectedSnapshots } from "./vtt/actors.js";
import { t } from "./vtt/i18n.js";
import { openDefaultWindow } from "./windows/launcher.js";
import { openTracker } from "./windows/tracker.js";

/** @import { Command, Scene } from "../protocol.js" */
/**
 * An actor, a token document, a token on the canvas, or the UUID of an actor or token.
 * @typedef {string | { uuid: string } | { document: { uuid: string } }} ActorReference
 */

/**
 * @param {ActorReference} reference
 * @throws {Error} If it does not name an actor or a token.
 */
async function requireSnapshot(reference) {
  const uuid =
    typeof reference === "string" ? reference : ("document" in reference ? reference.document : reference).uuid;
  const actor = await findSnapshot(uuid);
  if (!actor) throw new Error(t("vtt_no_such_actor", { uuid }));
  return actor;
}

/**
 * @param {string} [chaseId] By default the newest running chase.
 * @throws {Error} If the chase is not active.
 */
function requireActiveChaseId(chaseId = findDefaultChaseId()) {
  if (!chaseId || !isChaseActive(chaseId)) throw new Error(t("vtt_no_chase"));
  return chaseId;
}

export const api = {
  launch: openDefaultWindow,
  chases: getActiveChaseIds,

  /** @param {string} [chaseId] */
  open: (chaseId) => openTracker(requireActiveChaseId(chaseId)),

  /** @param {string} [chaseId] */
  view: (chaseId) => structuredClone(getDisplayState(requireActiveChaseId(chaseId)).view),

  /**
   * @param {Command} command
   * @param {string} [chaseId]
   */
  async send(command, chaseId) {
    return createHost(requireActiveChaseId(chaseId)).sendRequest("command", { command });
  },

  /**
   * @param {string} ruleset
   * @param {ActorReference[]} [references] By default the selected tokens.
   */
  async runners(ruleset, references) {
    const actors = references ? await Promise.all(references.map(requireSnapshot)) : getSelectedSnapshots();
    return createRunners(actors, await sendEngineRequest("form", { ruleset }), []);
  },

  /**
   * @param {string | Scene} scene A scene, or the name of a stored one.
   * @returns {Promise<string>} The chase's id, once this tab has its GM's view.
   */
  async start(scene) {
    const { chase: chaseId } = await sendGmRequest("start", { scene });
    await waitUntil(() => getDisplayState(chaseId).isGm, t("vtt_not_shown"));
    return chaseId;
  },

  /**
   * @param {string | { id: string } | null} [drawing] A Drawing of the viewed scene, or its id. By default a straight
   *   route is laid.
   * @param {string} [chaseId]
   */
  async moveTokens(drawing, chaseId) {
    const activeChaseId = requireActiveChaseId(chaseId);
    const view = requireGmView(activeChaseId);
    if (drawing) await followDrawing(activeChaseId, view, typeof drawing === "string" ? drawing : drawing.id);
    else await createStraightRoute(activeChaseId, view);
  },

  /** @param {string} [chaseId] */
  async restoreTokens(chaseId) {
    const activeChaseId = requireActiveChaseId(chaseId);
    requireGmView(activeChaseId);
    await updateMapRoute(activeChaseId, { mode: "restoring" });
  },
};
