/** One location in full: its picture, text, circumstances and checks, who is there, and the GM's notes. */

import { createButton, createIconButton } from "../../components/controls.js";
import { createIcon } from "../../components/icons.js";
import { createRow } from "../../components/layout.js";
import { createValueChip } from "../../components/value-chip.js";
import { createElement } from "../../core/dom.js";
import { formatCheck, formatPercent } from "../../core/formatting.js";
import { openLocationEditor } from "../../gm-tools/location-form.js";
import { createProgressMeter } from "../meters.js";
import { getLocationHue } from "./strip.js";

/** @import { LocationView, Side } from "../../../protocol.js" */
/** @import { CardContext } from "../../core/card-context.js" */
/** @import { Child } from "../../core/dom.js" */

/**
 * @typedef {object} LocationPanelData
 * @property {LocationView} location
 * @property {number} index
 * @property {number} locationCount
 * @property {boolean} isPreview Whether the user selected it in place of the present location.
 * @property {boolean} showsPool False while the turn's summary displays it.
 * @property {number | undefined} catchChance
 * @property {{ name: string, side: Side, total: number, target: number }[]} progress Of each team or lone runner there.
 */

/**
 * @param {CardContext} card
 * @param {LocationPanelData} data
 * @param {Child} picture
 * @param {() => void} closePreview
 */
export function createLocationPanel(card, data, picture, closePreview) {
  const { host, view } = card;
  const { location, index, locationCount: count, isPreview } = data;
  const { name, about, hidden, gm: fields } = location;
  const numberText = host.t("card.location_number", { location: view.vocabulary.location, number: index + 1, count });
  const backLabel = [createIcon("back"), host.t("card.location_present")];
  const head = createElement(
    "div",
    { class: "hl-location-head" },
    createElement("h3", { class: "hl-title" }, name),
    createElement("p", { class: "hl-label" }, numberText),
    isPreview && createButton(backLabel, closePreview, { class: "hl-small", "data-key": "location-back" }),
    host.isGm && listGmButtons(card, data),
  );
  const notesLabel = createElement("b", null, createIcon("hidden"), host.t("card.gm_notes"));
  return createElement(
    "div",
    { class: `hl-location hl-scope ${hidden ? "hl-concealed" : ""}`, vars: { hue: getLocationHue(location) } },
    picture,
    createElement(
      "div",
      { class: "hl-location-text" },
      head,
      about && createElement("p", { class: "hl-story" }, about),
      createChipRow(card, data),
      data.progress.map(createProgressRow),
      fields?.gm_notes && createElement("p", { class: "hl-gm-notes" }, notesLabel, fields.gm_notes),
    ),
  );
}

/**
 * Returns a button that edits the location and, unless it is the present one and revealed, one that reveals or hides it.
 * @param {CardContext} card
 * @param {LocationPanelData} data
 */
function listGmButtons(card, { location: { id, name, hidden }, isPreview }) {
  const { host } = card;
  const toggleHidden = () => host.sendCommand({ do: "edit_location", location: id, hidden: !hidden });
  const toggleLabel = [
    createIcon(hidden ? "visible" : "hidden"),
    host.t(hidden ? "card.location_reveal" : "card.location_hide"),
  ];
  const toggleProperties = { class: "hl-small", "data-key": "location-hidden" };
  const openEditor = () => openLocationEditor(card, id);
  return [
    (hidden || isPreview) && createButton(toggleLabel, toggleHidden, toggleProperties),
    createIconButton("tools", host.t("card.edit", { name }), openEditor, { "data-key": "location-edit" }),
  ];
}

/**
 * Returns the location's checks, circumstances, pool and chance of a catch, or false if it has none of them.
 * @param {CardContext} card
 * @param {LocationPanelData} data
 */
function createChipRow({ host, view }, { location: { checks, values, terms: declaration }, showsPool, catchChance }) {
  const catchText = catchChance && host.t("card.caught_here", { chance: formatPercent(catchChance) });
  const chips = [
    ...checks.map(({ label, difficulty }) =>
      createValueChip({ label: formatCheck(host, label, difficulty), text: "" }),
    ),
    ...values.map(createValueChip),
    showsPool && declaration?.pool && createValueChip({ label: view.vocabulary.pool, text: declaration.pool_label }),
    catchText && createElement("span", { class: "hl-chip hl-catch-chip" }, catchText),
  ].filter(Boolean);
  return chips.length > 0 && createRow(chips);
}

/** @param {LocationPanelData["progress"][number]} progress */
function createProgressRow({ name, side, total, target }) {
  return createElement(
    "div",
    { class: `hl-location-progress hl-${side}` },
    createElement("span", { class: "hl-name" }, name),
    createProgressMeter(total, target, total),
    createElement("b", null, `${total} / ${target}`),
  );
}
