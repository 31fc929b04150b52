/** The GM's form for putting a runner, with their team, anywhere on the route or the line. */

import { createForm, createSubmitButton } from "../components/controls.js";
import { createHint } from "../components/layout.js";
import { NotApplicableError, trackRunner } from "../core/card-context.js";
import { createEditor, sendChanges } from "../forms/editor.js";
import { getPlacementOptions } from "../forms/placement-fields.js";
import { createPositionField, resolvePosition, toPositionDraft } from "../forms/position-field.js";

/** @import { Form } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * @param {CardContext} card
 * @param {number} runnerId
 * @param {() => void} onDone Called after a successful submission.
 */
export function createPositionForm(card, runnerId, onDone) {
  const { host } = card;
  const getRunner = trackRunner(card, runnerId);

  /** @param {Form} rules */
  function loadValues(rules) {
    if (rules.movement === "none") throw new NotApplicableError(host.t("tool.turn_gone"));
    const { position, team } = getRunner();
    const { locations } = getPlacementOptions(card.view);
    return { locations, team, position: toPositionDraft(rules, locations, position) };
  }

  return createEditor(card, `position-${runnerId}`, loadValues, (editor) => {
    const { rules, values, createSection } = editor;
    /** @param {typeof values} formValues */
    const buildFields = ({ locations, position }) => ({ position: resolvePosition(rules, locations, position) });
    return createForm(
      () =>
        sendChanges(host, { do: "set", runner: runnerId }, buildFields(editor.base), buildFields(values)).then(onDone),
      createSection(null, () => [
        createPositionField(host, rules, values.locations, values, false),
        createHint(values.team && host.t("team.moves_together", { name: values.team })),
      ]),
      createSubmitButton(host.t("tool.apply")),
    );
  });
}
