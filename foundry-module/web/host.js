/** The browser table's implementation of the `Host` interface that the cards use. */

import { addChaseId } from "../ui/core/host.js";
import { isUploadedPicture, loadPictureUrl } from "../ui/core/pictures.js";

/** @import { EngineClient } from "../client/engine-client.js" */
/** @import { Host } from "../ui/core/host.js" */
/** @import { Translate } from "../ui/core/messages.js" */

/**
 * The authenticated user of this tab.
 * @typedef {object} UserSession
 * @property {EngineClient} client
 * @property {Translate} t
 * @property {string | null} player The player's name, null for the GM, or empty for a spectator.
 */

const IMAGE_URL_PATTERN = /^(https:|data:image\/)/;

/**
 * A chase that was started in Foundry has paths on Foundry's server, which this page cannot load.
 * @param {string} source
 */
const resolveImageUrl = (source) => (IMAGE_URL_PATTERN.test(source) ? source : null);

/**
 * @param {UserSession} session
 * @param {string | null} [chaseId] Added to each request that concerns a chase.
 * @param {() => number | undefined} [getRevision] Returns the displayed revision, which each command sends as `seen`.
 * @returns {Host}
 */
export function createHost({ client, t, player }, chaseId = null, getRevision = () => undefined) {
  return {
    isGm: player === null,
    player,
    chaseId,
    draftScope: JSON.stringify([player, chaseId]),
    t,
    get offlineReason() {
      return client.state === "open" ? null : t(`table.state.${client.state}`);
    },
    async sendCommand(command) {
      // A queued command could be delivered minutes later, when the chase is in another state.
      if (this.offlineReason) throw new Error(this.offlineReason);
      return this.sendRequest("command", { command, seen: getRevision() });
    },
    sendRequest: (type, fields, options) => client.request(type, addChaseId(type, fields, chaseId), options),
    resolvePortrait: resolveImageUrl,
    async getPictureUrl(image) {
      return isUploadedPicture(image) ? loadPictureUrl(this, image) : resolveImageUrl(image);
    },
  };
}
