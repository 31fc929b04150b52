/** The route on the chase card: the strip or the line, and the panel of the present or the selected location. */

import { createPicture } from "../../components/picture.js";
import { findRunnerTeam } from "../../core/card-context.js";
import { createElement } from "../../core/dom.js";
import { preserveFocus } from "../../core/focus.js";
import { reconcileChildren } from "../../core/reconcile.js";
import { createLineScale } from "./line.js";
import { createLocationPanel } from "./location-panel.js";
import { createLocationStrip } from "./strip.js";
import { animateTokenMoves, listTokens } from "./tokens.js";

/** @import { LocationView, OddsView, RouteView } from "../../../protocol.js" */
/** @import { CardContext } from "../../core/card-context.js" */

/**
 * Returns the total and target of each running team or lone runner at `position`.
 * @param {CardContext} card
 * @param {number} position
 */
function listProgress(card, position) {
  return card.view.runners.flatMap((runner) => {
    const { id, side, total, target, status } = runner;
    const team = findRunnerTeam(card, runner);
    const isShown = runner.position === position && status === "running" && (team?.representative ?? id) === id;
    return isShown && total !== null && target ? { name: team?.name ?? runner.name, side, total, target } : [];
  });
}

/** Returns two elements for the card to position. Each is empty while it has nothing to display. */
export function createRoutePanel() {
  const element = createElement("div", { class: "hl-route" });
  const locationElement = createElement("fieldset", { class: "hl-location-slot" });
  const strip = createLocationStrip(selectLocation);
  /**
   * The id of the location that the user has selected in place of the present one.
   * @type {number | undefined}
   */
  let previewId;
  /** @type {number | undefined} */
  let presentId;
  /** @type {{ card: CardContext, odds: OddsView | null | undefined } | undefined} */
  let latest;
  /** @type {{ image: string, element: HTMLElement } | undefined} */
  let picture;
  /**
   * The chance of a catch in the latest final odds, by location id.
   * @type {Map<number, number>}
   */
  let catchChances = new Map();

  /** @param {number | undefined} locationId */
  function selectLocation(locationId) {
    previewId = locationId;
    if (latest) renderRoute(latest.card, latest.odds);
  }

  /**
   * Reuses the previous picture if it is the same, so that it does not reload each time the panel's numbers change.
   * @param {CardContext} card
   * @param {LocationView} location
   */
  function getPicture({ host }, { image }) {
    if (image !== picture?.image) picture = image ? { image, element: createPicture(host, image) } : undefined;
    return picture?.element;
  }

  function closePreview() {
    selectLocation(undefined);
    /** @type {HTMLElement | null} */ (
      strip.element.querySelector(":checked") ?? strip.element.querySelector("input")
    )?.focus();
  }

  /**
   * @param {CardContext} card
   * @param {RouteView} route
   * @param {number | undefined} selectedId
   */
  function renderOverview(card, route, selectedId) {
    const { movement, locations, gap_label: gapLabel } = route;
    const { vocabulary } = card.view;
    const tokens = listTokens(card.view);
    const title = locations.length > 0 ? vocabulary.route : route.unit;
    const renderHeading = () =>
      createElement(
        "div",
        { class: "hl-route-head" },
        createElement("h3", { class: "hl-label" }, title || vocabulary.route),
        gapLabel && createElement("p", { class: "hl-gap-label" }, gapLabel),
      );
    reconcileChildren(element, [
      [[title, gapLabel], renderHeading],
      movement === "line" && tokens.length > 0 && [[tokens, route.unit], () => createLineScale(card, tokens)],
      locations.length > 0 && ["strip", () => strip.element],
      catchChances.values().some(Boolean) && [
        "legend",
        () => createElement("p", { class: "hl-catch-key" }, card.host.t("card.caught_key")),
      ],
    ]);
    strip.render(card, route, { tokens: movement === "route" ? tokens : null, catchChances, selectedId });
  }

  /**
   * @param {CardContext} card
   * @param {OddsView | null | undefined} odds Those that the user may see.
   */
  function renderRoute(card, odds) {
    latest = { card, odds };
    const { route, ending } = card.view;
    if (!route) {
      element.replaceChildren();
      locationElement.replaceChildren();
      return;
    }
    const { locations, current, movement } = route;
    const newPresentId = ending ? undefined : locations[current ?? -1]?.id;
    // A preview ends when play moves to another location, so that the panel matches the prompts below it.
    if (newPresentId !== presentId || !locations.some(({ id }) => id === previewId)) previewId = undefined;
    presentId = newPresentId;
    const selectedId = previewId ?? presentId;
    // An early estimate has too few samples for each location, and replacing the chances twice would shift the layout.
    if (!odds || odds.is_final) catchChances = new Map(odds?.caught.map(({ location, chance }) => [location, chance]));
    animateTokenMoves(element, () => renderOverview(card, route, selectedId));

    const index = locations.findIndex(({ id }) => id === selectedId);
    const data = index >= 0 && {
      location: locations[index],
      index,
      locationCount: locations.length,
      isPreview: selectedId !== presentId,
      showsPool: selectedId !== presentId || card.view.terms === null,
      catchChance: catchChances.get(locations[index].id),
      progress: movement === "route" ? listProgress(card, index) : [],
    };
    preserveFocus(locationElement, () =>
      reconcileChildren(locationElement, [
        data && [data, () => createLocationPanel(card, data, getPicture(card, data.location), closePreview)],
      ]),
    );
  }

  return { element, locationElement, render: renderRoute };
}
