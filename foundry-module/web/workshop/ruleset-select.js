/** Fills a `<select>` with rulesets. */

import { createSelect } from "../../ui/components/controls.js";

/** @import { RulesetSummary } from "../../protocol.js" */
/** @import { Translate } from "../../ui/core/messages.js" */

/**
 * Replaces the options of `select` with two groups: the user's own rulesets, then the bundled ones.
 * @param {HTMLSelectElement} select
 * @param {Pick<RulesetSummary, "name" | "label" | "own">[]} rulesets
 * @param {Translate} t
 * @param {string} [selectedName] The ruleset to select if it is listed. By default, the current selection.
 */
export function setRulesetOptions(select, rulesets, t, selectedName = select.value) {
  const options = rulesets
    .toSorted((left, right) => Number(right.own) - Number(left.own))
    .map(({ name, label, own }) => ({
      name,
      label: label.toLowerCase() === name.toLowerCase() ? label : `${label} (${name})`,
      group: t(own ? "workshop.own" : "workshop.bundled"),
    }));
  select.replaceChildren(...createSelect(options, null).children);
  if (options.some(({ name }) => name === selectedName)) select.value = selectedName;
}
