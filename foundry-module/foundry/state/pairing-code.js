/** The pairing code that the engine prints: its websocket URL, "#", and the GM's key. */

/** @typedef {{ url: string, key: string }} Pairing */

/**
 * The URL is used unchanged: its scheme is never derived from the page's.
 * @param {string} code
 * @returns {Pairing | null} Null if `code` is malformed.
 */
export function parsePairingCode(code) {
  const [, url, key] = code.trim().match(/^(wss?:\/\/[^#\s]+)#(\S+)$/) ?? [];
  return url && key && URL.canParse(url) ? { url, key } : null;
}

/**
 * Returns the URL of the engine's Workshop. It contains the GM's key, so it must never be put in the DOM.
 * @param {Pairing} pairing
 */
export const buildWorkshopUrl = ({ url, key }) => new URL(`./#key=${key}&page=workshop`, url.replace(/^ws/, "http"));
