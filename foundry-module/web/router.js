/** Selects the page for the current address. */

import { renderAsync } from "../ui/components/async-content.js";
import { createChasePage } from "./chase-page.js";
import { createHost } from "./host.js";
import { createLobbyPage } from "./lobby-page.js";
import { getCurrentRoute } from "./routes.js";
import { createSetupPage } from "./setup-page.js";

/** @import { UserSession } from "./host.js" */

/** The chases that this tab has shown since it was loaded. @type {Set<string>} */
const visitedChaseIds = new Set();

/**
 * Creates the page that the address names. An unknown page, or a GM's page requested by a player, gives the lobby.
 * @param {UserSession} session
 * @param {string | null} pairingCode Foundry's pairing code, or null for a player.
 * @param {AbortSignal} signal Aborts when the user leaves the page.
 */
export function createCurrentPage(session, pairingCode, signal) {
  const { chaseId, pageName } = getCurrentRoute();
  if (chaseId) {
    visitedChaseIds.add(chaseId);
    return createChasePage(session, chaseId, signal);
  }
  const host = createHost(session);
  if (host.isGm && pageName === "workshop") {
    return renderAsync(host, async () => {
      const { createWorkshopPage } = await import("./workshop/workshop-page.js");
      return createWorkshopPage(session, signal);
    });
  }
  if (host.isGm && pageName === "setup") return renderAsync(host, () => createSetupPage(session, signal));
  return createLobbyPage(session, { pairingCode, visitedChaseIds, signal });
}
