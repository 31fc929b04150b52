/**
 * Runs in the relay: moves each token to the point that the chase's state implies. A token moves only when that point
 * changes, so one that the GM has dragged, or that is fighting after a catch, stays where it is.
 */

import { isChaseActive } from "../state/active-chases.js";
import { engine, onLobbyChanged, onRoleChanged } from "../state/engine-connection.js";
import { createJobQueue } from "../state/job-queue.js";
import { isJsonEqual } from "../state/json.js";
import { getVisibleGmView, onVisibleViewsChanged } from "../state/visible-views.js";
import { onMapChanged } from "../vtt/scenes.js";
import { getMapRoutes } from "../vtt/settings.js";
import { listPlacedTokens } from "../vtt/tokens.js";
import { deleteMapRoute, getMapRoute, resolveMapRoute } from "./map-routes.js";
import { listRunnerTokens } from "./runner-tokens.js";
import { computeDestinations, getTopLeft } from "./token-layout.js";

/** @import { MapRoute } from "./map-routes.js" */
/** @import { Destination, ResolvedRoute } from "./token-layout.js" */

const enqueueJob = createJobQueue();
/** The chases that have a queued job which has not started. @type {Set<string>} */
const queuedChaseIds = new Set();

/**
 * The start is stored before the move and the destination after it, so that the next relay can finish the work.
 * @param {MapRoute} route
 * @param {Destination} destination
 * @param {ResolvedRoute} resolvedRoute
 */
async function moveToken({ key, version }, { token, point, distance }, { path, scene }) {
  const placement = token.placements[key];
  const position = { x: token.x, y: token.y };
  const last = placement?.last?.version === version ? placement.last : undefined;
  if (isJsonEqual(last?.point, point)) return;
  const start = placement?.start ?? position;
  if (!placement) await token.storePlacement(key, { start });
  const corners = last && isJsonEqual(last.point, position) ? path.listCorners(last.distance, distance) : [];
  await token.moveAlong([...corners.map((corner) => getTopLeft(corner, token, scene.bounds)), point]);
  await token.storePlacement(key, { start, last: { point, distance, version } });
}

/**
 * @param {string} chaseId
 * @param {MapRoute} route
 */
async function followRoute(chaseId, route) {
  const view = getVisibleGmView(chaseId);
  const resolved = view && resolveMapRoute(route);
  if (!view || !resolved) return;
  const destinations = computeDestinations(view, listRunnerTokens(view, resolved.scene.id), resolved);
  await Promise.all(destinations.map((destination) => moveToken(route, destination, resolved)));
}

/**
 * Deletes a route and its placements, including those of runners who have left the chase.
 * @param {string} chaseId
 * @param {MapRoute} route If it is "restoring", the tokens first return to their starting positions.
 */
async function discardRoute(chaseId, { key, mode, version }) {
  await Promise.all(
    listPlacedTokens(key).map(async (token) => {
      if (mode === "restoring") await token.moveAlong([token.placements[key].start]);
      await token.storePlacement(key, undefined);
    }),
  );
  // The GM may have chosen another route meanwhile.
  if (getMapRoute(chaseId)?.version === version) await deleteMapRoute(chaseId);
}

/**
 * An unfinished chase retains its route while it is archived, so that it can be resumed.
 * @param {string} chaseId
 */
const isObsolete = (chaseId) =>
  !isChaseActive(chaseId) && engine.lobby?.chases.some(({ chase, over }) => chase === chaseId && !over) === false;

/** @param {string} chaseId */
async function applyRoute(chaseId) {
  queuedChaseIds.delete(chaseId);
  const route = getMapRoute(chaseId);
  if (!route || !engine.isRelay) return;
  if (route.mode === "restoring" || isObsolete(chaseId)) await discardRoute(chaseId, route);
  else if (route.mode === "following") await followRoute(chaseId, route);
}

export function scheduleTokenMovement() {
  if (!engine.isRelay) return queuedChaseIds.clear();
  for (const chaseId of new Set(Object.keys(getMapRoutes())).difference(queuedChaseIds)) {
    queuedChaseIds.add(chaseId);
    enqueueJob(() => applyRoute(chaseId));
  }
}

export function startTokenMovement() {
  for (const subscribe of [onVisibleViewsChanged, onRoleChanged, onLobbyChanged, onMapChanged]) {
    subscribe(scheduleTokenMovement);
  }
}
