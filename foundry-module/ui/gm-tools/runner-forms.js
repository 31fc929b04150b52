/** The GM's forms for adding a runner to a running chase, and for editing a runner's name, total and status. */

import {
  bindInput,
  createField,
  createForm,
  createNumberInput,
  createSelect,
  createSubmitButton,
  createTextInput,
} from "../components/controls.js";
import { createDisclosure, createGrid } from "../components/layout.js";
import { trackRunner } from "../core/card-context.js";
import { createEditor, sendChanges } from "../forms/editor.js";
import { createPlacementFields, getPlacementOptions, resolvePlacement } from "../forms/placement-fields.js";
import { toRunnerSpec } from "../forms/runner-draft.js";
import { createIdentityFields, createPoolField, createRunnerFields } from "../forms/runner-fields.js";

/** @import { CardContext } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */
/** @import { PlacementOptions } from "../forms/placement-fields.js" */
/** @import { RunnerDraft } from "../forms/runner-draft.js" */

const RUNNER_STATUSES = ["running", "won", "lost", "stopped"];

/**
 * @param {Host} host
 * @param {{ name: string }} values The input mutates it.
 */
function createNameField(host, values) {
  return createField(host.t("setup.runner_name"), bindInput(values, "name", createTextInput("", { required: true })));
}

/**
 * @param {CardContext} card
 * @param {() => void} onDone Called after a successful submission.
 */
export function createAddRunnerForm(card, onDone) {
  const { host } = card;
  /** @returns {RunnerDraft & { options: PlacementOptions }} */
  const loadValues = () => ({ name: "", side: "pursuer", options: getPlacementOptions(card.view) });

  return createEditor(card, "add", loadValues, ({ rules, values, createSection }) => {
    function submitRunner() {
      const { options, ...runner } = values;
      return host.sendCommand({
        do: "add",
        ...toRunnerSpec(rules, runner),
        ...resolvePlacement(rules, options, runner),
      });
    }

    return createForm(
      () => submitRunner().then(onDone),
      createSection(null, () => [
        createGrid(
          createNameField(host, values),
          createPlacementFields(host, rules, values.options, values),
          createPoolField(host, rules, values),
        ),
        createDisclosure(host.t("setup.details"), () => createRunnerFields(host, rules, values)),
      ]),
      createSubmitButton(host.t("tool.add_now")),
    );
  });
}

/**
 * @param {CardContext} card
 * @param {number} runnerId
 * @param {() => void} onDone Called after a successful submission.
 */
export function createEditRunnerForm(card, runnerId, onDone) {
  const { host } = card;
  const getRunner = trackRunner(card, runnerId);
  const statusChoices = RUNNER_STATUSES.map((name) => ({ name, label: host.t(`tool.status.${name}`) }));

  function loadValues() {
    const { name, total, status, hidden, players, portrait } = getRunner();
    return { name, total, status, hidden, players, portrait };
  }

  return createEditor(card, `runner-${runnerId}`, loadValues, (editor) => {
    const { rules, values, createSection } = editor;

    function renderProgressFields() {
      const totalInput = createNumberInput(0, { min: 0, required: true });
      return createGrid(
        createNameField(host, values),
        editor.base.total !== null && createField(rules.vocabulary.total, bindInput(values, "total", totalInput)),
        createField(host.t("tool.standing"), bindInput(values, "status", createSelect(statusChoices, null))),
      );
    }

    return createForm(
      () => sendChanges(host, { do: "set", runner: runnerId }, editor.base, values).then(onDone),
      createSection(["name", "total", "status"], renderProgressFields),
      createSection(["hidden", "players", "portrait"], () => createIdentityFields(host, values)),
      createSubmitButton(host.t("tool.apply")),
    );
  });
}
