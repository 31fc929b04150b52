/** Announces changes in the active chases: it shows the chase or a notice, and feeds a live region and the hooks. */

import { createElement } from "../../ui/core/dom.js";
import { getCardRevision } from "../relay/card-updates.js";
import { getActiveChaseIds, isChaseActive } from "../state/active-chases.js";
import { isHeld, waitForDice } from "../state/dice-holds.js";
import { getVisiblePlayerView, onVisibleViewsChanged } from "../state/visible-views.js";
import { listPostedCards, onCardPosted } from "../vtt/chat.js";
import { callEntryHook, callUpdateHook } from "../vtt/hooks.js";
import { selectTranslation } from "../vtt/i18n.js";
import { showNotice } from "../vtt/notifications.js";
import { getCurrentUserId } from "../vtt/users.js";
import { findShownChaseId, isParticipating, showChaseIfIdle } from "./chase-display.js";

/** @import { ChaseView } from "../../protocol.js" */
/** @import { Card } from "../vtt/chat.js" */

const MAX_LIVE_REGION_LINES = 6;

/** The page has one live region, so a screen reader announces a change once however many cards show it. */
const liveRegion = createElement("div", { class: "hl-voice", "aria-live": "polite" });

/** By chase id. @type {Map<string, { view: ChaseView, isParticipant: boolean }>} */
const previousStates = new Map();
let removeLatestNotice = () => {};

/** @param {string} text */
function announceText(text) {
  liveRegion.append(createElement("p", null, text));
  if (liveRegion.childElementCount > MAX_LIVE_REGION_LINES) liveRegion.firstElementChild?.remove();
}

/** Earlier announcements may name a runner who is now hidden, or who will be hidden while the chase is archived. */
function clearAnnouncements() {
  liveRegion.replaceChildren();
  removeLatestNotice();
}

/** @param {string} chaseId */
function announceChase(chaseId) {
  const view = getVisiblePlayerView(chaseId);
  const previous = previousStates.get(chaseId);
  if (!view || view === previous?.view) return;
  callUpdateHook(chaseId, view);
  const isParticipant = isParticipating(chaseId);
  previousStates.set(chaseId, { view, isParticipant });
  if (previous && previous.view.redaction !== view.redaction) clearAnnouncements();
  const hasNewStatus = previous?.view.status !== view.status;
  if (hasNewStatus) announceText(view.status);
  const mustAct = view.prompts.some(({ main, players }) => main && players.includes(getCurrentUserId()));
  const isNewToUser = previous ? isParticipant && !previous.isParticipant : !view.ending;
  if (isNewToUser) showChaseIfIdle(chaseId);
  else if (hasNewStatus && mustAct && findShownChaseId() !== chaseId) {
    removeLatestNotice();
    removeLatestNotice = showNotice(view.status);
  }
}

function announceChanges() {
  for (const chaseId of previousStates.keys()) {
    if (isChaseActive(chaseId)) continue;
    previousStates.delete(chaseId);
    clearAnnouncements();
  }
  for (const chaseId of getActiveChaseIds()) announceChase(chaseId);
}

/**
 * Announces a new entry once its dice have landed.
 * @param {Card} card
 */
async function announceCard(card) {
  if (card.kind !== "entry") return;
  const { revision } = selectTranslation(card.entry);
  const wasHeld = isHeld(card.chase, revision);
  if (wasHeld) await waitForDice(card.chase, revision);
  // A runner may have been hidden meanwhile, and the card rewritten.
  const currentCard = wasHeld
    ? listPostedCards(card.chase).find((posted) => getCardRevision(posted.card) === revision)?.card
    : card;
  if (currentCard?.kind !== "entry") return;
  const entry = selectTranslation(currentCard.entry);
  announceText(entry.text);
  callEntryHook(card.chase, entry);
}

/** Call this after `startVisibleViews`, whose listener withholds the revision of each new card. */
export function startAnnouncements() {
  document.body.append(liveRegion);
  onCardPosted(announceCard);
  onVisibleViewsChanged(announceChanges);
  announceChanges();
}
