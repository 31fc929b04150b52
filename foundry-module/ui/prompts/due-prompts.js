/** Decides which prompts wait for this user. */

/** @import { ActPrompt, CheckPrompt, Prompt, RollPrompt } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * Returns whether `prompt` asks one runner to roll or to take an action.
 * @param {Prompt} prompt
 * @returns {prompt is RollPrompt | ActPrompt | CheckPrompt}
 */
export function isTurnPrompt(prompt) {
  return ["roll", "act", "check"].includes(prompt.kind);
}

/**
 * Returns the command that the ruleset's policy sends in answer to `prompt`, or null.
 * @param {Prompt} prompt
 */
export function getUsualCommand(prompt) {
  return "usual" in prompt ? prompt.usual : null;
}

/**
 * Returns the name of the team that any one of several prompts answers for, or null.
 * @param {Prompt} prompt
 */
export function getPromptTeam(prompt) {
  return "team" in prompt ? prompt.team : null;
}

/**
 * Returns whether a player can answer `prompt`, or can make its team's roll or guess in its place.
 * @param {Prompt} prompt
 * @param {Prompt[]} prompts All the prompts of the view.
 */
export function hasPlayer(prompt, prompts) {
  const team = getPromptTeam(prompt);
  const alternatives = team ? prompts.filter((other) => getPromptTeam(other) === team) : [prompt];
  return alternatives.some(({ players }) => players.length > 0);
}

/**
 * Returns the prompts that wait for this user. The GM rolls, acts or guesses for a player only if that player is
 * absent, so those prompts are not due for the GM.
 * @param {Pick<CardContext, "host" | "prompts">} card
 */
export function listDuePrompts({ host, prompts }) {
  /** @param {Prompt} prompt */
  const isPlayerTask = (prompt) => (isTurnPrompt(prompt) || prompt.kind === "guess") && hasPlayer(prompt, prompts);
  return prompts.filter((prompt) => prompt.main && !(host.isGm && isPlayerTask(prompt)));
}
