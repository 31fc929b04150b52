/** Reads actors and tokens into plain snapshots, and reports their changes. */

/** @import { Ledger } from "../actor-sync/ledger.js" */
/**
 * The `system` field of an actor or item. Only the game system defines its shape.
 * @typedef {Record<string, any>} SystemData
 */
/**
 * An item embedded in an actor.
 * @typedef {object} ItemSnapshot
 * @property {string} id
 * @property {string} type
 * @property {string} name
 * @property {SystemData} system
 * @property {SystemData} flags
 * @property {string | undefined} ledgerKey The key of the ledger that added the item, if a chase added it.
 * @property {string | undefined} conditionName The ruleset's name for the item, if a chase added it.
 */
/**
 * An actor, or a token together with its actor.
 * @typedef {object} ActorSnapshot
 * @property {string} uuid For a linked token this is its actor's UUID, unless `isTemplate`.
 * @property {boolean} isTemplate The sheet describes many creatures, so a runner copies it and never writes to it.
 * @property {boolean} isRepeatable It can be added to a chase again, as a copy.
 * @property {string} name
 * @property {string | null} portrait
 * @property {boolean | null} hidden Whether its token is hidden. Null if it has no token.
 * @property {string | undefined} sceneId The scene of an actor's tokens. Undefined if `uuid` names a token.
 * @property {boolean} hasSheet False for a token whose actor was deleted.
 * @property {boolean} isWritable False for an actor in a compendium, or if there is no sheet.
 * @property {Record<string, Ledger> | null} ledgers By key. Null if no chase has written to the sheet.
 * @property {string | undefined} vehicleId The id of the vehicle item that the GM chose.
 * @property {number} disposition Positive is friendly, 0 is neutral, and negative is hostile or secret.
 * @property {string[]} ownerIds The owners who are not GMs.
 * @property {SystemData} system
 * @property {ItemSnapshot[]} items
 * @property {string} systemId The id of the world's game system.
 * @property {(path: string) => any} readProperty Reads the live actor, for data that is not under `system`.
 * @property {(key: string) => unknown} readSystemSetting
 */

const VIDEO_EXTENSION = /\.(webm|mp4|m4v|ogv)$/i;

/** @returns {string} */
export const getSystemId = () => game.system.id;

/**
 * Returns whether another linked token in the same scene has the same actor. Some systems link every new actor, so
 * several guards can share one sheet.
 * @param {TokenDocument} token
 */
function isActorShared({ id, actorId, actorLink, parent }) {
  return actorLink && parent?.tokens.some((other) => other.id !== id && other.actorLink && other.actorId === actorId);
}

/**
 * Finds an actor's tokens in the scene `sceneId` and in the active scene, as one group for each scene. If neither
 * scene has any, the tokens of all scenes form a single group.
 * @param {Actor} actor
 * @param {string | null | undefined} sceneId
 * @returns {TokenDocument[][]} No group is empty.
 */
function findTokenGroups(actor, sceneId) {
  if (actor.pack) return [];
  function findTokens(/** @type {Scene | undefined} */ scene) {
    const tokens = scene?.tokens.filter(({ actorId }) => actorId === actor.id) ?? [];
    // If the scene has a linked token, the unlinked ones are other creatures.
    const linkedTokens = tokens.filter(({ actorLink }) => actorLink);
    return linkedTokens.length ? linkedTokens : tokens;
  }
  const groups = [game.scenes.get(sceneId ?? ""), game.scenes.active].map(findTokens).filter(({ length }) => length);
  return groups.length ? groups : [game.scenes.contents.flatMap(findTokens)].filter(({ length }) => length);
}

/**
 * Returns the actor of `source`. An unlinked token has a synthetic actor of its own.
 * @param {Actor | TokenDocument} source
 */
export const getActor = (source) => (source instanceof TokenDocument ? source.actor : source);

/**
 * @param {Actor | TokenDocument} source
 * @param {string | null} [sceneId] The scene to search first for an actor's tokens.
 * @returns {ActorSnapshot}
 */
