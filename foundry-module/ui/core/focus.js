/** Preserves the focus, the caret and the open disclosures across a render. */

const TEXT_INPUT_TYPES = new Set(["text", "textarea", "number"]);

/**
 * Calls `render`. If that removes or moves the focused control, the focus goes to the first of these that is in
 * `root`: the same control, the one with the same `data-key`, the one with the same label, and the fallback.
 * @param {HTMLElement} root
 * @param {() => void} render Changes the content of `root`.
 * @param {object} [options]
 * @param {boolean} [options.matchLabel] Enables the match by label. Use it only where `render` recreates the same form.
 * @param {() => HTMLElement | null} [options.getFallback]
 */
export function preserveFocus(root, render, { matchLabel = false, getFallback } = {}) {
  const focused = /** @type {HTMLElement | null} */ (root.ownerDocument.activeElement);
  if (!focused || !root.contains(focused)) return render();
  const labelIndex = matchLabel ? findControlsByLabel(root, focused).indexOf(focused) : -1;
  render();
  if (root.ownerDocument.activeElement === focused) return;
  if (root.contains(focused)) return focused.focus({ preventScroll: true });
  const replacement =
    findControlByKey(root, focused) ?? (matchLabel ? findControlsByLabel(root, focused)[labelIndex] : null);
  (replacement ?? getFallback?.())?.focus({ preventScroll: true });
  if (replacement && isTextInput(focused) && isTextInput(replacement)) copyCaret(focused, replacement);
}

/**
 * Calls `render`, then reopens the disclosures that were open, by index, and restores the focus.
 * @param {HTMLElement} root
 * @param {() => void} render Replaces the content of `root` with a new version of the same form.
 */
export function preserveFormState(root, render) {
  const openStates = [...root.querySelectorAll("details")].map(({ open }) => open);
  function renderAndReopen() {
    render();
    for (const [index, wasOpen] of openStates.entries()) {
      // The query is repeated because opening a disclosure can render nested ones.
      const disclosure = root.querySelectorAll("details")[index];
      if (!wasOpen || !disclosure || disclosure.open) continue;
      disclosure.open = true;
      // A disclosure renders its content on `toggle`. The browser fires that asynchronously, too late for the focus.
      disclosure.dispatchEvent(new Event("toggle"));
    }
  }
  preserveFocus(root, renderAndReopen, { matchLabel: true });
}

/**
 * Returns the enabled control in `root` that has the same `data-key` as `control`.
 * @param {HTMLElement} root
 * @param {Element | null} control
 * @returns {HTMLElement | null}
 */
export function findControlByKey(root, control) {
  const key = control?.getAttribute("data-key");
  return key ? root.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`) : null;
}

/**
 * Returns the controls in `root` that have the same tag name and label as `control`.
 * @param {HTMLElement} root
 * @param {HTMLElement} control
 */
function findControlsByLabel(root, control) {
  const label = getControlLabel(control);
  const candidates = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(control.localName));
  return [...candidates].filter((candidate) => getControlLabel(candidate) === label);
}

/** @param {Element} control */
function getControlLabel(control) {
  return control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent;
}

/**
 * @param {Element} control
 * @returns {control is HTMLInputElement}
 */
function isTextInput(control) {
  return "type" in control && TEXT_INPUT_TYPES.has(String(control.type));
}

/**
 * @param {HTMLInputElement} source
 * @param {HTMLInputElement} target
 */
function copyCaret(source, target) {
  // Trailing spaces and commas are not part of the stored value, but the user is still typing after them.
  const [typedText, renderedText] = [source, target].map(({ value }) => value.replace(/[\s,]/g, ""));
  const value = typedText === renderedText ? source.value : target.value;
  // A number input has no selection API; assigning a different value moves its caret to the end.
  target.value = "";
  target.value = value;
  if (target.type !== "number") target.setSelectionRange(source.selectionStart, source.selectionEnd);
}
