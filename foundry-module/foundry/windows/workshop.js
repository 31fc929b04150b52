/** Opens the Workshop, which the engine serves, in a new browser tab. */

import { buildWorkshopUrl, parsePairingCode } from "../state/pairing-code.js";
import { getPairingCode } from "../vtt/settings.js";

export function openWorkshop() {
  const pairing = parsePairingCode(getPairingCode());
  if (pairing) open(buildWorkshopUrl(pairing), "_blank", "noreferrer");
}
