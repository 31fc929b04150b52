/** The addresses of the pages, which differ only in their fragment. */

/** @import { SceneSource } from "../ui/setup/setup-draft.js" */
/** @import { SceneDraft } from "../ui/setup/setup-draft.js" */

export const LOBBY_URL = "#";
export const WORKSHOP_URL = "#page=workshop";
const SETUP_URL = "#page=setup";

/** @param {string} chaseId */
export function getChaseUrl(chaseId) {
  return `#${new URLSearchParams({ chase: chaseId })}`;
}

/** Returns the `chase` and `page` parameters of the current address. Each is null if it is absent. */
export function getCurrentRoute() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return { chaseId: parameters.get("chase"), pageName: parameters.get("page") };
}

/**
 * Opens the set-up page. The arguments are stored in the history entry, so they survive a reload.
 * @param {SceneDraft} [scene] The form's initial values.
 * @param {SceneSource} [source] The scene file that `scene` came from, which also identifies the draft to restore.
 */
export function navigateToSetup(scene, source) {
  history.pushState({ ...scene, source }, "", SETUP_URL);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
