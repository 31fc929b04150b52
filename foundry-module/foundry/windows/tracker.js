/** The tracker: a window with the whole card and the log of one chase at a time. */

import { createButton, createSelect } from "../../ui/components/controls.js";
import { openMenu } from "../../ui/components/dialog.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { reconcileChildren } from "../../ui/core/reconcile.js";
import { getDisplayState } from "../display-state.js";
import { createHost } from "../host.js";
import { archiveChase } from "../relay/activation.js";
import { findDefaultChaseId, getActiveChaseIds, getPublishedView, isChaseActive } from "../state/active-chases.js";
import { isEngineConnected } from "../state/engine-connection.js";
import { createChangeDetector, registerRenderer, scheduleRender } from "../state/render-scheduler.js";
import { t } from "../vtt/i18n.js";
import { isCurrentUserGm } from "../vtt/users.js";
import { closeWindow, isWindowOpen, showWindow } from "../vtt/window.js";
import { acceptActorDrops, createAddSelectedButton } from "./actor-input.js";
import { openAddRunnersDialog } from "./add-runners-dialog.js";
import { createStatusButton } from "./connection.js";
import { createFollowUpActions } from "./follow-up-actions.js";
import { createMapRouteButton } from "./map-route-dialog.js";
import { openLobbyWindow, openSetupWindow } from "./setup.js";
import { createChaseNotices } from "./sheet-notices.js";
import { createTrackerBody } from "./tracker-body.js";
import { openWorkshop } from "./workshop.js";

const TRACKER_WINDOW = { id: "tracker", titleKey: "vtt_launch", width: 670, left: 110, onClosed: notifyClosed };

/** @type {((chaseId: string | undefined) => void)[]} */
const closeListeners = [];
/** @type {string | undefined} */
let currentChaseId;
/** @type {HTMLDivElement | undefined} */
let currentContent;

export const isTrackerOpen = () => isWindowOpen(TRACKER_WINDOW);
export const getTrackerChaseId = () => currentChaseId;

/** @param {(chaseId: string | undefined) => void} listener Called after the user closes the tracker. */
export const onTrackerClosed = (listener) => closeListeners.push(listener);

function notifyClosed() {
  for (const listener of closeListeners) listener(currentChaseId);
}

/**
 * @param {string | undefined} chaseId Undefined if no chase is active.
 * @param {{ takesFocus: boolean }} options
 */
async function showTracker(chaseId, { takesFocus }) {
  // New content would lose the text that the user is typing.
  const reusableContent =
    chaseId !== undefined && chaseId === currentChaseId && isTrackerOpen() ? currentContent : undefined;
  currentChaseId = chaseId;
  currentContent = reusableContent ?? createTrackerContent(chaseId);
  await showWindow(TRACKER_WINDOW, currentContent, takesFocus ? currentContent : null);
  scheduleRender();
}

/** @param {string} [chaseId] By default the newest running chase. */
export const openTracker = (chaseId = findDefaultChaseId()) => showTracker(chaseId, { takesFocus: true });

/**
 * Opens the tracker without taking focus, unless it already shows a running chase.
 * @param {string} chaseId
 */
export function openTrackerIfIdle(chaseId) {
  const isShowingRunningChase =
    isTrackerOpen() && currentChaseId && isChaseActive(currentChaseId) && !getPublishedView(currentChaseId)?.ending;
  if (!isShowingRunningChase) showTracker(chaseId, { takesFocus: false });
}

/** Replaces a chase that was archived with the default one, or closes the tracker if there is none. */
function replaceArchivedChase() {
  const chaseId = findDefaultChaseId();
  if (chaseId) openTrackerIfIdle(chaseId);
  else closeWindow(TRACKER_WINDOW).then(scheduleRender);
}

/** @param {{ name: string, label: string }[]} chaseOptions Each `name` is a chase's id. */
function createChaseSelect(chaseOptions) {
  const select = createSelect(chaseOptions, currentChaseId, {
    "aria-label": t("vtt_select_chase"),
    onchange: () => openTracker(select.value),
  });
  return select;
}

/**
 * @param {string | undefined} chaseId
 * @param {HTMLElement} content The tracker's content, which dialogs are opened from.
 */
function createGmButtons(chaseId, content) {
  const openChasesMenu = () =>
    openMenu(createHost(null), content, t("vtt_chases"), [
      { label: t("vtt_new"), action: () => openSetupWindow(openTracker) },
      { label: t("vtt_lobby"), action: () => openLobbyWindow(openTracker) },
      { label: t("vtt_workshop"), action: openWorkshop },
      chaseId ? { label: t("vtt_archive"), action: () => archiveChase(chaseId) } : null,
    ]);
  return createElement(
    "div",
    { class: "hl-row" },
    chaseId && createAddSelectedButton((actors) => openAddRunnersDialog(currentChaseId, content, actors)),
    chaseId && createMapRouteButton(chaseId, content),
    createButton(t("vtt_chases"), openChasesMenu, { class: "hl-small", "aria-haspopup": "dialog" }),
  );
}

function createCollapseButton() {
  return createButton(t("vtt_collapse"), () => closeWindow(TRACKER_WINDOW).then(notifyClosed), {
    class: "hl-small hl-collapse",
  });
}

/** @param {string | undefined} chaseId */
function createTrackerContent(chaseId) {
  const toolbar = createElement("div", { class: "hl-card hl-strip hl-scope" });
  const body = createElement("div");
  const content = createElement("div", { class: "hl-frame hl-tracker" }, toolbar, body);
  // A new chase is not active until the relay has stored it, which must not be mistaken for archiving.
  let wasActive = false;
  const rebuildIfChanged = createChangeDetector();
  registerRenderer(content, () => {
    if (chaseId !== currentChaseId) return;
    const isActive = chaseId !== undefined && isChaseActive(chaseId);
    if (wasActive && !isActive && isTrackerOpen()) replaceArchivedChase();
    wasActive = isActive;
    const hasGmView = isActive && getDisplayState(chaseId).isGm;
    const isGmUsingRelay =
      isCurrentUserGm() && !isEngineConnected() && isActive && getDisplayState(chaseId).offlineReason === null;
    const chaseOptions = getActiveChaseIds().map((id) => ({ name: id, label: getPublishedView(id)?.name ?? "…" }));
    reconcileChildren(toolbar, [
      isCurrentUserGm() && ["status", createStatusButton],
      chaseOptions.length > 1 && [chaseOptions, () => createChaseSelect(chaseOptions)],
      isCurrentUserGm() && isEngineConnected() && ["buttons", () => createGmButtons(chaseId, content)],
      isActive && ["collapse", createCollapseButton],
      hasGmView && ["follow-up actions", () => createFollowUpActions(chaseId)],
      hasGmView && ["sheet notices", () => createChaseNotices(chaseId)],
      isGmUsingRelay && ["relay hint", () => createElement("p", { class: "hl-soft" }, t("vtt_as_player"))],
    ]);
    toolbar.hidden = !toolbar.hasChildNodes();
    rebuildIfChanged([hasGmView], () =>
      setChildren(
        body,
        chaseId ? createTrackerBody(chaseId) : createElement("p", { class: "hl-card hl-page" }, t("vtt_no_chase")),
      ),
    );
  });
  acceptActorDrops(content, (actors) => openAddRunnersDialog(currentChaseId, content, actors));
  return content;
}
