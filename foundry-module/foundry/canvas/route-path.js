/** The geometry of a route on the map. All lengths are in pixels. */

/** @import { DrawingSnapshot, Rectangle } from "../vtt/scenes.js" */
/** @import { Point } from "../vtt/tokens.js" */
/** @typedef {ReturnType<typeof createPath>} Path */

/**
 * @param {Point} first
 * @param {Point} second
 */
export const measureDistance = (first, second) => Math.hypot(second.x - first.x, second.y - first.y);

/**
 * @param {number} value
 * @param {number} minimum
 * @param {number} maximum
 */
export const clampNumber = (value, minimum, maximum) => Math.max(minimum, Math.min(value, maximum));

/** @param {Rectangle} rectangle */
export const getCenter = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Point[]} points At least one. */
export const computeCentroid = (points) => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});

/**
 * Returns the points of `drawing` in the scene's coordinates.
 * @param {Pick<DrawingSnapshot, "bounds" | "rotation" | "offsets">} drawing
 */
export function listDrawingPoints({ bounds, rotation, offsets }) {
  const center = getCenter(bounds);
  const radians = (rotation * Math.PI) / 180;
  const [sine, cosine] = [Math.sin(radians), Math.cos(radians)];
  return Array.from({ length: Math.floor(offsets.length / 2) }, (_, index) => {
    const [x, y] = [offsets[2 * index] - bounds.width / 2, offsets[2 * index + 1] - bounds.height / 2];
    return { x: center.x + x * cosine - y * sine, y: center.y + x * sine + y * cosine };
  });
}

/**
 * @param {Point[]} points
 * @param {number} minimumSegmentLength Closer points are dropped, because a freehand line has hundreds. Must be positive.
 */
export function createPath(points, minimumSegmentLength) {
  /** @type {(Point & { distance: number })[]} */
  const vertices = points.slice(0, 1).map((point) => ({ ...point, distance: 0 }));
  for (const [index, point] of points.entries()) {
    const previous = vertices[vertices.length - 1];
    const length = measureDistance(previous, point);
    if (length >= minimumSegmentLength || (index === points.length - 1 && length > 0)) {
      vertices.push({ ...point, distance: previous.distance + length });
    }
  }
  return {
    /** If this is 0, `getPoint` must not be called. */
    length: vertices.at(-1)?.distance ?? 0,

    /**
     * @param {number} distance From the start. Beyond an end, the segment at that end is extended.
     * @param {number} [offset] To the right of the direction of travel.
     * @returns {Point}
     */
    getPoint(distance, offset = 0) {
      const lastIndex = vertices.findLastIndex((vertex) => vertex.distance <= distance);
      const index = clampNumber(lastIndex, 0, vertices.length - 2);
      const [start, end] = [vertices[index], vertices[index + 1]];
      const length = end.distance - start.distance;
      const direction = { x: (end.x - start.x) / length, y: (end.y - start.y) / length };
      const along = distance - start.distance;
      return {
        x: start.x + direction.x * along - direction.y * offset,
        y: start.y + direction.y * along + direction.x * offset,
      };
    },

    /**
     * Lists the corners strictly between two distances, in the order of travel.
     * @param {number} from
     * @param {number} to
     * @returns {Point[]}
     */
    listCorners(from, to) {
      const corners = vertices
        .slice(1, -1)
        .filter(({ distance }) => distance > Math.min(from, to) && distance < Math.max(from, to));
      return from < to ? corners : corners.reverse();
    },
  };
}
