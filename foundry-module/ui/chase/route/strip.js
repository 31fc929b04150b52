/** The strip of a route's locations. Each is a radio button, which selects the location that the card describes. */

import { createIcon } from "../../components/icons.js";
import { createPicture } from "../../components/picture.js";
import { createElement } from "../../core/dom.js";
import { formatPercent } from "../../core/formatting.js";
import { reconcileChildren } from "../../core/reconcile.js";
import { createTokenGroup } from "./tokens.js";

/** @import { LocationView, RouteView } from "../../../protocol.js" */
/** @import { CardContext } from "../../core/card-context.js" */
/** @import { Host } from "../../core/host.js" */
/** @import { KeyedChild } from "../../core/reconcile.js" */
/** @import { Token } from "./tokens.js" */

/** The golden angle, which gives neighbouring locations different hues. */
const HUE_STEP_DEGREES = 137.5;

/** Makes the name of each strip's radio group unique on the page. */
let stripCount = 0;

/**
 * Returns the hue of the backdrop of a location that has no picture.
 * @param {LocationView} location
 */
export function getLocationHue({ id }) {
  return Math.round(200 + id * HUE_STEP_DEGREES) % 360;
}

/** @param {(locationId: number) => void} onSelect */
export function createLocationStrip(onSelect) {
  const groupName = `hl-route-${++stripCount}`;
  const list = createElement("ul", { class: "hl-stops" });
  const element = createElement("div", { class: "hl-stop-scroller" }, list);
  /** @type {number | null | undefined} */
  let scrolledIndex;

  /**
   * @param {Host} host
   * @param {LocationView} location
   * @param {number} index
   */
  function createLocationTile(host, location, index) {
    const { id, name, image, hidden } = location;
    const radio = createElement("input", {
      type: "radio",
      name: groupName,
      value: id,
      "data-key": `location-${id}`,
      "aria-label": [`${index + 1}. ${name}`, hidden && host.isGm && host.t("card.hidden_location")]
        .filter(Boolean)
        .join(", "),
      onchange: () => onSelect(id),
    });
    const isBlank = hidden && !host.isGm;
    return createElement(
      "label",
      { class: `hl-stop-tile ${hidden ? "hl-concealed" : ""}`, title: name, vars: { hue: getLocationHue(location) } },
      radio,
      image && createPicture(host, image),
      createElement("b", null, isBlank ? "?" : index + 1),
      hidden && !isBlank && createIcon("hidden"),
      !isBlank && createElement("span", { class: "hl-stop-name" }, name),
    );
  }

  /** @param {Host} host */
  function createFinishTile(host) {
    const label = host.t("card.route_end");
    const name = createElement("span", { class: "hl-stop-name", "aria-hidden": "true" }, label);
    const properties = { class: "hl-stop-tile hl-finish", title: label, role: "img", "aria-label": label };
    return createElement("span", properties, createIcon("flag"), name);
  }

  /**
   * @param {Host} host
   * @param {number} chance
   * @param {number} maxChance The chance that fills the bar.
   */
  function createCatchChance(host, chance, maxChance) {
    const text = formatPercent(chance);
    const label = host.t("card.caught_here", { chance: text });
    const properties = { class: "hl-catch", role: "img", "aria-label": label, title: label };
    return createElement(
      "span",
      { ...properties, vars: { share: chance / maxChance } },
      createElement("b", null, text),
    );
  }

  /** @param {number | null} index */
  function scrollToLocation(index) {
    const item = /** @type {HTMLElement | undefined} */ (list.children[index ?? -1]);
    if (!item || index === scrolledIndex || !element.isConnected) return;
    element.scrollLeft = item.offsetLeft - (element.clientWidth - item.offsetWidth) / 2;
    scrolledIndex = index;
  }

  return {
    element,
    /**
     * @param {CardContext} card
     * @param {RouteView} route
     * @param {object} state
     * @param {Token[] | null} state.tokens Null unless runners are positioned on the route.
     * @param {Map<number, number>} state.catchChances The chance of a catch, by location id.
     * @param {number | undefined} state.selectedId
     */
    render({ host }, { locations, current }, { tokens, catchChances, selectedId }) {
      const tokensByPosition = Map.groupBy(tokens ?? [], ({ position }) => position);
      const maxChance = Math.max(...catchChances.values());
      const stops = tokens ? [...locations, null] : locations;
      reconcileChildren(
        list,
        stops.map((location) => [location?.id ?? "finish", () => createElement("li", { class: "hl-stop" })]),
      );
      for (const [index, location] of stops.entries()) {
        const item = /** @type {HTMLElement} */ (list.children[index]);
        const stopTokens = tokensByPosition.get(index) ?? [];
        const chance = location && catchChances.get(location.id);
        /** @type {KeyedChild} */
        const tile = location
          ? [[index, location.name, location.image, location.hidden], () => createLocationTile(host, location, index)]
          : ["finish", () => createFinishTile(host)];
        reconcileChildren(item, [
          tile,
          tokens && [stopTokens, () => createTokenGroup(host, stopTokens)],
          !!chance && [[chance, maxChance], () => createCatchChance(host, chance, maxChance)],
        ]);
        item.style.setProperty("--hl-count", String(stopTokens.length));
        item.ariaCurrent = index === current ? "step" : null;
        item.classList.toggle("hl-passed", !tokens && index < (current ?? locations.length));
        for (const radio of item.querySelectorAll("input")) radio.checked = location?.id === selectedId;
      }
      list.classList.toggle("hl-with-tokens", tokens !== null);
      list.classList.toggle("hl-with-chances", maxChance > 0);
      scrollToLocation(current);
    },
  };
}
