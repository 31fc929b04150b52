/** Shows one chase at a time, in the bar or in the tracker, whichever this browser used last. */

import { reconcileChildren } from "../../ui/core/reconcile.js";
import { findDefaultChaseId, findRunningChaseId, getPublishedView, isChaseActive } from "../state/active-chases.js";
import { registerRenderer, scheduleRender } from "../state/render-scheduler.js";
import { getLayout, updateLayout } from "../vtt/settings.js";
import { getCurrentUserId, isCurrentUserGm } from "../vtt/users.js";
import { createBar } from "./bar.js";
import { mountDock } from "./bar-dock.js";
import { getTrackerChaseId, isTrackerOpen, onTrackerClosed, openTracker, openTrackerIfIdle } from "./tracker.js";

/** The chase that the bar shows while the tracker is closed. Undefined if it is hidden. @type {string | undefined} */
let barChaseId;
/** A new chase is not active until the relay has stored it, which must not be mistaken for archiving. */
let wasActive = false;
let shouldFocusBar = false;

/**
 * @param {string | undefined} chaseId Undefined hides the bar.
 * @param {{ takesFocus: boolean }} options
 */
function showBar(chaseId, { takesFocus }) {
  barChaseId = chaseId;
  wasActive = false;
  shouldFocusBar = takesFocus;
  scheduleRender();
}

/** @param {string} chaseId */
const isBarShowing = (chaseId) => barChaseId === chaseId && !isTrackerOpen();

export const findShownChaseId = () => (isTrackerOpen() ? getTrackerChaseId() : barChaseId);

/**
 * Returns whether the chase is running, and the user is a GM or has a runner in it.
 * @param {string} chaseId
 */
export function isParticipating(chaseId) {
  const view = getPublishedView(chaseId);
  if (!view || view.ending) return false;
  return isCurrentUserGm() || view.runners.some(({ players }) => players.includes(getCurrentUserId()));
}

/** @param {string} chaseId */
async function expandBar(chaseId) {
  await updateLayout({ isExpanded: true });
  await openTracker(chaseId);
}

/**
 * Shows a chase that the user has asked for, and gives it focus.
 * @param {string} [chaseId] By default the newest running chase. If there is none, the tracker says so.
 */
export function showChase(chaseId = findDefaultChaseId()) {
  if (!chaseId || isTrackerOpen() || getLayout().isExpanded) return openTracker(chaseId);
  return showBar(chaseId, { takesFocus: true });
}

/**
 * Expands the bar if it already shows the chase, and otherwise calls `showChase`.
 * @param {string} [chaseId] By default the newest running chase.
 */
export const showOrExpandChase = (chaseId = findDefaultChaseId()) =>
  chaseId && isBarShowing(chaseId) ? expandBar(chaseId) : showChase(chaseId);

/**
 * Shows a chase without taking focus, unless a running chase is already shown that concerns the user as much. The
 * tracker covers the map, so it never opens for a spectator.
 * @param {string} chaseId
 */
export function showChaseIfIdle(chaseId) {
  const isParticipant = isParticipating(chaseId);
  const isBarRunning = barChaseId && isChaseActive(barChaseId) && !getPublishedView(barChaseId)?.ending;
  const isBarBusy = barChaseId && isBarRunning && (!isParticipant || isParticipating(barChaseId));
  if (isParticipant && (isTrackerOpen() || getLayout().isExpanded)) openTrackerIfIdle(chaseId);
  else if (!isBarBusy && barChaseId !== chaseId) showBar(chaseId, { takesFocus: false });
}

/** @param {HTMLElement} dock */
function renderDock(dock) {
  if (barChaseId && wasActive && !isChaseActive(barChaseId)) barChaseId = findRunningChaseId();
  const chaseId = barChaseId;
  wasActive = chaseId !== undefined && isChaseActive(chaseId);
  if (!chaseId || !wasActive || isTrackerOpen()) return dock.replaceChildren();
  const listeners = { onExpand: () => expandBar(chaseId), onHide: () => showBar(undefined, { takesFocus: false }) };
  reconcileChildren(dock, [[chaseId, () => createBar(chaseId, listeners)]]);
  if (shouldFocusBar) /** @type {HTMLElement} */ (dock.firstElementChild).focus();
  shouldFocusBar = false;
}

export function startChaseDisplay() {
  const dock = mountDock();
  registerRenderer(dock, () => renderDock(dock));
  onTrackerClosed((chaseId) => {
    updateLayout({ isExpanded: false });
    showBar(chaseId, { takesFocus: true });
  });
}
