/** Inputs for a ruleset's traits, circumstances and counters. */

import { createCheckbox, createField, createNumberInput, createSelect, readNumber } from "../components/controls.js";
import { createFieldset, createGrid } from "../components/layout.js";
import { createElement } from "../core/dom.js";

/** @import { FieldView, Value } from "../../protocol.js" */
/** @import { Values } from "./values.js" */

/** A number whose maximum exceeds its minimum by no more than this is entered with a select. */
const MAX_SELECT_RANGE = 10;

/**
 * Returns a grid with one input for each of `fields`.
 * @param {FieldView[]} fields
 * @param {Values} values The inputs mutate it. Emptying an input deletes its key.
 * @param {Values} [defaults] Displayed for the fields that `values` lacks, instead of their start values.
 */
export function createValueFields(fields, values, defaults = {}) {
  return createGrid(fields.map((field) => createValueField(field, values, defaults[field.name])));
}

/**
 * Like `createValueFields`, with one fieldset for each group that the ruleset declares.
 * @param {FieldView[]} fields
 * @param {Values} values
 * @param {Values} [defaults]
 */
export function createGroupedFields(fields, values, defaults) {
  return [...Map.groupBy(fields, ({ group }) => group)].map(([heading, groupFields]) => {
    const grid = createValueFields(groupFields, values, defaults);
    return heading ? createFieldset(createElement("span", { class: "hl-label" }, heading), grid) : grid;
  });
}

/**
 * Returns a checkbox, a select or a number input, according to the type and range of `field`.
 * @param {FieldView} field
 * @param {Values} values The input sets or deletes `values[field.name]`.
 * @param {Value | null} [defaultValue] Displayed if `values` lacks the field.
 */
export function createValueField(field, values, defaultValue = field.start) {
  const { name, label, type, required } = field;
  const displayedValue = values[name] ?? defaultValue;

  /** @param {Value | null} value */
  function setValue(value) {
    if (value === null) delete values[name];
    else values[name] = value;
  }

  if (type === "flag") return createCheckbox(label, Boolean(displayedValue), setValue);
  const choices = type === "choice" ? field.choices : listNumberChoices(field);
  if (choices) {
    const allChoices = displayedValue === null ? [{ name: "", label: "" }, ...choices] : choices;
    const select = createSelect(allChoices, String(displayedValue), { required });
    select.addEventListener("input", () => {
      if (select.value === "") setValue(null);
      else setValue(type === "choice" ? select.value : Number(select.value));
    });
    return createField(label, select);
  }
  const input = createNumberInput(name in values ? Number(values[name]) : null, {
    min: field.least,
    max: field.most,
    placeholder: defaultValue === null ? null : String(defaultValue),
    required: required && defaultValue === null,
  });
  input.addEventListener("input", () => setValue(readNumber(input)));
  return createField(label, input);
}

/**
 * Returns each number in the range of `field`, or null if the range is unbounded or exceeds `MAX_SELECT_RANGE`.
 * @param {FieldView} field
 */
function listNumberChoices({ least: minimum, most: maximum }) {
  if (minimum === null || maximum === null || maximum - minimum > MAX_SELECT_RANGE) return null;
  const names = Array.from({ length: maximum - minimum + 1 }, (_, offset) => String(minimum + offset));
  return names.map((name) => ({ name, label: name }));
}
