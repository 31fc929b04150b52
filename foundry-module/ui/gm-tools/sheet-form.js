/** The GM's form for a runner's sheet: the pool, Specialties, circumstances, counters and traits. */

import { createForm, createSubmitButton } from "../components/controls.js";
import { createDisclosure, createGrid } from "../components/layout.js";
import { trackRunner } from "../core/card-context.js";
import { filterDeclared } from "../core/names.js";
import { createEditor, sendChanges } from "../forms/editor.js";
import { toRunnerSpec } from "../forms/runner-draft.js";
import { createPoolField, createSpecialtyFields } from "../forms/runner-fields.js";
import { createGroupedFields } from "../forms/value-fields.js";
import { filterFieldsByKind, getChangedValues } from "../forms/values.js";

/** @import { CardContext } from "../core/card-context.js" */

/**
 * @param {CardContext} card
 * @param {number} runnerId
 * @param {() => void} onDone Called after a successful submission.
 */
export function createSheetForm(card, runnerId, onDone) {
  const { host } = card;
  const getRunner = trackRunner(card, runnerId);

  async function loadValues() {
    const { name, side } = getRunner();
    const sheet = await host.sendRequest("sheet", { runner: runnerId });
    const { given: explicitValues, values: effectiveValues, pool, specialties, rote, again } = sheet;
    // An emptied field returns to its start value, so an explicit value must not be its placeholder.
    const placeholders = Object.fromEntries(
      Object.entries(effectiveValues).filter(([key]) => !(key in explicitValues)),
    );
    return { name, side, explicitValues, placeholders, pool, specialties, rote, again };
  }

  return createEditor(card, `sheet-${runnerId}`, loadValues, (editor) => {
    const { rules, values, createSection } = editor;
    const circumstanceFields = filterFieldsByKind(rules.fields, "circumstance");
    const counterFields = filterFieldsByKind(rules.fields, "counter");
    const traitFields = filterFieldsByKind(rules.fields, "trait");

    /**
     * Returns the fields of a `set` command that turns `editor.base` into `formValues`.
     * @param {typeof values} formValues
     */
    function buildCommandFields(formValues) {
      const [before, after] = [editor.base.explicitValues, formValues.explicitValues];
      const { pool, specialties, rote, again } = toRunnerSpec(rules, formValues);
      const filledTraitFields = traitFields.filter(({ name }) => name in after);
      return {
        traits: getChangedValues(filledTraitFields, before, after),
        circumstances: getChangedValues(circumstanceFields, before, after),
        counters: getChangedValues(counterFields, before, after),
        unset: Object.keys(filterDeclared(traitFields, before)).filter((name) => !(name in after)),
        pool,
        specialties,
        rote,
        again,
      };
    }

    const submitChanges = () =>
      sendChanges(host, { do: "set", runner: runnerId }, buildCommandFields(editor.base), buildCommandFields(values));
    const allFields = [...circumstanceFields, ...counterFields, ...traitFields];
    return createForm(
      () => submitChanges().then(onDone),
      createSection(["pool"], () => createGrid(createPoolField(host, rules, values))),
      rules.uses_again &&
        createSection(["specialties", "rote", "again"], () =>
          createDisclosure(host.t("setup.knacks"), () => createSpecialtyFields(host, rules, values)),
        ),
      createSection(["explicitValues", "placeholders"], () =>
        createGroupedFields(allFields, values.explicitValues, values.placeholders),
      ),
      createSubmitButton(host.t("tool.apply")),
    );
  });
}
