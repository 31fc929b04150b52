/** Foundry's lifecycle hooks, and the three hooks that this module calls for macros and other modules. */

/** @import { ChaseView, EntryView } from "../../protocol.js" */

/** @param {() => void} listener */
export const onInit = (listener) => Hooks.once("init", listener);

/** @param {() => void} listener */
export const onReady = (listener) => Hooks.once("ready", listener);

/**
 * Exposes `api` as `game.modules.get("headlong").api`, and calls the hook `headlong.ready`.
 * @param {object} api
 */
export function publishApi(api) {
  Object.assign(game.modules.get("headlong") ?? {}, { api });
  Hooks.callAll("headlong.ready", api);
}

/**
 * @param {string} chaseId
 * @param {ChaseView} view The players' view.
 */
export const callUpdateHook = (chaseId, view) => Hooks.callAll("headlong.update", chaseId, view);

/**
 * @param {string} chaseId
 * @param {EntryView} entry An entry of the players' log.
 */
export const callEntryHook = (chaseId, entry) => Hooks.callAll("headlong.entry", chaseId, entry);
