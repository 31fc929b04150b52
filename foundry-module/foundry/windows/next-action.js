/** Whose turn it is and this user's next action, small enough for the bar and for the newest chat card. */

import { createRetryMessage } from "../../ui/components/async-content.js";
import { createButton, createIconButton } from "../../ui/components/controls.js";
import { createNotice, createStack } from "../../ui/components/layout.js";
import { createElement } from "../../ui/core/dom.js";
import { preserveFocus } from "../../ui/core/focus.js";
import { reconcileChildren } from "../../ui/core/reconcile.js";
import { listDuePrompts } from "../../ui/prompts/due-prompts.js";
import { findNextControl, listPromptChildren } from "../../ui/prompts/prompt-list.js";
import { t } from "../vtt/i18n.js";
import { bindPromptCard } from "./prompt-card.js";
import { openPromptDialog } from "./prompt-dialog.js";

/** @import { Prompt } from "../../protocol.js" */
/** @import { CardContext } from "../../ui/core/card-context.js" */

/**
 * Returns whether `prompt` is a form that needs the dialog. For the GM, a proposal is only a row of buttons.
 * @param {CardContext} card
 * @param {Prompt} prompt
 */
const needsDialog = ({ host }, prompt) =>
  prompt.kind === "declare" && !prompt.command && !(host.isGm && prompt.proposed);

/**
 * Returns the prompts that wait for the user. A player also gets the choices that revise their last roll.
 * @param {CardContext} card
 */
function selectPrompts(card) {
  const revisions = card.host.isGm ? [] : card.prompts.filter(({ kind, main }) => kind === "choose" && !main);
  return [...listDuePrompts(card), ...revisions];
}

/**
 * @param {CardContext} card
 * @param {boolean} isDue Whether play is waiting for this user.
 * @param {(() => void) | null} openAllPrompts Null if the user has no prompt.
 */
function createStatusRow({ view: { status, ending } }, isDue, openAllPrompts) {
  const text = ending?.label ?? status;
  return createElement(
    "div",
    { class: `hl-next-status ${isDue ? "hl-own-turn" : ""}` },
    createElement("p", { class: "hl-status-line", title: text }, text),
    openAllPrompts && createIconButton("more", t("vtt_all_options"), openAllPrompts, { "data-key": "all-options" }),
  );
}

/**
 * Returns an element that updates itself.
 * @param {string} chaseId
 */
export function createNextAction(chaseId) {
  const element = createElement("div", { class: "hl-next hl-scope", tabindex: -1 });
  const promptList = createElement("fieldset", { class: "hl-prompts hl-stack" });
  /** @type {CardContext | undefined} */
  let previousCard;
  bindPromptCard(chaseId, element, (card, resolver) => {
    if (card !== previousCard) promptList.replaceChildren();
    previousCard = card;
    const { host, view } = card;
    const { offlineReason } = host;
    const openAllPrompts = card.prompts.length && offlineReason === null ? () => openPromptDialog(chaseId, card) : null;
    const prompts = selectPrompts(card);
    const isDue = prompts.some(({ main }) => main);
    const hasForm = prompts.some((prompt) => needsDialog(card, prompt));
    const formLabel = t(host.isGm ? "vtt_declare" : "vtt_propose");
    const declaration = view.terms;
    const summary = declaration && [declaration.pool_label, declaration.consequence?.label, declaration.story];
    const summaryText = (view.ending?.lines ?? summary ?? []).filter(Boolean).join(view.ending ? " " : " · ");
    const error = resolver.getError();
    card.prompts = prompts.filter((prompt) => !needsDialog(card, prompt));
    promptList.disabled = offlineReason !== null;

    function renderChildren() {
      reconcileChildren(promptList, [
        hasForm && ["form", () => createButton(formLabel, () => openPromptDialog(chaseId, card), { class: "hl-main" })],
        ...listPromptChildren(card),
      ]);
      reconcileChildren(element, [
        [[view.status, view.ending, isDue, !openAllPrompts], () => createStatusRow(card, isDue, openAllPrompts)],
        summaryText !== "" && [
          ["summary", summaryText],
          () => createElement("p", { class: "hl-soft hl-next-summary", title: summaryText }, summaryText),
        ],
        offlineReason !== null && [offlineReason, () => createNotice(offlineReason)],
        error !== null && [String(error), () => createStack(createRetryMessage(host, error, resolver.retryRequest))],
        ["prompts", () => promptList],
      ]);
    }
    preserveFocus(element, renderChildren, {
      getFallback: () => findNextControl(promptList) ?? element,
    });
  });
  return element;
}
