/** The current world and its users. */

import { isSameName } from "../../ui/core/names.js";

export const getWorldId = () => game.world.id;
export const getCurrentUserId = () => game.user.id;
export const isCurrentUserGm = () => game.user.isGM;
export const isAnyGmOnline = () => Boolean(game.users.activeGM);

/** @param {string} userId */
export const isGm = (userId) => game.users.get(userId)?.isGM === true;

/** Returns the names of all other users by id. It includes GMs, because an unpaired GM acts as a player. */
export function getOtherUserNames() {
  return Object.fromEntries(game.users.filter((user) => !user.isSelf).map((user) => [user.id, user.name]));
}

/**
 * Resolves an entry of a runner's `players`. A scene written for the browser table lists names there.
 * @param {string} player A user's id, a user's name, or the name of a user's character.
 * @returns {string | undefined}
 */
export function findUserId(player) {
  const matchesPlayer = (/** @type {string | undefined} */ name) => name !== undefined && isSameName(name, player);
  const user =
    game.users.get(player) ?? game.users.find(({ name, character }) => [name, character?.name].some(matchesPlayer));
  return user?.id;
}
