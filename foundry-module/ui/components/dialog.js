/** Modal dialogs and menus. They hold secondary actions, for which a card in a chat column has no room. */

import { createElement, setChildren } from "../core/dom.js";
import { findControlByKey } from "../core/focus.js";
import { renderAsync } from "./async-content.js";
import { createButton, createIconButton } from "./controls.js";
import { createHint, createRow } from "./layout.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */

/** @typedef {(closeDialog: () => void) => Child | Promise<Child>} DialogContent */

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {() => unknown} [action] Runs on a click, after which the menu closes.
 * @property {DialogContent} [page] Replaces the menu on a click, with a back button. It overrides `action`.
 */

/** @typedef {(MenuItem | false | null | undefined)[]} MenuItems */

/** Fired at each `data-dismissible` element of a page that is closed or replaced. A reload does not fire it. */
export const DISMISS_EVENT = "hl-dismiss";

/**
 * Appends an empty dialog to the document, and returns a function that displays a page in it.
 * @param {Host} host
 * @param {HTMLElement} owner The card or panel that opens the dialog. It may be in a separate window.
 */
function mountDialog(host, owner) {
  const { ownerDocument } = owner;
  const dialog = createElement("dialog", { class: "hl-card hl-dialog", closedby: "closerequest" });
  const closeDialog = () => dialog.close();
  const previousFocus = ownerDocument.activeElement;
  const keyListenerController = new AbortController();

  function dismissPage() {
    for (const element of dialog.querySelectorAll("[data-dismissible]")) {
      element.dispatchEvent(new Event(DISMISS_EVENT));
    }
  }

  dialog.addEventListener("close", () => {
    keyListenerController.abort();
    dismissPage();
    dialog.remove();
    // A command sent from the dialog may have re-rendered the button to which the browser would return the focus.
    if (!previousFocus?.isConnected) findControlByKey(owner, previousFocus)?.focus({ preventScroll: true });
  });
  // Keys typed in the dialog must not trigger the host's keyboard shortcuts.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  // When a re-render removes the focused control, key events target the body and bypass the dialog.
  ownerDocument.defaultView?.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Escape" || event.target === ownerDocument.body) event.stopPropagation();
    },
    { capture: true, signal: keyListenerController.signal },
  );
  ownerDocument.body.append(dialog);

  /**
   * @param {string} title
   * @param {DialogContent} renderContent
   * @param {() => void} [onBack] Adds a back button.
   */
  return function showPage(title, renderContent, onBack) {
    dialog.setAttribute("aria-label", title);
    dismissPage();
    const heading = createElement("h2", { class: "hl-title", tabindex: -1 }, title);
    const header = createElement(
      "div",
      { class: "hl-dialog-head" },
      onBack && createIconButton("back", host.t("card.back"), onBack),
      heading,
      createIconButton("close", host.t("card.close"), closeDialog),
    );
    const content = renderAsync(host, () => renderContent(closeDialog));
    setChildren(dialog, header, createElement("div", { class: "hl-dialog-body hl-stack hl-scope" }, content));
    if (!dialog.open) dialog.showModal();
    heading.focus();
  };
}

/**
 * @param {Host} host
 * @param {HTMLElement} owner The card or panel that opens the dialog.
 * @param {string} title
 * @param {DialogContent} renderContent
 */
export function openDialog(host, owner, title, renderContent) {
  const showPage = mountDialog(host, owner);
  showPage(title, renderContent);
}

/**
 * @param {Host} host
 * @param {HTMLElement} owner The card or panel that opens the menu.
 * @param {string} title
 * @param {MenuItems} items Falsy items are skipped.
 */
export function openMenu(host, owner, title, items) {
  openDynamicMenu(host, owner, title, (renderItems) => renderItems(items));
}

/**
 * Opens a menu whose items can change while it is open.
 * @param {Host} host
 * @param {HTMLElement} owner The card or panel that opens the menu.
 * @param {string} title
 * @param {(renderItems: (items: MenuItems) => Child) => Child} renderMenu Called on opening and after each "back".
 */
export function openDynamicMenu(host, owner, title, renderMenu) {
  const showPage = mountDialog(host, owner);

  /**
   * @param {MenuItem} item
   * @param {() => void} closeDialog
   */
  function createMenuButton({ label, action, page }, closeDialog) {
    if (page) return createButton(label, () => showPage(`${title}: ${label}`, page, showMenu), { class: "hl-opens" });
    return createButton(label, async () => {
      await action?.();
      closeDialog();
    });
  }

  function showMenu() {
    showPage(title, (closeDialog) =>
      renderMenu((items) => {
        const buttons = items.map((item) => item && createMenuButton(item, closeDialog));
        return createElement("div", { class: "hl-menu" }, buttons);
      }),
    );
  }

  showMenu();
}

/**
 * Asks the user to confirm an irreversible operation.
 * @param {Host} host
 * @param {HTMLElement} owner The card or panel that opens the dialog.
 * @param {object} options
 * @param {"delete" | "overwrite"} options.operation Selects the messages.
 * @param {string} options.name The name of the affected chase or scene.
 * @param {string[]} [options.warnings] Paragraphs that replace the operation's default warning.
 * @param {() => Promise<unknown>} options.onConfirm The dialog closes when it succeeds.
 */
export function openConfirmation(host, owner, { operation, name, warnings, onConfirm }) {
  openDialog(host, owner, host.t(`lobby.${operation}`, { name }), (closeDialog) => [
    (warnings ?? [host.t(`lobby.${operation}_warning`)]).map(createHint),
    createRow(
      createButton(host.t(`lobby.${operation}_for_good`), () => onConfirm().then(closeDialog), { class: "hl-danger" }),
      createButton(host.t("lobby.keep"), closeDialog),
    ),
  ]);
}
