/** The route of a set-up form: a reorderable list of locations, each of which expands to its inputs. */

import { bindInput, createButton, createTextInput } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createActionRow, createHint, createNotice } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { preserveFocus } from "../core/focus.js";
import { formatPercent } from "../core/formatting.js";
import { reconcileChildren } from "../core/reconcile.js";
import { toLocationDraft, toLocationSpec } from "../forms/location-draft.js";
import { createLocationFields } from "../forms/location-fields.js";
import { createLocationRow } from "../forms/location-row.js";
import { createRouteDrawing } from "../forms/route-drawing.js";
import { insertLocation, listNamedLocations } from "./route-drafts.js";

/** @import { Form, LocationFields } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */
/** @import { RouteDraft, RouteEntry } from "./route-drafts.js" */

/**
 * The locations whose inputs are displayed. This outlives the editor, which is replaced when the ruleset changes.
 * @type {WeakSet<RouteEntry>}
 */
const expandedLocations = new WeakSet();

/**
 * @param {Host} host
 * @param {Form} rules
 * @param {RouteDraft} route The editor mutates it.
 * @param {() => void} onChange Called after each change, also by an upload that ends after the editor was replaced.
 */
export function createRouteEditor(host, rules, route, onChange) {
  const { vocabulary } = rules;
  const { locations } = route;
  /** @type {Map<RouteEntry, ReturnType<typeof createEditorRow>>} */
  const rows = new Map();
  const rowList = createElement("ol", { class: "hl-route-rows" });
  const undoContainer = createElement("div", { class: "hl-stack" });
  const addButton = createButton([createIcon("plus"), host.t("route.add")], addEmptyLocation, { class: "hl-quiet" });
  const clearButton = createButton(host.t("route.clear"), () => removeLocations([...locations]), {
    class: "hl-quiet hl-small",
  });
  const drawing = createRouteDrawing(host, rules, {
    listUsedNames: () => locations.map(({ name }) => name),
    onAdd: appendLocations,
    startsOpen: rules.movement === "route" && locations.length === 0,
  });
  const element = createElement(
    "section",
    { class: "hl-setup-part hl-setup-route hl-stack", oninput: commitChange },
    createActionRow(createElement("h3", { class: "hl-label" }, vocabulary.route), clearButton),
    createHint(host.t(rules.movement === "route" ? "route.hint_positions" : "route.hint_turns")),
    rowList,
    undoContainer,
    createElement("div", { class: "hl-folds" }, addButton, drawing),
  );

  /** @param {RouteEntry} location */
  function createEditorRow(location) {
    /** @param {Partial<RouteEntry>} changes */
    function editLocation(changes) {
      Object.assign(location, changes);
      commitChange();
    }

    const nameInput = bindInput(location, "name", createTextInput(""));
    const oddsText = createElement("span", { class: "hl-route-odds" });
    const renderFields = () =>
      createLocationFields(host, rules, location, { onImageChange: (image) => editLocation({ image }) });
    const body = createElement("div", { class: "hl-stack hl-route-row-body" });
    const button = createButton(host.t("setup.details"), toggleBody, { class: "hl-quiet hl-small hl-expander" });

    function renderBody() {
      const isExpanded = expandedLocations.has(location);
      button.setAttribute("aria-expanded", String(isExpanded));
      body.hidden = !isExpanded;
      if (isExpanded && !body.hasChildNodes()) setChildren(body, renderFields());
    }

    function toggleBody() {
      if (!expandedLocations.delete(location)) expandedLocations.add(location);
      renderBody();
    }

    // The browser cannot focus an invalid input inside a hidden element.
    body.addEventListener("invalid", () => body.hidden && toggleBody(), { capture: true });
    renderBody();
    const row = createLocationRow(host, rules, location.id, {
      title: nameInput,
      notes: oddsText,
      button,
      body,
      onMove: (index) => moveLocation(location, index),
      onToggleHidden: () => editLocation({ hidden: !location.hidden }),
      onDuplicate() {
        insertLocation(route, location, locations.indexOf(location) + 1);
        commitChange();
      },
      onRemove: () => removeLocations([location]),
    });
    return { ...row, nameInput, oddsText };
  }

  /** @param {RouteEntry} location */
  function getRow(location) {
    const row = rows.get(location) ?? createEditorRow(location);
    rows.set(location, row);
    return row;
  }

  function renderRows() {
    for (const [index, namedLocation] of listNamedLocations(vocabulary, route).entries()) {
      const { renderLocation, nameInput } = getRow(locations[index]);
      renderLocation(index, toLocationSpec(rules, namedLocation));
      nameInput.placeholder = namedLocation.name;
      nameInput.setAttribute("aria-label", host.t("route.name_of", { number: index + 1 }));
    }
    reconcileChildren(
      rowList,
      locations.map((location) => [location.id, () => getRow(location).element]),
    );
    clearButton.hidden = locations.length < 2;
  }

  function commitChange() {
    preserveFocus(rowList, renderRows);
    onChange();
  }

  function addEmptyLocation() {
    const location = insertLocation(route, toLocationDraft());
    expandedLocations.add(location);
    commitChange();
    getRow(location).nameInput.focus();
  }

  /** @param {LocationFields[]} specs */
  function appendLocations(specs) {
    for (const spec of specs) insertLocation(route, toLocationDraft(spec));
    commitChange();
  }

  /**
   * @param {RouteEntry} location
   * @param {number} index
   */
  function moveLocation(location, index) {
    locations.splice(locations.indexOf(location), 1);
    locations.splice(index, 0, location);
    commitChange();
    getRow(location).element.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** @param {RouteEntry[]} removed Consecutive locations. A button restores them, until the next removal. */
  function removeLocations(removed) {
    const index = locations.indexOf(removed[0]);
    const names = listNamedLocations(vocabulary, route).map(({ name }) => name);
    const text = host.t("route.removed", { names: names.slice(index, index + removed.length).join(", ") });
    const undoButton = createButton(host.t("route.restore"), () => {
      locations.splice(index, 0, ...removed);
      setChildren(undoContainer);
      commitChange();
      getRow(removed[0]).nameInput.focus();
    });
    locations.splice(index, removed.length);
    setChildren(undoContainer, createNotice(createActionRow(text, undoButton)));
    commitChange();
    addButton.focus({ preventScroll: true });
  }

  renderRows();
  return {
    element,
    /** @param {number[]} chances The chance that prey is caught at each location, by index. It may be empty. */
    showCatchChances(chances) {
      for (const [index, location] of locations.entries()) {
        const chance = chances.at(index);
        const bar = createElement("span", { class: "hl-route-odds-bar", vars: { share: chance ?? 0 } });
        const text = chance !== undefined && host.t("route.caught_here", { chance: formatPercent(chance) });
        setChildren(getRow(location).oddsText, text && [text, bar]);
      }
    },
  };
}
