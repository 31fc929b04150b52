/** The inputs of a location's checks: a pool and a difficulty for each. */

import { bindInput, createButton, createField, createIconButton, createNumberInput } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createFieldset, createNotice, createRow, createStack } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { createPoolPicker } from "./declaration-fields.js";

/** @import { Form } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */
/** @import { CheckDraft, LocationDraft } from "./location-draft.js" */

/**
 * Returns a check with a pool that is not in `checks`, and the difficulty of the last one or of a complication.
 * @param {Form} rules
 * @param {CheckDraft[]} checks
 * @returns {CheckDraft}
 */
function proposeCheck({ pool_parts, location_templates }, checks) {
  const leadingNames = pool_parts.slice(0, -1).map(([trait]) => trait.name);
  const pools = (pool_parts.at(-1) ?? []).map(({ name }) => [...leadingNames, name].join(" + "));
  const [usualDifficulty = 0] = location_templates.flatMap(({ location }) => Object.values(location.checks));
  return {
    pool: pools.find((pool) => !checks.some((check) => check.pool === pool)) ?? pools[0],
    difficulty: checks.at(-1)?.difficulty ?? usualDifficulty,
  };
}

/**
 * @param {Host} host
 * @param {Form} rules
 * @param {Pick<LocationDraft, "checks">} draft The inputs and buttons mutate it, and fire `input`.
 */
export function createCheckFields(host, rules, draft) {
  const rowList = createStack();
  const duplicateNotice = createNotice(host.t("route.check_twice"));
  const addButton = createButton([createIcon("plus"), host.t("route.check_add")], addCheck, { class: "hl-quiet" });
  const element = createFieldset(host.t("route.checks"), rowList, duplicateNotice, createRow(addButton));

  /**
   * @param {CheckDraft} check
   * @param {number} index
   */
  function createCheckRow(check, index) {
    const removeLabel = host.t("route.check_remove", { number: index + 1 });
    return createElement(
      "div",
      { class: "hl-check-row" },
      createPoolPicker(rules, check.pool, (pool) => Object.assign(check, { pool })),
      createField(host.t("route.difficulty"), bindInput(check, "difficulty", createNumberInput(0, { required: true }))),
      createIconButton("close", removeLabel, () => removeCheck(index)),
    );
  }

  function renderNotice() {
    duplicateNotice.hidden = new Set(draft.checks.map(({ pool }) => pool)).size === draft.checks.length;
  }

  /** @param {CheckDraft[]} checks */
  function setChecks(checks) {
    draft.checks = checks;
    setChildren(rowList, checks.map(createCheckRow));
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function addCheck() {
    setChecks([...draft.checks, proposeCheck(rules, draft.checks)]);
    rowList.lastElementChild?.querySelector("select")?.focus();
  }

  /** @param {number} index */
  function removeCheck(index) {
    setChecks(draft.checks.toSpliced(index, 1));
    addButton.focus();
  }

  element.addEventListener("input", renderNotice);
  setChildren(rowList, draft.checks.map(createCheckRow));
  renderNotice();
  return element;
}
