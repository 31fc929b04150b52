/** Scenes, and the Drawings in them that can be routes. */

/** @import { Point } from "./tokens.js" */
/** @typedef {Point & { width: number, height: number }} Rectangle */
/**
 * A polygon or freehand Drawing.
 * @typedef {object} DrawingSnapshot
 * @property {string} id
 * @property {string} text Its label, or an empty string.
 * @property {Rectangle} bounds Before rotation.
 * @property {number} rotation In degrees, clockwise around the centre of `bounds`.
 * @property {number[]} offsets The x and y of each point in turn, from the top-left corner of `bounds`.
 * @property {boolean} isSelected
 */
/**
 * @typedef {object} SceneSnapshot
 * @property {string} id
 * @property {Rectangle} bounds Without the padding.
 * @property {number} gridSize In pixels.
 * @property {number} gridDistance The length of a grid square in the scene's unit.
 * @property {DrawingSnapshot[]} drawings
 */

export const getViewedSceneId = () => canvas.scene?.id ?? undefined;
export const getActiveSceneId = () => game.scenes.active?.id;

/**
 * @param {DrawingDocument} drawing
 * @returns {DrawingSnapshot}
 */
const createDrawingSnapshot = ({ id, text, x, y, rotation, shape, object }) => ({
  id: id ?? "",
  text: text ?? "",
  bounds: { x, y, width: shape.width ?? 0, height: shape.height ?? 0 },
  rotation,
  offsets: shape.points.map(Number),
  isSelected: object?.controlled ?? false,
});

/**
 * @param {string | undefined} sceneId
 * @returns {SceneSnapshot | undefined}
 */
export function findScene(sceneId) {
  const scene = game.scenes.get(sceneId ?? "");
  if (!scene) return undefined;
  const { x, y, width, height } = scene.dimensions.sceneRect;
  const { size: gridSize, distance: gridDistance } = scene.dimensions;
  const drawings = scene.drawings.filter(({ shape }) => shape.type === "p").map(createDrawingSnapshot);
  return { id: scene.id, bounds: { x, y, width, height }, gridSize, gridDistance, drawings };
}

/**
 * Creates a line that only GMs see, and returns its id.
 * @param {string} sceneId
 * @param {[Point, Point]} ends
 */
export async function createLineDrawing(sceneId, [start, end]) {
  const [x, y] = [Math.min(start.x, end.x), Math.min(start.y, end.y)];
  const points = [start.x - x, start.y - y, end.x - x, end.y - y];
  const size = { width: Math.abs(end.x - start.x), height: Math.abs(end.y - start.y) };
  const style = { strokeColor: "#f3c052", strokeWidth: 8 };
  const drawings = await game.scenes
    .get(sceneId)
    ?.createEmbeddedDocuments("Drawing", [{ x, y, shape: { type: "p", ...size, points }, hidden: true, ...style }]);
  return drawings?.[0]?.id;
}

/**
 * Does nothing if the Drawing no longer exists.
 * @param {string} sceneId
 * @param {string} drawingId
 */
export async function deleteDrawing(sceneId, drawingId) {
  await game.scenes.get(sceneId)?.drawings.get(drawingId)?.delete();
}

/** @param {() => void} listener Called after a Drawing changes, or a token is created or changed. */
export function onMapChanged(listener) {
  for (const hook of /** @type {const} */ (["updateDrawing", "deleteDrawing", "createToken", "updateToken"])) {
    Hooks.on(hook, listener);
  }
}
