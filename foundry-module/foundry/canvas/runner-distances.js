/** Derives from a view how far along the route on the map each runner is. Distances are in pixels. */

import { clampNumber } from "./route-path.js";

/** @import { ChaseView, RunnerView } from "../../protocol.js" */
/**
 * @typedef {object} RouteScale
 * @property {number} routeLength
 * @property {number} tokenSize
 * @property {number} lineSpan The positions on a line, in the ruleset's unit, that correspond to `routeLength`.
 */

/** In a race, the share of the route that lies between the two sides when nobody has made progress. */
const HEAD_START = 0.25;
/** In tokens: the distance from a pursuer's centre to their mark's, before the catch and after it. */
const MIN_GAP = 1.5;
const CATCH_GAP = 1;
/** A line has no end, so positions are to scale only on this share of the route, and compressed on the rest. */
const LINEAR_SHARE = 0.75;

/**
 * Returns whether players must not learn what the runner's distance is derived from.
 * @param {RunnerView} runner From the GM's view.
 */
export const isProgressSecret = ({ hidden, hides_total, position }) =>
  hidden === "all" || (hides_total && position === null);

/**
 * Returns a `lineSpan` with room for several turns, judged by the present gaps. It is 0 if there are no positions.
 * @param {ChaseView} view The GM's view.
 */
export function proposeLineSpan({ runners }) {
  const positions = runners.flatMap((runner) => (isProgressSecret(runner) ? [] : (runner.position ?? [])));
  const foremost = Math.max(0, ...positions);
  return Math.max(2 * foremost, 8 * (foremost - Math.min(foremost, ...positions)));
}

/**
 * Returns the share of the route that a position stands for. It increases with `position`.
 * @param {ChaseView} view
 * @param {number} position
 * @param {number} lineSpan
 */
function getPositionShare({ route }, position, lineSpan) {
  if (route?.movement === "route") return clampNumber(position / Math.max(route.locations.length, 1), 0, 1);
  const share = Math.max(position / lineSpan, 0);
  const remainder = 1 - LINEAR_SHARE;
  return share <= LINEAR_SHARE ? share : 1 - remainder ** 2 / (share - LINEAR_SHARE + remainder);
}

/** @param {RunnerView} runner */
const getProgress = ({ total, target }) => clampNumber((total ?? 0) / (target || Infinity), 0, 1);

/**
 * A runner with a position is at the matching share of the route. In a race, prey covers the route in proportion to
 * its progress, and a pursuer likewise covers the distance to their mark.
 * @param {ChaseView} view The GM's view.
 * @param {RouteScale} scale
 * @returns {Map<number, number>} By runner id. It omits those who have stopped, and hazards that have no position.
 */
export function computeDistances(view, { routeLength, tokenSize, lineSpan }) {
  const minimumGap = MIN_GAP * tokenSize;
  const headStart = clampNumber(HEAD_START * routeLength, Math.min(2 * tokenSize, routeLength / 2), routeLength);

  /** @param {RunnerView} runner */
  function getOwnDistance(runner) {
    const { side, status, position } = runner;
    if (side === "prey" && status === "won") return routeLength;
    if (position === null) return headStart + (routeLength - headStart) * getProgress(runner);
    // The margin leaves room for a pursuer behind prey at position 0.
    const margin = Math.min(minimumGap, routeLength / 2);
    return margin + (routeLength - margin) * getPositionShare(view, position, lineSpan);
  }

  /** @param {RunnerView} pursuer */
  function getPursuerDistance(pursuer) {
    const mark = view.runners.find(({ id }) => id === pursuer.mark);
    if (mark && pursuer.status === "won") return getOwnDistance(mark) - CATCH_GAP * tokenSize;
    // The distance of a pursuer must not reveal the progress of a hidden mark.
    const publicMark = mark && !isProgressSecret(mark) ? mark : undefined;
    if (pursuer.position === null) {
      return ((publicMark ? getOwnDistance(publicMark) : headStart) - minimumGap) * getProgress(pursuer);
    }
    // The rules or the GM can put a pursuer ahead, as in an ambush.
    const isBehind = publicMark && pursuer.position <= (publicMark.position ?? 0);
    return Math.min(getOwnDistance(pursuer), isBehind ? getOwnDistance(publicMark) - minimumGap : Infinity);
  }

  return new Map(
    view.runners
      .filter(({ side, status, position }) => status !== "stopped" && (side !== "neutral" || position !== null))
      .map((runner) => [runner.id, runner.side === "pursuer" ? getPursuerDistance(runner) : getOwnDistance(runner)]),
  );
}