export function createSnapshot(source, sceneId) {
  const token = source instanceof TokenDocument ? source : null;
  const actor = getActor(source);
  const owners = game.users.filter((user) => !user.isGM && Boolean(actor?.testUserPermission(user, "OWNER")));
  const isUnique = token
    ? owners.length > 0 || !isActorShared(token)
    : !source.pack && (owners.length > 0 || actor?.prototypeToken.actorLink);
  const linkTarget = token?.actorLink && actor && isUnique ? actor : source;
  const tokenGroups =
    linkTarget instanceof TokenDocument ? [[linkTarget]] : findTokenGroups(linkTarget, token?.parent?.id ?? sceneId);
  const firstToken = tokenGroups[0]?.[0];
  // An actor that no player owns uses its token's image, because the actor's own image could reveal a disguise.
  const tokenImage = owners.length ? null : (token ?? (isUnique ? firstToken : null))?.texture.src;
  const portrait = tokenImage && !VIDEO_EXTENSION.test(tokenImage) ? tokenImage : actor?.img;
  return {
    uuid: linkTarget.uuid ?? "",
    isTemplate: !isUnique,
    isRepeatable: !token && (!isUnique || !owners.length),
    name: source.name,
    portrait: portrait && portrait !== CONST.DEFAULT_TOKEN ? portrait : null,
    hidden: firstToken ? tokenGroups.some((tokens) => tokens.every(({ hidden }) => hidden)) : null,
    sceneId: (linkTarget instanceof Actor && firstToken?.parent?.id) || undefined,
    hasSheet: Boolean(actor),
    isWritable: Boolean(actor && !actor.pack),
    ledgers: JSON.parse(actor?.getFlag("headlong", "ledgers") ?? "null"),
    vehicleId: actor?.getFlag("headlong", "vehicle"),
    disposition: (token ?? actor?.prototypeToken)?.disposition ?? 0,
    ownerIds: owners.map((user) => user.id),
    system: actor?.system ?? {},
    items: (actor?.items.contents ?? []).map((item) => ({
      id: item.id ?? "",
      type: item.type,
      name: item.name,
      system: item.system,
      flags: item.flags ?? {},
      ledgerKey: item.getFlag("headlong", "ledger"),
      conditionName: item.getFlag("headlong", "condition"),
    })),
    systemId: getSystemId(),
    readProperty: (path) => path.split(".").reduce((parent, key) => parent?.[key], /** @type {any} */ (actor)),
    readSystemSetting: (key) => game.settings.get(/** @type {any} */ (getSystemId()), /** @type {never} */ (key)),
  };
}

/** @param {unknown} document */
const isActorOrToken = (document) => document instanceof Actor || document instanceof TokenDocument;

/**
 * Returns the actor or token that `uuid` names, or null.
 * @param {string} uuid May come from an imported file, so it may be malformed or name another type of document.
 */
export async function findActorOrToken(uuid) {
  const document = await foundry.utils.fromUuid(uuid).catch(() => null);
  return isActorOrToken(document) ? document : null;
}

/**
 * @param {string} uuid
 * @param {string | null} [sceneId] The scene to search first for an actor's tokens. By default the viewed scene.
 */
export async function findSnapshot(uuid, sceneId = canvas.scene?.id) {
  const source = await findActorOrToken(uuid);
  return source && createSnapshot(source, sceneId);
}

export const getSelectedSnapshots = () =>
  (canvas.tokens?.controlled ?? []).map((token) => createSnapshot(token.document));

/**
 * Reads a dropped actor, token or folder of actors. Anything else gives an empty array.
 * @param {DragEvent} event
 */
export async function getDroppedSnapshots(event) {
  const { uuid } = /** @type {{ uuid?: string }} */ (foundry.applications.ux.TextEditor.getDragEventData(event));
  const dropped = uuid ? await foundry.utils.fromUuid(uuid) : null;
  const documents = /** @type {unknown[]} */ (dropped instanceof Folder ? dropped.contents : [dropped]);
  return documents.filter(isActorOrToken).map((source) => createSnapshot(source, canvas.scene?.id));
}

/** Returns the UUIDs of the world's actors and unlinked tokens that hold a ledger, or an item added by a chase. */
export function findUuidsWithChaseData() {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter(({ actorLink }) => !actorLink));
  const hasChaseData = (/** @type {Actor | null} */ actor) =>
    actor?.getFlag("headlong", "ledgers") || actor?.items.some((item) => Boolean(item.getFlag("headlong", "ledger")));
  return [...game.actors.contents, ...tokens]
    .filter((source) => hasChaseData(getActor(source)))
    .map(({ uuid }) => uuid);
}

/**
 * Calls `listener` after each document change that can alter an `ActorSnapshot`.
 * @param {() => void} listener
 */
export function onActorsChanged(listener) {
  for (const action of /** @type {const} */ (["create", "update", "delete"])) {
    for (const type of /** @type {const} */ (["Actor", "Token", "Scene", "Item", "ActiveEffect"])) {
      Hooks.on(`${action}${type}`, listener);
    }
  }
}
