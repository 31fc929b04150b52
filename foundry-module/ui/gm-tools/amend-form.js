/** The GM's form for amending the declaration of the current turn. */

import { createForm, createSubmitButton } from "../components/controls.js";
import { NotApplicableError } from "../core/card-context.js";
import { getDraftContext } from "../core/turn-drafts.js";
import { createDeclarationFields, toDeclarationDraft } from "../forms/declaration-fields.js";
import { createEditor, sendChanges } from "../forms/editor.js";
import { getChangedValues } from "../forms/values.js";

/** @import { ChaseView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

const AMENDABLE_PHASES = new Set(["guess", "pick", "roll", "act", "check", "choose"]);

/**
 * Returns the declaration of the turn in progress, or null between turns.
 * @param {ChaseView} view
 */
export function getAmendableDeclaration({ phase, terms }) {
  return AMENDABLE_PHASES.has(phase) ? terms : null;
}

/**
 * @param {CardContext} card
 * @param {() => void} onDone Called after a successful submission.
 */
export function createAmendForm(card, onDone) {
  const { host } = card;
  const draftContext = getDraftContext(card);

  function loadValues() {
    const declaration = getAmendableDeclaration(card.view);
    if (!declaration || draftContext !== getDraftContext(card)) throw new NotApplicableError(host.t("tool.turn_gone"));
    return toDeclarationDraft(declaration);
  }

  return createEditor(card, "amend", loadValues, (editor) => {
    const { rules, values, createSection } = editor;

    function submitChanges() {
      const { base } = editor;
      const circumstances = getChangedValues(rules.turn_fields, base.circumstances, values.circumstances);
      return sendChanges(host, { do: "amend" }, { ...base, circumstances: {} }, { ...values, circumstances });
    }

    return createForm(
      () => submitChanges().then(onDone),
      createSection(null, () => createDeclarationFields(host, rules, values)),
      createSubmitButton(host.t("tool.apply")),
    );
  });
}
