/** Runs in the relay: redacts the chat cards of an archived chase that has been changed at the browser table. */

import { getActiveChaseIds, isChaseActive, onActiveChasesChanged } from "../state/active-chases.js";
import { engine, onLobbyChanged, onRoleChanged } from "../state/engine-connection.js";
import { fetchArchivedViews } from "../state/log-queries.js";
import { listPostedCards } from "../vtt/chat.js";
import { selectTranslation } from "../vtt/i18n.js";
import { redactEntryCards, updateLiveCards } from "./card-updates.js";
import { enqueueWrite } from "./publisher.js";

/** By chase id, the `played` time that this tab has checked since it became the relay. @type {Map<string, string>} */
const checkedTimes = new Map();

/**
 * @param {string} chaseId
 * @param {string} played The time of the chase's last change, from the lobby.
 */
async function redactArchivedChase(chaseId, played) {
  const isCurrent = () => engine.isRelay && checkedTimes.get(chaseId) === played && !isChaseActive(chaseId);
  if (!isCurrent()) return;
  const views = await fetchArchivedViews(chaseId);
  await redactEntryCards(chaseId, selectTranslation(views), isCurrent);
  if (isCurrent()) await updateLiveCards(chaseId, { last: views, played });
}

async function checkArchivedChases() {
  if (!engine.isRelay || !engine.lobby) return;
  for (const chaseId of getActiveChaseIds()) checkedTimes.delete(chaseId);
  const uncheckedChases = engine.lobby.chases.filter(
    ({ chase, played }) => !isChaseActive(chase) && checkedTimes.get(chase) !== played,
  );
  if (!uncheckedChases.length) return;
  for (const { chase, played } of uncheckedChases) checkedTimes.set(chase, played);
  const cardsByChase = Map.groupBy(listPostedCards(), ({ card }) => card.chase);
  for (const { chase, played } of uncheckedChases) {
    const cards = cardsByChase.get(chase)?.map(({ card }) => card);
    if (!cards) continue;
    const liveCards = cards.filter((card) => card.kind === "chase");
    if (liveCards.length && liveCards.every((card) => card.played === played)) continue;
    // Only one job is queued at a time, so that the writes of active chases are not delayed behind all of them.
    await enqueueWrite(() => redactArchivedChase(chase, played));
  }
}

export function startArchiveRedaction() {
  onRoleChanged(() => {
    checkedTimes.clear();
    checkArchivedChases();
  });
  onLobbyChanged(checkArchivedChases);
  onActiveChasesChanged(checkArchivedChases);
}
