/** The row of one location in a route editor, in set-up or during play. */

import { createIconButton } from "../components/controls.js";
import { createPicture } from "../components/picture.js";
import { createElement } from "../core/dom.js";
import { reconcileChildren } from "../core/reconcile.js";
import { summarizeLocation } from "./location-draft.js";
import { createMoveHandle } from "./move-handle.js";

/** @import { Form, LocationFields } from "../../protocol.js" */
/** @import { IconName } from "../components/icons.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */

/**
 * @typedef {object} LocationActions
 * @property {(index: number) => unknown} onMove Receives the index that the location should have afterwards.
 * @property {() => unknown} onToggleHidden
 * @property {() => unknown} onDuplicate
 * @property {() => unknown} onRemove
 */

/**
 * Returns a row that is incomplete until its `renderLocation` is called.
 * @param {Host} host
 * @param {Form} rules
 * @param {number} id Identifies the row's buttons across renders.
 * @param {LocationActions & { title: Child, notes: Child, button: Child, body?: Child }} parts `notes` follow the
 *   summary, and `button` precedes the row's own buttons.
 */
export function createLocationRow(host, rules, id, { title, notes, button, body, ...actions }) {
  const handle = createMoveHandle(actions.onMove, { "data-key": `location-${id}-move` });
  const thumbnail = createElement("div", { class: "hl-thumbnail" });
  const summary = createElement("span");
  const tools = createElement("span", { class: "hl-entrant-tools" });
  const element = createElement(
    "li",
    { class: "hl-route-row hl-scope" },
    createElement("div", { class: "hl-route-row-head" }, handle, thumbnail, title),
    createElement("div", { class: "hl-route-row-notes hl-soft" }, summary, notes),
    createElement("div", { class: "hl-route-row-tools" }, button, tools),
    body,
  );

  /**
   * @param {number} index
   * @param {LocationFields} location
   */
  function renderLocation(index, location) {
    const { name, image, hidden } = location;
    /**
     * @param {string} key
     * @param {IconName} iconName
     * @param {string} messageKey
     * @param {() => unknown} onClick
     */
    const createTool = (key, iconName, messageKey, onClick) =>
      createIconButton(iconName, host.t(messageKey, { name }), onClick, { "data-key": `location-${id}-${key}` });
    const iconName = hidden ? "hidden" : "visible";
    const messageKey = hidden ? "route.reveal" : "route.hide";
    handle.setAttribute("aria-label", host.t("route.move", { name, number: index + 1 }));
    handle.title = host.t("route.move_hint");
    thumbnail.dataset.number = String(index + 1);
    element.classList.toggle("hl-concealed", hidden);
    summary.textContent = [hidden && host.t("route.is_hidden"), summarizeLocation(rules, location)]
      .filter(Boolean)
      .join(" · ");
    reconcileChildren(thumbnail, [image !== null && [image, () => createPicture(host, image)]]);
    reconcileChildren(tools, [
      [[messageKey, name], () => createTool("hide", iconName, messageKey, actions.onToggleHidden)],
      [["copy", name], () => createTool("copy", "copy", "route.duplicate", actions.onDuplicate)],
      [["remove", name], () => createTool("remove", "bin", "route.remove", actions.onRemove)],
    ]);
  }

  return { element, renderLocation };
}
