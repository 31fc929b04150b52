/** Shows the rules reference of the text being edited, and highlights the lines that changed since it was opened. */

import { createHint } from "../../ui/components/layout.js";
import { createElement, setChildren } from "../../ui/core/dom.js";

/** @import { RulesReference } from "../../protocol.js" */
/** @import { Translate } from "../../ui/core/messages.js" */

/** @param {Translate} t */
export function createReferencePanel(t) {
  const heading = createElement("h4", null, t("workshop.sheet"));
  const notice = createElement("div");
  const body = createElement("div");
  const element = createElement(
    "section",
    { class: "hl-ws-sheet", "aria-label": t("workshop.sheet"), tabindex: 0 },
    createElement("header", null, heading, notice),
    body,
  );
  /** The lines of the first rendered reference and of the last one. @type {{ initial: Set<string>, previous: Set<string> } | null} */
  let renderedLines = null;

  /** Also scrolls to the first line that the previous reference did not have. @param {RulesReference} reference */
  function renderReference(reference) {
    const currentLines = new Set(reference.sections.flatMap(({ lines }) => lines));
    const { initial, previous } = renderedLines ?? { initial: currentLines, previous: currentLines };
    renderedLines = { initial, previous: currentLines };
    /** @param {string} line */
    const createLineItem = (line) =>
      createElement(
        "li",
        { "data-fresh": !previous.has(line) },
        initial.has(line) ? line : createElement("mark", null, line),
      );
    setChildren(heading, t("workshop.sheet_of", { title: reference.title }));
    setChildren(
      body,
      reference.about && createElement("p", null, reference.about),
      reference.sections.map(({ title, lines }) => [
        createElement("h5", null, title),
        createElement("ul", null, lines.map(createLineItem)),
      ]),
    );
    const firstNewItem = body.querySelector("[data-fresh]");
    if (firstNewItem instanceof HTMLElement) element.scrollTop = firstNewItem.offsetTop - element.clientHeight / 3;
  }

  return {
    element,

    /** @param {RulesReference | null} reference Null if the text has errors. The previous reference then stays visible. */
    showReference(reference) {
      setChildren(notice, !reference && createHint(t(renderedLines ? "workshop.sheet_stale" : "workshop.sheet_waits")));
      if (reference) renderReference(reference);
    },
  };
}
