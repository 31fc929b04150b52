/** The compact bar: everyone's progress and this user's next action, small enough to leave the map in view. */

import { createButton, createIconButton } from "../../ui/components/controls.js";
import { createElement } from "../../ui/core/dom.js";
import { preserveFocus } from "../../ui/core/focus.js";
import { reconcileChildren } from "../../ui/core/reconcile.js";
import { getDisplayState } from "../display-state.js";
import { createHost } from "../host.js";
import { isHeld } from "../state/dice-holds.js";
import { isEngineConnected } from "../state/engine-connection.js";
import { registerRenderer } from "../state/render-scheduler.js";
import { t } from "../vtt/i18n.js";
import { isolateKeyBindings } from "../vtt/key-bindings.js";
import { isCurrentUserGm } from "../vtt/users.js";
import { acceptActorDrops } from "./actor-input.js";
import { openAddRunnersDialog } from "./add-runners-dialog.js";
import { createDockHandle } from "./bar-dock.js";
import { createBarProgress } from "./bar-progress.js";
import { createStatusButton } from "./connection.js";
import { createFollowUpActions } from "./follow-up-actions.js";
import { createMapRouteButton } from "./map-route-dialog.js";
import { createNextAction } from "./next-action.js";
import { createChaseNotices } from "./sheet-notices.js";

/** @typedef {{ onExpand(): unknown, onHide(): unknown }} BarListeners */

/**
 * Returns a button that leads to the notices which only the tracker has room for. It is hidden while there are none.
 * @param {string} chaseId
 * @param {() => unknown} onExpand
 */
function createNoticeButton(chaseId, onExpand) {
  // The stylesheet reads the `hidden` attribute of the sheets' notices.
  const element = createElement(
    "div",
    { class: "hl-bar-notices" },
    createButton(t("vtt_notices"), onExpand, { class: "hl-small" }),
    createChaseNotices(chaseId),
  );
  registerRenderer(element, () => {
    const { rulesetStatus } = getDisplayState(chaseId);
    element.toggleAttribute("data-ruleset", Boolean(rulesetStatus?.newer || rulesetStatus?.problems.length));
  });
  return element;
}

/**
 * @param {string} chaseId
 * @param {HTMLElement} bar
 * @param {BarListeners} listeners
 */
function createHeader(chaseId, bar, { onExpand, onHide }) {
  const header = createElement("div", { class: "hl-bar-head" });
  function renderHeader() {
    const { isGm, view, offlineReason } = getDisplayState(chaseId);
    const { name = t("vtt_waiting"), turn_label: turnLabel = "" } = view ?? {};
    const canUndo = Boolean(view?.gm?.undo) && offlineReason === null;
    const sendUndo = () => createHost(chaseId).sendCommand({ do: "undo" });
    const undoProperties = { "data-key": "undo", disabled: !canUndo };
    reconcileChildren(header, [
      ["handle", createDockHandle],
      [["name", name], () => createElement("h2", { class: "hl-title", title: name }, name)],
      [["turn", turnLabel], () => createElement("b", { class: "hl-bar-turn" }, turnLabel)],
      isCurrentUserGm() && !isEngineConnected() && ["status", createStatusButton],
      isGm && ["notices", () => createNoticeButton(chaseId, onExpand)],
      isGm && [canUndo, () => createIconButton("undo", t("card.undo"), sendUndo, undoProperties)],
      isGm && ["route", () => createMapRouteButton(chaseId, bar)],
      ["expand", () => createButton(t("vtt_expand"), onExpand, { class: "hl-small" })],
      ["hide", () => createIconButton("close", t("vtt_bar_hide"), onHide)],
    ]);
  }
  registerRenderer(header, () => preserveFocus(header, renderHeader, { getFallback: () => bar }));
  return header;
}

/**
 * Returns a bar that updates itself.
 * @param {string} chaseId
 * @param {BarListeners} listeners
 */
export function createBar(chaseId, listeners) {
  const bar = createElement("section", {
    id: "hl-bar",
    class: "hl-card hl-compact hl-scope",
    "aria-label": t("vtt_launch"),
  });
  const actions = createElement(
    "div",
    { class: "hl-bar-actions" },
    createNextAction(chaseId),
    createFollowUpActions(chaseId),
  );
  bar.append(createHeader(chaseId, bar, listeners), createBarProgress(chaseId), actions);
  registerRenderer(bar, () => bar.toggleAttribute("data-rolling", isHeld(chaseId)));
  if (isCurrentUserGm()) acceptActorDrops(bar, (actors) => openAddRunnersDialog(chaseId, bar, actors));
  return isolateKeyBindings(bar);
}
