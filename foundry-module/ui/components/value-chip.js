/** A circumstance or a counter, displayed as a chip. */

import { createElement } from "../core/dom.js";

/** @import { ValueView } from "../../protocol.js" */

/** @param {Omit<ValueView, "name">} value A flag has a label and no text. */
export function createValueChip({ label, text }) {
  return createElement("span", { class: "hl-chip" }, label, text && [": ", createElement("b", null, text)]);
}
