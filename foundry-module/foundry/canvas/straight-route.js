/** Proposes a straight route from the positions of tokens. */

import { clampNumber, computeCentroid, getCenter, measureDistance } from "./route-path.js";

/** @import { Rectangle, SceneSnapshot } from "../vtt/scenes.js" */
/** @import { Point } from "../vtt/tokens.js" */

/** In grid squares. */
const MIN_LENGTH = 8;
const MAX_LENGTH = 30;

/**
 * Returns how far a ray goes from `start` before it leaves `bounds`.
 * @param {Point} start
 * @param {Point} direction A unit vector.
 * @param {Rectangle} bounds
 */
function measureRay(start, direction, { x, y, width, height }) {
  const limitX = direction.x ? ((direction.x > 0 ? x + width : x) - start.x) / direction.x : Infinity;
  const limitY = direction.y ? ((direction.y > 0 ? y + height : y) - start.y) / direction.y : Infinity;
  return Math.min(limitX, limitY);
}

/**
 * Returns a line from the pursuers through the prey. If a side has no token, or the scene ends too soon in that
 * direction, the line follows the axis that has the most room.
 * @param {Point[]} pursuerCenters
 * @param {Point[]} preyCenters At least one of the two lists is not empty.
 * @param {Pick<SceneSnapshot, "bounds" | "gridSize">} scene
 * @returns {[Point, Point]} In whole pixels.
 */
export function proposeStraightRoute(pursuerCenters, preyCenters, { bounds, gridSize }) {
  const margin = gridSize / 2;
  const center = getCenter(bounds);
  const [width, height] = [bounds.width - 2 * margin, bounds.height - 2 * margin];
  const area = { x: center.x - width / 2, y: center.y - height / 2, width, height };
  const rear = computeCentroid(pursuerCenters.length ? pursuerCenters : preyCenters);
  const front = preyCenters.length ? computeCentroid(preyCenters) : rear;
  const start = { x: clampNumber(rear.x, area.x, area.x + width), y: clampNumber(rear.y, area.y, area.y + height) };

  /** @param {Point} direction */
  const createRay = (direction) => ({ direction, length: measureRay(start, direction, area) });
  const gap = measureDistance(rear, front);
  const preferredRay = gap > 0 && createRay({ x: (front.x - rear.x) / gap, y: (front.y - rear.y) / gap });
  const axisRays = [1, -1].flatMap((sign) => [createRay({ x: sign, y: 0 }), createRay({ x: 0, y: sign })]);
  const { direction, length } =
    preferredRay && preferredRay.length >= MIN_LENGTH * gridSize
      ? preferredRay
      : axisRays.reduce((longest, ray) => (ray.length > longest.length ? ray : longest));

  /** @param {number} distance */
  const getPoint = (distance) => ({
    x: Math.round(start.x + direction.x * distance),
    y: Math.round(start.y + direction.y * distance),
  });
  return [getPoint(0), getPoint(Math.min(length, MAX_LENGTH * gridSize))];
}
