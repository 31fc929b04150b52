/**
 * Stores the user's access key and language. Each tab has its own in `sessionStorage`, so that one browser can hold a
 * GM's tab and a player's. A new tab starts from the last used values, which are in `localStorage`.
 */

import { LANGUAGES } from "../ui/core/messages.js";

const STORAGE_KEYS = { accessKey: "headlong.key", gmAccessKey: "headlong.gm-key", language: "headlong.language" };
const DEFAULT_LANGUAGE = "en";

/**
 * Moves the `#key=` parameter from the address bar, where a screen share would show it, into this tab's storage.
 * @returns {boolean} Whether the address had a key.
 */
export function moveAccessKeyFromUrl() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const accessKey = parameters.get("key");
  if (!accessKey) return false;
  sessionStorage.setItem(STORAGE_KEYS.accessKey, accessKey);
  parameters.delete("key");
  history.replaceState(null, "", parameters.size ? `#${parameters}` : location.pathname);
  return true;
}

/** Returns this tab's key, else the browser's last GM key, else its last player key, else null. */
export function loadAccessKey() {
  return (
    sessionStorage.getItem(STORAGE_KEYS.accessKey) ??
    localStorage.getItem(STORAGE_KEYS.gmAccessKey) ??
    localStorage.getItem(STORAGE_KEYS.accessKey)
  );
}

/**
 * Stores `accessKey` for this tab and for new tabs.
 * @param {string} accessKey A key that the engine has accepted.
 * @param {boolean} isGm
 */
export function saveAccessKey(accessKey, isGm) {
  sessionStorage.setItem(STORAGE_KEYS.accessKey, accessKey);
  localStorage.setItem(isGm ? STORAGE_KEYS.gmAccessKey : STORAGE_KEYS.accessKey, accessKey);
}

/** Returns the first supported language among the stored ones and the browser's, and stores it for this tab. */
export function resolveLanguage() {
  const storedTags = [sessionStorage, localStorage].map((storage) => storage.getItem(STORAGE_KEYS.language));
  const codes = [...storedTags, ...navigator.languages].map((tag) => tag?.slice(0, 2));
  const language = codes.find((code) => code && code in LANGUAGES) ?? DEFAULT_LANGUAGE;
  sessionStorage.setItem(STORAGE_KEYS.language, language);
  return language;
}

/** Stores `language` for this tab and for new tabs. @param {string} language */
export function saveLanguage(language) {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(STORAGE_KEYS.language, language);
}
