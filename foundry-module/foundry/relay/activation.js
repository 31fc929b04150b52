/** Activates and archives chases. Only the relay writes the `chases` setting, so another GM tab asks it to. */

import { getActiveChaseIds, getActiveChases, getPublishedView, isChaseActive } from "../state/active-chases.js";
import { engine, onClientCreated } from "../state/engine-connection.js";
import { postCard } from "../vtt/chat.js";
import { t } from "../vtt/i18n.js";
import { storeChases } from "../vtt/settings.js";
import { emitSocketMessage, onSocketMessage } from "../vtt/socket.js";
import { isGm } from "../vtt/users.js";
import { updateLiveCards } from "./card-updates.js";
import { enqueueWrite } from "./publisher.js";

/**
 * Moves the chase's last views from the `chases` setting to its live cards.
 * @param {string} chaseId
 */
async function removeActiveChase(chaseId) {
  const record = getActiveChases().get(chaseId);
  if (!record) return;
  await updateLiveCards(chaseId, { last: record.views });
  await storeChases([...getActiveChases()].filter(([otherId]) => otherId !== chaseId));
}

/**
 * Archives the chases that have ended, posts a live card, and adds the chase to the `chases` setting.
 * @param {string} chaseId
 * @param {boolean} isNew
 */
async function addActiveChase(chaseId, isNew) {
  if (isChaseActive(chaseId)) return;
  for (const otherId of getActiveChaseIds()) if (getPublishedView(otherId)?.ending) await removeActiveChase(otherId);
  const body = { speaker: t("vtt_launch"), paragraphs: [t("vtt_needs_module")] };
  await postCard({ kind: "chase", chase: chaseId, last: null }, body);
  await storeChases([...getActiveChases(), [chaseId, { posted: isNew ? 0 : null, views: null }]]);
}

/**
 * Shows a chase in this world.
 * @param {string} chaseId
 * @param {{ isNew: boolean }} options Only a new chase has its existing entries posted to chat.
 */
export function activateChase(chaseId, { isNew }) {
  if (engine.isRelay) enqueueWrite(() => addActiveChase(chaseId, isNew));
  else emitSocketMessage({ kind: "activate", chase: chaseId, isNew });
}

/**
 * Stops showing a chase in this world. The engine still stores it.
 * @param {string} chaseId
 */
export function archiveChase(chaseId) {
  if (engine.isRelay) enqueueWrite(() => removeActiveChase(chaseId));
  else emitSocketMessage({ kind: "archive", chase: chaseId });
}

export function startActivationHandlers() {
  onClientCreated((client) => {
    // The reason "no_runner" only suspends a subscription.
    client.on("deleted", ({ chase, reason }) => engine.isRelay && reason !== "no_runner" && archiveChase(chase));
  });
  onSocketMessage("activate", ({ chase, isNew }, senderId) => {
    if (engine.isRelay && isGm(senderId)) activateChase(chase, { isNew });
  });
  onSocketMessage("archive", ({ chase }, senderId) => {
    if (engine.isRelay && isGm(senderId)) archiveChase(chase);
  });
}
