/** Inputs for the settings that a chase has under every ruleset. */

import { createCheckbox } from "../components/controls.js";

/** @import { Scene } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

const SETTING_KEYS = /** @type {const} */ (["real_dice", "share_odds"]);

/**
 * @param {Host} host
 * @param {Pick<Scene, "real_dice" | "share_odds">} settings The checkboxes mutate it.
 */
export function createSettingCheckboxes(host, settings) {
  return SETTING_KEYS.map((key) =>
    createCheckbox(host.t(`setup.${key}`), settings[key] ?? false, (checked) => {
      settings[key] = checked;
    }),
  );
}
