/** The scale for rules that put runners on a line, with a lane for each side at each position. */

import { createElement } from "../../core/dom.js";
import { formatNames } from "../../core/formatting.js";
import { listScaleTicks } from "./scale.js";
import { createTokenGroup } from "./tokens.js";

/** @import { CardContext } from "../../core/card-context.js" */
/** @import { Token } from "./tokens.js" */

/**
 * @param {CardContext} card
 * @param {Token[]} tokens Must not be empty.
 */
export function createLineScale({ host, view }, tokens) {
  const ticks = listScaleTicks(tokens.map(({ position }) => position));
  /** @param {number} position */
  const getShare = (position) => (position - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);

  /** @param {Token[]} laneTokens */
  function createLane(laneTokens) {
    const [{ id, side, position }] = laneTokens;
    const share = getShare(position);
    const positionLabel = view.runners.find((runner) => runner.id === id)?.position_label;
    const partyNames = new Set(laneTokens.map(({ team, name }) => team ?? name));
    const caption = createElement(
      "span",
      { class: `hl-lane-caption ${share > 0.5 ? "hl-before" : ""}` },
      createElement(
        "span",
        { class: "hl-name", "aria-hidden": "true" },
        formatNames([...partyNames].map((name) => ({ name }))),
      ),
      createElement("b", null, positionLabel),
    );
    const properties = { class: `hl-lane hl-${side}`, vars: { share, count: Math.min(laneTokens.length, 5) } };
    return createElement("li", properties, createTokenGroup(host, laneTokens), caption);
  }

  const lanes = Map.groupBy(tokens, ({ side, position }) => `${side} ${position}`);
  const tickElements = ticks.map((tick) => createElement("span", { vars: { share: getShare(tick) } }, tick));
  return createElement(
    "div",
    { class: "hl-line" },
    createElement("ul", { vars: { intervals: ticks.length - 1 } }, [...lanes.values()].map(createLane)),
    createElement("div", { class: "hl-ticks", "aria-hidden": "true" }, tickElements),
  );
}
