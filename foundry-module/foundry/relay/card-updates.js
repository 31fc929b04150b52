/** Posts and rewrites the cards in chat, so that they match the players' log. */

import { findStruckRevisions } from "../../ui/log/struck-revisions.js";
import { isJsonEqual } from "../state/json.js";
import { fetchTranslatedLog } from "../state/log-queries.js";
import { listPostedCards, postCard } from "../vtt/chat.js";
import { selectTranslation, t } from "../vtt/i18n.js";

/** @import { ChaseView, EntryView } from "../../protocol.js" */
/** @import { Card, LiveCard, MessageBody } from "../vtt/chat.js" */
/** @import { Translated } from "../vtt/i18n.js" */

/** @param {EntryView} entry */
const needsCard = ({ kind, is_action, catches, ending }) =>
  kind === "roll" || kind === "declare" || (kind === "note" && (is_action || catches.length > 0 || ending !== null));

/**
 * Returns the revision of the card's entry, or null for a live card.
 * @param {Card} card
 */
export function getCardRevision(card) {
  if (card.kind === "chase") return null;
  return card.kind === "entry" ? selectTranslation(card.entry).revision : card.revision;
}

/**
 * @param {EntryView} entry
 * @param {ChaseView} view The players' view. Its name is the speaker of an entry that is not a roll.
 * @param {number} [firstIndex] The index of the first die that no earlier card has thrown.
 * @returns {MessageBody}
 */
function buildMessageBody({ roll, text, lines, ending }, { name, runners }, firstIndex = 0) {
  const players = runners.find(({ id }) => id === roll?.runner)?.players ?? [];
  return {
    speaker: roll?.name ?? name,
    paragraphs: [text, ...lines, ...(ending?.lines ?? [])],
    // Real dice have already been thrown at the table.
    roll: roll && !roll.typed && roll.dice.length > firstIndex ? { roll, firstIndex, players } : null,
  };
}

/**
 * Updates `struck` on the cards whose entries `entry` strikes or restores.
 * @param {string} chaseId
 * @param {EntryView} entry
 */
export async function applyStrikes(chaseId, { strikes, restores }) {
  if (!strikes.length && !restores.length) return;
  for (const { card, rewrite } of listPostedCards(chaseId)) {
    if (card.kind !== "entry") continue;
    const { revision } = selectTranslation(card.entry);
    const struck = strikes.includes(revision) || (card.struck && !restores.includes(revision));
    if (struck !== card.struck) await rewrite({ ...card, struck });
  }
}

/**
 * Returns how many of the dice of `entry` an earlier card has. An entry that strikes another resolves the same dice
 * again, with those of a reroll appended.
 * @param {Card[]} cards The cards in chat.
 * @param {EntryView} entry
 */
function countEarlierDice(cards, { roll, strikes }) {
  if (!strikes.length) return 0;
  const entries = cards.flatMap((card) => (card.kind === "entry" ? selectTranslation(card.entry) : []));
  return (entries.find(({ revision }) => strikes.includes(revision))?.roll ?? roll)?.dice.length ?? 0;
}

/**
 * Posts the card for `entry`, unless it needs none or already has one.
 * @param {string} chaseId
 * @param {Translated<EntryView>} entry
 * @param {ChaseView} view The players' view.
 */
export async function postEntry(chaseId, entry, view) {
  const localizedEntry = selectTranslation(entry);
  if (!needsCard(localizedEntry)) return;
  const cards = listPostedCards(chaseId).map(({ card }) => card);
  if (cards.some((card) => getCardRevision(card) === localizedEntry.revision)) return;
  const body = buildMessageBody(localizedEntry, view, countEarlierDice(cards, localizedEntry));
  await postCard({ kind: "entry", chase: chaseId, entry, struck: false }, body);
}

/**
 * Rewrites each entry card that differs from the players' log. It is idempotent, so the next call completes an
 * interrupted one.
 * @param {string} chaseId
 * @param {ChaseView} view The players' view. The log is read up to its revision.
 * @param {() => boolean} isCurrent Returns false once the redaction may have changed again; nothing is then written.
 */
export async function redactEntryCards(chaseId, view, isCurrent) {
  const oldestRevision = listPostedCards(chaseId).reduce(
    (minimum, { card }) => Math.min(minimum, getCardRevision(card) ?? minimum),
    Infinity,
  );
  const log = await fetchTranslatedLog(chaseId, oldestRevision - 1, view.revision);
  if (!isCurrent()) return;
  const entriesByRevision = new Map(log.map((entry) => [selectTranslation(entry).revision, entry]));
  const struckRevisions = findStruckRevisions(log.map(selectTranslation));
  const updates = listPostedCards(chaseId).map(({ card, rewrite }) => {
    const revision = getCardRevision(card);
    if (revision === null || revision > view.revision) return null;
    const entry = entriesByRevision.get(revision);
    /** @type {Card} */
    const expectedCard = entry
      ? { kind: "entry", chase: chaseId, entry, struck: struckRevisions.has(revision) }
      : { kind: "redacted", chase: chaseId, revision };
    if (isJsonEqual(expectedCard, card)) return null;
    const placeholder = { speaker: view.name, paragraphs: [t("vtt_redacted")] };
    return rewrite(expectedCard, entry ? buildMessageBody(selectTranslation(entry), view) : placeholder);
  });
  await Promise.all(updates);
}

/**
 * Rewrites each live card of a chase that does not have exactly these `fields`.
 * @param {string} chaseId
 * @param {Pick<LiveCard, "last" | "played">} fields
 */
export async function updateLiveCards(chaseId, fields) {
  /** @type {Card} */
  const expectedCard = { kind: "chase", chase: chaseId, ...fields };
  const outdatedCards = listPostedCards(chaseId).filter(
    ({ card }) => card.kind === "chase" && !isJsonEqual(card, expectedCard),
  );
  await Promise.all(outdatedCards.map(({ rewrite }) => rewrite(expectedCard)));
}
