/** Rebuilds the whole lobby from the engine's incremental `lobby_update` messages. */

/** @import { Lobby, LobbyUpdate } from "../protocol.js" */

/**
 * Returns a copy of `lobby` with `update` applied, and with the most recently played chase first.
 * @param {Lobby} lobby
 * @param {LobbyUpdate} update Its `scenes` and `rulesets` are null when they have not changed.
 * @returns {Lobby}
 */
export function applyLobbyUpdate(lobby, update) {
  const outdatedIds = new Set([...update.removed, ...update.chases.map(({ chase }) => chase)]);
  const chases = [...update.chases, ...lobby.chases.filter(({ chase }) => !outdatedIds.has(chase))];
  return {
    type: "lobby",
    chases: chases.sort((left, right) => Number(left.played < right.played) - Number(left.played > right.played)),
    scenes: update.scenes ?? lobby.scenes,
    rulesets: update.rulesets ?? lobby.rulesets,
  };
}
