/** Each prey's chance of escape, its history, and the GM's what-if forecasts. */

import { createElement, createSvgElement } from "../core/dom.js";
import { formatChance, formatPercent } from "../core/formatting.js";
import { sendSuggestedCommand } from "../core/host.js";
import { reconcileChildren } from "../core/reconcile.js";
import { createButton, createItemButton } from "./controls.js";
import { createActionRow, createDisclosure, createHint, createNotice, createStack } from "./layout.js";

/** @import { Chance, OddsView, WhatIf } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */

/** The size of a sparkline's plot area and its margin, in SVG units. */
const SPARKLINE = { width: 58, height: 18, margin: 3 };
/** The number of most recent chances in a sparkline's accessible name. */
const MAX_LABELLED_CHANCES = 8;

/**
 * Returns an empty panel. `showOdds` replaces only the parts that changed, so that the focus and a click in progress
 * survive each refinement.
 * @param {Host} host
 * @param {object} options
 * @param {CardContext} [options.card] Omitted for a scene that has not started, which has no what-ifs and no sharing.
 * @param {HTMLElement} [options.footer]
 */
export function createOddsPanel(host, { card, footer }) {
  const element = createElement("div", { class: "hl-odds hl-scope" });
  const summaryText = createElement("span");
  const assumptionsText = createElement("p", { class: "hl-soft" });
  const whatIfList = createStack();

  /** @param {OddsView} odds */
  function showOdds(odds) {
    const isShared = card?.view.gm?.share_odds;
    // Null while the engine is still computing them.
    const whatIfs = card ? odds.what_if : [];
    const summary = `${odds.text} ${host.t("card.assumptions")}`;
    if (summaryText.textContent !== summary) summaryText.textContent = summary;
    summaryText.classList.toggle("hl-stalled", odds.stalled);
    assumptionsText.textContent = odds.assumes;
    element.toggleAttribute("data-estimate", !odds.is_final);
    reconcileChildren(
      whatIfList,
      whatIfs?.map((whatIf) => [[whatIf, odds.prey], () => createWhatIfRow(host, whatIf, odds.prey)]) ?? [
        ["pending", () => createElement("p", { class: "hl-soft" }, host.t("card.odds_pending"))],
      ],
    );
    const renderChances = () =>
      createElement(
        "ul",
        { class: "hl-chances" },
        odds.prey.map((prey) => createChanceRow(host, prey, odds)),
      );
    const openKeys = card?.openKeys;
    reconcileChildren(element, [
      [[odds.label, isShared], () => createHeader(host, odds.label, isShared)],
      !!isShared && odds.unshared !== "" && [odds.unshared, () => createNotice(odds.unshared)],
      [[odds.prey, odds.is_final], renderChances],
      ["assumes", () => createDisclosure(summaryText, assumptionsText, { openKeys, key: "assumes" })],
      !!card?.view.gm &&
        whatIfs?.length !== 0 && [
          "what-if",
          () => createDisclosure(host.t("card.what_if"), whatIfList, { openKeys, key: "what-if" }),
        ],
      footer && ["footer", () => footer],
    ]);
  }

  return { element, showOdds };
}

/**
 * Formats the chance of `prey`, with "≈" while a closer estimate is to come.
 * @param {Chance} prey
 * @param {OddsView} odds
 */
export function formatEstimate(prey, odds) {
  return `${odds.is_final ? "" : "≈"}${formatChance(prey)}`;
}

/** @param {Host} host */
export function createOddsPlaceholder(host) {
  return createElement("div", { class: "hl-odds" }, createHint(host.t("card.odds_pending")));
}

/**
 * @param {Host} host
 * @param {string} label
 * @param {boolean | undefined} isShared Whether players currently see the odds. Undefined omits the share button.
 */
function createHeader(host, label, isShared) {
  const toggleSharing = () => host.sendCommand({ do: "set", share_odds: !isShared });
  const buttonLabel = host.t(isShared ? "card.odds_hide" : "card.odds_share");
  return createElement(
    "div",
    { class: "hl-odds-head" },
    createElement("p", { class: "hl-label" }, label),
    isShared !== undefined &&
      createButton(buttonLabel, toggleSharing, { class: "hl-quiet hl-small", "data-key": "share-odds" }),
  );
}

/**
 * @param {Host} host
 * @param {Chance} preyChance
 * @param {OddsView} odds
 */
function createChanceRow(host, preyChance, odds) {
  const { name, chance, upper, history } = preyChance;
  return createElement(
    "li",
    null,
    createElement("span", { class: "hl-name" }, name),
    createElement("span", { class: "hl-bar", vars: { share: chance, upper: upper ?? chance } }),
    history.length > 1 && createSparkline(host, history),
    createElement("b", null, formatEstimate(preyChance, odds)),
  );
}

/**
 * @param {Host} host
 * @param {number[]} history Two or more chances, oldest first.
 */
function createSparkline(host, history) {
  const { width, height, margin } = SPARKLINE;
  const points = history.map((chance, index) => [
    margin + (index * width) / (history.length - 1),
    margin + height - chance * height,
  ]);
  const [cx, cy] = points.at(-1) ?? [];
  const chances = history.slice(-MAX_LABELLED_CHANCES).map(formatPercent).join(", ");
  return createSvgElement(
    "svg",
    { class: "hl-history", viewBox: "0 0 64 24", role: "img", "aria-label": host.t("card.odds_history", { chances }) },
    createSvgElement("path", { d: "M0 12h64" }),
    createSvgElement("polyline", { points: points.join(" ") }),
    createSvgElement("circle", { cx, cy, r: 2.2 }),
  );
}

/**
 * @param {Host} host
 * @param {WhatIf} whatIf
 * @param {Chance[]} currentChances In the same order as `whatIf.chances`.
 */
function createWhatIfRow(host, { label, command, chances }, currentChances) {
  const changes = currentChances.map(
    (prey, index) => `${prey.name} ${formatChance(prey)} → ${formatPercent(chances[index] ?? prey.chance)}`,
  );
  return createActionRow(
    createElement("p", null, label, createElement("small", null, changes.join(" · "))),
    createItemButton(host.t("card.do_it"), label, () => sendSuggestedCommand(host, command), "hl-small"),
  );
}
