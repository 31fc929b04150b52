/** The first page: the list of chases and scenes and, for the GM, the engine's problems and panel. */

import { renderAsync } from "../ui/components/async-content.js";
import { createNotice } from "../ui/components/layout.js";
import { createElement, setChildren } from "../ui/core/dom.js";
import { createLobbyPanel } from "../ui/lobby/lobby-panel.js";
import { createEnginePanel } from "./engine-panel.js";
import { createHost } from "./host.js";
import { resetPageState } from "./page-state.js";
import { createProblemList } from "./problem-list.js";
import { getChaseUrl, navigateToSetup } from "./routes.js";

/** @import { Lobby } from "../protocol.js" */
/** @import { UserSession } from "./host.js" */

/**
 * A player with exactly one unfinished chase is redirected to it.
 * @param {UserSession} session
 * @param {object} options
 * @param {string | null} options.pairingCode Null for a player.
 * @param {ReadonlySet<string>} options.visitedChaseIds Chases that cause no redirect, so the lobby stays reachable.
 * @param {AbortSignal} options.signal Aborts when the user leaves the page.
 */
export function createLobbyPage(session, { pairingCode, visitedChaseIds, signal }) {
  const host = createHost(session);
  const navigateToChase = (/** @type {string} */ chaseId) => location.assign(getChaseUrl(chaseId));
  const panel = createLobbyPanel(host, { onOpenChase: navigateToChase, onOpenSetup: navigateToSetup });

  /** @param {Lobby} lobby */
  function handleLobby(lobby) {
    panel.updateLobby(lobby);
    if (host.isGm || signal.aborted) return;
    const unfinishedIds = lobby.chases.filter(({ over }) => !over).map(({ chase }) => chase);
    if (unfinishedIds.length === 1 && !visitedChaseIds.has(unfinishedIds[0])) navigateToChase(unfinishedIds[0]);
  }

  async function fetchLobby() {
    handleLobby(await host.sendRequest("lobby"));
  }

  /** Replaces the page until the engine runs again, which may be a newer version. */
  function showStopped() {
    resetPageState();
    setChildren(page, createNotice(host.t("engine.quit.done")));
    session.client.on("welcome", () => location.reload(), { signal });
  }

  session.client.on("lobby", handleLobby, { signal });
  session.client.on("welcome", fetchLobby, { signal });
  const page = createElement(
    "div",
    { class: "hl-stack" },
    host.isGm && createProblemList(host),
    pairingCode && createEnginePanel(host, pairingCode, showStopped),
    panel.element,
    renderAsync(host, () => fetchLobby().then(() => null)),
  );
  return page;
}
