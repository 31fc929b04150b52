/** Matches runners to tokens. Only the GM's view has links, so the relay publishes the matches that are no secret. */

import { parseLink } from "../actor-sync/links.js";
import { getActiveChases } from "../state/active-chases.js";
import { getGmView } from "../state/gm-subscriptions.js";
import { getActiveSceneId, getViewedSceneId } from "../vtt/scenes.js";
import { findToken } from "../vtt/tokens.js";

/** @import { ChaseView, RunnerView } from "../../protocol.js" */
/** @import { RunnerToken } from "./token-layout.js" */

/**
 * @param {RunnerView} runner From the GM's view.
 * @param {string | null | undefined} sceneId
 */
const findRunnerToken = ({ changes }, sceneId) => (changes ? findToken(sceneId, parseLink(changes.link)) : undefined);

/**
 * Lists the runners who have a token in a scene.
 * @param {ChaseView} view The GM's view.
 * @param {string | undefined} sceneId
 * @returns {RunnerToken[]}
 */
export const listRunnerTokens = ({ runners }, sceneId) =>
  runners.flatMap((runner) => {
    const token = findRunnerToken(runner, sceneId);
    return token ? { runner, token } : [];
  });

/**
 * Returns, by token UUID, the id of each runner whom players see and whose token is not hidden.
 * @param {string} chaseId
 * @param {ChaseView} playerView The view that the result is published with. The GM's may be newer.
 * @returns {Record<string, number>}
 */
export function collectPublicTokens(chaseId, playerView) {
  const isPublic = (/** @type {RunnerView} */ { id, hidden }) =>
    hidden !== "all" && playerView.runners.some((runner) => runner.id === id && runner.hidden !== "all");
  const entries = (getGmView(chaseId)?.runners ?? []).filter(isPublic).flatMap((runner) => {
    const sceneIds = [parseLink(runner.changes?.link ?? "").sceneId, getActiveSceneId(), getViewedSceneId()];
    const tokens = sceneIds.flatMap((sceneId) => findRunnerToken(runner, sceneId) ?? []);
    return tokens.filter(({ hidden }) => !hidden).map(({ uuid }) => [uuid, runner.id]);
  });
  return Object.fromEntries(entries);
}

/**
 * Returns the runner ids by token UUID, as far as this tab may know them.
 * @param {string} chaseId
 * @param {ChaseView} view The view that this tab displays.
 * @returns {Record<string, number>}
 */
export function getRunnerIdsByToken(chaseId, view) {
  if (!view.gm) return getActiveChases().get(chaseId)?.tokens ?? {};
  const runnerTokens = listRunnerTokens(view, getViewedSceneId());
  return Object.fromEntries(runnerTokens.map(({ runner, token }) => [token.uuid, runner.id]));
}
