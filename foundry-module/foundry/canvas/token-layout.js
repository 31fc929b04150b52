/** Computes the destination of each runner's token. All lengths are in pixels. */

import { clampNumber } from "./route-path.js";
import { computeDistances, isProgressSecret } from "./runner-distances.js";

/** @import { ChaseView, RunnerView } from "../../protocol.js" */
/** @import { Rectangle, SceneSnapshot } from "../vtt/scenes.js" */
/** @import { Point, TokenSnapshot } from "../vtt/tokens.js" */
/** @import { Path } from "./route-path.js" */
/** @typedef {{ path: Path, scene: Pick<SceneSnapshot, "id" | "bounds" | "gridSize">, lineSpan: number }} ResolvedRoute */
/** @typedef {{ runner: RunnerView, token: TokenSnapshot }} RunnerToken */
/** @typedef {RunnerToken & { distance: number }} MeasuredToken */
/** `point` is the token's top-left corner. @typedef {MeasuredToken & { point: Point }} Destination */

/** A wider row is compressed, so that a crowd stays near the route. */
const MAX_ROW_TOKENS = 5;
/** In tokens. It is below 1, so that rounding does not put two adjacent tokens in one row. */
const ROW_THRESHOLD = 0.95;

/**
 * Returns the top-left corner of a token that is centred on `center`, in whole pixels and inside `bounds`.
 * @param {Point} center
 * @param {Pick<TokenSnapshot, "width" | "height">} token
 * @param {Rectangle} bounds
 */
export const getTopLeft = (center, { width, height }, bounds) => ({
  x: Math.round(clampNumber(center.x - width / 2, bounds.x, bounds.x + bounds.width - width)),
  y: Math.round(clampNumber(center.y - height / 2, bounds.y, bounds.y + bounds.height - height)),
});

/**
 * Groups the tokens that would overlap on the route.
 * @param {MeasuredToken[]} tokens
 * @param {number} tokenSize
 */
function groupIntoRows(tokens, tokenSize) {
  /** @type {MeasuredToken[][]} */
  const rows = [];
  let previousDistance = -Infinity;
  for (const token of tokens.toSorted((first, second) => first.distance - second.distance)) {
    if (token.distance - previousDistance >= ROW_THRESHOLD * tokenSize) rows.push([]);
    rows[rows.length - 1].push(token);
    previousDistance = token.distance;
  }
  return rows;
}

/**
 * Puts the members of a team next to each other.
 * @param {RunnerToken} first
 * @param {RunnerToken} second
 */
const compareLanes = ({ runner: first }, { runner: second }) =>
  first.side.localeCompare(second.side) || (first.team ?? "").localeCompare(second.team ?? "") || first.id - second.id;

/**
 * @param {ChaseView} view
 * @param {RunnerToken[]} runnerTokens
 * @param {ResolvedRoute} route
 * @param {number} tokenSize
 * @returns {Destination[]}
 */
function positionTokens(view, runnerTokens, { path, scene, lineSpan }, tokenSize) {
  const distances = computeDistances(view, { routeLength: path.length, tokenSize, lineSpan });
  const measuredTokens = runnerTokens.flatMap((runnerToken) => {
    const distance = distances.get(runnerToken.runner.id);
    return distance === undefined ? [] : { ...runnerToken, distance };
  });
  return groupIntoRows(measuredTokens, tokenSize).flatMap((row) => {
    const laneWidth = tokenSize * Math.min(1, (MAX_ROW_TOKENS - 1) / (row.length - 1));
    return row.toSorted(compareLanes).map((measured, index) => {
      const center = path.getPoint(measured.distance, (index - (row.length - 1) / 2) * laneWidth);
      return { ...measured, point: getTopLeft(center, measured.token, scene.bounds) };
    });
  });
}

/**
 * What players see depends on no secret: a runner with secret progress displaces no other token, and its own token
 * moves only while it is hidden.
 * @param {ChaseView} view The GM's view.
 * @param {RunnerToken[]} runnerTokens
 * @param {ResolvedRoute} route
 */
export function computeDestinations(view, runnerTokens, route) {
  const publicTokens = runnerTokens.filter(({ runner }) => !isProgressSecret(runner));
  const tokenSize = Math.max(route.scene.gridSize, ...publicTokens.flatMap(({ token }) => [token.width, token.height]));
  const secretDestinations = positionTokens(view, runnerTokens, route, tokenSize).filter(
    ({ runner, token }) => isProgressSecret(runner) && token.hidden,
  );
  return [...positionTokens(view, publicTokens, route, tokenSize), ...secretDestinations];
}
