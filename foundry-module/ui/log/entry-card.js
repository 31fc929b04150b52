/** Renders one entry of the log: a note, a declaration, a roll, an undo or a redo. */

import { createDiceRow } from "../components/dice.js";
import { createIcon } from "../components/icons.js";
import { createLineList } from "../components/layout.js";
import { createPortrait } from "../components/portrait.js";
import { createPlanDisclosure } from "../components/reasons.js";
import { createElement } from "../core/dom.js";

/** @import { EndingView, EntryView, RollView } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/**
 * @param {Host} host
 * @param {EntryView} entry
 * @param {object} [options]
 * @param {boolean} [options.struck] Whether the entry has been undone.
 * @param {number} [options.depth] The number of causes that it is nested under.
 */
export function createEntryCard(host, entry, { struck = false, depth = 0 } = {}) {
  const { kind, text, roll, terms: declaration, lines, ending } = entry;
  const classNames = [
    "hl-card hl-entry",
    `hl-entry-${kind}`,
    roll && `hl-tone-${roll.tone}`,
    struck && "hl-struck",
    depth > 0 && "hl-nested",
  ];
  const hasIcon = kind === "undo" || kind === "redo";
  return createElement(
    "div",
    { class: classNames.filter(Boolean).join(" "), "data-revision": entry.revision, vars: depth > 0 && { depth } },
    struck && createElement("p", { class: "hl-taken-back" }, createIcon("undo"), host.t("card.taken_back")),
    roll ? renderRoll(host, roll) : createElement("p", { class: "hl-headline" }, hasIcon && createIcon(kind), text),
    declaration?.story && createElement("p", { class: "hl-story" }, declaration.story),
    createLineList(lines),
    ending && createEndingBanner(ending),
  );
}

/** @param {EndingView} ending */
export function createEndingBanner({ label, lines }) {
  return createElement(
    "div",
    { class: "hl-ending" },
    createElement("p", { class: "hl-ending-label" }, createIcon("flag"), label),
    createLineList(lines),
  );
}

/**
 * @param {Host} host
 * @param {RollView} roll
 */
function renderRoll(host, roll) {
  const result = createElement(
    "span",
    { class: "hl-result" },
    roll.result,
    roll.typed && createElement("span", { class: "hl-soft" }, ` · ${host.t("card.real_dice")}`),
  );
  const purpose = [roll.purpose_label, roll.victim].filter(Boolean).join(" → ");
  return [
    purpose && createElement("p", { class: "hl-purpose" }, purpose),
    createElement(
      "div",
      { class: "hl-roll-head" },
      createPortrait(host, roll),
      createElement("p", null, createElement("b", { class: "hl-name" }, roll.name), result),
      roll.outcome && createElement("p", { class: "hl-outcome" }, roll.outcome),
    ),
    roll.dice.length > 0 && createDiceRow(host, roll.dice, roll.plan.sides),
    createPlanDisclosure(host, roll.plan, roll.about && `${roll.outcome}: ${roll.about}`),
  ];
}
