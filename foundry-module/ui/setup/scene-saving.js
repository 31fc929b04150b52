/** Saves a prepared scene. A stored version is replaced only if the form loaded it or the user confirms. */

import { openConfirmation } from "../components/dialog.js";
import { getErrorCode } from "../core/actions.js";
import { isSameName } from "../core/names.js";

/** @import { Scene, SceneSummary } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */
/** @import { SceneVersion } from "./setup-draft.js" */

/** @type {ReadonlySet<unknown>} */
const CONFLICT_CODES = new Set(["scene_exists", "scene_changed"]);

/**
 * Resolves when the scene has been saved, or when a conflict has opened a confirmation dialog.
 * @param {Host} host
 * @param {HTMLElement} form The set-up form, which owns the confirmation dialog.
 * @param {object} options
 * @param {Scene} options.scene
 * @param {SceneVersion | null} options.loadedVersion The version that may be replaced without confirmation.
 * @param {(savedVersion: SceneVersion) => void} options.onSaved
 */
export function saveScene(host, form, { scene, loadedVersion, onSaved }) {
  const { name = "" } = scene;

  /**
   * @param {string | null} expectedVersion The stored version to replace, or null if none should exist.
   * @returns {Promise<void>}
   */
  async function sendScene(expectedVersion) {
    try {
      const { version } = await host.sendRequest("save_scene", { scene, version: expectedVersion });
      onSaved({ name, version });
    } catch (error) {
      const storedScene = CONFLICT_CODES.has(getErrorCode(error)) && (await findStoredScene(host, name));
      if (!storedScene) throw error;
      openConfirmation(host, form, {
        operation: "overwrite",
        name: storedScene.name,
        warnings: [
          host.t(expectedVersion === null ? "lobby.overwrite_warning" : "lobby.overwrite_changed"),
          `${storedScene.ruleset.label}: ${storedScene.runners.join(", ")}`,
        ],
        onConfirm: () => sendScene(storedScene.version),
      });
    }
  }

  return sendScene(loadedVersion && isSameName(loadedVersion.name, name) ? loadedVersion.version : null);
}

/**
 * Finds a prepared scene by its exact name, or else by its normalized name.
 * @param {Host} host
 * @param {string} name
 * @returns {Promise<SceneSummary | undefined>}
 */
async function findStoredScene(host, name) {
  const { scenes } = await host.sendRequest("lobby");
  const candidates = scenes.filter((summary) => summary.prepared && isSameName(summary.name, name));
  return candidates.find((summary) => summary.name === name) ?? candidates[0];
}
