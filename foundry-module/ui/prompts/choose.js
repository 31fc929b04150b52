/** The prompt that selects what a roll's outcome does, revises that selection, or rerolls dice. */

import { createButton } from "../components/controls.js";
import { createFieldset, createRow } from "../components/layout.js";
import { getRunnerName } from "../core/card-context.js";
import { createElement } from "../core/dom.js";
import { sendSuggestedCommand } from "../core/host.js";
import { createRerollForm } from "./reroll.js";

/** @import { ChoosePrompt } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * @param {CardContext} card
 * @param {ChoosePrompt} prompt If play is waiting for it, its first answer is styled as the default.
 */
export function createChoosePrompt(card, prompt) {
  const { host } = card;
  const { runner: runnerId, answers, main: isRequired } = prompt;
  const rerollForms = answers.map((answer) => answer.reroll && createRerollForm(card, prompt, answer, answer.reroll));
  const buttons = answers
    .filter(({ reroll }) => !reroll)
    .map(({ label, about, command }, index) => {
      const content = [label, isRequired && about && createElement("small", null, about)];
      return createButton(content, () => sendSuggestedCommand(host, command), {
        class: isRequired ? `hl-answer ${index === 0 ? "hl-main" : ""}` : "hl-small",
        title: about || null,
      });
    });
  const legend = host.t(isRequired ? "card.choose" : "card.instead", { name: getRunnerName(card, runnerId) });
  return createFieldset(legend, buttons.length > 0 && createRow(buttons), rerollForms);
}
