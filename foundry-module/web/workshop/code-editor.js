/**
 * A code editor: a plain text area over a backdrop that repeats its lines with highlighting, line numbers and
 * diagnostic markers. The stylesheet makes both wrap at the same positions.
 */

import { createElement, setChildren } from "../../ui/core/dom.js";

/** @import { DiagnosticView } from "../../protocol.js" */

const STRING_OR_COMMENT_PATTERN = /(["“„«][^"“”»]*["“”»]?|#.*)/;

/** Highlights strings and comments only, which is enough to reveal an unclosed quote. @param {string} line */
function highlightLine(line) {
  // `split` puts the matches at the odd indexes.
  return line
    .split(STRING_OR_COMMENT_PATTERN)
    .map((part, index) =>
      index % 2 ? createElement("span", { class: part.startsWith("#") ? "hl-ws-note" : "hl-ws-quote" }, part) : part,
    );
}

/** Returns the CSS class of the most severe of `diagnostics`, or "" if there are none. @param {DiagnosticView[]} diagnostics */
export function getSeverityClass(diagnostics) {
  if (!diagnostics.length) return "";
  return diagnostics.every(({ warning }) => warning) ? "hl-ws-doubtful" : "hl-ws-wrong";
}

/** @typedef {ReturnType<typeof createCodeEditor>} CodeEditor */

/**
 * @param {object} options
 * @param {string} options.label The text area's accessible name.
 * @param {(text: string) => void} options.onInput Receives the whole text after each edit by the user.
 */
export function createCodeEditor({ label, onInput }) {
  let isReplacing = false;
  const backdrop = createElement("div", { class: "hl-ws-lines", "aria-hidden": "true" });
  const textArea = createElement("textarea", {
    class: "hl-ws-text",
    "aria-label": label,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    oninput() {
      // Inserting several lines fires an event for each, so `replaceRange` handles them once, at its end.
      if (!isReplacing) handleInput();
    },
  });
  const element = createElement(
    "div",
    { class: "hl-ws-editor" },
    createElement("div", { class: "hl-ws-paper" }, backdrop, textArea),
  );

  function handleInput() {
    renderBackdrop();
    onInput(textArea.value);
  }

  function renderBackdrop() {
    const lines = textArea.value.split("\n");
    const rows = [...backdrop.children];
    for (const row of rows.slice(lines.length)) row.remove();
    for (const [index, line] of lines.entries()) {
      const row = rows[index] ?? backdrop.appendChild(createElement("div"));
      if (row.textContent !== line) setChildren(row, highlightLine(line));
    }
    // The backdrop sets the text area's height, so the text area scrolls when a line is added before it has grown.
    textArea.scrollTop = 0;
  }

  /**
   * Returns the offset in the text, in UTF-16 code units, as a text area counts.
   * @param {number} line 1-based.
   * @param {number} column 1-based and in code points, as the engine counts.
   */
  function getOffset(line, column) {
    const lines = textArea.value.split("\n");
    const lineOffset = lines.slice(0, line - 1).reduce((offset, text) => offset + text.length + 1, 0);
    return lineOffset + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
  }

  /** Returns the caret's line and column, and the text of its line before it. */
  function getCaret() {
    const lines = textArea.value.slice(0, textArea.selectionEnd).split("\n");
    const prefix = lines.at(-1) ?? "";
    return { line: lines.length, column: [...prefix].length + 1, prefix };
  }

  /**
   * Edits the text as typing would, so that Ctrl+Z undoes it.
   * @param {number} startOffset
   * @param {number} endOffset
   * @param {string} text
   */
  function replaceRange(startOffset, endOffset, text) {
    textArea.focus({ preventScroll: true });
    textArea.setSelectionRange(startOffset, endOffset);
    isReplacing = true;
    // It is deprecated, but no other call adds to a text area's undo history.
    document.execCommand(text ? "insertText" : "delete", false, text);
    isReplacing = false;
    handleInput();
  }

  return {
    element,
    textArea,
    getCaret,

    /** Whether the `input` event that is being handled comes from one of this editor's methods. */
    isReplacing: () => isReplacing,

    /**
     * @param {number} column Where the replaced part of the caret's line starts.
     * @param {string} text
     */
    replaceBeforeCaret(column, text) {
      replaceRange(getOffset(getCaret().line, column), textArea.selectionEnd, text);
    },

    /**
     * Replaces the lines from `firstLine` on with `newLines`, as one step of the undo history.
     * @param {number} firstLine 1-based.
     * @param {number} lineCount At least 1.
     * @param {string[]} newLines
     */
    replaceLines(firstLine, lineCount, newLines) {
      replaceRange(getOffset(firstLine, 1), getOffset(firstLine + lineCount - 1, Infinity), newLines.join("\n"));
    },

    /** Returns the caret's position in the viewport, which is measured in the backdrop. */
    getCaretRectangle() {
      const { line, prefix } = getCaret();
      const row = backdrop.children[line - 1];
      const textNodes = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
      for (let offset = prefix.length; textNodes.nextNode();) {
        const { length } = /** @type {Text} */ (textNodes.currentNode);
        if (offset <= length) {
          const range = new Range();
          range.setStart(textNodes.currentNode, offset);
          return range.getBoundingClientRect();
        }
        offset -= length;
      }
      return row.getBoundingClientRect();
    },

    /**
     * Replaces the text. The caret moves to the start unless `text` is unchanged.
     * @param {string} text
     * @param {boolean} isEditable
     */
    setText(text, isEditable) {
      textArea.readOnly = !isEditable;
      if (textArea.value === text && backdrop.firstChild) return;
      textArea.value = text;
      textArea.setSelectionRange(0, 0);
      renderBackdrop();
    },

    /** Marks the lines that have diagnostics, and clears the others. @param {DiagnosticView[]} diagnostics */
    markLines(diagnostics) {
      const diagnosticsByLine = Map.groupBy(diagnostics, ({ line }) => line);
      for (const [index, row] of [...backdrop.children].entries()) {
        row.className = getSeverityClass(diagnosticsByLine.get(index + 1) ?? []);
      }
    },

    /**
     * Focuses the editor, and scrolls the caret's new position into view.
     * @param {number} line 1-based.
     * @param {number} column 1-based.
     */
    moveCaret(line, column) {
      const caretOffset = getOffset(line, column);
      textArea.focus({ preventScroll: true });
      textArea.setSelectionRange(caretOffset, caretOffset);
      const row = backdrop.children[line - 1];
      if (!(row instanceof HTMLElement)) return;
      element.scrollTop = row.offsetTop - element.clientHeight / 2;
      row.scrollIntoView({ block: "nearest" });
    },
  };
}
