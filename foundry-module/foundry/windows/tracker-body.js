/** The tracker's content below its toolbar: the live card and the full log. */

import { renderAsync } from "../../ui/components/async-content.js";
import { createDisclosure } from "../../ui/components/layout.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { createLogPanel } from "../../ui/log/log-panel.js";
import { getDisplayState } from "../display-state.js";
import { createHost } from "../host.js";
import { createChangeDetector, registerRenderer, scheduleRender } from "../state/render-scheduler.js";
import { t } from "../vtt/i18n.js";
import { createLiveCard } from "./live-card.js";

/** @import { ChaseView } from "../../protocol.js" */

/**
 * Returns a log that updates itself. Unlike chat, it has every entry.
 * @param {string} chaseId
 */
function createFullLog(chaseId) {
  const host = createHost(chaseId);
  const logPanel = createLogPanel(host);
  const element = createElement("div");
  async function loadEntries() {
    const { view } = getDisplayState(chaseId);
    if (view) await logPanel.loadLatestEntries(view);
    return logPanel.element;
  }
  let previousRevision = Infinity;
  /** @param {ChaseView} view */
  function discardOutdatedEntries({ revision, redaction }) {
    logPanel.setRedaction(redaction);
    // The relay skips a revision whose redaction is superseded. A page fetched at that revision may name a runner who
    // is hidden again, although `redaction` has not changed.
    if (!host.isGm && revision > previousRevision + 1) logPanel.clearEntries();
    previousRevision = revision;
  }
  const runIfChanged = createChangeDetector();
  registerRenderer(element, () => {
    const { view, offlineReason } = getDisplayState(chaseId);
    runIfChanged([view?.revision, view?.redaction, offlineReason], () => {
      if (view) discardOutdatedEntries(view);
      if (offlineReason !== null) return;
      if (logPanel.element.isConnected) loadEntries().catch(scheduleRender);
      else setChildren(element, renderAsync(host, loadEntries));
    });
  });
  return element;
}

/** @param {string} chaseId */
export function createTrackerBody(chaseId) {
  const logDisclosure = createDisclosure(t("vtt_log"), () => createFullLog(chaseId));
  const card = createLiveCard(chaseId);
  const runIfPhaseChanged = createChangeDetector();
  const runIfStatusChanged = createChangeDetector();
  // Scroll to the prompt, with as many runners above it as fit. Do not scroll while the log is open.
  registerRenderer(card, () => {
    if (logDisclosure.open || !card.isConnected) return;
    const { phase, status } = getDisplayState(chaseId).view ?? {};
    runIfPhaseChanged([phase], () => card.querySelector(".hl-head")?.scrollIntoView({ block: "nearest" }));
    runIfStatusChanged([phase, status], () => card.querySelector(".hl-prompt")?.scrollIntoView({ block: "nearest" }));
  });
  return [card, createElement("div", { class: "hl-card hl-page" }, logDisclosure)];
}
