/** The page on which the GM sets up a chase. */

import { createElement } from "../ui/core/dom.js";
import { createSetupForm } from "../ui/setup/setup-form.js";
import { createHost } from "./host.js";
import { getChaseUrl } from "./routes.js";

/** @import { UserSession } from "./host.js" */

/**
 * Creates the form for the scene that `navigateToSetup` stored in the history entry.
 * @param {UserSession} session
 * @param {AbortSignal} signal Aborts when the user leaves the page.
 */
export async function createSetupPage(session, signal) {
  const host = createHost(session);
  const lobby = await host.sendRequest("lobby");
  if (signal.aborted) return null;
  const { source, resume, ...scene } = history.state ?? {};
  // The chase replaces the form's history entry, so that Back leads from the chase to the lobby.
  const onStarted = (/** @type {string} */ chaseId) => location.replace(getChaseUrl(chaseId));
  const form = createSetupForm(host, { lobby, scene, source, resume, onStarted });
  history.replaceState({ ...scene, source, resume: true }, "");
  session.client.on("lobby", form.updateLobby, { signal });
  return [createElement("h2", { class: "hl-title" }, host.t("lobby.new")), form.element];
}
