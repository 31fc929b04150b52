/** The inputs of a roll form: its choices, its pool and real dice. */

import { createCheckbox, createField, createSelect, createTextInput, EMPTY_CHOICE } from "../components/controls.js";
import { createDisclosure, createNotice, createRow, createStack } from "../components/layout.js";
import { createLoader } from "../components/live-content.js";
import { subscribeToCard } from "../core/card-events.js";
import { createElement, setChildren } from "../core/dom.js";
import { preserveFormState } from "../core/focus.js";
import { reconcileChildren } from "../core/reconcile.js";
import { createPoolPicker } from "../forms/declaration-fields.js";
import { formatDroppedChoices } from "./roll-draft.js";

/** @import { ChoiceView, Form } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */
/** @import { ResolvedChoices, RollDraft } from "./roll-draft.js" */

/**
 * Returns an empty list. Its `showChoices` renders a checkbox for each available choice, or a select of counts for a
 * repeatable one.
 * @param {Host} host
 * @param {() => RollDraft} getDraft
 * @param {(choices: RollDraft["choices"]) => void} onChange
 */
export function createChoiceList(host, getDraft, onChange) {
  const element = createStack();
  /** @type {string[]} */
  let reportedLabels = [];
  /**
   * Sets the displayed count of a control, by choice name.
   * @type {Map<string, (count: number) => void>}
   */
  const countSetters = new Map();

  /** @param {ChoiceView} choice */
  function createChoiceControl({ name, label, max_uses }) {
    /** @param {number} count */
    function selectCount(count) {
      const { [name]: _, ...otherChoices } = getDraft().choices;
      onChange(count > 0 ? { ...otherChoices, [name]: { label, count } } : otherChoices);
    }
    if (max_uses === 1) {
      const checkbox = createCheckbox(label, false, (checked) => selectCount(Number(checked)));
      countSetters.set(name, (count) => Object.assign(checkbox.control ?? {}, { checked: count > 0 }));
      return checkbox;
    }
    const counts = Array.from({ length: max_uses + 1 }, (_, count) => ({ name: `${count}`, label: `×${count}` }));
    const select = createSelect(counts, "0", { "aria-label": label, oninput: () => selectCount(Number(select.value)) });
    countSetters.set(name, (count) => Object.assign(select, { value: `${count}` }));
    return createElement("label", { class: "hl-check hl-repeated" }, select, createElement("span", null, label));
  }

  return {
    element,
    /** @param {string} label */
    isReportedAsDropped: (label) => reportedLabels.includes(label),
    /** @param {ResolvedChoices} resolved */
    showChoices({ basePlan, choiceNames, droppedLabels }) {
      const choices = basePlan?.choices ?? [];
      reportedLabels = droppedLabels;
      const noticeText = formatDroppedChoices(host, droppedLabels);
      preserveFormState(element, () =>
        reconcileChildren(element, [
          choices.length > 0 && [choices, () => createRow(choices.map(createChoiceControl))],
          droppedLabels.length > 0 && [noticeText, () => createNotice(noticeText)],
        ]),
      );
      for (const [name, setCount] of countSetters) setCount(choiceNames.filter((other) => other === name).length);
    },
  };
}

/**
 * Returns a pool picker. In a contest it is preceded by a select of the ruleset's contest pools.
 * @param {CardContext} card
 * @param {() => string} getPool
 * @param {(pool: string | null) => void} onChange Null selects the pool of the prompt.
 */
export function createRollPoolFields(card, getPool, onChange) {
  /** @type {string | undefined} */
  let displayedPool;
  /** Re-renders the fields if they display another pool than the draft's. Assigned once the rules have loaded. */
  let refreshFields = () => {};

  /** @param {Form} rules */
  function renderFields(rules) {
    const { contest_pools } = rules;
    displayedPool = getPool();
    const contestPoolSelect = createSelect([EMPTY_CHOICE, ...contest_pools], displayedPool);
    contestPoolSelect.addEventListener("input", () => {
      onChange(contestPoolSelect.value || null);
      refreshFields();
    });
    const poolPicker = createPoolPicker(rules, displayedPool, (pool) => {
      displayedPool = pool;
      contestPoolSelect.value = contest_pools.some(({ name }) => name === pool) ? pool : "";
      onChange(pool);
    });
    const hasContestPools = card.view.phase === "contest" && contest_pools.length > 0;
    return [hasContestPools && createField(card.host.t("card.usual_pools"), contestPoolSelect), poolPicker];
  }

  const { element } = createLoader(card, card.loadRules, (rules, content) => {
    refreshFields = () => {
      if (displayedPool !== getPool()) preserveFormState(content, () => setChildren(content, renderFields(rules)));
    };
    refreshFields();
  });
  subscribeToCard(card, element, () => refreshFields());
  return element;
}

/**
 * Returns the input for the faces of real dice. Its `createDisclosure` returns the element to display.
 * @param {CardContext} card
 * @param {number} runnerId If the user opens the disclosure, it stays open for this runner's later rolls.
 * @param {string} draftKey
 * @param {(text: string) => void} onChange
 */
export function createFacesField({ host, openKeys }, runnerId, draftKey, onChange) {
  const input = createTextInput("", { placeholder: "10 8 3", "data-key": `faces-${draftKey}` });
  input.addEventListener("input", () => onChange(input.value));
  const hint = createElement("p", { class: "hl-soft" }, host.t("card.faces_order"));
  const renderContent = () => [createField(host.t("card.faces"), input), hint];
  return {
    /** @param {boolean} startsOpen */
    createDisclosure: (startsOpen) =>
      createDisclosure(host.t("card.real_dice"), renderContent, { startsOpen, openKeys, key: `faces-${runnerId}` }),
    /** @param {string} text */
    setText(text) {
      if (input.value !== text) input.value = text;
    },
    /** @param {string} orderText The order of the dice of different kinds, or "". */
    setHint: (orderText) => setChildren(hint, orderText && `${orderText} `, host.t("card.faces_order")),
  };
}
