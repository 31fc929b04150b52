/** Change notifications for a chase card's forms and dialogs, and between copies of a card on one page. */

/** @import { CardContext } from "./card-context.js" */

const CHANGE_EVENT = "hl-change";

/** @type {Set<WeakRef<CardContext>>} */
const cardReferences = new Set();

/**
 * Makes `card` visible to its copies. The reference is weak, so there is nothing to unregister.
 * @param {CardContext} card
 */
export function registerCard(card) {
  cardReferences.add(new WeakRef(card));
}

/**
 * Returns the other cards that show the same chase to the same user.
 * @param {CardContext} card
 */
function findCardCopies(card) {
  const { draftScope, isGm } = card.host;
  return [...cardReferences].flatMap((reference) => {
    const other = reference.deref();
    if (!other) cardReferences.delete(reference);
    return other && other !== card && other.host.draftScope === draftScope && other.host.isGm === isGm ? [other] : [];
  });
}

/**
 * Calls `listener` when `card.version` changes or a copy of the card changes a draft. Listeners run in order of
 * subscription.
 * @param {CardContext} card
 * @param {Element} element The subscription ends once this is in neither the document nor the card.
 * @param {() => void} listener
 */
export function subscribeToCard(card, element, listener) {
  /** @param {Event} event */
  function handleChange(event) {
    if (element.isConnected) listener();
    else if (!card.element.contains(element)) card.element.removeEventListener(CHANGE_EVENT, handleChange);
    else if (!(/** @type {CustomEvent} */ (event).detail.connectedOnly)) listener();
  }
  card.element.addEventListener(CHANGE_EVENT, handleChange);
}

/**
 * Calls `clearContent` on a player's card as soon as `view.redaction` changes.
 * @param {CardContext} card
 * @param {Element} element Ends the subscription, as in `subscribeToCard`.
 * @param {() => void} clearContent Removes content that may name a runner who has become hidden.
 */
export function subscribeToRedaction(card, element, clearContent) {
  let { redaction } = card.view;
  subscribeToCard(card, element, () => {
    if (!card.host.isGm && redaction !== card.view.redaction) clearContent();
    redaction = card.view.redaction;
  });
}

/**
 * @param {CardContext} card
 * @param {object} [options]
 * @param {boolean} [options.connectedOnly] Skips the subscribers whose element is not in the document.
 */
export function notifySubscribers(card, { connectedOnly = false } = {}) {
  card.element.dispatchEvent(new CustomEvent(CHANGE_EVENT, { detail: { connectedOnly } }));
}

/**
 * Notifies the other copies of `card` that a draft has changed.
 * @param {CardContext} card
 */
export function broadcastDraftChange(card) {
  for (const copy of findCardCopies(card)) notifySubscribers(copy, { connectedOnly: true });
}

/**
 * Passes the view of `card` to its detached copies. The host no longer updates a card that it has replaced, but a
 * dialog of that card can still be open.
 * @param {CardContext} card
 */
export function forwardViewToDetachedCopies(card) {
  const { element, view, prompts, version } = card;
  if (!element.isConnected) return;
  for (const copy of findCardCopies(card).filter((copy) => !copy.element.isConnected)) {
    notifySubscribers(Object.assign(copy, { view, prompts, version }), { connectedOnly: true });
  }
}
