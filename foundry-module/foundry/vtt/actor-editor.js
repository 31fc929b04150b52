/** Writes to an actor's sheet, flags and items. */

import { createSnapshot, findActorOrToken, getActor } from "./actors.js";

/** @import { Ledger } from "../actor-sync/ledger.js" */
/** @typedef {NonNullable<Awaited<ReturnType<typeof createActorEditor>>>} ActorEditor */
/** @typedef {[method: string, ...parameters: unknown[]]} MethodCall */

/**
 * Returns null if the actor does not exist or is in a compendium. An unlinked token's editor writes to its synthetic
 * actor, so tokens of one actor have separate wounds.
 * @param {string} uuid Of an actor or a token.
 * @param {string | null} [sceneId] The scene to search first for an actor's tokens.
 */
export async function createActorEditor(uuid, sceneId) {
  const source = await findActorOrToken(uuid);
  const actor = source && getActor(source);
  if (!source || !actor || actor.pack) return null;
  return {
    getSnapshot: () => createSnapshot(source, sceneId),

    /** @param {string} itemId */
    setVehicle: (itemId) => actor.setFlag("headlong", "vehicle", itemId),

    /**
     * Writes both in one update, so that the sheet and its ledgers cannot disagree. `diff` is off because a prepared
     * value can differ from the stored one, and a write that equals the stored value would be dropped.
     * @param {object} system Changes to merge into `actor.system`.
     * @param {Record<string, Ledger>} ledgers Replaces all the actor's ledgers.
     */
    update: (system, ledgers) =>
      actor.update({ system, flags: { headlong: { ledgers: JSON.stringify(ledgers) } } }, { diff: false }),

    /** @param {MethodCall[]} calls Of methods that the game system defines on its actors. Each is awaited in turn. */
    async callMethods(calls) {
      for (const [method, ...parameters] of calls) await /** @type {any} */ (actor)[method](...parameters);
    },

    /** @param {object} itemData Its `type` is one of the game system's. */
    addItem: (itemData) => actor.createEmbeddedDocuments("Item", [/** @type {Item.CreateData} */ (itemData)]),

    /**
     * @param {string} itemId
     * @returns {Promise<object | undefined>} The data with which `addItem` restores the item.
     */
    async removeItem(itemId) {
      const itemData = actor.items.get(itemId)?.toObject();
      await actor.deleteEmbeddedDocuments("Item", [itemId]);
      return itemData;
    },
  };
}
