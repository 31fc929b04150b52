/** The prompts for a runner's roll in a turn or a contest, and for a check that an effect has called for. */

import { createDisclosure, createHint } from "../components/layout.js";
import { getRunnerName } from "../core/card-context.js";
import { createElement } from "../core/dom.js";
import { hasRollDraft } from "./roll-draft.js";
import { createRollForm } from "./roll-form.js";
import { getRollSource } from "./roll-source.js";

/** @import { CheckPrompt, RollPrompt } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/** @param {string[]} texts Empty ones are skipped. */
export function createPromptHeading(...texts) {
  return createElement("p", { class: "hl-prompt-heading" }, texts.filter(Boolean).join(": "));
}

/**
 * In a contest the GM has a roll prompt for every runner, so all but the primary one are inside a disclosure.
 * @param {CardContext} card
 * @param {RollPrompt | CheckPrompt} prompt
 * @param {boolean} isPrimary Whether `prompt` is the user's next action.
 */
export function createRollPrompt(card, prompt, isPrimary) {
  const source = getRollSource(card, prompt);
  const name = getRunnerName(card, prompt.runner);
  const hasChecks = prompt.checks.length > 0;
  const renderContent = () => [
    (prompt.label || hasChecks) && createPromptHeading(name, prompt.label || card.host.t("card.pick_check")),
    prompt.kind === "check" && createHint(prompt.about),
    createRollForm(card, source, isPrimary),
  ];
  if (card.view.phase !== "contest" || isPrimary) return renderContent();
  const options = { startsOpen: hasRollDraft(card, source) };
  return createDisclosure(card.host.t("card.roll", { name }), renderContent, options);
}
