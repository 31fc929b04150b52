/** The state that the parts of one chase card share, and lookups in it. */

import { registerCard } from "./card-events.js";

/** @import { ChaseView, Form, Prompt, RunnerView } from "../../protocol.js" */
/** @import { Host } from "./host.js" */

/**
 * A prompt that the user may act on. `isPending` is true until its private fields have arrived.
 * @template {Prompt["kind"]} [Kind=Prompt["kind"]]
 * @typedef {Extract<Prompt, { kind: Kind }> & { isPending?: boolean }} OwnPrompt
 */

/**
 * @typedef {object} CardContext
 * @property {Host} host
 * @property {HTMLElement} element The card's root element.
 * @property {ChaseView} view The latest view. It is replaced at each update, so read it at the time of use.
 * @property {OwnPrompt[]} prompts The prompts of `view` that the user may act on, with their private fields.
 * @property {string} version Changes whenever the result of a request about the chase may have changed.
 * @property {() => Promise<Form>} loadRules Returns the form schema of the chase's ruleset, cached by digest.
 * @property {Set<string>} openKeys The keys of the disclosures that the user has opened.
 * @property {Map<number, number | null>} renderedTotals Each runner's total at the previous render, by runner id.
 */

/** Thrown by a `load` function when the subject of a form no longer exists. An undo can restore it. */
export class NotApplicableError extends Error {}

/**
 * @param {Host} host
 * @param {HTMLElement} element The card's root element.
 * @param {ChaseView} view The first view.
 */
export function createCardContext(host, element, view) {
  /** @type {Form | undefined} */
  let cachedRules;
  /** @type {CardContext} */
  const card = {
    host,
    element,
    view,
    prompts: [],
    version: "",
    async loadRules() {
      if (!cachedRules || cachedRules.digest !== card.view.digest) cachedRules = await host.sendRequest("chase_form");
      return cachedRules;
    },
    openKeys: new Set(),
    renderedTotals: new Map(),
  };
  registerCard(card);
  return card;
}

/**
 * Returns undefined for a prompt that is not about one runner.
 * @param {Prompt} prompt
 */
export function getPromptRunnerId(prompt) {
  return "runner" in prompt ? prompt.runner : undefined;
}

/**
 * @template {Prompt["kind"]} Kind
 * @param {Pick<CardContext, "prompts">} card
 * @param {Kind} kind
 * @param {number} [runnerId] Required for the kinds of prompt that are about one runner.
 */
export function findPrompt({ prompts }, kind, runnerId) {
  const match = prompts.find((prompt) => prompt.kind === kind && getPromptRunnerId(prompt) === runnerId);
  return /** @type {OwnPrompt<Kind> | undefined} */ (match);
}

/**
 * @param {Pick<CardContext, "view">} card
 * @param {number | null | undefined} runnerId
 */
export function findRunner({ view }, runnerId) {
  return view.runners.find(({ id }) => id === runnerId);
}

/**
 * @param {Pick<CardContext, "view">} card
 * @param {Pick<RunnerView, "team">} runner
 */
export function findRunnerTeam({ view }, { team }) {
  return view.teams.find(({ name }) => name === team);
}

/**
 * Returns "" if the view has no such runner.
 * @param {CardContext} card
 * @param {number} runnerId
 */
export function getRunnerName(card, runnerId) {
  return findRunner(card, runnerId)?.name ?? "";
}

/**
 * Returns a getter for the runner's current view. The getter throws `NotApplicableError` while the runner is removed.
 * @param {CardContext} card
 * @param {number} runnerId
 */
export function trackRunner(card, runnerId) {
  let name = getRunnerName(card, runnerId);
  let isMissing = false;
  return () => {
    const runner = findRunner(card, runnerId);
    // After an undone `add`, the next runner to be added gets the same id.
    isMissing = !runner || (isMissing && runner.name !== name);
    if (!runner || isMissing) throw new NotApplicableError(card.host.t("tool.runner_gone", { name }));
    name = runner.name;
    return runner;
  };
}
