/** Delivers the engine's status to the elements that display it. The GM's browser table publishes each new status. */

import { createElement, setChildren } from "../core/dom.js";
import { preserveFocus } from "../core/focus.js";

/** @import { EngineStatus } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */

const STATUS_EVENT = "hl-engine-status";

/** @type {EngineStatus | undefined} */
let latestStatus;

/** @param {EngineStatus} status */
export function publishEngineStatus(status) {
  latestStatus = status;
  for (const element of document.querySelectorAll("[data-engine-status]")) {
    element.dispatchEvent(new Event(STATUS_EVENT));
  }
}

/**
 * Calls `listener` with the present status, if there is one, and with each later one while `element` is in the document.
 * @param {HTMLElement} element
 * @param {(status: EngineStatus) => void} listener
 */
export function subscribeToEngineStatus(element, listener) {
  const notifyListener = () => latestStatus && listener(latestStatus);
  element.toggleAttribute("data-engine-status", true);
  element.addEventListener(STATUS_EVENT, notifyListener);
  notifyListener();
}

/**
 * Returns an element that is rendered again whenever the JSON of the selected part of the status changes.
 * @template Data
 * @param {(status: EngineStatus) => Data} selectData
 * @param {(data: Data) => Child} render
 * @param {string} [className]
 */
export function createStatusView(selectData, render, className = "hl-stack") {
  const element = createElement("div", { class: `hl-status-view ${className}` });
  let renderedJson = "";
  subscribeToEngineStatus(element, (status) => {
    const data = selectData(status);
    const json = JSON.stringify([data]);
    if (json === renderedJson) return;
    renderedJson = json;
    preserveFocus(element, () => setChildren(element, render(data)), {
      getFallback: () => element.querySelector("button"),
    });
  });
  return element;
}

/**
 * Requests the status and subscribes the connection to its changes. The engine cannot notice a change of network.
 * @param {Pick<Host, "sendRequest">} host
 */
export function refreshEngineStatus(host) {
  // The request fails only with the connection, which the page already reports.
  host.sendRequest("engine_status").then(publishEngineStatus, () => {});
}
