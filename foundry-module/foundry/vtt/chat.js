/** Chat messages that hold a card. The `card` flag stores a `Card` as JSON, so its keys are a stored format. */

import { keepLogAtEnd } from "./chat-scroll.js";
import { isDiceSoNiceActive, waitForAnimation } from "./dice-so-nice.js";
import { isolateKeyBindings } from "./key-bindings.js";
import { formatTextElement } from "./markup.js";
import { createEvaluatedRoll } from "./rolls.js";

/** @import { ChaseView, EntryView } from "../../protocol.js" */
/** @import { Translated } from "./i18n.js" */
/** @import { ThrownRoll } from "./rolls.js" */
/**
 * Shows the current view of a chase.
 * @typedef {object} LiveCard
 * @property {"chase"} kind
 * @property {string} chase
 * @property {Translated<ChaseView> | null} last The view to show while the chase is archived.
 * @property {string} [played] The chase's `played` time when its cards were last compared with the log.
 */
/**
 * Shows one log entry.
 * @typedef {object} EntryCard
 * @property {"entry"} kind
 * @property {string} chase
 * @property {Translated<EntryView>} entry
 * @property {boolean} struck The entry was undone or replaced.
 */
/**
 * Replaces an `EntryCard` whose entry the players' log now omits.
 * @typedef {{ kind: "redacted", chase: string, revision: number }} RedactedCard
 */
/** @typedef {LiveCard | EntryCard | RedactedCard} Card */
/**
 * The fields of a message other than its card.
 * @typedef {object} MessageBody
 * @property {string} speaker
 * @property {string[]} paragraphs Plain text, which is shown if the module is disabled.
 * @property {ThrownRoll | null} [roll] The dice that Foundry should throw.
 */
/** @typedef {{ card: Card, rewrite(card: Card, body?: MessageBody): Promise<unknown> }} PostedCard */

/**
 * Returns null unless a GM wrote the message, because a player can set any flag on their own messages.
 * @param {ChatMessage} message
 * @returns {Card | null}
 */
function readCard(message) {
  const json = message.getFlag("headlong", "card");
  return json && message.author?.isGM ? JSON.parse(json) : null;
}

/**
 * @param {Card} card
 * @param {MessageBody} [body]
 */
function buildMessageData(card, body) {
  return {
    flags: { headlong: { card: JSON.stringify(card) } },
    ...(body && {
      speaker: { alias: body.speaker },
      content: body.paragraphs.map((text) => formatTextElement("p", text)).join(""),
    }),
  };
}

/**
 * Replaces the card and the body of `message` in one update. `rolls` can only be emptied, because Dice So Nice animates
 * a roll that an update adds; the card renders its dice from the flag.
 * @param {ChatMessage} message
 * @param {Card} card
 * @param {MessageBody} [body] If omitted, the body is not changed.
 */
function rewriteMessage(message, card, body) {
  return message.update({ ...buildMessageData(card, body), ...(body && !body.roll && { rolls: [] }) });
}

/**
 * Lists the cards in chat, oldest first.
 * @param {string} [chaseId] By default, the cards of every chase are listed.
 * @returns {PostedCard[]}
 */
export function listPostedCards(chaseId) {
  return game.messages.contents.flatMap((message) => {
    // The substring test avoids parsing the cards of other chases.
    const card = message.getFlag("headlong", "card")?.includes?.(chaseId ?? "") ? readCard(message) : null;
    if (!card || (chaseId !== undefined && card.chase !== chaseId)) return [];
    return [{ card, rewrite: (newCard, body) => rewriteMessage(message, newCard, body) }];
  });
}

/**
 * @param {Card} card
 * @param {MessageBody} body
 */
export async function postCard(card, body) {
  await ChatMessage.create({
    ...buildMessageData(card, body),
    rolls: body.roll ? [createEvaluatedRoll(body.roll)] : [],
    sound: body.roll ? CONFIG.sounds.dice : undefined,
  });
}

/** @param {(card: Card) => HTMLElement} renderCard Called after each update of a message, once for each chat log. */
export function registerCardRenderer(renderCard) {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const card = message.isContentVisible && readCard(message);
    if (!card) return;
    element.classList.add("hl-message");
    element.querySelector(".message-content")?.replaceChildren(keepLogAtEnd(isolateKeyBindings(renderCard(card))));
  });
}

/**
 * @param {(card: Card, animation: Promise<void> | null) => void} listener `animation` resolves when the card's dice
 *   have landed, and is null if none are animated.
 */
export function onCardPosted(listener) {
  Hooks.on("createChatMessage", (message) => {
    const card = readCard(message);
    if (card) listener(card, isDiceSoNiceActive() && message.rolls.length ? waitForAnimation(message.id ?? "") : null);
  });
}

/** @param {() => void} listener Called after any message is created or deleted. */
export function onMessageCountChanged(listener) {
  Hooks.on("createChatMessage", listener);
  Hooks.on("deleteChatMessage", listener);
}
