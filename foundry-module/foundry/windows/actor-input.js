/** The two ways to give actors to a window: dropping them on it, and selecting their tokens on the canvas. */

import { createButton } from "../../ui/components/controls.js";
import { getDroppedSnapshots, getSelectedSnapshots } from "../vtt/actors.js";
import { t } from "../vtt/i18n.js";
import { reportError, showWarning } from "../vtt/notifications.js";

/** @import { ActorSnapshot } from "../vtt/actors.js" */
/**
 * Receives at least one actor.
 * @typedef {(actors: ActorSnapshot[]) => Promise<void>} AddActors
 */

/**
 * @param {HTMLElement} element
 * @param {AddActors} addActors
 */
export function acceptActorDrops(element, addActors) {
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", async (event) => {
    event.preventDefault();
    const actors = await getDroppedSnapshots(event);
    if (actors.length) await addActors(actors).catch(reportError);
    else showWarning(t("vtt_not_an_actor"));
  });
}

/** @param {AddActors} addActors */
export function createAddSelectedButton(addActors) {
  function addSelection() {
    const actors = getSelectedSnapshots();
    if (!actors.length) throw new Error(t("vtt_none_selected"));
    return addActors(actors);
  }
  return createButton(t("vtt_add_selected"), addSelection, { class: "hl-small", title: t("vtt_drop_hint") });
}
