/** The GM's list of the locations of a running chase. Each button sends its command at once. */

import { createButton, createItemButton } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createHint } from "../components/layout.js";
import { createLiveContent } from "../components/live-content.js";
import { createElement } from "../core/dom.js";
import { formatNames } from "../core/formatting.js";
import { createLocationRow } from "../forms/location-row.js";
import { createRouteDrawing } from "../forms/route-drawing.js";
import { listLocations, openLocationEditor, openNewLocationEditor } from "./location-form.js";

/** @import { Form, LocationFields, LocationView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/** @param {CardContext} card */
export function createRoutePage(card) {
  const { host } = card;

  async function loadRows() {
    const rules = await card.loadRules();
    const { route, runners, turn_label } = card.view;
    // These are compared as JSON, so that the list is re-rendered only if one of them changes.
    const positions = runners.map(({ name, position, status }) => [name, position, status]);
    return { rules, route, positions, turn_label };
  }

  /** @param {{ rules: Form }} data */
  function renderRows({ rules }) {
    const rows = listLocations(card).map((location, index) => createRow(card, rules, location, index));
    return [
      createHint(host.t(rules.movement === "route" ? "route.hint_positions" : "route.hint_turns")),
      createElement("ol", { class: "hl-route-rows" }, rows),
    ];
  }

  /** @param {LocationFields[]} locations */
  async function appendLocations(locations) {
    for (const location of locations) await host.sendCommand({ do: "add_location", ...location });
  }

  /** @param {Form} rules */
  function renderAddControls(rules) {
    const addLabel = [createIcon("plus"), host.t("route.add")];
    const listUsedNames = () => listLocations(card).map(({ name }) => name);
    return createElement(
      "div",
      { class: "hl-folds" },
      createButton(addLabel, () => openNewLocationEditor(card), { class: "hl-quiet" }),
      createRouteDrawing(host, rules, { listUsedNames, onAdd: appendLocations }),
    );
  }

  return [createLiveContent(card, loadRows, renderRows), createLiveContent(card, card.loadRules, renderAddControls)];
}

/**
 * @param {CardContext} card
 * @param {Form} rules
 * @param {LocationView} location
 * @param {number} index
 */
function createRow(card, rules, { id, name, hidden, gm }, index) {
  const { host, view } = card;
  const fields = /** @type {LocationFields} */ (gm);
  const locationIds = listLocations(card).map((location) => location.id);
  const hasPositions = rules.movement === "route";
  const occupants = view.runners.filter(({ position, status }) => position === index && status === "running");
  const currentText = view.route?.current === index && host.t("route.current");
  const selectAsNext = () => host.sendCommand({ do: "set", position: index });
  const row = createLocationRow(host, rules, id, {
    title: createButton(name, () => openLocationEditor(card, id), {
      "aria-label": host.t("route.edit", { name }),
      "data-key": `location-${id}-edit`,
      class: "hl-opens",
    }),
    notes: createElement("b", { class: "hl-name" }, hasPositions ? formatNames(occupants) : currentText),
    button: !hasPositions && createItemButton(host.t("route.play_next"), name, selectAsNext, "hl-quiet hl-small"),
    onMove(newIndex) {
      const before = locationIds.toSpliced(index, 1).at(newIndex) ?? null;
      return host.sendCommand({ do: "move_location", location: id, before });
    },
    onToggleHidden: () => host.sendCommand({ do: "edit_location", location: id, hidden: !hidden }),
    onDuplicate: () => host.sendCommand({ do: "add_location", ...fields, before: locationIds.at(index + 1) ?? null }),
    onRemove: () => host.sendCommand({ do: "remove_location", location: id }),
  });
  row.renderLocation(index, fields);
  return row.element;
}
