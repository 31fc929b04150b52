/** Stores unsaved ruleset text in the browser, so that it survives a reload, a crash or a visit to another page. */

/**
 * @typedef {object} RulesetDraft
 * @property {string} text
 * @property {string | null} version The version of the file that `text` is based on.
 */

const DRAFT_KEY_PREFIX = "headlong.draft.";
const LAST_OPENED_KEY = "headlong.workshop";

/** Drafts that exceeded the storage quota, by ruleset name. Unloading loses them. @type {Map<string, RulesetDraft>} */
const inMemoryDrafts = new Map();
addEventListener("beforeunload", (event) => inMemoryDrafts.size && event.preventDefault());

/**
 * @param {string} rulesetName
 * @returns {RulesetDraft | null}
 */
export function loadDraft(rulesetName) {
  return inMemoryDrafts.get(rulesetName) ?? JSON.parse(localStorage.getItem(DRAFT_KEY_PREFIX + rulesetName) ?? "null");
}

/**
 * @param {string} rulesetName
 * @param {RulesetDraft} draft
 */
export function saveDraft(rulesetName, draft) {
  try {
    localStorage.setItem(DRAFT_KEY_PREFIX + rulesetName, JSON.stringify(draft));
    inMemoryDrafts.delete(rulesetName);
  } catch {
    inMemoryDrafts.set(rulesetName, draft);
  }
}

/**
 * @param {string} rulesetName
 * @param {string} expectedText A draft with any other text was written by another tab, and is not deleted.
 */
export function deleteDraft(rulesetName, expectedText) {
  if (loadDraft(rulesetName)?.text !== expectedText) return;
  inMemoryDrafts.delete(rulesetName);
  localStorage.removeItem(DRAFT_KEY_PREFIX + rulesetName);
}

/**
 * Moves the draft of a renamed ruleset, unless its new name already has one.
 * @param {string} oldName
 * @param {string} newName
 */
export function moveDraft(oldName, newName) {
  const draft = loadDraft(oldName);
  if (!draft || loadDraft(newName)) return;
  saveDraft(newName, draft);
  deleteDraft(oldName, draft.text);
}

/**
 * Calls `listener` with each draft that another tab saves.
 * @param {(rulesetName: string, draft: RulesetDraft) => void} listener
 * @param {AbortSignal} signal Removes the listener.
 */
export function watchDrafts(listener, signal) {
  /** @param {StorageEvent} event */
  function handleStorageEvent({ key, newValue }) {
    if (key?.startsWith(DRAFT_KEY_PREFIX) && newValue)
      listener(key.slice(DRAFT_KEY_PREFIX.length), JSON.parse(newValue));
  }
  addEventListener("storage", handleStorageEvent, { signal });
}

/** Returns the names of the rulesets that have a draft. */
export function listDraftNames() {
  const draftKeys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_KEY_PREFIX));
  return [...new Set([...draftKeys.map((key) => key.slice(DRAFT_KEY_PREFIX.length)), ...inMemoryDrafts.keys()])];
}

/** Returns the name of the ruleset that this tab opened last, or null. */
export function loadLastOpenedName() {
  return sessionStorage.getItem(LAST_OPENED_KEY);
}

/** @param {string} rulesetName */
export function saveLastOpenedName(rulesetName) {
  sessionStorage.setItem(LAST_OPENED_KEY, rulesetName);
}
