/** The user's selections for a roll, and the plan and the command that result from them. */

import { findPrompt, getRunnerName } from "../core/card-context.js";
import { notifySubscribers } from "../core/card-events.js";
import { sendSuggestedCommand } from "../core/host.js";
import { deleteTurnDraft, readTurnDraft, writeTurnDraft } from "../core/turn-drafts.js";
import { getRollSource } from "./roll-source.js";

/** @import { PlanView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */
/** @import { RollSource } from "./roll-source.js" */

/**
 * @typedef {object} RollDraft
 * @property {string | null} pool Null selects the pool of the source.
 * @property {number | null} victim Null selects the victim of the source's command.
 * @property {Record<string, { label: string, count: number }>} choices The selected choices, such as spending
 *   Willpower, by name. The label is stored so that a choice can be named after it becomes unavailable.
 * @property {string} faces The faces of real dice, as typed.
 */

/**
 * @typedef {object} ResolvedChoices
 * @property {PlanView | null} basePlan The plan with no choice applied. It lists the available choices.
 * @property {string[]} choiceNames The name of each selected and available choice, once for each use.
 * @property {string[]} droppedLabels The labels of the selected choices that are not available.
 */

/**
 * @param {CardContext} card
 * @param {RollSource} source
 * @returns {Partial<RollDraft> | null}
 */
function readStoredDraft(card, source) {
  return readTurnDraft(card, source.draftKey);
}

/**
 * @param {CardContext} card
 * @param {RollSource} source
 */
export function hasRollDraft(card, source) {
  return readStoredDraft(card, source) !== null;
}

/**
 * Returns the draft for `source`, without a pool, victim or faces that the source no longer allows.
 * @param {CardContext} card
 * @param {RollSource} source
 * @returns {RollDraft}
 */
export function readRollDraft(card, source) {
  const { pool = null, victim, choices = {}, faces = "" } = readStoredDraft(card, source) ?? {};
  return {
    pool: source.allowsOtherPools ? pool : null,
    victim: source.action?.victims.find((victimId) => victimId === victim) ?? null,
    choices,
    faces: source.allowsFaces ? faces : "",
  };
}

/**
 * @param {CardContext} card
 * @param {RollSource} source
 * @param {Partial<RollDraft>} changes
 */
export function updateRollDraft(card, source, changes) {
  writeTurnDraft(card, source.draftKey, { ...readStoredDraft(card, source), ...changes });
}

/**
 * @param {Host} host
 * @param {RollSource} source
 * @param {Pick<RollDraft, "pool" | "victim">} draft
 * @param {string[]} choiceNames
 */
export function requestPlan(host, { runner, action, command }, { pool, victim }, choiceNames) {
  const actionFields = action && { action: action.name, victim: victim ?? /** @type {number} */ (command.victim) };
  return host.sendRequest("plan", { runner, ...actionFields, pool, use: choiceNames });
}

/**
 * Limits the choices of `draft` to those that are available. Requests a plan only if that of `source` is insufficient.
 * @param {CardContext} card
 * @param {RollSource} source
 * @param {RollDraft} draft
 */
export async function resolveChoices({ host }, source, draft) {
  const selections = Object.entries(draft.choices);
  const needsRequest = draft.pool !== null || draft.victim !== null || (source.isPending && selections.length > 0);
  const basePlan = source.plan && needsRequest ? await requestPlan(host, source, draft, []) : source.plan;
  /** @type {ResolvedChoices} */
  const resolved = { basePlan, choiceNames: [], droppedLabels: [] };
  for (const [name, { label, count }] of selections) {
    const useCount = Math.min(count, basePlan?.choices.find((choice) => choice.name === name)?.max_uses ?? 0);
    resolved.choiceNames.push(...Array(useCount).fill(name));
    if (useCount < count) resolved.droppedLabels.push(count > 1 ? `${label} ×${count - useCount}` : label);
  }
  return resolved;
}

/**
 * @param {Host} host
 * @param {string[]} droppedLabels
 */
export function formatDroppedChoices(host, droppedLabels) {
  return host.t("card.choices_dropped", { choices: droppedLabels.join(", ") });
}

/**
 * Returns the typed faces of real dice, or null if `text` has none.
 * @param {Host} host
 * @param {string} text
 * @throws {Error} If `text` contains anything but whole numbers and separators.
 */
export function parseFaces(host, text) {
  const faceTexts = text.split(/[\s,;]+/).filter(Boolean);
  if (!faceTexts.every((faceText) => /^\d+$/.test(faceText))) throw new Error(host.t("card.faces_wrong"));
  return faceTexts.length > 0 ? faceTexts.map(Number) : null;
}

/**
 * Sends the command of `source` with `draft` applied, and deletes the draft after the engine accepts it.
 * @param {CardContext} card
 * @param {RollSource} source
 * @param {RollDraft} draft
 * @param {string[]} choiceNames From `resolveChoices`.
 */
export async function sendRoll(card, source, { pool, victim, faces }, choiceNames) {
  const { host } = card;
  await sendSuggestedCommand(host, {
    ...source.command,
    ...(pool !== null && { pool }),
    ...(victim !== null && { victim }),
    use: choiceNames,
    faces: parseFaces(host, faces),
  });
  deleteTurnDraft(card, source.draftKey);
  // After a tied contest or a repeatable action the same form is reused, so it must read the empty draft.
  notifySubscribers(card);
}

/**
 * Sends the stored draft of `source` without its form.
 * @param {CardContext} card
 * @param {RollSource} source
 * @throws {Error} If a choice in the draft is no longer available.
 */
export async function sendStoredDraft(card, source) {
  const draft = readRollDraft(card, source);
  const { choiceNames, droppedLabels } = await resolveChoices(card, source, draft);
  if (droppedLabels.length > 0) {
    throw new Error(`${getRunnerName(card, source.runner)}. ${formatDroppedChoices(card.host, droppedLabels)}`);
  }
  await sendRoll(card, source, draft, choiceNames);
}

/**
 * Makes the runner's roll for the turn or the contest with their stored draft. Does nothing if they have no such roll.
 * @param {CardContext} card
 * @param {number} runnerId
 */
export async function sendDraftRoll(card, runnerId) {
  const prompt = findPrompt(card, "roll", runnerId);
  if (prompt) await sendStoredDraft(card, getRollSource(card, prompt));
}
