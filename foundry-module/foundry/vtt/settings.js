/** The module's settings. World settings reach every player's browser; only `pairings` and `layout` do not. */

import { getWorldId } from "./users.js";

/** @import { MapRoute } from "../canvas/map-routes.js" */
/** @import { ActiveChase } from "../state/active-chases.js" */
/**
 * How this browser shows a chase.
 * @typedef {object} Layout
 * @property {"top" | "right" | "bottom" | "left"} edge The edge of the map that the bar is docked at.
 * @property {number} offset The bar's position along that edge, from 0 to 1.
 * @property {boolean} isExpanded A chase opens in the tracker and not in the bar.
 */

/** @type {Layout} */
const DEFAULT_LAYOUT = { edge: "bottom", offset: 0.5, isExpanded: false };

/**
 * @param {object} listeners
 * @param {() => void} listeners.onChasesChanged Called in every tab after the `chases` setting changes.
 * @param {() => void} listeners.onTraitPathsChanged Called in every tab after the `traitPaths` setting changes.
 * @param {() => void} listeners.onMapRoutesChanged Called in every tab after the `mapRoutes` setting changes.
 * @param {() => void} listeners.onConnectionMenu Called when the connection button in the settings is clicked.
 */
export function registerSettings({ onChasesChanged, onTraitPathsChanged, onMapRoutesChanged, onConnectionMenu }) {
  game.settings.register("headlong", "pairings", { scope: "client", config: false, type: String, default: "{}" });
  game.settings.register("headlong", "layout", { scope: "client", config: false, type: String, default: "{}" });
  game.settings.register("headlong", "mapRoutes", {
    scope: "world",
    config: false,
    type: String,
    default: "{}",
    onChange: onMapRoutesChanged,
  });
  game.settings.register("headlong", "chases", {
    scope: "world",
    config: false,
    type: String,
    default: "[]",
    onChange: onChasesChanged,
  });
  game.settings.register("headlong", "traitPaths", {
    name: "HEADLONG.vtt_paths",
    hint: "HEADLONG.vtt_paths_hint",
    scope: "world",
    config: true,
    type: String,
    default: "",
    onChange: onTraitPathsChanged,
  });
  game.settings.registerMenu("headlong", "connection", {
    name: "HEADLONG.vtt_connection",
    label: "HEADLONG.vtt_check",
    hint: "HEADLONG.vtt_connection_hint",
    icon: "fa-solid fa-plug",
    restricted: true,
    // A menu needs an application class. This one only opens the connection window, which has other entry points.
    type: class extends foundry.applications.api.ApplicationV2 {
      /** @override */
      async render() {
        onConnectionMenu();
        return this;
      }
    },
  });
}

/**
 * Returns the pairing codes by world id. All worlds on a server share their client settings.
 * @returns {Record<string, string>}
 */
const getPairings = () => JSON.parse(game.settings.get("headlong", "pairings"));

/** Returns this world's pairing code, or an empty string. */
export const getPairingCode = () => getPairings()[getWorldId()] ?? "";

/** @param {string} code */
export async function savePairingCode(code) {
  await game.settings.set("headlong", "pairings", JSON.stringify({ ...getPairings(), [getWorldId()]: code }));
}

/** @returns {[string, ActiveChase][]} Pairs of a chase's id and its record, oldest first. */
export const getStoredChases = () => JSON.parse(game.settings.get("headlong", "chases"));

/** @param {[string, ActiveChase][]} chases */
export async function storeChases(chases) {
  await game.settings.set("headlong", "chases", JSON.stringify(chases));
}

/** @returns {Record<string, MapRoute>} By chase id. */
export const getMapRoutes = () => JSON.parse(game.settings.get("headlong", "mapRoutes"));

/** @param {Record<string, MapRoute>} routes */
export async function storeMapRoutes(routes) {
  await game.settings.set("headlong", "mapRoutes", JSON.stringify(routes));
}

/** @returns {Layout} */
export const getLayout = () => ({ ...DEFAULT_LAYOUT, ...JSON.parse(game.settings.get("headlong", "layout")) });

/** @param {Partial<Layout>} changes */
export async function updateLayout(changes) {
  await game.settings.set("headlong", "layout", JSON.stringify({ ...getLayout(), ...changes }));
}

export const getTraitPaths = () => game.settings.get("headlong", "traitPaths");
