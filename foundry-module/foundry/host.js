/** Foundry's implementation of the `Host` interface, through which the shared cards send requests. */

import { addChaseId } from "../ui/core/host.js";
import { isUploadedPicture, loadPictureUrl } from "../ui/core/pictures.js";
import { getDisplayState } from "./display-state.js";
import { sendGmRequest } from "./gm-requests.js";
import { sendRelayRequest } from "./relay/request-client.js";
import { waitForDice } from "./state/dice-holds.js";
import { isEngineConnected } from "./state/engine-connection.js";
import { openImagePicker } from "./vtt/file-picker.js";
import { t } from "./vtt/i18n.js";
import { getCurrentUserId, getOtherUserNames, getWorldId } from "./vtt/users.js";

/** @import { Host } from "../ui/core/host.js" */

/**
 * A GM's host sends requests on the tab's own connection, and a player's sends them through the relay. The role is
 * fixed at creation, so create a new host when `DisplayState.isGm` changes.
 * @param {string | null} chaseId Null for the GM's setup form and lobby.
 * @returns {Host}
 */
export function createHost(chaseId) {
  const isGm = chaseId === null || getDisplayState(chaseId).isGm;
  /** @type {Host["sendRequest"]} */
  const sendRequest = async (type, fields, options) => {
    const allFields = addChaseId(type, fields, chaseId);
    if (chaseId === null) return sendGmRequest(type, allFields, options);
    const result = await (isGm ? sendGmRequest(type, allFields, options) : sendRelayRequest(chaseId, type, allFields));
    // The caller expects the command's result to be displayed, and its button stays busy until then.
    if (type === "command") await waitForDice(chaseId, /** @type {{ revision: number }} */ (result).revision);
    return result;
  };
  return {
    isGm,
    player: isGm ? null : getCurrentUserId(),
    draftScope: JSON.stringify([getWorldId(), getCurrentUserId(), chaseId]),
    t,
    get offlineReason() {
      if (chaseId !== null) return getDisplayState(chaseId).offlineReason;
      return isEngineConnected() ? null : t("vtt_off_engine");
    },
    sendRequest,
    sendCommand: (command) =>
      sendRequest("command", { command, seen: chaseId === null ? null : getDisplayState(chaseId).view?.revision }),
    resolvePortrait: (path) => path,
    getPictureUrl: async (image) => (isUploadedPicture(image) ? loadPictureUrl({ isGm, sendRequest }, image) : image),
    openPicturePicker: openImagePicker,
    playerNames: getOtherUserNames(),
  };
}
