/** The GM's form for clearing Conditions and Tilts, and for inflicting a consequence. */

import { createConditionDescription } from "../components/conditions.js";
import { createField, createForm, createItemButton, createSubmitButton } from "../components/controls.js";
import { createActionRow } from "../components/layout.js";
import { trackRunner } from "../core/card-context.js";
import { createConsequenceSelect } from "./declaration-fields.js";
import { createEditor } from "./editor.js";

/** @import { ConditionView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * @param {CardContext} card
 * @param {number | null} runnerId Null selects the conditions of the whole scene.
 * @param {() => void} [onDone] Called after the engine accepts a command.
 */
export function createConditionsForm(card, runnerId, onDone) {
  const { host } = card;
  const isForScene = runnerId === null;
  const getSubject = isForScene ? () => card.view : trackRunner(card, runnerId);
  const loadValues = () => ({ conditions: getSubject().conditions, consequence: "" });

  /** @param {ConditionView} condition */
  function createConditionRow(condition) {
    const clearCondition = () =>
      host.sendCommand({ do: "clear", runner: runnerId, condition: condition.name }).then(onDone);
    const clearButton = createItemButton(host.t("tool.clear"), condition.label, clearCondition);
    return createActionRow(createConditionDescription(condition), clearButton);
  }

  return createEditor(card, `suffer-${runnerId}`, loadValues, ({ rules, values, createSection }) => {
    const consequences = rules.consequences.filter(({ scene }) => scene === isForScene);
    const getSelectedName = () =>
      (consequences.find(({ name }) => name === values.consequence) ?? consequences[0])?.name;

    function renderSelect() {
      const { select, description } = createConsequenceSelect(host, consequences, getSelectedName());
      select.addEventListener("input", () => Object.assign(values, { consequence: select.value }));
      return [createField(host.t("tool.what_befalls"), select), description];
    }

    return [
      createSection(["conditions"], () => values.conditions.map(createConditionRow)),
      createForm(
        () => host.sendCommand({ do: "suffer", runner: runnerId, consequence: getSelectedName() }).then(onDone),
        createSection(["consequence"], renderSelect),
        createSubmitButton(host.t("tool.inflict"), false),
      ),
    ];
  });
}
