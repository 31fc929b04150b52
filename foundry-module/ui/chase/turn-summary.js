/** The state of the current turn on the chase card: its declaration and status line, or the ending of the chase. */

import { createHint } from "../components/layout.js";
import { findRunner } from "../core/card-context.js";
import { createElement } from "../core/dom.js";
import { formatNames } from "../core/formatting.js";
import { createEndingBanner } from "../log/entry-card.js";

/** @import { DeclarationView, Vocabulary } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { KeyedChild } from "../core/reconcile.js" */

/**
 * @param {CardContext} card
 * @returns {(KeyedChild | null | false)[]}
 */
export function listTurnChildren(card) {
  const { ending, terms: declaration, status, hint, vocabulary, phase, order } = card.view;
  if (ending) return [[ending, () => createEndingBanner(ending)]];
  const laterRunners = order.slice(1).flatMap((runnerId) => findRunner(card, runnerId) ?? []);
  const names = formatNames(laterRunners.filter(({ waiting }) => !waiting));
  const nextRunnersText = (phase === "roll" || phase === "act") && names && card.host.t("card.then", { names });

  function renderStatus() {
    const nextRunners = nextRunnersText && createElement("span", { class: "hl-soft" }, ` ${nextRunnersText}`);
    const statusLine = createElement("p", { class: "hl-status-line" }, status, nextRunners);
    return createElement("div", null, statusLine, createHint(hint));
  }

  return [
    declaration && hasContent(declaration) && [declaration, () => createDeclarationSummary(declaration, vocabulary)],
    [[status, nextRunnersText, hint], renderStatus],
  ];
}

/** @param {DeclarationView} declaration */
function hasContent({ story, pool, consequence, values }) {
  return Boolean(story || pool || consequence) || values.length > 0;
}

/**
 * @param {DeclarationView} declaration
 * @param {Vocabulary} vocabulary
 */
function createDeclarationSummary({ story, pool, pool_label, consequence, values }, vocabulary) {
  return createElement(
    "div",
    { class: "hl-terms" },
    story && createElement("p", { class: "hl-story" }, story),
    createElement(
      "dl",
      null,
      pool && createDefinitionItem(vocabulary.pool, pool_label),
      consequence && createDefinitionItem(vocabulary.consequence, consequence.label, consequence.about),
      values.map(({ label, text }) => createDefinitionItem(label, text)),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} text
 * @param {string} [description] Displayed in small print after `text`.
 */
function createDefinitionItem(label, text, description) {
  return createElement(
    "div",
    null,
    createElement("dt", null, label),
    createElement("dd", null, text, description && createElement("small", null, description)),
  );
}
