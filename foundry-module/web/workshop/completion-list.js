/**
 * The list of completions under the caret. The focus stays in the text area. No option is active until an arrow key
 * is pressed, so Enter still starts a new line, while Tab accepts the first option.
 */

import { createElement, setChildren } from "../../ui/core/dom.js";

/** @import { CompletionView } from "../../protocol.js" */
/** @import { Translate } from "../../ui/core/messages.js" */
/** @import { CodeEditor } from "./code-editor.js" */

const LIST_ID = "hl-ws-completions";
const VIEWPORT_MARGIN_PX = 8;
const MAX_HEIGHT_PX = 288;
const OPENING_INPUT_TYPES = new Set(["insertText", "insertCompositionText"]);

/**
 * @param {Translate} t
 * @param {CodeEditor} codeEditor
 * @param {(text: string, line: number, column: number) => Promise<CompletionView[]>} fetchCompletions
 */
export function createCompletionList(t, codeEditor, fetchCompletions) {
  const { textArea } = codeEditor;
  /** @type {CompletionView[]} */
  let completions = [];
  let activeIndex = -1;
  let isRequested = false;
  let isFetching = false;

  const list = createElement("ul", {
    id: LIST_ID,
    role: "listbox",
    tabindex: -1,
    "aria-label": t("workshop.completions"),
  });
  const popup = createElement(
    "div",
    // A click must not take the focus from the text area.
    {
      class: "hl-ws-completions",
      popover: "manual",
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    },
    list,
    createElement("p", { class: "hl-soft", "aria-hidden": "true" }, t("workshop.completion_keys")),
  );
  const announcement = createElement("span", { class: "hl-ws-announcement", role: "status" });

  textArea.setAttribute("aria-autocomplete", "list");
  textArea.setAttribute("aria-controls", LIST_ID);
  textArea.setAttribute("aria-keyshortcuts", "Control+Space");
  textArea.addEventListener("input", handleInput);
  textArea.addEventListener("keydown", handleKeyDown);
  for (const type of ["blur", "pointerdown"]) textArea.addEventListener(type, closeList);

  /** @param {Event} event */
  function handleInput(event) {
    const inputType = event instanceof InputEvent ? event.inputType : "";
    const isContinued = isRequested && inputType === "deleteContentBackward";
    const { prefix } = codeEditor.getCaret();
    if (codeEditor.isReplacing() || !prefix.trim() || !(OPENING_INPUT_TYPES.has(inputType) || isContinued)) {
      return closeList();
    }
    // Until the engine answers, only the options that still fit can be accepted.
    renderList(
      completions.filter(({ text, column }) =>
        text.startsWith(
          [...prefix]
            .slice(column - 1)
            .join("")
            .toLowerCase(),
        ),
      ),
    );
    openList();
  }

  /** @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    if (event.isComposing || ["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    const hasModifier = event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
    const key = completions.length && !hasModifier ? event.key : "";
    if (event.code === "Space" && event.ctrlKey) openList();
    else if (key === "ArrowDown") setActiveIndex((activeIndex + 1) % completions.length);
    else if (key === "ArrowUp") setActiveIndex((activeIndex < 1 ? completions.length : activeIndex) - 1);
    else if (key === "Tab" || (key === "Enter" && activeIndex >= 0)) acceptCompletion(Math.max(activeIndex, 0));
    else if (key === "Escape") closeList();
    else {
      if (/^(Arrow|Page|Home|End|Escape)/.test(event.key)) closeList();
      return;
    }
    event.preventDefault();
  }

  /** Fetches and shows the completions at the caret. One request is pending at a time, and an outdated one is repeated. */
  async function openList() {
    isRequested = !textArea.readOnly;
    if (isFetching) return;
    isFetching = true;
    try {
      while (isRequested) {
        const [text, offset, { line, column }] = [textArea.value, textArea.selectionEnd, codeEditor.getCaret()];
        const result = await fetchCompletions(text, line, column);
        if (text !== textArea.value || offset !== textArea.selectionEnd) continue;
        if (isRequested) renderList(result);
        break;
      }
    } catch {
      // The diagnostics panel shows why the engine cannot read the text.
      closeList();
    } finally {
      isFetching = false;
    }
  }

  function closeList() {
    isRequested = false;
    renderList([]);
  }

  /** @param {number} index */
  function acceptCompletion(index) {
    const { text, column } = completions[index];
    codeEditor.replaceBeforeCaret(column, text);
    if (/[ .(]$/.test(text)) openList();
  }

  /** @param {CompletionView[]} newCompletions */
  function renderList(newCompletions) {
    const wasOpen = completions.length > 0;
    const activeText = completions[activeIndex]?.text;
    completions = newCompletions;
    setChildren(list, completions.map(createOption));
    if (popup.isConnected) popup.togglePopover(completions.length > 0);
    if (completions.length) positionPopup();
    list.scrollTop = 0;
    setActiveIndex(completions.findIndex(({ text }) => text === activeText));
    // Announced only on opening, so that a screen reader does not speak at each keystroke.
    if (!wasOpen || !completions.length)
      announcement.textContent = completions.length ? t("workshop.completion_keys") : "";
  }

  /**
   * @param {CompletionView} completion
   * @param {number} index
   */
  function createOption({ text, help, sample }, index) {
    return createElement(
      "li",
      { id: `${LIST_ID}-${index}`, role: "option", onclick: () => acceptCompletion(index) },
      createElement("code", null, createElement("strong", null, text), sample.slice(text.length)),
      " ",
      createElement("span", null, help),
    );
  }

  /** @param {number} index -1 for none. */
  function setActiveIndex(index) {
    activeIndex = index;
    for (const [optionIndex, option] of [...list.children].entries())
      option.ariaSelected = String(optionIndex === index);
    const option = list.children[index];
    if (!option) return textArea.removeAttribute("aria-activedescendant");
    textArea.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  /** Places the popup under the caret's line, or above it if there is more room there. */
  function positionPopup() {
    const caret = codeEditor.getCaretRectangle();
    const viewportBottom = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
    const [spaceAbove, spaceBelow] = [caret.top, viewportBottom - caret.bottom];
    const isBelow = spaceBelow >= Math.min(MAX_HEIGHT_PX, spaceAbove);
    popup.style.maxHeight = `${Math.min(MAX_HEIGHT_PX, (isBelow ? spaceBelow : spaceAbove) - VIEWPORT_MARGIN_PX)}px`;
    const maxLeft = document.documentElement.clientWidth - popup.offsetWidth - VIEWPORT_MARGIN_PX;
    popup.style.left = `${Math.max(VIEWPORT_MARGIN_PX, Math.min(caret.left, maxLeft))}px`;
    popup.style.top = `${isBelow ? caret.bottom + 2 : caret.top - popup.offsetHeight - 2}px`;
    // The listener removes itself, so none outlives the page.
    addEventListener("scroll", handleScroll, { capture: true, once: true });
  }

  function handleScroll() {
    if (completions.length && popup.isConnected) positionPopup();
  }

  return {
    element: createElement("div", null, popup, announcement),

    /** Focuses the editor, and lists what can be written at its caret. */
    showAtCaret() {
      const { line, column } = codeEditor.getCaret();
      codeEditor.moveCaret(line, column);
      openList();
    },
  };
}
