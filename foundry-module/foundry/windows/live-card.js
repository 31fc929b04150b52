/** A chase card that updates itself, for chat and for the tracker. */

import { createChaseCard } from "../../ui/chase/chase-card.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { getDisplayState } from "../display-state.js";
import { createHost } from "../host.js";
import { createChangeDetector, registerRenderer } from "../state/render-scheduler.js";
import { t } from "../vtt/i18n.js";

/** @import { ChaseView } from "../../protocol.js" */

/**
 * @param {string} chaseId
 * @param {ChaseView} [archivedView] The view to show while the chase is archived.
 */
export function createLiveCard(chaseId, archivedView) {
  const element = createElement("div", { class: "hl-live" });
  /** @type {ReturnType<typeof createChaseCard>} */
  let card;
  const rebuildIfChanged = createChangeDetector();
  const updateIfChanged = createChangeDetector();
  registerRenderer(element, () => {
    const { isGm, view = archivedView, odds, rulesetStatus = null, offlineReason } = getDisplayState(chaseId);
    rebuildIfChanged([isGm, Boolean(view)], () => {
      card = createChaseCard(createHost(chaseId), { announce: false });
      setChildren(element, view ? card.element : createElement("p", { class: "hl-card hl-page" }, t("vtt_waiting")));
    });
    updateIfChanged([card, view, odds, rulesetStatus, offlineReason], () => {
      if (view) card.updateView(view, odds, rulesetStatus);
    });
  });
  return element;
}
