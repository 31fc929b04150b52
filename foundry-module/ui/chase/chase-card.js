/** The live card of one chase: the route, the sides, the turn, the user's prompts, the odds and the toolbar. */

import { createRetryMessage } from "../components/async-content.js";
import { createStack } from "../components/layout.js";
import { createOddsPlaceholder } from "../components/odds-panel.js";
import { clearActionErrors } from "../core/actions.js";
import { createCardContext } from "../core/card-context.js";
import { forwardViewToDetachedCopies, notifySubscribers } from "../core/card-events.js";
import { createElement } from "../core/dom.js";
import { preserveFocus } from "../core/focus.js";
import { reconcileChildren } from "../core/reconcile.js";
import { ALL_SIDES } from "../core/sides.js";
import { getDraftContext, pruneTurnDrafts } from "../core/turn-drafts.js";
import { createRulesetNotice } from "../gm-tools/ruleset-notice.js";
import { createEntryCard } from "../log/entry-card.js";
import { createChaseOdds } from "../odds/chase-odds.js";
import { createPromptResolver } from "../prompts/private-prompts.js";
import { findNextControl, listPromptChildren } from "../prompts/prompt-list.js";
import { listHeaderChildren } from "./header.js";
import { createRoutePanel } from "./route/route-panel.js";
import { createSideColumn } from "./side-column.js";
import { createToolbar } from "./toolbar.js";
import { listTurnChildren } from "./turn-summary.js";

/** @import { ChaseView, EntryView, OddsView, RulesetStatus } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */

/** The number of announcements that remain in the live region. */
const MAX_ANNOUNCEMENTS = 6;

/**
 * Returns an empty card. The host must call its `updateView` with each view of the chase.
 * @param {Host} host
 * @param {object} [options]
 * @param {boolean} [options.announce] Whether the card announces changes to screen readers. If a page has several
 *   copies of a card, enable it for only one.
 */
