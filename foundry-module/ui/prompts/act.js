/** The prompt for a runner's actions: those of their turn, an offered choice, a secret pick, or those at any time. */

import { createButton } from "../components/controls.js";
import { createDisclosure } from "../components/layout.js";
import { getRunnerName } from "../core/card-context.js";
import { createElement } from "../core/dom.js";
import { sendSuggestedCommand } from "../core/host.js";
import { createPromptHeading } from "./roll.js";
import { createRollForm } from "./roll-form.js";
import { getActionSource } from "./roll-source.js";

/** @import { ActionOption, CommandOption } from "../../protocol.js" */
/** @import { CardContext, OwnPrompt } from "../core/card-context.js" */

/**
 * The usual action comes first. For the GM, a prompt that play is not waiting for is inside a disclosure.
 * @param {CardContext} card
 * @param {OwnPrompt<"act">} prompt
 * @param {boolean} isPrimary Whether `prompt` has the user's next action: the usual one, or else its first.
 */
export function createActPrompt(card, prompt, isPrimary) {
  const { host, openKeys } = card;
  const { runner: runnerId, label, actions, pass_option: passOption, pick, usual } = prompt;
  if (actions.length === 0 && !passOption) return null;
  const name = getRunnerName(card, runnerId);
  const usualName = usual ? usual.action : (actions[0]?.name ?? null);

  /** @param {ActionOption} action */
  function createActionForm(action) {
    const form = createRollForm(card, getActionSource(prompt, action), isPrimary && action.name === usualName);
    if (action.checks.length > 0) {
      form.classList.add("hl-with-checks");
      form.prepend(createElement("b", null, [action.label, action.cost_label].filter(Boolean).join(" · ")));
    }
    if (pick) form.querySelector("button")?.setAttribute("aria-pressed", String(pick.action === action.name));
    return form;
  }

  /** @param {CommandOption} option */
  function createPassButton({ label, command }) {
    return createButton(label, () => sendSuggestedCommand(host, command), {
      class: `hl-roll hl-pass ${isPrimary && usualName === null ? "hl-main" : ""}`,
      "data-key": `pass-${runnerId}`,
      "aria-pressed": pick && String(pick.action === null),
    });
  }

  const renderActions = () =>
    createElement(
      "div",
      { class: "hl-options hl-actions" },
      actions
        .toSorted((first, second) => Number(second.name === usualName) - Number(first.name === usualName))
        .map(createActionForm),
      passOption && createPassButton(passOption),
    );
  if (prompt.main || !host.isGm) return [createPromptHeading(name, label), renderActions()];
  return createDisclosure(`${name}: ${label}`, renderActions, { openKeys, key: `act-${runnerId}` });
}
