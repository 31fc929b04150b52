/** Adds runners to a Foundry combat. */

import { findActorOrToken } from "./actors.js";
import { findTokenDocument } from "./tokens.js";

/**
 * @typedef {object} Participant
 * @property {string} name
 * @property {boolean} hidden Players must not see the combatant. That of a hidden token is hidden in any case.
 * @property {string} [uuid] The runner's actor or token.
 * @property {boolean} [isCopy] The runner only copies that actor, so the actor's token is not the runner's.
 */

/**
 * Adds `participants` to the viewed combat, or to a new one, and activates it. Existing combatants are not changed.
 * @param {Participant[]} participants
 */
export async function startCombat(participants) {
  const scene = canvas.scene;
  const combat = /** @type {Combat.Stored | undefined} */ (game.combat ?? (await Combat.create({ scene: scene?.id })));
  if (!combat) return;
  for (const { name, hidden, uuid, isCopy } of participants) {
    const source = uuid ? await findActorOrToken(uuid) : null;
    const actor = source instanceof Actor && !source.pack ? source : null;
    const token = findTokenDocument(scene, { uuid, isCopy });
    if (token) {
      if (token.inCombat) continue;
      const tokenFields = { tokenId: token.id, sceneId: scene?.id, actorId: token.actorId };
      await combat.createEmbeddedDocuments("Combatant", [{ ...tokenFields, hidden: hidden || token.hidden }]);
    } else if (!combat.combatants.some((combatant) => combatant.name === name)) {
      await combat.createEmbeddedDocuments("Combatant", [{ name, hidden, actorId: actor?.id }]);
    }
  }
  await combat.activate();
  ui.combat.activate();
}
