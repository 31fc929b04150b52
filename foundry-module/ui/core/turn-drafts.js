/** The drafts of a chase card. Each belongs to a draft context: one turn of one leg under one ruleset digest. */

import { broadcastDraftChange, subscribeToCard } from "./card-events.js";
import { deleteDraft, readDraft, writeDraft } from "./drafts.js";

/** @import { CardContext } from "./card-context.js" */

/** @typedef {{ context: string, drafts: Record<string, unknown> }} DraftGroup */

const DRAFT_KEY = "card";
/** The current context and the previous one, to which an undo or a redo can return. */
const MAX_CONTEXTS = 2;

/** @param {Pick<CardContext, "view">} card */
function getContextPrefix({ view }) {
  return `${view.leg}.${view.turn}.${view.ruleset.name}/`;
}

/** @param {Pick<CardContext, "view">} card */
export function getDraftContext(card) {
  return getContextPrefix(card) + card.view.digest;
}

/**
 * Returns the stored groups, with that of the current context first.
 * @param {CardContext} card
 */
function readGroups(card) {
  const context = getDraftContext(card);
  /** @type {DraftGroup[]} */
  const storedGroups = readDraft(card.host, DRAFT_KEY) ?? [];
  const currentGroup = storedGroups.find((group) => group.context === context) ?? { context, drafts: {} };
  return [currentGroup, ...storedGroups.filter((group) => group !== currentGroup)].slice(0, MAX_CONTEXTS);
}

/**
 * @param {CardContext} card
 * @param {DraftGroup[]} groups
 */
function writeGroups({ host }, groups) {
  if (groups.some(({ drafts }) => Object.keys(drafts).length)) writeDraft(host, DRAFT_KEY, groups);
  else deleteDraft(host, DRAFT_KEY);
}

/**
 * Deletes the drafts of all but the latest `MAX_CONTEXTS` contexts.
 * @param {CardContext} card
 */
export function pruneTurnDrafts(card) {
  writeGroups(card, readGroups(card));
}

/**
 * Returns the draft under `key` in the current context, or null.
 * @template Draft The type that the caller writes under `key`. It is not checked.
 * @param {CardContext} card
 * @param {string} key
 * @returns {Draft | null}
 */
export function readTurnDraft(card, key) {
  return /** @type {Draft | undefined} */ (readGroups(card)[0].drafts[key]) ?? null;
}

/**
 * Returns the draft under `key` that was written in the current turn under another save of the same ruleset, or null.
 * @template Draft The type that the caller writes under `key`. It is not checked.
 * @param {CardContext} card
 * @param {string} key
 * @returns {Draft | null}
 */
export function readOutdatedDraft(card, key) {
  const [, ...otherGroups] = readGroups(card);
  const group = otherGroups.find(({ context }) => context.startsWith(getContextPrefix(card)));
  return /** @type {Draft | undefined} */ (group?.drafts[key]) ?? null;
}

/**
 * Stores `value` in the current context, and notifies the other copies of the card.
 * @param {CardContext} card
 * @param {string} key
 * @param {unknown} value Null deletes the draft.
 */
export function writeTurnDraft(card, key, value) {
  const groups = readGroups(card);
  if (value === null) delete groups[0].drafts[key];
  else groups[0].drafts[key] = value;
  writeGroups(card, groups);
  broadcastDraftChange(card);
}

/**
 * Deletes the draft under `key` from every context.
 * @param {CardContext} card
 * @param {string} key
 */
export function deleteTurnDraft(card, key) {
  const groups = readGroups(card);
  for (const { drafts } of groups) delete drafts[key];
  writeGroups(card, groups);
  broadcastDraftChange(card);
}

/**
 * Synchronizes `input.value` with the draft under `key` in both directions, and returns `input`.
 * @param {CardContext} card
 * @param {string} key Also becomes the input's `data-key`.
 * @param {HTMLInputElement} input
 */
export function bindInputToDraft(card, key, input) {
  function restoreValue() {
    /** @type {string} */
    const value = readTurnDraft(card, key) ?? "";
    if (input.value !== value) input.value = value;
  }
  input.dataset.key = key;
  input.addEventListener("input", () => writeTurnDraft(card, key, input.value || null));
  subscribeToCard(card, input, restoreValue);
  restoreValue();
  return input;
}
