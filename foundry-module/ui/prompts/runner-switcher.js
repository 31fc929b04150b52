/** Asks which runner acts, if play accepts a roll or an action from several of the user's runners. */

import { createButton } from "../components/controls.js";
import { createFieldset, createRow, createStack } from "../components/layout.js";
import { createPortrait } from "../components/portrait.js";
import { findRunner } from "../core/card-context.js";
import { createElement, setChildren } from "../core/dom.js";
import { readTurnDraft, writeTurnDraft } from "../core/turn-drafts.js";
import { getPromptTeam } from "./due-prompts.js";

/** @import { Prompt } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Child } from "../core/dom.js" */

const DRAFT_KEY = "acting-runner";

/**
 * Returns a button for each runner, followed by the prompts of the selected one.
 * @param {CardContext} card
 * @param {Map<number, Prompt[]>} promptsByRunner The first runner is the default.
 * @param {(prompts: Prompt[]) => Child} renderPrompts
 */
export function createRunnerSwitcher(card, promptsByRunner, renderPrompts) {
  const { host } = card;
  const runnerIds = [...promptsByRunner.keys()];
  const team = promptsByRunner.values().toArray().flat().map(getPromptTeam).find(Boolean);
  const panel = createStack();
  const buttons = runnerIds.map(createRunnerButton);

  /** @param {number} runnerId */
  function createRunnerButton(runnerId) {
    const runner = findRunner(card, runnerId) ?? { name: "", side: "" };
    const rollPrompt = promptsByRunner.get(runnerId)?.find((prompt) => prompt.kind === "roll");
    const diceLabel = team && rollPrompt && createElement("small", null, rollPrompt.plan.label);
    function selectRunner() {
      writeTurnDraft(card, DRAFT_KEY, runnerId);
      showRunner(runnerId);
    }
    const label = [createPortrait(host, runner), createElement("span", null, runner.name, diceLabel)];
    return createButton(label, selectRunner, { class: `hl-pick hl-${runner.side}`, "data-key": `actor-${runnerId}` });
  }

  /** @param {number} runnerId */
  function showRunner(runnerId) {
    for (const [index, button] of buttons.entries()) {
      button.setAttribute("aria-pressed", String(runnerIds[index] === runnerId));
    }
    setChildren(panel, renderPrompts(promptsByRunner.get(runnerId) ?? []));
  }

  const storedId = readTurnDraft(card, DRAFT_KEY);
  showRunner(runnerIds.find((runnerId) => runnerId === storedId) ?? runnerIds[0]);
  const legend = team ? host.t("card.who_rolls", { team }) : host.t("card.who_acts");
  const fieldset = createFieldset(legend, createRow(buttons));
  fieldset.classList.add("hl-actors");
  return createStack(fieldset, panel);
}
