/** The total and target of a runner or a team, and the reasons that they open into. */

import { createConditionDescription } from "../components/conditions.js";
import { createDisclosure, createRow, createScreenReaderText } from "../components/layout.js";
import { createReasonList } from "../components/reasons.js";
import { createElement } from "../core/dom.js";
import { createProgressMeter, createTrackMeter, hasMarkedBoxes } from "./meters.js";

/** @import { RunnerView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Child } from "../core/dom.js" */

/**
 * Returns the parts of a tile that display progress. Each is absent if the view lacks its numbers.
 * @param {CardContext} card
 * @param {RunnerView} runner The lone runner, or the team's representative.
 * @param {string} name The name of the runner or the team.
 * @param {RunnerView[]} members The runners whose conditions and tracks the details describe.
 * @returns {{ value: Child, meter?: Child, details: Child }}
 */
export function createScore(card, runner, name, members) {
  const { id, total, target } = runner;
  const sheetDetails = listSheetDetails(members);
  const totalParts = [
    createScreenReaderText(`${name}, ${card.view.vocabulary.total} `),
    createElement("b", null, total ?? "?"),
  ];
  if (target === null) {
    const options = { openKeys: card.openKeys, key: `details-${id}` };
    return {
      value: total !== null && createElement("span", { class: "hl-score" }, totalParts),
      details: sheetDetails.length > 0 && createDisclosure(card.host.t("card.details"), () => sheetDetails, options),
    };
  }
  const details = createTargetDetails(card, runner, sheetDetails);
  return {
    value: createScoreButton(card, runner, totalParts, details),
    meter: total !== null && createProgressMeter(total, target, card.renderedTotals.get(id) ?? total),
    details,
  };
}

/**
 * @param {CardContext} card
 * @param {RunnerView} runner
 * @param {HTMLElement[]} totalParts
 * @param {HTMLElement} targetDetails The element that the button shows and hides.
 */
function createScoreButton({ host, view: { vocabulary }, openKeys }, { id, target }, totalParts, targetDetails) {
  const key = `target-${id}`;
  const button = createElement(
    "button",
    { type: "button", class: "hl-score", "data-key": key, title: host.t("card.why", { target: vocabulary.target }) },
    totalParts,
    createElement("span", { class: "hl-of" }, createScreenReaderText(`, ${vocabulary.target} `), target),
  );

  function renderOpenState() {
    targetDetails.hidden = !openKeys.has(key);
    button.setAttribute("aria-expanded", String(openKeys.has(key)));
  }

  button.addEventListener("click", () => {
    if (!openKeys.delete(key)) openKeys.add(key);
    renderOpenState();
  });
  renderOpenState();
  return button;
}

/**
 * Returns the reasons for the runner's target, followed by `sheetDetails`.
 * @param {CardContext} card
 * @param {RunnerView} runner
 * @param {Child} sheetDetails
 */
function createTargetDetails({ host, view }, runner, sheetDetails) {
  return createElement(
    "div",
    { class: "hl-why hl-stack" },
    createElement("p", { class: "hl-label" }, `${view.vocabulary.target}: ${runner.target}`),
    createReasonList(host, runner.reasons),
    sheetDetails,
  );
}

/**
 * Returns what a tile has no room for: the descriptions of the conditions of `members`, and their unmarked tracks.
 * @param {RunnerView[]} members
 */
function listSheetDetails(members) {
  const conditions = new Map(
    members.flatMap((member) => member.conditions).map((condition) => [condition.name, condition]),
  );
  const trackRows = members.flatMap(({ name, tracks }) => {
    const meters = tracks.filter((track) => !hasMarkedBoxes(track)).map(createTrackMeter);
    return meters.length > 0
      ? createRow(members.length > 1 && createElement("span", { class: "hl-name" }, name), meters)
      : [];
  });
  return [...conditions.values().map(createConditionDescription), ...trackRows];
}
