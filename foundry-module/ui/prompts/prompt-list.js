/** Selects and orders the prompts that the card displays, and renders each by its kind. */

import { createButton } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createDisclosure, createRow } from "../components/layout.js";
import { findRunner, getPromptRunnerId, getRunnerName } from "../core/card-context.js";
import { createElement } from "../core/dom.js";
import { getDraftContext } from "../core/turn-drafts.js";
import { createConditionsForm } from "../forms/conditions-form.js";
import { createActPrompt } from "./act.js";
import { createBatchButtonChild } from "./batch-button.js";
import { createChoosePrompt } from "./choose.js";
import { createDeclarePrompt } from "./declare.js";
import { getUsualCommand, isTurnPrompt, listDuePrompts } from "./due-prompts.js";
import { createGuessPrompt } from "./guess.js";
import { createProposalReview } from "./proposal-review.js";
import { createRollPrompt } from "./roll.js";
import { createEdgePrompt, createMarkPrompt } from "./runner-pickers.js";
import { createRunnerSwitcher } from "./runner-switcher.js";
import { createTeamChanges } from "./team-changes.js";

/** @import { ChaseView, Prompt } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { KeyedChild } from "../core/reconcile.js" */

/**
 * Returns the displayed prompts: first those that wait for this user, then those that wait for another, then the
 * optional ones.
 * @param {CardContext} card
 * @returns {(KeyedChild | false)[]}
 */
export function listPromptChildren(card) {
  const { host, view } = card;
  const duePrompts = listDuePrompts(card);
  const batchButton = host.isGm && createBatchButtonChild(card, duePrompts);
  const isBatchPrimary = batchButton && view.phase === "contest";

  /** @param {Prompt} prompt */
  function getSortRank(prompt) {
    if (!prompt.main) return 4;
    return (duePrompts.includes(prompt) ? 0 : 2) + (getUsualCommand(prompt) ? 0 : 1);
  }

  /**
   * @param {Prompt[]} prompts The first is the user's next action, if it is due.
   * @returns {KeyedChild[]}
   */
  const listChildren = (prompts) =>
    prompts.map((prompt, index) => {
      const isPrimary = index === 0 && duePrompts.includes(prompt) && !isBatchPrimary;
      return createPromptChild(card, prompt, isPrimary);
    });

  const prompts = card.prompts
    .filter((prompt) => prompt.main || isOptionalPromptDisplayed(view, prompt))
    .toSorted((first, second) => getSortRank(first) - getSortRank(second));
  const teamPrompts = prompts.filter((prompt) => prompt.kind === "team");
  const turnPrompts = view.phase === "contest" ? [] : prompts.filter(isTurnPrompt).filter(({ main }) => main);
  const promptsByRunner = Map.groupBy(turnPrompts, ({ runner }) => runner);
  /** @type {Prompt[]} */
  const switchedPrompts = promptsByRunner.size > 1 ? turnPrompts : [];
  const otherPrompts = prompts.filter((prompt) => prompt.kind !== "team" && !switchedPrompts.includes(prompt));
  const otherChildren = listChildren(otherPrompts);
  const optionalChildren = otherChildren.splice(otherPrompts.filter(({ main }) => main).length);
  const switcherKey = [
    [...promptsByRunner.values()].map((runnerPrompts) => listChildren(runnerPrompts).map(([key]) => key)),
    turnPrompts.map((prompt) => prompt.kind === "roll" && prompt.team && prompt.plan.label),
  ];
  const renderSwitcher = () =>
    createRunnerSwitcher(card, promptsByRunner, (runnerPrompts) =>
      listChildren(runnerPrompts).map(([, render]) => render()),
    );
  return [
    isBatchPrimary && batchButton,
    switchedPrompts.length > 0 && [switcherKey, renderSwitcher],
    ...otherChildren,
    !isBatchPrimary && batchButton,
    ...optionalChildren,
    teamPrompts.length > 0 && [
      [teamPrompts, teamPrompts.map(({ runner }) => getRunnerName(card, runner))],
      () => createPromptElement("team", createTeamChanges(card, teamPrompts)),
    ],
  ];
}

