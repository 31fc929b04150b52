/** The page of one chase: subscribes to it, and shows its card beside its odds and log. */

import { createChaseCard } from "../ui/chase/chase-card.js";
import { createErrorMessage, getErrorCode } from "../ui/core/actions.js";
import { createElement, setChildren } from "../ui/core/dom.js";
import { createLogPanel } from "../ui/log/log-panel.js";
import { createActionDock, isUsersTurn } from "./action-dock.js";
import { createHost } from "./host.js";
import { resetPageState, setPageTitle } from "./page-state.js";
import { LOBBY_URL } from "./routes.js";

/** @import { ChaseView, Lobby, OddsView, RulesetStatus, Update } from "../protocol.js" */
/** @import { UserSession } from "./host.js" */

/**
 * @param {UserSession} session
 * @param {string} chaseId
 * @param {AbortSignal} signal Aborts when the user leaves the page.
 */
export function createChasePage(session, chaseId, signal) {
  const { client, t } = session;
  /** Undefined before the first update, and while the chase is unavailable. @type {ChaseView | undefined} */
  let view;
  /** @type {OddsView | null | undefined} */
  let odds;
  /** @type {RulesetStatus | null} */
  let rulesetStatus = null;
  let mustPlayerAct = false;
  let isDeleted = false;
  /** Whether the player's `watch` was refused, and must be repeated when their lobby lists the chase. */
  let isAwaitingRunner = false;
  const host = createHost(session, chaseId, () => view?.revision);
  const card = createChaseCard(host);
  const log = createLogPanel(host);
  const dock = createActionDock(host, card.element, signal);
  const page = createElement("div", { class: "hl-chase-page" });

  function renderCard() {
    if (!view) return;
    card.updateView(view, odds, rulesetStatus);
    dock.updateView(view);
  }

  function renderLayout() {
    const heading = createElement("h2", { class: "hl-label", id: "hl-log-title" }, t("table.log"));
    const sidebarAttributes = { class: "hl-stack", tabindex: 0, "aria-labelledby": heading.id };
    setChildren(
      page,
      card.element,
      dock.element,
      createElement("section", sidebarAttributes, card.oddsElement, heading, log.element),
    );
  }

  /** Replaces the chase with `message` until the next update. @param {HTMLElement} message */
  function showUnavailable(message) {
    if (signal.aborted) return;
    view = undefined;
    odds = null;
    mustPlayerAct = false;
    log.clearEntries();
    resetPageState();
    const lobbyLink = createElement("a", { href: LOBBY_URL }, t("table.chases"));
    setChildren(page, createElement("div", { class: "hl-stack" }, message, lobbyLink));
  }

  function showNoRunner() {
    showUnavailable(createElement("p", { class: "hl-notice", role: "status" }, t("table.no_runner")));
  }

  /** @param {unknown} error */
  function showError(error) {
    showUnavailable(createErrorMessage(error));
  }

  async function watchChase() {
    if (isDeleted || signal.aborted) return;
    isAwaitingRunner = false;
    try {
      await host.sendRequest("watch");
    } catch (error) {
      // A player also gets "no_chase" for an existing chase in which they have no runner.
      if (host.isGm || getErrorCode(error) !== "no_chase") return showError(error);
      showNoRunner();
      isAwaitingRunner = true;
    }
  }

  /** @param {Lobby} lobby */
  function watchIfListed({ chases }) {
    if (isAwaitingRunner && chases.some(({ chase }) => chase === chaseId)) watchChase();
  }

  async function subscribeToChase() {
    await watchChase();
    if (isAwaitingRunner) await host.sendRequest("lobby").then(watchIfListed, showError);
  }

  /** @param {Update} update If `update.fresh`, it is the first of a subscription, and its entries replace the log. */
  function handleUpdate(update) {
    if (!view) renderLayout();
    // A player's odds may name a runner who has just been hidden.
    if (!host.isGm && view && view.redaction !== update.view.redaction) odds = null;
    view = update.view;

    log.setRedaction(view.redaction);
    if (update.fresh) log.clearEntries();
    else for (const { text, lines } of update.entries) card.announceText([text, ...lines].join(" "));
    log.addEntries(update.entries, update.fresh ? update.earlier : undefined);
    card.setSpotlightEntry(log.getLatestRoll(), view.redaction);

    const hadToAct = mustPlayerAct;
    const isDue = isUsersTurn(host, view);
    mustPlayerAct = isDue && !host.isGm;
    setPageTitle(isDue && t("table.your_move"), view.name);
    renderCard();
    // On a phone the runner tiles alone can fill the viewport.
    if (mustPlayerAct && !hadToAct && !update.fresh) {
      card.element.querySelector(".hl-stage")?.scrollIntoView({ block: "nearest" });
    }
  }

  /** Listens for the messages of `type` that concern this chase. @type {typeof client.on} */
  const onChaseMessage = (type, listener) =>
    client.on(type, (message) => "chase" in message && message.chase === chaseId && listener(message), { signal });

  onChaseMessage("update", handleUpdate);
  onChaseMessage("odds", (message) => {
    odds = message.odds;
    renderCard();
  });
  onChaseMessage("rules", (message) => {
    rulesetStatus = message;
    renderCard();
  });
  onChaseMessage("deleted", ({ reason }) => {
    isDeleted = reason === "deleted";
    if (isDeleted) showError(t("table.deleted"));
    else showNoRunner();
  });
  client.on("welcome", subscribeToChase, { signal });
  client.on("lobby", watchIfListed, { signal });
  client.addEventListener("state", renderCard, { signal });
  // `unwatch` is refused for a deleted chase, which has no subscription left to cancel.
  signal.addEventListener("abort", () => host.sendRequest("unwatch").catch(() => {}));
  if (client.state === "open") subscribeToChase();
  return page;
}
