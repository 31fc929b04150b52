/** The header of the chase card: the ruleset, the turn number, the name, and the scene's values and conditions. */

import { createConditionChip, createConditionDescription } from "../components/conditions.js";
import { createDisclosure } from "../components/layout.js";
import { createValueChip } from "../components/value-chip.js";
import { createElement } from "../core/dom.js";

/** @import { CardContext } from "../core/card-context.js" */
/** @import { KeyedChild } from "../core/reconcile.js" */

/**
 * @param {CardContext} card
 * @returns {(KeyedChild | false)[]}
 */
export function listHeaderChildren({ view, openKeys }) {
  const { name, about, ruleset, turn_label, values, conditions } = view;

  function renderOverline() {
    const turnLabel = turn_label && createElement("b", null, turn_label);
    return createElement("p", { class: "hl-kicker" }, createElement("span", null, ruleset.label), turnLabel);
  }

  /** The description is the summary of an empty disclosure, which CSS truncates while it is closed. */
  function renderDescription() {
    const summary = createElement("summary", null, createElement("span", null, about));
    return createElement("details", { class: "hl-fold hl-about" }, summary);
  }

  function renderChips() {
    const chips = createElement(
      "span",
      { class: "hl-row" },
      values.map(createValueChip),
      conditions.map(createConditionChip),
    );
    if (conditions.length === 0) return chips;
    return createDisclosure(chips, () => conditions.map(createConditionDescription), { openKeys, key: "scene" });
  }

  return [
    [[ruleset, turn_label], renderOverline],
    [["name", name], () => createElement("h2", { class: "hl-title" }, name)],
    about !== "" && [["about", about], renderDescription],
    values.length + conditions.length > 0 && [[values, conditions], renderChips],
  ];
}
