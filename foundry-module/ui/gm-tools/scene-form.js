/** The GM's form for the name, circumstances, options and settings of a running chase. */

import {
  bindInput,
  createCheckbox,
  createField,
  createForm,
  createSubmitButton,
  createTextInput,
} from "../components/controls.js";
import { createEditor, sendChanges } from "../forms/editor.js";
import { createSettingCheckboxes } from "../forms/settings-fields.js";
import { createValueFields } from "../forms/value-fields.js";
import { getChangedValues } from "../forms/values.js";

/** @import { Aliased, Form, GmView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * @param {CardContext} card
 * @param {() => void} onDone Called after a successful submission.
 */
export function createSceneForm(card, onDone) {
  const { host } = card;

  /** @param {Form} rules */
  function loadValues(rules) {
    const { circumstances, options, real_dice, share_odds } = /** @type {GmView} */ (card.view.gm);
    // Each option is its own leaf, so that the draft overrides only the options that the user changed.
    const enabled = Object.fromEntries(rules.options.map(({ name }) => [name, options.includes(name)]));
    return { name: card.view.name, circumstances, enabled, real_dice, share_odds };
  }

  return createEditor(card, "scene", loadValues, (editor) => {
    const { rules, values, createSection } = editor;

    /** @param {typeof values} formValues */
    function buildCommandFields({ enabled, circumstances, ...otherValues }) {
      return {
        ...otherValues,
        options: rules.options.map(({ name }) => name).filter((name) => enabled[name]),
        circumstances: getChangedValues(rules.scene_fields, editor.base.circumstances, circumstances),
      };
    }

    /** @param {Aliased} option */
    function createOptionCheckbox({ name, label, about }) {
      const setEnabled = (/** @type {boolean} */ checked) => Object.assign(values.enabled, { [name]: checked });
      return createCheckbox(label, values.enabled[name], setEnabled, about);
    }

    return createForm(
      () => sendChanges(host, { do: "set" }, buildCommandFields(editor.base), buildCommandFields(values)).then(onDone),
      createSection(["name"], () =>
        createField(host.t("setup.name"), bindInput(values, "name", createTextInput("", { required: true }))),
      ),
      createSection(["circumstances"], () => createValueFields(rules.scene_fields, values.circumstances)),
      createSection(["enabled", "real_dice", "share_odds"], () => [
        rules.options.map(createOptionCheckbox),
        createSettingCheckboxes(host, values),
      ]),
      createSubmitButton(host.t("tool.apply")),
    );
  });
}
