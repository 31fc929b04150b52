/** Requests the private fields of a player's prompts, which the view shared by all players cannot contain. */

import { findPrompt, getPromptRunnerId } from "../core/card-context.js";
import { canAct } from "../core/host.js";

/** @import { ChaseView, OwnPrompts, Prompt } from "../../protocol.js" */
/** @import { OwnPrompt } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */

/**
 * Returns the private fields of an earlier revision's prompt that determine a form's layout. Reusing them until the new
 * ones arrive avoids rebuilding the form at each revision.
 * @param {Prompt} prompt
 * @param {Prompt | undefined} earlierPrompt
 * @returns {object}
 */
function getRetainedFields(prompt, earlierPrompt) {
  if (earlierPrompt?.kind === "roll") return { other_pools: earlierPrompt.other_pools, usual: earlierPrompt.usual };
  if (earlierPrompt?.kind !== "act" || prompt.kind !== "act" || earlierPrompt.secret !== prompt.secret) return {};
  const { actions, pass_option, pick, usual } = earlierPrompt;
  return { actions, pass_option, pick, usual };
}

/**
 * @param {Host} host
 * @param {() => void} onSettled Called when a request has succeeded or failed.
 */
export function createPromptResolver(host, onSettled) {
  /** @type {OwnPrompts | undefined} */
  let response;
  /** @type {number | undefined} */
  let requestedRevision;
  /** @type {unknown} */
  let requestError = null;

  /** @param {Prompt} prompt */
  const isPrivate = (prompt) => !host.isGm && "private" in prompt && prompt.private;

  /** @param {number} revision */
  async function requestPrompts(revision) {
    requestedRevision = revision;
    requestError = null;
    try {
      const result = await host.sendRequest("own_prompts");
      if (requestedRevision === revision) response = result;
    } catch (error) {
      if (requestedRevision === revision) requestError = error;
    }
    onSettled();
  }

  return {
    /**
     * Returns the prompts that the user may act on, and requests any missing private fields.
     * @param {ChaseView} view
     * @returns {OwnPrompt[]}
     */
    resolvePrompts({ revision, prompts }) {
      const ownPrompts = prompts.filter((prompt) => canAct(host, prompt));
      if (host.offlineReason !== null || !ownPrompts.some(isPrivate)) {
        requestedRevision = undefined;
        requestError = null;
      } else if (requestedRevision !== revision) {
        requestPrompts(revision);
      }
      const isPending = response?.revision !== revision;
      return ownPrompts.map((prompt) => {
        if (!isPrivate(prompt)) return prompt;
        const privatePrompt = response && findPrompt(response, prompt.kind, getPromptRunnerId(prompt));
        if (!isPending) return privatePrompt ?? prompt;
        return { ...prompt, ...getRetainedFields(prompt, privatePrompt), isPending };
      });
    },
    /** Returns the error of the latest request, or null. */
    getError: () => requestError,
    retryRequest: () => requestedRevision !== undefined && requestPrompts(requestedRevision),
  };
}
