/** The reference page of a chase's ruleset. */

import { createHint, createLineList } from "../components/layout.js";
import { createLiveContent } from "../components/live-content.js";
import { createElement } from "../core/dom.js";

/** @import { RulesReference } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/** @param {CardContext} card */
export function createRulesReference(card) {
  /** @type {{ digest: string, reference: RulesReference } | undefined} */
  let cached;

  async function loadReference() {
    const { digest } = card.view;
    if (cached?.digest !== digest) cached = { digest, reference: await card.host.sendRequest("chase_rules") };
    return cached.reference;
  }

  return createLiveContent(card, loadReference, ({ title, about, sections }) =>
    createElement(
      "div",
      { class: "hl-stack hl-rules", tabindex: 0, role: "document", "aria-label": title },
      createHint([createElement("b", null, title), about && `. ${about}`]),
      sections.map(({ title, lines }) => [createElement("h3", { class: "hl-label" }, title), createLineList(lines)]),
    ),
  );
}
