/** The GM's warnings about a runner's sheet. */

import { t } from "../vtt/i18n.js";
import { readSheet } from "./sheet-reader.js";

/** @import { Form } from "../../protocol.js" */
/** @import { ActorSnapshot } from "../vtt/actors.js" */

/**
 * @param {string} name The name of a runner that has a `link`.
 * @param {ActorSnapshot | null} actor Null if the linked actor or token was deleted.
 * @param {Form} form
 * @returns {string[]} Localized messages.
 */
export function getSheetNotices(name, actor, form) {
  if (!actor?.hasSheet) return [t("vtt_no_sheet", { name })];
  const { isUncalculated, vehicles } = readSheet(actor, form);
  return [
    isUncalculated && t("vtt_uncalculated", { name }),
    vehicles && vehicles.items.length > 1 && !vehicles.selected && t("vtt_vehicle_unselected", { name }),
    vehicles?.isIncomplete && t("vtt_vehicle_incomplete", { name, vehicle: vehicles.selected?.name ?? "" }),
  ].filter((notice) => typeof notice === "string");
}
