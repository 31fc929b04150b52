/** Scrolls each runner's gains and wounds over their token. Every tab draws its own, from the view that it displays. */

import { listRunnerChanges } from "../canvas/runner-changes.js";
import { getRunnerIdsByToken } from "../canvas/runner-tokens.js";
import { getDisplayState } from "../display-state.js";
import { getActiveChaseIds } from "../state/active-chases.js";
import { onVisibleViewsChanged } from "../state/visible-views.js";
import { showScrollingText } from "../vtt/tokens.js";

/** @import { ChaseView } from "../../protocol.js" */

/** By chase id. @type {Map<string, ChaseView | undefined>} */
let displayedViews = new Map();

function showChanges() {
  const previousViews = displayedViews;
  displayedViews = new Map(getActiveChaseIds().map((chaseId) => [chaseId, getDisplayState(chaseId).view]));
  for (const [chaseId, view] of displayedViews) {
    const previousView = previousViews.get(chaseId);
    if (!view || !previousView || view.revision <= previousView.revision) continue;
    for (const [tokenUuid, runnerId] of Object.entries(getRunnerIdsByToken(chaseId, view))) {
      for (const { text, kind } of listRunnerChanges(previousView, view, runnerId)) {
        showScrollingText(tokenUuid, text, kind);
      }
    }
  }
}

export function startScrollingText() {
  onVisibleViewsChanged(showChanges);
  showChanges();
}
