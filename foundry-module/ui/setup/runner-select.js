/** A select of the runners in a set-up form, for the Edge, a pursuer's mark and a team's leader. */

import { createSelect } from "../components/controls.js";
import { createElement, setChildren } from "../core/dom.js";
import { getEffectiveName } from "./runner-drafts.js";

/** @import { RunnerDraft } from "../forms/runner-draft.js" */
/** @import { RunnerListContext } from "./runner-list.js" */

/** The value of each other option is an index into `runners`. */
const EMPTY_VALUE = "-1";

/**
 * Returns a select whose options follow the runners and their names as they are edited.
 * @param {RunnerListContext} list
 * @param {object} options
 * @param {string} options.emptyLabel The label of the option that selects no runner.
 * @param {(runner: RunnerDraft) => boolean} options.isCandidate
 * @param {() => RunnerDraft | undefined} options.getSelected
 * @param {(runner: RunnerDraft | undefined) => void} options.onSelect
 * @param {AbortSignal} [options.signal] Stops the updates.
 */
export function createRunnerSelect(
  { rules, runners, element },
  { emptyLabel, isCandidate, getSelected, onSelect, signal },
) {
  const select = createElement("select", { oninput: () => onSelect(runners[Number.parseInt(select.value, 10)]) });

  function renderOptions() {
    const choices = runners.flatMap((runner, index) => {
      if (!isCandidate(runner)) return [];
      return { name: String(index), label: getEffectiveName(rules.vocabulary, runners, runner) };
    });
    const selected = getSelected();
    const selectedValue = selected && String(runners.indexOf(selected));
    const value = choices.find(({ name }) => name === selectedValue)?.name ?? EMPTY_VALUE;
    setChildren(select, [...createSelect([{ name: EMPTY_VALUE, label: emptyLabel }, ...choices], value).options]);
    select.value = value;
  }

  element.addEventListener("input", (event) => event.target !== select && renderOptions(), { signal });
  renderOptions();
  return select;
}
