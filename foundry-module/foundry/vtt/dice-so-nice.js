/** The optional module Dice So Nice, which animates the `rolls` of each new chat message. */

export const isDiceSoNiceActive = () => Boolean(game.dice3d);

/**
 * Resolves when the dice of a new message have landed in this tab. It may never resolve.
 * @param {string} messageId
 */
export async function waitForAnimation(messageId) {
  // Dice So Nice starts the animation in its own `createChatMessage` listener, which may run after the caller's.
  await Promise.resolve();
  await game.dice3d?.waitFor3DAnimationByMessageID(messageId);
}

/** Shows a runner's dice in the colours of their player. The author of every card is the relay's user, a GM. */
export function registerDiceOwners() {
  Hooks.on("diceSoNiceRollStart", (_messageId, context) => {
    const { headlongPlayers: playerIds = [] } = /** @type {{ headlongPlayers?: string[] }} */ (
      context.roll.dice[0]?.options ?? {}
    );
    const players = game.users.filter(({ id }) => playerIds.includes(id));
    context.user =
      players.find(({ isSelf }) => isSelf) ?? players.find(({ active }) => active) ?? players[0] ?? context.user;
  });
}
