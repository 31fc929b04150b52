/** Keeps the runner of a hidden token out of everything that players receive. */

import { sendEngineRequest } from "../state/engine-connection.js";
import { getGmView } from "../state/gm-subscriptions.js";
import { findLinkedActor } from "./linked-actors.js";
import { parseLink } from "./links.js";
import { getHiddenLevel } from "./sheet-reader.js";

/** @import { ActorSnapshot } from "../vtt/actors.js" */

/**
 * Returns the fields that were read from a token which no longer exists. They must keep their last values, so that
 * deleting a token reveals neither a hidden runner nor the portrait behind a disguise.
 * @param {ActorSnapshot} actor
 * @param {string} link
 * @param {{ hidden?: string | null, players?: string[] }} previous The runner, or its baseline.
 * @returns {("hidden" | "portrait")[]}
 */
export function findUnknownFields(actor, link, { hidden, players }) {
  if (actor.hidden !== null || actor.ownerIds.length) return [];
  /** @type {("hidden" | "portrait")[]} */
  const fields = [];
  // An actor that has lost its owner is the GM's again, with or without a token.
  const hasLostOwner = hidden === "no" && Boolean(players?.length);
  if (!hasLostOwner) fields.push("hidden");
  if (parseLink(link).sceneId) fields.push("portrait");
  return fields;
}

/**
 * Hides each runner whose token is hidden. Await this before sending a command or posting a card: unlike a full `sync`,
 * it is not queued behind writes to sheets.
 * @param {string} chaseId
 */
export async function syncVisibility(chaseId) {
  const { runners = [], removed = [] } = getGmView(chaseId) ?? {};
  const currentRunners = runners.map(({ id, hidden, changes }) => ({ id, hidden, link: changes?.link }));
  for (const { id, hidden, link } of [...currentRunners, ...removed]) {
    const actor = hidden === "all" ? null : await findLinkedActor(link);
    if (actor && getHiddenLevel(actor) === "all") {
      await sendEngineRequest("command", { chase: chaseId, command: { do: "sync", runner: id, hidden: "all" } });
    }
  }
}
