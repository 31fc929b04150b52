/** Foundry's notifications. They accept HTML, so every text is escaped. */

import { t } from "./i18n.js";

/** @param {string} text */
export function showWarning(text) {
  ui.notifications.warn(foundry.utils.escapeHTML(text));
}

/**
 * @param {string} text
 * @returns {() => void} Removes the notification.
 */
export function showNotice(text) {
  const notification = ui.notifications.info(foundry.utils.escapeHTML(text));
  return () => ui.notifications.remove(notification);
}

/**
 * Shows an error from a background task, which has no card to display it on.
 * @param {unknown} error
 */
export function reportError(error) {
  showWarning(t("vtt_failed", { reason: error instanceof Error ? error.message : String(error) }));
}
