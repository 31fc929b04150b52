/** The form that asks for the name of a new, imported, copied or renamed ruleset. */

import {
  createButton,
  createField,
  createForm,
  createSubmitButton,
  createTextInput,
} from "../../ui/components/controls.js";
import { createElement } from "../../ui/core/dom.js";

/** @import { Children } from "../../ui/core/dom.js" */
/** @import { Translate } from "../../ui/core/messages.js" */

/**
 * @typedef {object} NameFormOptions
 * @property {string} title
 * @property {string} submitLabel
 * @property {string} [initialName]
 * @property {HTMLElement} [extraField] Shown after the name field.
 * @property {Children} [notes] Shown under the title.
 * @property {(name: string) => Promise<unknown>} onSubmit If it rejects, the form shows the error.
 */

/**
 * @param {Translate} t
 * @param {NameFormOptions} options
 * @param {(() => void) | null} onCancel If null, the form has no cancel button.
 */
export function createNameForm(t, { title, submitLabel, initialName, extraField, notes, onSubmit }, onCancel) {
  const nameInput = createTextInput(initialName, { required: true, spellcheck: "false" });
  const element = createForm(
    () => onSubmit(nameInput.value),
    createElement("h3", null, title),
    notes,
    createElement(
      "div",
      { class: "hl-ws-fields" },
      createField(t("workshop.name"), nameInput),
      extraField,
      createSubmitButton(submitLabel),
      onCancel && createButton(t("workshop.cancel"), onCancel, { class: "hl-quiet" }),
    ),
  );
  return { element, nameInput };
}
