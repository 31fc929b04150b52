/** The dialog in which the GM chooses the route that tokens follow, and restores their starting positions. */

import {
  createButton,
  createField,
  createForm,
  createSelect,
  createSubmitButton,
} from "../../ui/components/controls.js";
import { openDialog } from "../../ui/components/dialog.js";
import { createActionRow, createHint, createNotice, createRow } from "../../ui/components/layout.js";
import { createElement } from "../../ui/core/dom.js";
import {
  createDrawingPath,
  createStraightRoute,
  followDrawing,
  getMapRoute,
  resolveMapRoute,
  updateMapRoute,
} from "../canvas/map-routes.js";
import { listRunnerTokens } from "../canvas/runner-tokens.js";
import { requireGmView } from "../display-state.js";
import { createHost } from "../host.js";
import { registerRenderer } from "../state/render-scheduler.js";
import { t } from "../vtt/i18n.js";
import { findScene, getViewedSceneId } from "../vtt/scenes.js";

/** @import { MapRoute } from "../canvas/map-routes.js" */
/** @typedef {(action: () => Promise<unknown>) => () => Promise<void>} WithClosing */

/** @param {MapRoute | undefined} route */
function getStatusKey(route) {
  if (!route || route.mode === "restoring") return "vtt_route_off";
  if (!resolveMapRoute(route)) return "vtt_route_missing";
  return route.mode === "paused" ? "vtt_route_paused" : "vtt_route_on";
}

/**
 * @param {string} chaseId
 * @param {WithClosing} withClosing
 */
function createDrawingForm(chaseId, withClosing) {
  const scene = findScene(getViewedSceneId());
  const options = (scene?.drawings ?? []).flatMap((drawing, index) => {
    const path = scene && createDrawingPath(scene, drawing);
    if (!path) return [];
    const name = drawing.text || t("vtt_route_unnamed", { number: index + 1 });
    const label = t("vtt_route_option", { name, length: Math.round(path.length / scene.gridSize) });
    return { name: drawing.id, label, isSelected: drawing.isSelected };
  });
  if (!options.length) return createHint(t("vtt_route_no_drawings"));
  const initialId = options.find(({ isSelected }) => isSelected)?.name ?? getMapRoute(chaseId)?.drawingId;
  const select = createSelect(options, initialId);
  return createForm(
    withClosing(() => followDrawing(chaseId, requireGmView(chaseId), select.value)),
    createElement(
      "div",
      { class: "hl-route-choice" },
      createField(t("vtt_route_drawing"), select),
      createSubmitButton(t("vtt_route_follow"), false),
    ),
  );
}

/**
 * @param {string} chaseId
 * @param {MapRoute} route
 * @param {WithClosing} withClosing
 */
function createRouteButtons(chaseId, route, withClosing) {
  /**
   * @param {string} labelKey
   * @param {Partial<MapRoute>} changes
   */
  const createChangeButton = (labelKey, changes) =>
    createButton(
      t(labelKey),
      withClosing(() => updateMapRoute(chaseId, changes)),
    );
  return createRow(
    resolveMapRoute(route) && [
      route.mode === "paused"
        ? createChangeButton("vtt_route_resume", { mode: "following" })
        : createChangeButton("vtt_route_pause", { mode: "paused" }),
      createChangeButton("vtt_route_reverse", { isReversed: !route.isReversed }),
    ],
    createChangeButton("vtt_route_restore", { mode: "restoring" }),
  );
}

/**
 * @param {string} chaseId
 * @param {() => void} closeDialog
 */
function renderDialog(chaseId, closeDialog) {
  const view = requireGmView(chaseId);
  const route = getMapRoute(chaseId);
  const runnersWithTokens = new Set(listRunnerTokens(view, getViewedSceneId()).map(({ runner }) => runner));
  const names = view.runners.filter((runner) => !runnersWithTokens.has(runner)).map(({ name }) => name);
  /** @type {WithClosing} */
  const withClosing = (action) => () => action().then(closeDialog);
  const layRoute = withClosing(() => createStraightRoute(chaseId, requireGmView(chaseId)));
  return [
    createElement("p", { class: "hl-status-line" }, t(getStatusKey(route))),
    route && route.mode !== "restoring" && createRouteButtons(chaseId, route, withClosing),
    names.length > 0 && createNotice(t("vtt_route_without_token", { names: names.join(", ") })),
    createDrawingForm(chaseId, withClosing),
    createActionRow(createHint(t("vtt_route_straight_hint")), createButton(t("vtt_route_straight"), layRoute)),
  ];
}

/**
 * Returns the button that opens the dialog. Its lamp is lit while the tokens follow a route.
 * @param {string} chaseId
 * @param {HTMLElement} owner The bar or window that holds the button.
 */
export function createMapRouteButton(chaseId, owner) {
  const button = createButton(
    [createElement("span", { class: "hl-lamp" }), t("vtt_route_button")],
    () => openDialog(createHost(chaseId), owner, t("vtt_route_title"), (close) => renderDialog(chaseId, close)),
    { class: "hl-small", "aria-haspopup": "dialog" },
  );
  registerRenderer(button, () => {
    const statusKey = getStatusKey(getMapRoute(chaseId));
    button.title = t(statusKey);
    button.dataset.state =
      { vtt_route_on: "on", vtt_route_missing: "off" }[/** @type {string} */ (statusKey)] ?? "idle";
  });
  return button;
}
