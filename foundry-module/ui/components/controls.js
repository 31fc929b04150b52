/** Buttons, forms and inputs. */

import { runAction } from "../core/actions.js";
import { createElement } from "../core/dom.js";
import { createIcon } from "./icons.js";

/** @import { Named } from "../../protocol.js" */
/** @import { Child, Children, ElementProperties } from "../core/dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * The `data-key` of the button that was clicked last, or the button itself if it has none.
 * @type {string | HTMLElement | undefined}
 */
let lastClickTarget;

/**
 * Records a click on `button`, and returns whether it is the second click of a double click that began on another
 * button. That happens when the first click replaces the content under the pointer.
 * @param {MouseEvent} event
 * @param {HTMLElement} button
 */
function detectAccidentalClick(event, button) {
  const previousTarget = lastClickTarget;
  lastClickTarget = button.dataset.key ?? button;
  return event.detail === 2 && lastClickTarget !== previousTarget;
}

/**
 * @param {Child} label
 * @param {() => unknown} onClick Called through `runAction`, which displays its error.
 * @param {ElementProperties} [properties] `properties.class` is added to `hl-button`.
 */
export function createButton(label, onClick, properties = {}) {
  const className = `hl-button ${properties.class ?? ""}`;
  const button = createElement("button", { type: "button", ...properties, class: className }, label);
  button.addEventListener("click", (event) => {
    if (!detectAccidentalClick(event, button)) runAction(button, onClick);
  });
  return button;
}

/**
 * Returns one of several buttons with the same `label`. Its accessible name is "label: itemName".
 * @param {string} label
 * @param {string} itemName The item that the button acts on.
 * @param {() => unknown} onClick
 * @param {string} [className]
 */
export function createItemButton(label, itemName, onClick, className) {
  return createButton(label, onClick, { class: className, "aria-label": `${label}: ${itemName}` });
}

/**
 * @param {IconName} iconName
 * @param {string} label The tooltip and the accessible name.
 * @param {() => unknown} onClick
 * @param {ElementProperties} [properties]
 */
export function createIconButton(iconName, label, onClick, properties = {}) {
  return createButton(createIcon(iconName), onClick, {
    class: "hl-quiet hl-square",
    "aria-label": label,
    title: label,
    ...properties,
  });
}

/**
 * @param {Child} label
 * @param {boolean} [isPrimary] Whether it is styled as the user's next action.
 */
export function createSubmitButton(label, isPrimary = true) {
  const className = isPrimary ? "hl-button hl-main" : "hl-button";
  const button = createElement("button", { type: "submit", class: className }, label);
  button.addEventListener("click", (event) => {
    if (detectAccidentalClick(event, button)) event.preventDefault();
  });
  return button;
}

/**
 * @param {() => unknown} onSubmit Called through `runAction`, which displays its error.
 * @param {Children} children
 */
export function createForm(onSubmit, ...children) {
  const form = createElement("form", { class: "hl-stack hl-scope" }, children);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // The host may have its own form around the card, which must not handle this event.
    event.stopPropagation();
    runAction(form, onSubmit);
  });
  return form;
}

/**
 * Returns `input` inside a label.
 * @param {string} label
 * @param {HTMLElement} input
 */
export function createField(label, input) {
  // Without `aria-label`, the accessible name of a select would include the text of its options.
  input.setAttribute("aria-label", label);
  return createElement("label", { class: "hl-field" }, createElement("span", null, label), input);
}

/**
 * @param {string | null | undefined} value
 * @param {ElementProperties} [properties]
 */
export function createTextInput(value, properties) {
  return createElement("input", { type: "text", autocomplete: "off", value, ...properties });
}

/**
 * @param {number | null | undefined} value
 * @param {ElementProperties} [properties]
 */
export function createNumberInput(value, properties) {
  return createElement("input", { type: "number", step: 1, value, ...properties });
}

/**
 * Returns the integer part of the value of `input`, or null if it is empty.
 * @param {HTMLInputElement} input
 */
export function readNumber(input) {
  return input.value === "" ? null : Math.trunc(input.valueAsNumber);
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 * @param {string} [description] Displayed below the label.
 */
export function createCheckbox(label, checked, onChange, description) {
  const input = createElement("input", { type: "checkbox", checked, oninput: () => onChange(input.checked) });
  const text = createElement("span", null, label, description && createElement("small", null, description));
  return createElement("label", { class: "hl-check" }, input, text);
}

/**
 * Returns one checkbox for each of `choices`.
 * @param {(Named & { about?: string })[]} choices
 * @param {Set<string>} selectedNames The names of the checked choices. The checkboxes mutate it.
 */
export function createChecklist(choices, selectedNames) {
  return choices.map(({ name, label, about }) => {
    const setSelected = (/** @type {boolean} */ checked) =>
      checked ? selectedNames.add(name) : selectedNames.delete(name);
    return createCheckbox(label, selectedNames.has(name), setSelected, about);
  });
}

/** The choice that represents no selection. */
export const EMPTY_CHOICE = Object.freeze({ name: "", label: "—" });

/**
 * @param {(Named & { group?: string })[]} choices Those with the same `group` are listed in one `optgroup`.
 * @param {string | null | undefined} selectedName
 * @param {ElementProperties} [properties]
 */
export function createSelect(choices, selectedName, properties) {
  const groups = [...Map.groupBy(choices, ({ group }) => group ?? "")].map(([groupLabel, groupChoices]) => {
    const options = groupChoices.map(({ name, label }) =>
      createElement("option", { value: name, selected: name === selectedName }, label),
    );
    return groupLabel ? createElement("optgroup", { label: groupLabel }, options) : options;
  });
  return createElement("select", properties, groups);
}

/**
 * Displays `values[key]` in `input`, writes each edit back, and returns `input`. An empty number input writes null.
 * @template {object} Target
 * @template {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Input
 * @param {Target} values
 * @param {keyof Target} key
 * @param {Input} input
 */
export function bindInput(values, key, input) {
  input.value = String(values[key] ?? "");
  input.addEventListener("input", () => {
    const value = input.type === "number" ? readNumber(/** @type {HTMLInputElement} */ (input)) : input.value;
    Object.assign(values, { [key]: value });
  });
  return input;
}
