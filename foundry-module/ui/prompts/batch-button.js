/** The button that answers for all of the GM's own runners: in a contest, with their guesses, or in a turn. */

import { createButton } from "../components/controls.js";
import { findRunner, getPromptRunnerId } from "../core/card-context.js";
import { sendSuggestedCommand } from "../core/host.js";
import { getPromptTeam, getUsualCommand, hasPlayer } from "./due-prompts.js";
import { hasRollDraft, sendDraftRoll, sendStoredDraft } from "./roll-draft.js";
import { getActionSource, getRollSource } from "./roll-source.js";

/** @import { Prompt } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { KeyedChild } from "../core/reconcile.js" */

/**
 * Returns false unless the button can save a click.
 * @param {CardContext} card
 * @param {Prompt[]} duePrompts The prompts that wait for the GM.
 * @returns {KeyedChild | false}
 */
export function createBatchButtonChild(card, duePrompts) {
  const { host, view } = card;
  if (view.phase === "contest") {
    return createSimultaneousChild(card, duePrompts, "roll", (runnerId) => sendDraftRoll(card, runnerId));
  }
  if (duePrompts.some(({ kind }) => kind === "guess")) {
    /** @param {number} runner */
    const passGuess = (runner) => host.sendCommand({ do: "guess", runner, successes: null });
    return createSimultaneousChild(card, duePrompts, "guess", passGuess);
  }
  const prompt = findUsualPrompt(duePrompts);
  if (!prompt) return false;
  const nextRunner = findRunner(card, view.order[1]);
  const hasMoreInput = prompt.kind !== "roll" || duePrompts.length > 1 || nextRunner?.players.length === 0;
  const properties = { class: "hl-batch", "data-key": "play-all" };
  const renderButton = () => createButton(host.t("card.all_play"), () => sendUsualCommands(card), properties);
  return hasMoreInput && ["play-all", renderButton];
}

/**
 * Returns the button for rolls or guesses that are made at the same time, or false if there are fewer than two.
 * @param {CardContext} card
 * @param {Prompt[]} duePrompts
 * @param {"roll" | "guess"} kind
 * @param {(runnerId: number) => Promise<unknown>} sendAnswer
 * @returns {KeyedChild | false}
 */
function createSimultaneousChild({ host }, duePrompts, kind, sendAnswer) {
  const prompts = duePrompts.filter((prompt) => prompt.kind === kind);
  const alternatives = Map.groupBy(prompts, (prompt) => getPromptTeam(prompt) ?? prompt);
  const runnerIds = [...alternatives.values()].flatMap(([prompt]) => getPromptRunnerId(prompt) ?? []);

  async function sendAnswers() {
    for (const runnerId of runnerIds) await sendAnswer(runnerId);
  }

  const renderButton = () =>
    createButton(host.t(`card.all_${kind}`), sendAnswers, { class: kind === "roll" ? "hl-main" : "" });
  return runnerIds.length > 1 && [[kind, runnerIds], renderButton];
}

/**
 * Returns the first prompt that play waits for, that no player can answer, and that has a usual command.
 * @param {Prompt[]} prompts
 */
function findUsualPrompt(prompts) {
  return prompts.find((prompt) => prompt.main && getUsualCommand(prompt) && !hasPlayer(prompt, prompts));
}

/**
 * Sends usual commands until play waits for a player or for a declaration. A roll with a draft uses that draft.
 * @param {CardContext} card
 */
async function sendUsualCommands(card) {
  const { host } = card;
  for (;;) {
    // The host may update `card` later than it answers a command, or not at all if it has replaced the card.
    const prompt = findUsualPrompt((await host.sendRequest("own_prompts")).prompts);
    const command = prompt && getUsualCommand(prompt);
    if (!command) return;
    const source = findUsualSource(card, prompt);
    if (source && hasRollDraft(card, source)) await sendStoredDraft(card, source);
    else await sendSuggestedCommand(host, command);
  }
}

/**
 * @param {CardContext} card
 * @param {Prompt} prompt
 */
function findUsualSource(card, prompt) {
  if (prompt.kind === "roll" || prompt.kind === "check") return getRollSource(card, prompt);
  const action = prompt.kind === "act" && prompt.actions.find(({ name }) => name === prompt.usual?.action);
  return action && getActionSource(prompt, action);
}
