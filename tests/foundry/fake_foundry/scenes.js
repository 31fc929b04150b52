/** The world's two scenes, and the documents in them. "alley" is active and viewed, and "cellar" is neither. */

import { createCollection, createDocument, Document, getDocuments, registerClasses } from "./documents.js";
import { world } from "./hub-client.js";

export const SCENE_DIMENSIONS = {
  width: 2000,
  height: 1500,
  size: 100,
  distance: 5,
  sceneRect: { x: 0, y: 0, width: 2000, height: 1500 },
};

function createScene(id) {
  const findChildren = (kind) => createCollection(() => getDocuments(kind).filter(({ parent }) => parent.id === id));
  return {
    id,
    dimensions: SCENE_DIMENSIONS,
    tokens: findChildren("Token"),
    drawings: findChildren("Drawing"),
    walls: findChildren("Wall"),
    createEmbeddedDocuments: (kind, sources) =>
      Promise.all(sources.map((data) => createDocument(kind, { ...data, sceneId: id }))),
  };
}

export const scene = world.hasScene ? createScene("alley") : null;
const allScenes = scene ? [scene, createScene("cellar")] : [];
export const scenes = Object.assign(
  createCollection(() => allScenes),
  { active: scene ?? undefined },
);

/** It is in the active scene unless it has a `sceneId`. */
class CanvasDocument extends Document {
  get parent() {
    return scenes.get(this.source.sceneId) ?? scene;
  }
  get object() {
    return canvas.getPlaceable(this);
  }
  get rotation() {
    return this.source.rotation ?? 0;
  }
}

/** Returns whether the segment from `start` to `end` crosses a wall, whose `c` holds the coordinates of its ends. */
function isWallCrossed(start, end, { c: [x1, y1, x2, y2] }) {
  const getSide = (from, to, { x, y }) => Math.sign((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
  const [first, second] = [
    { x: x1, y: y1 },
    { x: x2, y: y2 },
  ];
  return (
    getSide(start, end, first) !== getSide(start, end, second) &&
    getSide(first, second, start) !== getSide(first, second, end)
  );
}

/** An unlinked token has a synthetic actor of its own, stored under `syntheticActorId`. */
export class TokenDocument extends CanvasDocument {
  get uuid() {
    return `Scene.${this.parent.id}.Token.${this.id}`;
  }
  get actor() {
    return getDocuments("Actor").get(this.source.syntheticActorId ?? this.source.actorId) ?? null;
  }
  get inCombat() {
    return getDocuments("Combatant").some(({ tokenId }) => tokenId === this.id);
  }
  get _source() {
    return this.source;
  }
  /** In pixels. The stored `width` and `height` are in grid squares. */
  getSize() {
    const { width = 1, height = 1 } = this.source;
    return { width: width * SCENE_DIMENSIONS.size, height: height * SCENE_DIMENSIONS.size };
  }
  /** Resolves false if a wall stops the token. The stored `waypoints` are a record for tests. */
  async move(waypointOrList, { constrainOptions } = {}) {
    const waypoints = [waypointOrList].flat().map(({ x, y }) => ({ x, y }));
    if (!waypoints.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y))) {
      throw new Error(`The waypoints ${JSON.stringify(waypoints)} are not whole pixels.`);
    }
    const isBlocked = (end, index) =>
      this.parent.walls.some((wall) => isWallCrossed(waypoints[index - 1] ?? this, end, wall));
    if (!constrainOptions?.ignoreWalls && waypoints.some(isBlocked)) return false;
    await this.update({ ...waypoints.at(-1), waypoints });
    return true;
  }
}

registerClasses({ Token: TokenDocument, Drawing: CanvasDocument, Wall: CanvasDocument });
