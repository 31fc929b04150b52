/** Reads and moves tokens, and draws text on them. */

/** @typedef {{ x: number, y: number }} Point */
/**
 * What the relay has done to a token for one route. The token's `placements` flag stores these by the route's key.
 * @typedef {object} Placement
 * @property {Point} start The token's top-left corner before its first move.
 * @property {{ point: Point, distance: number, version: number }} [last] Its latest destination, the distance of that
 *   along the route, and the route's `version` at the time.
 */
/**
 * @typedef {object} TokenSnapshot
 * @property {string} uuid
 * @property {number} x Of the top-left corner. All four numbers are in pixels.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {boolean} hidden
 * @property {Record<string, Placement>} placements
 * @property {(waypoints: Point[]) => Promise<unknown>} moveAlong Each waypoint is a top-left corner.
 * @property {(routeKey: string, placement: Placement | undefined) => Promise<unknown>} storePlacement
 */

const TEXT_COLORS = { gain: "#f3c052", loss: "#ff8478" };

/**
 * A pasted token has the flags of the original, so the flag names its owner.
 * @param {TokenDocument} token
 * @returns {Record<string, Placement>}
 */
function readPlacements(token) {
  const { owner, placements } = JSON.parse(token.getFlag("headlong", "placements") ?? "{}");
  return owner === token.uuid ? placements : {};
}

/**
 * @param {TokenDocument} token
 * @returns {TokenSnapshot}
 */
export function createTokenSnapshot(token) {
  return {
    uuid: token.uuid ?? "",
    // The prepared `x` and `y` are interpolated while the token is animated.
    x: token._source.x,
    y: token._source.y,
    ...token.getSize(),
    hidden: token.hidden,
    placements: readPlacements(token),
    moveAlong: (waypoints) =>
      token.move(waypoints, { showRuler: false, constrainOptions: { ignoreWalls: true, ignoreCost: true } }),
    storePlacement(routeKey, placement) {
      const placements = { ...readPlacements(token), [routeKey]: placement };
      return token.setFlag("headlong", "placements", JSON.stringify({ owner: token.uuid, placements }));
    },
  };
}

/**
 * Finds the token of a runner in `scene`.
 * @param {Scene | null | undefined} scene
 * @param {{ uuid?: string, isCopy?: boolean }} link `uuid` names a token or an actor. A copy of an actor does not own
 *   that actor's token.
 */
export function findTokenDocument(scene, { uuid, isCopy }) {
  return scene?.tokens.find(
    (token) => token.uuid === uuid || (!isCopy && token.actorLink && `Actor.${token.actorId}` === uuid),
  );
}

/**
 * @param {string | null | undefined} sceneId
 * @param {Parameters<typeof findTokenDocument>[1]} link
 */
export function findToken(sceneId, link) {
  const token = findTokenDocument(game.scenes.get(sceneId ?? ""), link);
  return token && createTokenSnapshot(token);
}

/**
 * Lists the tokens, in all scenes, that have a placement for a route.
 * @param {string} routeKey
 */
export const listPlacedTokens = (routeKey) =>
  game.scenes.contents
    .flatMap((scene) => scene.tokens.filter((token) => Object.hasOwn(readPlacements(token), routeKey)))
    .map(createTokenSnapshot);

export const getSelectedTokens = () =>
  (canvas.tokens?.controlled ?? []).map((token) => createTokenSnapshot(token.document));

/**
 * Scrolls `text` over a token, in this tab only. Does nothing if the token is hidden, or this user cannot see it.
 * @param {string} tokenUuid
 * @param {string} text
 * @param {keyof typeof TEXT_COLORS} kind A gain scrolls up and a loss down, so that both can be read at once.
 */
export function showScrollingText(tokenUuid, text, kind) {
  const token = findTokenDocument(canvas.scene, { uuid: tokenUuid });
  if (!token?.object?.isVisible || token.hidden) return;
  const direction = kind === "gain" ? CONST.TEXT_ANCHOR_POINTS.TOP : CONST.TEXT_ANCHOR_POINTS.BOTTOM;
  const style = { fill: TEXT_COLORS[kind], fontSize: 36, stroke: "#000000", strokeThickness: 4 };
  canvas.interface?.createScrollingText(token.object.center, text, { anchor: direction, direction, ...style });
}
