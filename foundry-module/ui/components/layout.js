/** Containers and static text. */

import { createElement, setChildren } from "../core/dom.js";

/** @import { Child, Children } from "../core/dom.js" */

/**
 * Arranges `children` vertically.
 * @param {Children} children
 */
export function createStack(...children) {
  return createElement("div", { class: "hl-stack" }, children);
}

/**
 * Arranges `children` horizontally, wrapping as needed.
 * @param {Children} children
 */
export function createRow(...children) {
  return createElement("div", { class: "hl-row" }, children);
}

/**
 * Arranges `children` in as many columns as fit.
 * @param {Children} children
 */
export function createGrid(...children) {
  return createElement("div", { class: "hl-grid" }, children);
}

/**
 * Returns a line with `description` at its start and `button` at its end.
 * @param {Child} description
 * @param {HTMLElement} button
 */
export function createActionRow(description, button) {
  return createElement("div", { class: "hl-what-if" }, description, button);
}

/**
 * @param {Child} legend
 * @param {Children} children
 */
export function createFieldset(legend, ...children) {
  return createElement("fieldset", { class: "hl-group" }, createElement("legend", null, legend), createStack(children));
}

/**
 * Returns a paragraph of secondary text, or null if `text` is empty.
 * @param {Child} text
 */
export function createHint(text) {
  return text ? createElement("p", { class: "hl-soft" }, text) : null;
}

/**
 * Returns a highlighted message that screen readers announce.
 * @param {Child} content
 */
export function createNotice(content) {
  return createElement("div", { class: "hl-notice", role: "status" }, content);
}

/** Returns an empty element for the result of an action, such as "Copied". Screen readers announce its changes. */
export function createStatusText() {
  return createElement("span", { class: "hl-soft", role: "status" });
}

/**
 * Returns text that is visually hidden.
 * @param {string} text
 */
export function createScreenReaderText(text) {
  return createElement("span", { class: "hl-unseen" }, text);
}

/**
 * Returns a list with one item for each line, or null if there are none.
 * @param {string[]} lines
 */
export function createLineList(lines) {
  const items = lines.map((line) => createElement("li", null, line));
  return items.length > 0 ? createElement("ul", { class: "hl-lines" }, items) : null;
}

/**
 * Returns a collapsible `details` element.
 * @param {Child} summary
 * @param {HTMLElement | (() => Child)} content A function is called when the disclosure is first opened.
 * @param {object} [options]
 * @param {boolean} [options.startsOpen]
 * @param {Set<string>} [options.openKeys] Contains `key` while the disclosure is open, so that a re-render restores it.
 * @param {string} [options.key]
 */
export function createDisclosure(summary, content, { startsOpen = false, openKeys, key = "" } = {}) {
  const renderContent = typeof content === "function" ? content : () => content;
  const body = createStack();
  const open = startsOpen || openKeys?.has(key);
  const element = createElement("details", { class: "hl-fold", open }, createElement("summary", null, summary), body);
  if (open || typeof content !== "function") setChildren(body, renderContent());
  // The browser cannot focus an invalid input inside a closed disclosure.
  element.addEventListener("invalid", () => element.toggleAttribute("open", true), { capture: true });
  element.addEventListener("toggle", () => {
    if (!body.hasChildNodes()) setChildren(body, renderContent());
    if (element.open) openKeys?.add(key);
    else openKeys?.delete(key);
  });
  return element;
}
