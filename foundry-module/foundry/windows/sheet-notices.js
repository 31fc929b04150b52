/** Renders the GM's notices about runners' sheets, and the choice among an actor's vehicles. */

import { createField, createSelect } from "../../ui/components/controls.js";
import { createElement } from "../../ui/core/dom.js";
import { reconcileChildren } from "../../ui/core/reconcile.js";
import { findLinkedActor } from "../actor-sync/linked-actors.js";
import { getSheetNotices } from "../actor-sync/notices.js";
import { readSheet } from "../actor-sync/sheet-reader.js";
import { isEngineConnected, sendEngineRequest } from "../state/engine-connection.js";
import { getGmView, gmSubscriptions } from "../state/gm-subscriptions.js";
import { createChangeDetector, registerRenderer, scheduleRender } from "../state/render-scheduler.js";
import { createActorEditor } from "../vtt/actor-editor.js";
import { onActorsChanged } from "../vtt/actors.js";
import { t } from "../vtt/i18n.js";
import { reportError } from "../vtt/notifications.js";

/** @import { Form } from "../../protocol.js" */
/** @import { ActorSnapshot } from "../vtt/actors.js" */
/** @typedef {ReturnType<typeof getSheetStatus>} SheetStatus */

let actorChangeCount = 0;

/** Renders the notices again whenever an actor or token changes. */
export function startSheetNotices() {
  onActorsChanged(() => {
    actorChangeCount++;
    scheduleRender();
  });
}

/**
 * Returns plain data, so that two statuses can be compared as JSON.
 * @param {string} runnerName
 * @param {ActorSnapshot | null} actor Null if the linked actor or token was deleted.
 * @param {Form} form
 */
export function getSheetStatus(runnerName, actor, form) {
  const vehicles = actor?.isWritable ? readSheet(actor, form).vehicles : undefined;
  return {
    runnerName,
    uuid: actor?.uuid ?? "",
    notices: getSheetNotices(runnerName, actor, form),
    vehicleOptions: vehicles?.items.map(({ id, name }) => ({ name: id, label: name })) ?? [],
    vehicleId: vehicles?.selected?.id ?? "",
  };
}

/** @param {SheetStatus} status */
const hasContent = ({ notices, vehicleOptions }) => notices.length > 0 || vehicleOptions.length > 1;

/** @param {SheetStatus} status */
function createVehicleField({ runnerName, uuid, vehicleOptions, vehicleId }) {
  const select = createSelect(vehicleId ? vehicleOptions : [{ name: "", label: "—" }, ...vehicleOptions], vehicleId);
  select.addEventListener("change", () =>
    createActorEditor(uuid)
      .then((editor) => editor?.setVehicle(select.value))
      .catch(reportError),
  );
  return createField(t("vtt_vehicle_of", { name: runnerName }), select);
}

/**
 * Returns null if there is nothing to show.
 * @param {SheetStatus} status
 */
export function renderSheetStatus(status) {
  if (!hasContent(status)) return null;
  return createElement(
    "div",
    { class: "hl-stack" },
    status.notices.map((notice) => createElement("p", { class: "hl-notice" }, notice)),
    status.vehicleOptions.length > 1 && createVehicleField(status),
  );
}

/**
 * Returns the statuses of a chase's linked runners, as an element that updates itself and is hidden while empty.
 * @param {string} chaseId
 */
export function createChaseNotices(chaseId) {
  const element = createElement("div", { class: "hl-stack hl-sheet-notices", hidden: true });
  /** @type {Form | undefined} */
  let form;

  async function renderStatuses() {
    if (isEngineConnected() && form?.digest !== getGmView(chaseId)?.digest) {
      form = await sendEngineRequest("chase_form", { chase: chaseId });
    }
    const statuses = [];
    for (const { name, changes } of getGmView(chaseId)?.runners ?? []) {
      if (changes && form) statuses.push(getSheetStatus(name, await findLinkedActor(changes.link), form));
    }
    const visibleStatuses = statuses.filter(hasContent);
    reconcileChildren(
      element,
      visibleStatuses.map((status) => [status, () => /** @type {HTMLElement} */ (renderSheetStatus(status))]),
    );
    element.hidden = !visibleStatuses.length;
  }

  /** @param {unknown} error */
  const reportIfSubscribed = (error) => isEngineConnected() && gmSubscriptions.has(chaseId) && reportError(error);

  const runIfChanged = createChangeDetector();
  registerRenderer(element, () => {
    const view = getGmView(chaseId);
    const runnerNames = String(view?.runners.map(({ name }) => name));
    runIfChanged([actorChangeCount, view?.digest, runnerNames, isEngineConnected()], () => {
      if (view) renderStatuses().catch(reportIfSubscribed);
    });
  });
  return element;
}
