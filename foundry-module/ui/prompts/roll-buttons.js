/** The buttons of a roll form: one for the roll or the action, or one for each check of the runner's location. */

import { createButton, createSubmitButton } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createElement, setChildren } from "../core/dom.js";
import { preserveFocus } from "../core/focus.js";
import { formatCheck, formatPercent } from "../core/formatting.js";
import { reconcileChildren } from "../core/reconcile.js";

/** @import { CheckOption } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */
/** @import { KeyedChild } from "../core/reconcile.js" */
/** @import { RollSource } from "./roll-source.js" */

/**
 * Returns an element that is empty until its `showChecks` is called.
 * @param {Host} host
 * @param {RollSource} source
 * @param {boolean} isPrimary Whether the button of the selected pool is the user's next action.
 * @param {(check: CheckOption) => Promise<void>} onCheck Called when a check is clicked. The other button submits.
 */
export function createRollButtons(host, source, isPrimary, onCheck) {
  const element = createElement("div", { class: "hl-options" });
  const titleText = createElement("span");
  const detailText = createElement("small");
  const icon = source.plan && createIcon("die");
  const submitButton = createSubmitButton([icon, createElement("span", null, titleText, detailText)], isPrimary);
  submitButton.classList.add("hl-roll");
  submitButton.dataset.key = source.draftKey;

  /**
   * @param {CheckOption} check
   * @param {boolean} isSelected
   * @returns {KeyedChild}
   */
  function createCheckChild(check, isSelected) {
    const { pool, label, dice_label, difficulty, chance } = check;
    const content = [
      createElement("span", null, label, createElement("small", null, formatCheck(host, dice_label, difficulty))),
      chance !== null && createElement("b", { class: "hl-check-chance" }, formatPercent(chance)),
    ];
    const properties = {
      class: `hl-roll hl-check-option ${isPrimary && isSelected ? "hl-main" : ""}`,
      "data-key": `${source.draftKey}-${pool}`,
    };
    return [[check, isSelected], () => createButton(content, () => onCheck(check), properties)];
  }

  return {
    element,
    /** @param {string} text */
    setTitle: (text) => setChildren(titleText, text),
    /** @param {string} text */
    setDetail: (text) => setChildren(detailText, text),
    /**
     * Displays a button for each of `checks`, and the submit button unless one of them has `selectedPool`.
     * @param {CheckOption[]} checks
     * @param {string | undefined} selectedPool
     */
    showChecks(checks, selectedPool) {
      const selectedCheck = checks.find(({ pool }) => pool === selectedPool);
      preserveFocus(element, () =>
        reconcileChildren(element, [
          !selectedCheck && ["submit", () => submitButton],
          ...checks.map((check) => createCheckChild(check, check === selectedCheck)),
        ]),
      );
    },
  };
}
