/** A runner's progress pips and track boxes. */

import { createElement } from "../core/dom.js";

/** @import { TrackView } from "../../protocol.js" */

/** More pips or boxes than this would be too small to count. */
const MAX_PIPS = 24;

/**
 * Returns one pip for each success of `target`, or a continuous bar if `target` exceeds `MAX_PIPS`.
 * @param {number} total
 * @param {number} target
 * @param {number} previousTotal The total at the previous render. The pips gained since then are animated.
 */
export function createProgressMeter(total, target, previousTotal) {
  if (target > MAX_PIPS) {
    return createElement("div", { class: "hl-pips hl-bar", vars: { share: Math.min(total / target, 1) } });
  }
  const pips = Array.from({ length: target }, (_, index) => {
    const filledClass = index < previousTotal ? "hl-filled" : "hl-filled hl-fresh";
    return createElement("i", { class: index < total ? filledClass : "", vars: { index: index - previousTotal } });
  });
  return createElement("div", { class: "hl-pips" }, pips);
}

/** @param {TrackView} track */
export function hasMarkedBoxes({ marks }) {
  return marks.some(({ count }) => count > 0);
}

/**
 * Returns the boxes of `track`, most severe first, or a text chip if there are more than `MAX_PIPS`.
 * @param {TrackView} track
 */
export function createTrackMeter({ label, boxes: boxCount, marks }) {
  const markTexts = marks.filter(({ count }) => count > 0).map(({ label, count }) => `${label} ${count}`);
  const text = [`${label} ${boxCount}`, ...markTexts].join(", ");
  if (boxCount > MAX_PIPS) return createElement("span", { class: "hl-chip" }, text);
  const grades = marks
    .flatMap(({ count }, grade) => Array(Math.min(Math.max(count, 0), boxCount)).fill(grade))
    .reverse();
  const boxes = Array.from({ length: boxCount }, (_, index) => createElement("i", { "data-grade": grades[index] }));
  const properties = { class: "hl-track", role: "img", "aria-label": text, title: text };
  return createElement("span", properties, label, createElement("span", null, boxes));
}
