/**
 * Foundry does not count a button outside a form as focused, so its key bindings would act on the canvas: Tab cycles
 * tokens, Space pauses the game, Delete removes the selected tokens, the arrows move them and Ctrl+Z undoes.
 */

const CONTROL_KEYS = new Set(["Tab", " ", "Enter", "Delete", "Backspace"]);

/** @param {KeyboardEvent} event */
function isCanvasKey({ key, code, ctrlKey, metaKey }) {
  return CONTROL_KEYS.has(key) || code.startsWith("Arrow") || (code === "KeyZ" && (ctrlKey || metaKey));
}

/**
 * Returns the keys to the canvas. Escape in a text field does only that; elsewhere it also reaches Foundry.
 * @param {KeyboardEvent} event
 */
function releaseFocus(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches("input, textarea, select")) event.stopPropagation();
  target.blur();
}

/** A click on the canvas may leave the focus where it was, and the arrows would then not move the clicked token. */
export function releaseFocusOnCanvasClick() {
  document.addEventListener(
    "pointerdown",
    ({ target }) => {
      const focused = /** @type {HTMLElement | null} */ (document.activeElement);
      const isCanvasClick = /** @type {Element} */ (target).closest("#board");
      if (isCanvasClick && focused?.closest("[data-hl-isolated]")) focused.blur();
    },
    { capture: true },
  );
}

/**
 * Keeps Foundry's key bindings inactive while focus is inside `element`, and returns `element`.
 * @param {HTMLElement} element
 */
export function isolateKeyBindings(element) {
  // A click on plain text then focuses `element` and not the page.
  element.tabIndex = -1;
  element.dataset.hlIsolated = "";
  // Foundry reads the attribute from the focused element itself.
  element.addEventListener("focusin", ({ target }) => {
    /** @type {HTMLElement} */ (target).dataset.keyboardFocus = "true";
  });
  // The attribute is documented only for v14.
  element.addEventListener("keydown", (event) => {
    if (event.key === "Escape") releaseFocus(event);
    else if (isCanvasKey(event)) event.stopPropagation();
  });
  return element;
}
