/** Chooses the window that the Chase button opens. */

import { parseLink } from "../actor-sync/links.js";
import { getDisplayState } from "../display-state.js";
import { findRunningChaseId } from "../state/active-chases.js";
import { getSelectedSnapshots } from "../vtt/actors.js";
import { isCurrentUserGm } from "../vtt/users.js";
import { showChase, showOrExpandChase } from "./chase-display.js";
import { openSetupWindow } from "./setup.js";

/**
 * Shows the chase to a player. A GM gets the setup form if no chase is running, or if they have selected two or
 * more tokens and none of them is in the running chase.
 */
export function openDefaultWindow() {
  if (!isCurrentUserGm()) return showOrExpandChase();
  const chaseId = findRunningChaseId();
  if (chaseId) {
    const actors = getSelectedSnapshots();
    const { isGm, view } = getDisplayState(chaseId);
    const linkedUuids = view?.runners.map(({ changes }) => changes && parseLink(changes.link).uuid);
    const isNewGroup = actors.length >= 2 && !actors.some(({ uuid }) => linkedUuids?.includes(uuid));
    if (!isGm || !isNewGroup) return showOrExpandChase(chaseId);
  }
  return openSetupWindow(showChase);
}
