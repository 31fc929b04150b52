/** Unsubmitted form values, stored per tab so that they survive a re-render and a reload. */

/** @import { Host } from "./host.js" */

/** @typedef {Pick<Host, "draftScope">} DraftOwner */

const STORAGE_KEY = "headlong.drafts";
/** Bounds the storage used by the drafts of abandoned and deleted chases. */
const MAX_DRAFTS = 100;

/**
 * Each draft's JSON by scoped key, least recently written first.
 * @type {Map<string, string> | undefined}
 */
let cachedDrafts;

function loadDrafts() {
  try {
    cachedDrafts ??= new Map(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]"));
  } catch {
    cachedDrafts = new Map();
  }
  return cachedDrafts;
}

function persistDrafts() {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...loadDrafts()]));
  } catch (error) {
    console.warn("Headlong: sessionStorage is blocked or full, so drafts will not survive a reload.", error);
  }
}

/**
 * @param {DraftOwner} host
 * @param {string} key
 */
function getScopedKey(host, key) {
  return `${host.draftScope}.${key}`;
}

/**
 * Returns a copy of the value last written under `key`, or null.
 * @template Draft The type that the caller writes under `key`. It is not checked.
 * @param {DraftOwner} host
 * @param {string} key
 * @returns {Draft | null}
 */
export function readDraft(host, key) {
  return JSON.parse(loadDrafts().get(getScopedKey(host, key)) ?? "null");
}

/**
 * Stores `value`, and evicts the least recently written drafts beyond `MAX_DRAFTS`.
 * @param {DraftOwner} host
 * @param {string} key
 * @param {unknown} value Must be serializable as JSON.
 */
export function writeDraft(host, key, value) {
  const drafts = loadDrafts();
  const scopedKey = getScopedKey(host, key);
  drafts.delete(scopedKey);
  drafts.set(scopedKey, JSON.stringify(value));
  for (const oldestKey of [...drafts.keys()].slice(0, -MAX_DRAFTS)) drafts.delete(oldestKey);
  persistDrafts();
}

/**
 * @param {DraftOwner} host
 * @param {string} key
 */
export function deleteDraft(host, key) {
  if (loadDrafts().delete(getScopedKey(host, key))) persistDrafts();
}
