/** The GM's form for the bonus on a runner's next roll. The protocol calls a bonus a `boon`. */

import {
  bindInput,
  createCheckbox,
  createField,
  createForm,
  createNumberInput,
  createSubmitButton,
} from "../components/controls.js";
import { createGrid, createHint } from "../components/layout.js";
import { NotApplicableError, trackRunner } from "../core/card-context.js";
import { createEditor } from "../forms/editor.js";
import { findChangedKeys } from "../forms/edits.js";

/** @import { BoonView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * @param {CardContext} card
 * @param {number} runnerId
 * @param {() => void} onDone Called after a successful submission.
 */
export function createBonusForm(card, runnerId, onDone) {
  const { host } = card;
  const getRunner = trackRunner(card, runnerId);

  /** @returns {Promise<BoonView>} */
  async function loadValues() {
    const { name, status } = getRunner();
    if (status !== "running") throw new NotApplicableError(host.t("tool.runner_gone", { name }));
    const sheet = await host.sendRequest("sheet", { runner: runnerId });
    return sheet.boon ?? { modifier: 0, again: null, rote: false };
  }

  return createEditor(card, `boon-${runnerId}`, loadValues, (editor) => {
    const { rules, values, createSection } = editor;

    async function submitBonus() {
      const bonus = { ...values, modifier: values.modifier ?? 0 };
      // The command replaces the whole bonus, so it includes the unchanged fields too.
      if (findChangedKeys(editor.base, bonus).size > 0)
        await host.sendCommand({ do: "boon", runner: runnerId, ...bonus });
    }

    return createForm(
      () => submitBonus().then(onDone),
      createSection(null, () => [
        createGrid(
          createField(host.t("tool.boon_modifier"), bindInput(values, "modifier", createNumberInput(0))),
          rules.uses_again &&
            createField(host.t("tool.again"), bindInput(values, "again", createNumberInput(null, { min: 2 }))),
        ),
        rules.uses_again && createCheckbox(host.t("tool.rote"), values.rote, (rote) => Object.assign(values, { rote })),
      ]),
      createHint(host.t("tool.boon_hint")),
      createSubmitButton(host.t("tool.apply")),
    );
  });
}
