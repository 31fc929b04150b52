/** Renders a table of the prey's chances, or of their differences, for each pair of pool sizes. */

import { createElement } from "../../ui/core/dom.js";
import { formatSigned } from "../../ui/core/formatting.js";

/** @import { Comparison, HeatMap } from "../../protocol.js" */
/** @import { Translate } from "../../ui/core/messages.js" */

/**
 * Maps a cell's value to its text and colour. `advantage` is -1 for the pursuer's strongest colour and 1 for the prey's.
 * @typedef {(value: number) => { text: string, advantage: number }} CellFormatter
 */

/** A difference of this size or more gets the strongest colour. */
const SATURATED_DIFFERENCE = 0.25;
/** A cell with a wider margin is marked. */
const ROUGH_MARGIN = 0.05;

/** @type {CellFormatter} */
export const formatChance = (chance) => ({ text: String(Math.round(chance * 100)), advantage: chance * 2 - 1 });

/** @type {CellFormatter} */
export const formatDifference = (difference) => {
  const percentagePoints = Math.round(difference * 100);
  const sign = percentagePoints > 0 ? "+" : percentagePoints < 0 ? "−" : "";
  return { text: `${sign}${Math.abs(percentagePoints)}`, advantage: difference / SATURATED_DIFFERENCE };
};

/** Returns whether a cell of `heatMap` is marked as rough. @param {HeatMap} heatMap */
export const hasRoughCell = ({ margins }) => margins.flat().some((margin) => (margin ?? 0) > ROUGH_MARGIN);

/**
 * @param {number | null} value Null until it is computed.
 * @param {number} margin
 * @param {CellFormatter} formatCell
 */
function createCell(value, margin, formatCell) {
  if (value === null) return createElement("td", { class: "hl-ws-pending" }, "·");
  const { text, advantage } = formatCell(value);
  const properties = {
    class: advantage > 0 ? "hl-ws-for-prey" : "hl-ws-for-pursuer",
    title: margin > 0 && `±${Math.max(Math.round(margin * 100), 1)}`,
    vars: { heat: `${Math.round(Math.min(Math.abs(advantage), 1) * 100)}%` },
  };
  return createElement("td", properties, text, margin > ROUGH_MARGIN && "~");
}

/**
 * @param {Translate} t
 * @param {Comparison} comparison
 * @param {HeatMap} heatMap One of the maps of `comparison`.
 * @param {CellFormatter} formatCell
 */
export function createHeatMap(t, { pools, whole_scene: isWholeScene }, { label, cells, margins }, formatCell) {
  const poolSizes = pools.map((pool) => (isWholeScene && pool !== 0 ? formatSigned(pool) : pool));
  const axisRow = createElement(
    "tr",
    null,
    createElement("td"),
    createElement("th", { colspan: poolSizes.length, scope: "colgroup" }, t("workshop.pursuer_pool")),
  );
  const poolSizeRow = createElement(
    "tr",
    null,
    createElement("th", { scope: "col" }, t("workshop.prey_pool")),
    poolSizes.map((poolSize) => createElement("th", { scope: "col" }, poolSize)),
  );
  const bodyRows = cells.map((values, index) =>
    createElement(
      "tr",
      null,
      createElement("th", { scope: "row" }, poolSizes[index]),
      values.map((value, column) => createCell(value, margins[index][column] ?? 0, formatCell)),
    ),
  );
  return createElement(
    "table",
    { class: "hl-ws-map" },
    createElement("caption", null, label),
    createElement("thead", null, axisRow, poolSizeRow),
    createElement("tbody", null, bodyRows),
  );
}
