/** The Drawing that each chase's tokens follow. Any GM tab edits the `mapRoutes` setting; the relay acts on it. */

import { generateId } from "../../client/ids.js";
import { t } from "../vtt/i18n.js";
import { createLineDrawing, deleteDrawing, findScene, getViewedSceneId } from "../vtt/scenes.js";
import { getMapRoutes, storeMapRoutes } from "../vtt/settings.js";
import { getSelectedTokens } from "../vtt/tokens.js";
import { computeCentroid, createPath, getCenter, listDrawingPoints, measureDistance } from "./route-path.js";
import { proposeLineSpan } from "./runner-distances.js";
import { listRunnerTokens } from "./runner-tokens.js";
import { proposeStraightRoute } from "./straight-route.js";

/** @import { ChaseView } from "../../protocol.js" */
/** @import { DrawingSnapshot, SceneSnapshot } from "../vtt/scenes.js" */
/**
 * A record in the `mapRoutes` setting. Its keys are a stored format.
 * @typedef {object} MapRoute
 * @property {string} key Identifies the route's placements on tokens. It survives a change of Drawing.
 * @property {number} version Incremented by each change, after which every token is placed again.
 * @property {"following" | "paused" | "restoring"} mode The relay deletes a "restoring" route when it is done.
 * @property {string} sceneId
 * @property {string} drawingId
 * @property {boolean} isReversed The route starts at the Drawing's last point.
 * @property {number} lineSpan The minimum distance on a ruleset's line that the route stands for.
 * @property {boolean} isGenerated The module created the Drawing, and deletes it with the route.
 */

/** In grid squares. */
const MIN_ROUTE_LENGTH = 3;

/**
 * @param {string} chaseId
 * @returns {MapRoute | undefined}
 */
export const getMapRoute = (chaseId) => getMapRoutes()[chaseId];

/**
 * @param {string} chaseId
 * @param {Partial<MapRoute>} changes
 */
export async function updateMapRoute(chaseId, changes) {
  const route = getMapRoute(chaseId);
  if (route)
    await storeMapRoutes({ ...getMapRoutes(), [chaseId]: { ...route, ...changes, version: route.version + 1 } });
}

/** @param {string} chaseId */
export async function deleteMapRoute(chaseId) {
  const { [chaseId]: route, ...otherRoutes } = getMapRoutes();
  await storeMapRoutes(otherRoutes);
  if (route?.isGenerated) await deleteDrawing(route.sceneId, route.drawingId);
}

/**
 * Returns undefined if the Drawing is too short to be a route.
 * @param {SceneSnapshot} scene
 * @param {DrawingSnapshot} drawing
 * @param {boolean} [isReversed]
 */
export function createDrawingPath({ gridSize }, drawing, isReversed = false) {
  const points = listDrawingPoints(drawing);
  const path = createPath(isReversed ? points.reverse() : points, gridSize / 2);
  return path.length >= MIN_ROUTE_LENGTH * gridSize ? path : undefined;
}

/**
 * Returns undefined if the route's scene or Drawing was deleted, or if the Drawing is too short.
 * @param {MapRoute} route
 */
export function resolveMapRoute({ sceneId, drawingId, isReversed, lineSpan }) {
  const scene = findScene(sceneId);
  const drawing = scene?.drawings.find(({ id }) => id === drawingId);
  const path = scene && drawing && createDrawingPath(scene, drawing, isReversed);
  if (!path) return undefined;
  // A line is drawn to the scene's scale if the route is long enough for that.
  return { scene, path, lineSpan: Math.max(lineSpan, (path.length / scene.gridSize) * scene.gridDistance) };
}

/**
 * Returns the viewed scene and the runners' tokens in it.
 * @param {ChaseView} view The GM's view.
 * @throws {Error} If no runner has a token there.
 */
function requireRunnerTokens(view) {
  const scene = findScene(getViewedSceneId());
  const runnerTokens = listRunnerTokens(view, scene?.id);
  if (!scene || !runnerTokens.length) throw new Error(t("vtt_route_no_tokens"));
  return { scene, runnerTokens };
}

/**
 * Replaces the chase's route. The tokens retain their starting positions.
 * @param {string} chaseId
 * @param {ChaseView} view The GM's view.
 * @param {Pick<MapRoute, "sceneId" | "drawingId" | "isReversed" | "isGenerated">} fields
 */
async function storeMapRoute(chaseId, view, fields) {
  const previous = getMapRoute(chaseId);
  /** @type {MapRoute} */
  const route = {
    key: previous?.key ?? generateId(),
    version: (previous?.version ?? 0) + 1,
    mode: "following",
    lineSpan: proposeLineSpan(view),
    ...fields,
  };
  await storeMapRoutes({ ...getMapRoutes(), [chaseId]: route });
  if (previous?.isGenerated) await deleteDrawing(previous.sceneId, previous.drawingId);
}

/**
 * Makes a Drawing of the viewed scene the route. It starts at the end that is nearer to the tokens' starting positions.
 * @param {string} chaseId
 * @param {ChaseView} view The GM's view.
 * @param {string} drawingId
 * @throws {Error} If the Drawing is not a line of `MIN_ROUTE_LENGTH` or more, or no runner has a token in the scene.
 */
export async function followDrawing(chaseId, view, drawingId) {
  const { scene, runnerTokens } = requireRunnerTokens(view);
  const drawing = scene.drawings.find(({ id }) => id === drawingId);
  const path = drawing && createDrawingPath(scene, drawing);
  if (!path) throw new Error(t("vtt_route_bad_drawing", { length: MIN_ROUTE_LENGTH }));
  const previous = getMapRoute(chaseId);
  if (previous?.sceneId === scene.id && previous.drawingId === drawingId) {
    return updateMapRoute(chaseId, { mode: "following" });
  }
  const centroid = computeCentroid(
    runnerTokens.map(({ token }) => getCenter({ ...token, ...token.placements[previous?.key ?? ""]?.start })),
  );
  const isReversed =
    measureDistance(centroid, path.getPoint(path.length)) < measureDistance(centroid, path.getPoint(0));
  await storeMapRoute(chaseId, view, { sceneId: scene.id, drawingId, isReversed, isGenerated: false });
}

/**
 * Draws a straight route from the selected tokens, or from all the runners' tokens if none of them is selected.
 * @param {string} chaseId
 * @param {ChaseView} view The GM's view.
 * @throws {Error} If no runner has a token in the viewed scene.
 */
export async function createStraightRoute(chaseId, view) {
  const { scene, runnerTokens } = requireRunnerTokens(view);
  const selectedUuids = new Set(getSelectedTokens().map(({ uuid }) => uuid));
  const selectedTokens = runnerTokens.filter(({ token }) => selectedUuids.has(token.uuid));
  const sourceTokens = selectedTokens.length ? selectedTokens : runnerTokens;
  const listCenters = (/** @type {boolean} */ isPrey) =>
    sourceTokens.filter(({ runner }) => (runner.side === "prey") === isPrey).map(({ token }) => getCenter(token));
  const drawingId = await createLineDrawing(
    scene.id,
    proposeStraightRoute(listCenters(false), listCenters(true), scene),
  );
  // Another module's hook can prevent the creation.
  if (drawingId)
    await storeMapRoute(chaseId, view, { sceneId: scene.id, drawingId, isReversed: false, isGenerated: true });
}
