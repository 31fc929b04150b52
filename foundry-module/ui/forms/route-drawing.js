/** Fills a route with locations from the ruleset's complications: several at random by terrain, or a selected one. */

import { createButton, createField, createSelect } from "../components/controls.js";
import { createDisclosure } from "../components/layout.js";
import { createElement } from "../core/dom.js";

/** @import { Form, LocationFields, LocationTemplate } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

const DEFAULT_COUNT = 6;
const MAX_COUNT = 20;

/**
 * Returns `count` random locations. One repeats, or repeats one of `usedNames`, only once all others are as frequent.
 * @param {LocationTemplate[]} templates
 * @param {{ terrain: string, count: number, usedNames: string[] }} options An empty `terrain` matches all.
 * @param {() => number} [random] Returns a number from 0 up to, but not including, 1.
 */
export function drawLocations(templates, { terrain, count, usedNames }, random = Math.random) {
  const candidates = filterByTerrain(templates, terrain).map(({ location }) => location);
  const names = [...usedNames];
  return Array.from({ length: candidates.length && count }, () => {
    const byUseCount = Map.groupBy(candidates, ({ name }) => names.filter((usedName) => usedName === name).length);
    const leastUsed = byUseCount.get(Math.min(...byUseCount.keys())) ?? [];
    const location = leastUsed[Math.floor(random() * leastUsed.length)];
    names.push(location.name);
    return location;
  });
}

/**
 * @param {LocationTemplate[]} templates
 * @param {string} terrain
 */
function filterByTerrain(templates, terrain) {
  return templates.filter(({ terrains }) => !terrain || terrains.length === 0 || terrains.includes(terrain));
}

/**
 * Returns a disclosure, or null if the ruleset has no complications.
 * @param {Host} host
 * @param {Form} rules
 * @param {object} options
 * @param {() => string[]} options.listUsedNames Returns the names of the locations that the route already has.
 * @param {(locations: LocationFields[]) => unknown} options.onAdd Appends them. It must not mutate them.
 * @param {boolean} [options.startsOpen]
 */
export function createRouteDrawing(host, rules, { listUsedNames, onAdd, startsOpen }) {
  const { location_templates: templates } = rules;
  if (templates.length === 0) return null;
  const terrains = rules.terrains.filter(({ name }) => filterByTerrain(templates, name).length > 0);
  const terrainSelect = createSelect([{ name: "", label: host.t("route.any_terrain") }, ...terrains], "");
  const counts = Array.from({ length: MAX_COUNT }, (_, index) => ({ name: `${index + 1}`, label: `${index + 1}` }));
  const countSelect = createSelect(counts, String(DEFAULT_COUNT));
  const sortedTemplates = templates.toSorted((first, second) => first.label.localeCompare(second.label));
  const templateSelect = createSelect(sortedTemplates, null);

  function addRandomLocations() {
    const options = { terrain: terrainSelect.value, count: Number(countSelect.value), usedNames: listUsedNames() };
    return onAdd(drawLocations(templates, options));
  }

  const addSelectedLocation = () => onAdd([sortedTemplates[templateSelect.selectedIndex].location]);
  const content = createElement(
    "div",
    // These inputs are not part of the enclosing form's draft.
    { class: "hl-stack hl-scope", oninput: (/** @type {Event} */ event) => event.stopPropagation() },
    createElement(
      "div",
      { class: "hl-field-row" },
      terrains.length > 0 && createField(host.t("route.terrain"), terrainSelect),
      createField(host.t("route.count"), countSelect),
      createButton(host.t("route.draw_now"), addRandomLocations, { class: "hl-strong" }),
    ),
    createElement(
      "div",
      { class: "hl-field-row" },
      createField(host.t("route.template"), templateSelect),
      createButton(host.t("route.template_add"), addSelectedLocation),
    ),
  );
  return createDisclosure(host.t("route.draw"), content, { startsOpen });
}
