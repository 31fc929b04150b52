/** Fetches logs and views from the engine, which redacts them as of the time of each request. */

import { LANGUAGES } from "../vtt/i18n.js";
import { isChaseActive } from "./active-chases.js";
import { engine, sendEngineRequest } from "./engine-connection.js";

/** @import { Audience, ChaseView, EntryView, Feed } from "../../protocol.js" */
/** @import { Translated } from "../vtt/i18n.js" */

/** @type {Feed[]} */
export const PLAYER_FEEDS = LANGUAGES.map((language) => ({ audience: "players", language }));

/**
 * Fetches the entries with `afterRevision` < revision <= `lastRevision`, oldest first.
 * @param {{ chase: string, audience: Audience, language?: string }} fields The fields of each `log` request.
 * @param {number} afterRevision
 * @param {number} lastRevision
 */
export async function fetchLog(fields, afterRevision, lastRevision) {
  /** @type {EntryView[][]} */
  const pages = [];
  for (let before = lastRevision + 1; before > afterRevision + 1; before = pages[0][0].revision) {
    const page = await sendEngineRequest("log", { ...fields, before });
    if (!page.length) break;
    pages.unshift(page);
  }
  return pages.flat().filter(({ revision }) => revision > afterRevision);
}

/**
 * Fetches the players' entries with `afterRevision` < revision <= `lastRevision`, in every language.
 * @param {string} chaseId
 * @param {number} afterRevision
 * @param {number} lastRevision
 * @returns {Promise<Translated<EntryView>[]>}
 */
export async function fetchTranslatedLog(chaseId, afterRevision, lastRevision) {
  const logs = await Promise.all(
    PLAYER_FEEDS.map((feed) => fetchLog({ chase: chaseId, ...feed }, afterRevision, lastRevision)),
  );
  // If a runner is hidden between two requests, the logs differ. An entry that one log lacks is omitted from all.
  const pairsByRevision = Map.groupBy(
    logs.flatMap((entries, index) => entries.map((entry) => /** @type {const} */ ([LANGUAGES[index], entry]))),
    ([, entry]) => entry.revision,
  );
  return [...pairsByRevision.values()].filter((pairs) => pairs.length === LANGUAGES.length).map(Object.fromEntries);
}

/**
 * Fetches the players' views of an archived chase, through a temporary subscription.
 * @param {string} chaseId
 */
export async function fetchArchivedViews(chaseId) {
  /** @type {Translated<ChaseView>} */
  const views = {};
  const controller = new AbortController();
  engine.client?.on(
    "update",
    (update) => {
      if (update.chase === chaseId && update.audience === "players") views[update.language] = update.view;
    },
    { signal: controller.signal },
  );
  try {
    await sendEngineRequest("watch", { chase: chaseId, feeds: PLAYER_FEEDS });
  } finally {
    controller.abort();
  }
  // If the chase was activated meanwhile, gm-subscriptions.js owns the subscription.
  if (!isChaseActive(chaseId)) await sendEngineRequest("unwatch", { chase: chaseId });
  return views;
}