export function createChaseCard(host, { announce = true } = {}) {
  const header = createElement("div", { class: "hl-head" });
  const noticeList = createElement("div", { class: "hl-notices" });
  const sideColumns = ALL_SIDES.map(createSideColumn);
  const sides = createElement(
    "div",
    { class: "hl-sides" },
    sideColumns.map((column) => column.element),
  );
  const routePanel = createRoutePanel();
  const spotlightContainer = createElement("div", { class: "hl-spotlight" });
  const turnSummary = createElement("div", { class: "hl-stack", tabindex: -1 });
  const promptList = createElement("fieldset", { class: "hl-prompts hl-stack" });
  const stage = createElement(
    "div",
    { class: "hl-stage hl-stack hl-scope" },
    routePanel.locationElement,
    turnSummary,
    promptList,
  );
  const oddsElement = createElement("fieldset", { class: "hl-forecast" });
  const footer = createElement("fieldset");
  const liveRegion = createElement("div", { class: "hl-unseen", "aria-live": announce ? "polite" : null });
  const element = createElement(
    "div",
    { class: "hl-card hl-chase hl-scope" },
    header,
    noticeList,
    routePanel.element,
    sides,
    spotlightContainer,
    stage,
    oddsElement,
    footer,
    liveRegion,
  );

  /**
   * Undefined until the first view arrives.
   * @type {CardContext | undefined}
   */
  let currentCard;
  /**
   * Undefined until the first odds arrive. Null if there are none for this user.
   * @type {OddsView | null | undefined}
   */
  let currentOdds;
  /** @type {RulesetStatus | null} */
  let currentRulesetStatus = null;
  /** @type {{ entry: EntryView | null, redaction?: string }} */
  let spotlight = { entry: null };
  /** The revision at which the redaction last changed. A player's earlier odds can name a runner who is now hidden. */
  let redactionRevision = 0;
  /** @type {ReturnType<typeof createChaseOdds> | undefined} */
  let oddsPanel;
  let notifiedVersion = "";
  const promptResolver = createPromptResolver(host, () => currentCard && refreshCard(currentCard));

  /**
   * Renders the card, then notifies its forms and dialogs if its version has changed.
   * @param {CardContext} card
   */
  function refreshCard(card) {
    const { view } = card;
    card.prompts = promptResolver.resolvePrompts(view);
    const isPending = card.prompts.some((prompt) => prompt.isPending);
    card.version = JSON.stringify([view.revision, view.redaction, host.offlineReason, currentRulesetStatus, isPending]);
    preserveFocus(element, () => renderCard(card), {
      getFallback: () => findNextControl(promptList) ?? turnSummary,
    });
    if (card.version === notifiedVersion) return;
    notifiedVersion = card.version;
    notifySubscribers(card);
    forwardViewToDetachedCopies(card);
  }

  /** @param {CardContext} card */
  function renderCard(card) {
    const { view } = card;
    element.dataset.phase = view.phase;
    element.dataset.revision = String(view.revision);
    for (const fieldset of [promptList, oddsElement, footer]) fieldset.disabled = host.offlineReason !== null;
    reconcileChildren(header, listHeaderChildren(card));
    renderNotices(card);
    updateSidesPosition(view);
    routePanel.render(card, getVisibleOdds(view));
    for (const column of sideColumns) column.render(card);
    card.renderedTotals = new Map(view.runners.map(({ id, total }) => [id, total]));
    renderSpotlight();
    reconcileChildren(turnSummary, listTurnChildren(card));
    reconcileChildren(promptList, listPromptChildren(card));
    // The host may have moved `oddsElement` out of the card.
    preserveFocus(oddsElement, () => renderOdds(card));
    reconcileChildren(footer, [[[view.gm?.undo, view.gm?.redo], () => createToolbar(card)]]);
  }

  /**
   * If the route shows who is ahead, the turn follows it directly, and the runners' tiles come last.
   * @param {ChaseView} view
   */
  function updateSidesPosition({ route }) {
    const precedingElement = route && route.movement !== "none" ? stage : routePanel.element;
    if (precedingElement.nextElementSibling !== sides) precedingElement.after(sides);
  }

  /** @param {ChaseView} view */
  function getVisibleOdds({ phase }) {
    const isRedacted = !host.isGm && currentOdds && currentOdds.revision < redactionRevision;
    return phase === "over" || isRedacted ? null : currentOdds;
  }

  /** @param {CardContext} card */
  function renderNotices(card) {
    const { offlineReason } = host;
    const status = currentRulesetStatus;
    const promptError = promptResolver.getError();
    const renderOfflineNotice = () => createElement("p", { class: "hl-notice", role: "status" }, offlineReason);
    const renderPromptError = () => createStack(createRetryMessage(host, promptError, promptResolver.retryRequest));
    reconcileChildren(noticeList, [
      offlineReason !== null && [offlineReason, renderOfflineNotice],
      status && (status.newer || status.problems.length > 0) && [status, () => createRulesetNotice(card, status)],
      promptError !== null && [String(promptError), renderPromptError],
    ]);
  }

  function renderSpotlight() {
    const entry = spotlight.redaction === currentCard?.view.redaction ? spotlight.entry : null;
    // The turn summary already displays the ending.
    reconcileChildren(spotlightContainer, [entry && [entry, () => createEntryCard(host, { ...entry, ending: null })]]);
  }

  /** @param {CardContext} card */
  function renderOdds(card) {
    const { view } = card;
    const odds = getVisibleOdds(view);
    oddsElement.classList.toggle("hl-outdated", odds?.revision !== view.revision);
    oddsPanel ??= createChaseOdds(card);
    const { element: panelElement, updateOdds } = oddsPanel;
    updateOdds(odds);
    reconcileChildren(oddsElement, [
      odds && ["odds", () => panelElement],
      odds === undefined && host.isGm && !host.offlineReason && ["pending", () => createOddsPlaceholder(host)],
    ]);
  }

  /**
   * Announces `text` to screen readers.
   * @param {string} text
   */
  function announceText(text) {
    if (!announce) return;
    liveRegion.append(createElement("p", null, text));
    if (liveRegion.childElementCount > MAX_ANNOUNCEMENTS) liveRegion.firstElementChild?.remove();
  }

  /**
   * @param {ChaseView} view
   * @param {OddsView | null} [odds] Undefined retains the previous odds, and null clears them.
   * @param {RulesetStatus | null} [rulesetStatus] Undefined retains the previous status, and null clears it.
   */
  function updateView(view, odds = currentOdds, rulesetStatus = currentRulesetStatus) {
    const previousView = currentCard?.view;
    if (previousView && previousView.redaction !== view.redaction) {
      liveRegion.replaceChildren();
      redactionRevision = view.revision;
    }
    if (previousView && previousView.status !== view.status) announceText(view.status);
    currentCard ??= createCardContext(host, element, view);
    currentCard.view = view;
    currentOdds = odds;
    currentRulesetStatus = rulesetStatus;
    const isNewDraftContext = !previousView || getDraftContext({ view: previousView }) !== getDraftContext({ view });
    if (isNewDraftContext) pruneTurnDrafts(currentCard);
    if (previousView?.revision !== view.revision) clearActionErrors(element);
    refreshCard(currentCard);
  }

  /**
   * Displays a log entry on the card itself, for a layout in which the log is not visible.
   * @param {EntryView | null} entry
   * @param {string} [redaction] The redaction under which `entry` was built. It is hidden while the view has another.
   */
  function setSpotlightEntry(entry, redaction = currentCard?.view.redaction) {
    spotlight = { entry, redaction };
    renderSpotlight();
  }

  return {
    element,
    /** The container of the odds. A host may move it out of the card. */
    oddsElement,
    announceText,
    updateView,
    setSpotlightEntry,
  };
}
