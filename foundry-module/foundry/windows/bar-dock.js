/** Docks the bar at an edge of the map, and lets the user move it by dragging, clicking or the arrow keys. */

import { createIcon } from "../../ui/components/icons.js";
import { createElement } from "../../ui/core/dom.js";
import { clampNumber } from "../canvas/route-path.js";
import { t } from "../vtt/i18n.js";
import { observeMapArea } from "../vtt/map-area.js";
import { getLayout, updateLayout } from "../vtt/settings.js";

/** @import { Layout } from "../vtt/settings.js" */
/** @typedef {Pick<Layout, "edge" | "offset">} DockPosition */

/** By the key that selects it, in the order in which a click selects it. @type {Record<string, Layout["edge"]>} */
const EDGES = { ArrowDown: "bottom", ArrowLeft: "left", ArrowUp: "top", ArrowRight: "right" };
/** A shorter movement of the pointer is a click. */
const MIN_DRAG_PIXELS = 5;

/** Covers the map, and aligns its one child. It lets pointer events through. */
const dock = createElement("div", { class: "hl-dock" });

/** @param {DockPosition} position */
function applyPosition({ edge, offset }) {
  dock.dataset.edge = edge;
  dock.style.setProperty("--hl-offset", String(offset));
}

/** @param {DockPosition} position */
function savePosition(position) {
  applyPosition(position);
  return updateLayout(position);
}

/**
 * Returns the position at the edge nearest to the pointer, with the bar's top-left corner as near as possible to it.
 * @param {PointerEvent} event
 * @returns {DockPosition}
 */
function findNearestPosition({ clientX, clientY }) {
  const area = dock.getBoundingClientRect();
  const bar = /** @type {Element} */ (dock.firstElementChild).getBoundingClientRect();
  const distances = {
    top: clientY - area.top,
    bottom: area.bottom - clientY,
    left: clientX - area.left,
    right: area.right - clientX,
  };
  const edge = Object.values(EDGES).reduce((nearest, other) =>
    distances[other] < distances[nearest] ? other : nearest,
  );
  const [start, freeLength] = ["top", "bottom"].includes(edge)
    ? [distances.left, area.width - bar.width]
    : [distances.top, area.height - bar.height];
  return { edge, offset: clampNumber(start / Math.max(freeLength, 1), 0, 1) };
}

/** Returns the button that moves the bar. */
export function createDockHandle() {
  const label = t("vtt_bar_move");
  const properties = { type: "button", class: "hl-quiet hl-square hl-handle", "aria-label": label, title: label };
  const handle = createElement("button", properties, createIcon("more"));
  /** @type {PointerEvent | undefined} */
  let pointerDown;
  /** @type {DockPosition | undefined} */
  let draggedPosition;

  function moveToNextEdge() {
    const edges = Object.values(EDGES);
    savePosition({ edge: edges[(edges.indexOf(getLayout().edge) + 1) % edges.length], offset: 0.5 });
  }

  handle.addEventListener("pointerdown", (event) => {
    pointerDown = event;
    draggedPosition = undefined;
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (!pointerDown || !handle.hasPointerCapture(event.pointerId)) return;
    const distance = Math.hypot(event.clientX - pointerDown.clientX, event.clientY - pointerDown.clientY);
    if (!draggedPosition && distance < MIN_DRAG_PIXELS) return;
    draggedPosition = findNearestPosition(event);
    applyPosition(draggedPosition);
  });
  handle.addEventListener("lostpointercapture", () => draggedPosition && savePosition(draggedPosition));
  // A click from the keyboard has a `detail` of 0.
  handle.addEventListener("click", ({ detail }) => (detail === 0 || !draggedPosition) && moveToNextEdge());
  handle.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(EDGES, event.key)) return;
    event.preventDefault();
    savePosition({ edge: EDGES[event.key], offset: 0.5 });
  });
  return handle;
}

/** Adds the empty dock to the page, at the position that this browser has stored, and returns it. */
export function mountDock() {
  applyPosition(getLayout());
  observeMapArea(({ left, right, bottom }) => {
    dock.style.inset = `0 ${right}px ${bottom}px ${left}px`;
  });
  document.body.append(dock);
  return dock;
}
