/** Renders a Condition or a Tilt. */

import { createElement } from "../core/dom.js";
import { createHint } from "./layout.js";

/** @import { ConditionView } from "../../protocol.js" */

/** @param {ConditionView} condition */
export function createConditionChip({ label, about, lasts }) {
  const title = [about, lasts].filter(Boolean).join(" · ");
  return createElement("span", { class: "hl-chip hl-condition", title }, label);
}

/**
 * Returns a paragraph with the label, duration and description of `condition`.
 * @param {ConditionView} condition
 */
export function createConditionDescription({ label, about, lasts }) {
  return createHint([createElement("b", null, label), lasts && ` (${lasts})`, about && `: ${about}`]);
}
