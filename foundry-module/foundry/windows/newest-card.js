/** Adds the next action to the newest chat card of a chase, because the live card scrolls out of view. */

import { createElement } from "../../ui/core/dom.js";
import { reconcileChildren } from "../../ui/core/reconcile.js";
import { getDisplayState } from "../display-state.js";
import { getCardRevision } from "../relay/card-updates.js";
import { registerRenderer, scheduleRender } from "../state/render-scheduler.js";
import { listPostedCards, onMessageCountChanged } from "../vtt/chat.js";
import { createNextAction } from "./next-action.js";

/** By chase id, the revisions of its cards in chat order. A live card's is null. @type {Map<string, (number | null)[]>} */
const cachedRevisions = new Map();

/**
 * A card whose revision is not displayed yet does not count: its dice are still being animated.
 * @param {string} chaseId
 * @param {number} cardRevision
 */
function isNewestCard(chaseId, cardRevision) {
  const { view } = getDisplayState(chaseId);
  if (!view || view.ending) return false;
  const revisions = cachedRevisions.get(chaseId) ?? listPostedCards(chaseId).map(({ card }) => getCardRevision(card));
  cachedRevisions.set(chaseId, revisions);
  return revisions.findLast((revision) => (revision ?? 0) <= view.revision) === cardRevision;
}

/**
 * Returns an element that updates itself, and is empty unless its card is the newest of a running chase.
 * @param {string} chaseId
 * @param {number} cardRevision
 */
export function createNewestCardFooter(chaseId, cardRevision) {
  const element = createElement("div");
  const createFooter = () => createElement("div", { class: "hl-card hl-card-footer" }, createNextAction(chaseId));
  registerRenderer(element, () => {
    reconcileChildren(element, [isNewestCard(chaseId, cardRevision) && ["footer", createFooter]]);
  });
  return element;
}

export function startNewestCardTracking() {
  onMessageCountChanged(() => {
    cachedRevisions.clear();
    scheduleRender();
  });
}
