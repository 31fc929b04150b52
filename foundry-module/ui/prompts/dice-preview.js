/** The dice that each runner would roll under a declaration, and each runner's chance to gain successes. */

import { createHint } from "../components/layout.js";
import { getErrorText } from "../core/actions.js";
import { findRunner } from "../core/card-context.js";
import { subscribeToCard, subscribeToRedaction } from "../core/card-events.js";
import { createDebouncedRequest } from "../core/debounce.js";
import { createElement, setChildren } from "../core/dom.js";
import { formatNames, formatPercent } from "../core/formatting.js";
import { ALL_SIDES } from "../core/sides.js";

/** @import { RollPreview } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */
/** @import { DeclarationDraft } from "../forms/declaration-fields.js" */

/**
 * Returns a preview that follows the chase. Call its `requestUpdate` when the declaration changes.
 * @param {CardContext} card
 * @param {() => DeclarationDraft} getDeclaration
 */
export function createDicePreview(card, getDeclaration) {
  const { host } = card;
  const element = createElement("div");
  // The story has no effect on the dice, so typing it must not cause a request.
  const getDeclarationWithoutStory = () => ({ ...getDeclaration(), story: "" });
  const scheduleRequest = createDebouncedRequest(
    () => host.sendRequest("offers", { terms: getDeclarationWithoutStory() }),
    ([offer]) => setChildren(element, offer && [createChanceLegend(host), createRollPreviewList(card, offer.runners)]),
    (error) => setChildren(element, createHint(getErrorText(error))),
  );
  let requestKey = "";

  function requestUpdate() {
    // Wounds, the Edge and the GM's edits also change the dice, so the key includes the version.
    const key = JSON.stringify([card.version, getDeclarationWithoutStory()]);
    if (key !== requestKey && host.offlineReason === null) scheduleRequest();
    requestKey = key;
  }

  subscribeToRedaction(card, element, () => setChildren(element));
  subscribeToCard(card, element, requestUpdate);
  requestUpdate();
  return { element, requestUpdate };
}

/**
 * Returns the caption that explains the percentages of `createRollPreviewList`.
 * @param {Host} host
 */
export function createChanceLegend(host) {
  return createElement("small", { class: "hl-soft" }, host.t("card.chance"));
}

/**
 * Lists `previews` by side. Runners with the same dice and the same chance share a line.
 * @param {CardContext} card
 * @param {RollPreview[]} previews
 */
export function createRollPreviewList(card, previews) {
  const sideElements = ALL_SIDES.map((side) => {
    const sidePreviews = previews.flatMap((preview) => {
      const runner = findRunner(card, preview.runner);
      return runner?.side === side ? { ...preview, name: runner.name } : [];
    });
    const groups = Map.groupBy(sidePreviews, ({ label, chance }) => `${label} ${chance}`);
    const lines = [...groups.values()].map(createPreviewLine);
    return lines.length > 0 && createElement("span", { class: `hl-${side}` }, lines);
  });
  return createElement("span", { class: "hl-throwing" }, sideElements);
}

/** @param {(RollPreview & { name: string })[]} equalPreviews */
function createPreviewLine(equalPreviews) {
  const [{ label, chance }] = equalPreviews;
  return createElement(
    "span",
    { class: "hl-thrower" },
    createElement("span", { class: "hl-name" }, formatNames(equalPreviews)),
    createElement("span", null, label),
    chance !== null && createElement("b", null, formatPercent(chance)),
  );
}
