/** Foundry windows whose content is an element that updates itself. */

import { isolateKeyBindings } from "./key-bindings.js";
import { MODULE_ICON } from "./launch-buttons.js";

/**
 * @typedef {object} WindowOptions
 * @property {string} id At most one window has this id.
 * @property {string} titleKey A message key, without the "HEADLONG." prefix.
 * @property {number} width In pixels.
 * @property {number} [left] In pixels. By default the window is centred.
 * @property {boolean} [closesOnEscape]
 * @property {() => void} [onClosed] Called after the user closes the window, and not after `closeWindow`.
 */

/** @type {Map<string, HeadlongWindow>} */
const windowsById = new Map();

/** Foundry derives hook names from the class name, so it must be unique among modules. */
class HeadlongWindow extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["hl-window"],
    window: { icon: MODULE_ICON, resizable: true },
    // The content grows after the window is positioned, so the window starts near the top.
    position: { top: 50 },
  };

  content = document.createElement("div");
  closesOnEscape = false;
  /** @type {WindowOptions["onClosed"]} */
  onClosed;

  /**
   * Ignores Escape unless `closesOnEscape`. Foundry closes all windows on that key, which also deselects tokens.
   * @override
   * @param {{ closeKey?: boolean }} [options]
   * @returns {Promise<this>}
   */
  async close(options) {
    if (options?.closeKey && !this.closesOnEscape) return this;
    const onClosed = this.rendered ? this.onClosed : undefined;
    await super.close(options);
    onClosed?.();
    return this;
  }

  /** @override */
  async _renderHTML() {
    return this.content;
  }

  /**
   * @override
   * @param {unknown} _result
   * @param {HTMLElement} container
   */
  _replaceHTML(_result, container) {
    if (this.content.parentElement === container) return;
    container.replaceChildren(isolateKeyBindings(this.content));
  }
}

/**
 * Opens a window, or replaces the content of the open window with the same id.
 * @param {WindowOptions} options
 * @param {HTMLDivElement} content
 * @param {HTMLElement | null} [focusTarget] Receives focus, because Tab cannot reach a window from the canvas. Pass
 *   null if the user did not ask for the window.
 */
export async function showWindow(
  { id, titleKey, closesOnEscape = false, onClosed, ...position },
  content,
  focusTarget = content,
) {
  const application =
    windowsById.get(id) ?? new HeadlongWindow({ id: `hl-${id}`, window: { title: `HEADLONG.${titleKey}` }, position });
  windowsById.set(id, application);
  Object.assign(application, { content, closesOnEscape, onClosed });
  await application.render({ force: true });
  focusTarget?.focus({ preventScroll: true });
}

/** @param {WindowOptions} options */
export async function closeWindow({ id }) {
  const application = windowsById.get(id);
  if (!application) return;
  application.onClosed = undefined;
  await application.close();
}

/** @param {WindowOptions} options */
export const isWindowOpen = ({ id }) => windowsById.get(id)?.rendered ?? false;