/**
 * Returns the visible button of the user's next action or, if there is none, the first for any roll or action.
 * @param {HTMLElement} promptList
 */
export function findNextControl(promptList) {
  const buttons = [...promptList.querySelectorAll("button")].filter((button) => button.checkVisibility());
  return buttons.find((button) => button.matches(".hl-main")) ?? buttons.find((button) => button.matches(".hl-roll"));
}

/**
 * Returns whether the card displays a prompt that play is not waiting for. The Edge and marks are in the menus instead.
 * @param {ChaseView} view
 * @param {Prompt} prompt
 */
function isOptionalPromptDisplayed({ phase }, { kind }) {
  return phase === "choose" ? kind === "worsen" : kind !== "edge" && kind !== "mark";
}

/**
 * @param {Prompt["kind"]} kind
 * @param {Child} content
 */
function createPromptElement(kind, content) {
  return createElement("div", { class: "hl-prompt hl-scope", "data-prompt": kind }, content);
}

/**
 * @param {CardContext} card
 * @param {Prompt} prompt
 * @param {boolean} isPrimary Whether `prompt` is the user's next action.
 * @returns {KeyedChild}
 */
function createPromptChild(card, prompt, isPrimary) {
  const runner = findRunner(card, getPromptRunnerId(prompt));
  const key = [prompt.kind, runner?.id, runner?.name, getDraftContext(card), getLayoutKey(card, prompt, isPrimary)];
  return [key, () => createPromptElement(prompt.kind, renderPrompt(card, prompt, isPrimary))];
}

/**
 * Returns the data whose change requires a new element for `prompt`. The forms handle all other changes themselves,
 * which preserves the focus and a click in progress.
 * @param {CardContext} card
 * @param {Prompt} prompt
 * @param {boolean} isPrimary
 */
function getLayoutKey({ host, view }, prompt, isPrimary) {
  switch (prompt.kind) {
    case "declare":
      return host.isGm && prompt.proposed && prompt.start;
    case "guess":
      return host.isGm ? [prompt.main, prompt.players] : prompt.main;
    case "roll":
      return [view.phase, isPrimary, prompt.other_pools, prompt.faces, prompt.label, prompt.checks.length > 0];
    case "check":
      return [isPrimary, prompt.faces, prompt.label, prompt.about];
    case "act": {
      const { main, label, pass_option, pick, faces, usual } = prompt;
      const actions = prompt.actions.map(({ plan, checks, victims, ...fields }) => {
        const victimNames = victims.map((victimId) => [victimId, findRunner({ view }, victimId)?.name]);
        return [fields, plan === null, checks.length > 0, victimNames];
      });
      return [isPrimary, main, label, actions, pass_option, pick, faces, usual?.action];
    }
    case "edge":
      return [prompt, view.runners.map(({ name, status }) => [name, status])];
    default:
      return prompt;
  }
}

/**
 * @param {CardContext} card
 * @param {Prompt} prompt
 * @param {boolean} isPrimary
 */
function renderPrompt(card, prompt, isPrimary) {
  const { host, view } = card;
  switch (prompt.kind) {
    case "edge":
      return createEdgePrompt(card, prompt);
    case "declare":
      return prompt.proposed && host.isGm ? createProposalReview(card, prompt.start) : createDeclarePrompt(card);
    case "guess":
      return createGuessPrompt(card, prompt);
    case "roll":
    case "check":
      return createRollPrompt(card, prompt, isPrimary);
    case "act":
      return createActPrompt(card, prompt, isPrimary);
    case "choose":
      return prompt.answers.length > 0 && createChoosePrompt(card, prompt);
    case "worsen": {
      const summary = host.t("card.worsen", { name: getRunnerName(card, prompt.runner) });
      return createDisclosure(summary, () => createConditionsForm(card, prompt.runner));
    }
    case "mark":
      return createMarkPrompt(card, prompt);
    case "leg": {
      const label = [createIcon("chevrons"), view.vocabulary.next_leg];
      return createRow(createButton(label, () => host.sendCommand({ do: "leg" })));
    }
  }
}
