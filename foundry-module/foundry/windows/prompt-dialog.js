/** A dialog with all of the user's prompts in full, for the forms that do not fit in the bar. */

import { openDialog } from "../../ui/components/dialog.js";
import { createNotice } from "../../ui/components/layout.js";
import { getPromptRunnerId } from "../../ui/core/card-context.js";
import { createElement } from "../../ui/core/dom.js";
import { preserveFocus } from "../../ui/core/focus.js";
import { reconcileChildren } from "../../ui/core/reconcile.js";
import { listDuePrompts } from "../../ui/prompts/due-prompts.js";
import { listPromptChildren } from "../../ui/prompts/prompt-list.js";
import { getDisplayState } from "../display-state.js";
import { registerRenderer } from "../state/render-scheduler.js";
import { bindPromptCard } from "./prompt-card.js";

/** @import { CardContext } from "../../ui/core/card-context.js" */

/**
 * Identifies what the user is being asked for.
 * @param {CardContext} card
 */
function getTaskKey(card) {
  const { leg, turn, phase } = card.view;
  return JSON.stringify([
    leg,
    turn,
    phase,
    listDuePrompts(card).map((prompt) => [prompt.kind, getPromptRunnerId(prompt)]),
  ]);
}

/**
 * The dialog closes once the user's task has changed. What was typed in it remains as a draft.
 * @param {string} chaseId
 * @param {CardContext} opener
 */
export function openPromptDialog(chaseId, { host, element: owner, view }) {
  openDialog(host, owner, view.turn_label || view.name, (closeDialog) => {
    const element = createElement("fieldset", { class: "hl-prompts hl-stack" });
    /** @type {string | undefined} */
    let initialTaskKey;
    bindPromptCard(chaseId, element, (card) => {
      initialTaskKey ??= getTaskKey(card);
      if (getTaskKey(card) !== initialTaskKey || !card.prompts.length) return closeDialog();
      const { offlineReason } = card.host;
      element.disabled = offlineReason !== null;
      preserveFocus(element, () =>
        reconcileChildren(element, [
          offlineReason !== null && [offlineReason, () => createNotice(offlineReason)],
          [card.view.status, () => createElement("p", { class: "hl-status-line" }, card.view.status)],
          ...listPromptChildren(card),
        ]),
      );
    });
    registerRenderer(element, () => getDisplayState(chaseId).view || closeDialog());
    return element;
  });
}
