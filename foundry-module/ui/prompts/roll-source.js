/** The common form of whatever a runner can roll: a turn or a contest, a check, or an action. */

import { findPrompt } from "../core/card-context.js";

/** @import { ActionOption, CheckOption, PlanView } from "../../protocol.js" */
/** @import { CardContext, OwnPrompt } from "../core/card-context.js" */

/**
 * @typedef {object} RollSource
 * @property {string} draftKey
 * @property {number} runner
 * @property {Record<string, unknown>} command The command to send if the draft is empty.
 * @property {PlanView | null} plan The plan of `command`. Null for an action without a roll.
 * @property {CheckOption[]} checks The checks of the runner's location, if the roll uses one.
 * @property {ActionOption | null} action
 * @property {boolean} allowsOtherPools
 * @property {boolean} allowsFaces
 * @property {boolean} isPending As in `OwnPrompt`.
 */

/**
 * Returns the source of a roll or check prompt.
 * @param {Pick<CardContext, "view">} card
 * @param {OwnPrompt<"roll" | "check">} prompt
 * @returns {RollSource}
 */
export function getRollSource({ view }, prompt) {
  const { runner, plan, checks, faces: allowsFaces, isPending = false } = prompt;
  const fields = { runner, plan, checks, action: null, allowsFaces, isPending };
  if (prompt.kind === "check") {
    return { ...fields, draftKey: `check-${runner}-${prompt.label}`, command: prompt.command, allowsOtherPools: false };
  }
  // A contest and the turn after it have the same draft context, so the key distinguishes them.
  const draftKey = `${view.phase === "contest" ? "contest" : "roll"}-${runner}`;
  return { ...fields, draftKey, command: { do: "roll", runner }, allowsOtherPools: prompt.other_pools };
}

/**
 * @param {OwnPrompt<"act">} prompt
 * @param {ActionOption} action One of `prompt.actions`.
 * @returns {RollSource}
 */
export function getActionSource({ runner, faces, isPending = false }, action) {
  const { name, command, plan, checks } = action;
  const draftKey = `act-${runner}-${name}`;
  const allowsFaces = faces && plan !== null;
  return { draftKey, runner, command, plan, checks, action, allowsOtherPools: false, allowsFaces, isPending };
}

/**
 * Returns the source in the card's latest prompts that has the draft key of `source`, or else `source` itself.
 * @param {CardContext} card
 * @param {RollSource} source
 */
export function refreshRollSource(card, source) {
  const actPrompt = findPrompt(card, "act", source.runner);
  const sources = [
    ...[findPrompt(card, "roll", source.runner), findPrompt(card, "check", source.runner)].flatMap((prompt) =>
      prompt ? getRollSource(card, prompt) : [],
    ),
    ...(actPrompt?.actions.map((action) => getActionSource(actPrompt, action)) ?? []),
  ];
  return sources.find(({ draftKey }) => draftKey === source.draftKey) ?? source;
}
