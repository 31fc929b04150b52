/** The default draft store of an editor, which holds the user's changes as a list of edits. */

import { deleteTurnDraft, getDraftContext, readTurnDraft, writeTurnDraft } from "../core/turn-drafts.js";
import { applyEdits, computeEdits } from "./edits.js";

/** @import { CardContext } from "../core/card-context.js" */
/** @import { Edit } from "./edits.js" */

/**
 * @template FormValues
 * @typedef {object} DraftStore
 * @property {(base: FormValues) => FormValues} read Returns the values to display, given the chase's current values.
 * @property {(base: FormValues, before: FormValues, after: FormValues) => void} write Records that the user changed
 *   `before` into `after`.
 * @property {() => void} discard
 * @property {boolean} isRestored Whether to tell the user that the form opened with an earlier draft.
 */

/**
 * Stores only the leaves that the user changed, so that all others follow the chase. While the form is open, its edits
 * carry over into the next turn.
 * @template {object} FormValues
 * @param {CardContext} card
 * @param {string} draftKey
 * @returns {DraftStore<FormValues>}
 */
export function createEditStore(card, draftKey) {
  /** @returns {Edit[]} */
  const readEdits = () => readTurnDraft(card, draftKey) ?? [];
  const writeEdits = () => writeTurnDraft(card, draftKey, edits.length ? edits : null);
  let draftContext = getDraftContext(card);
  let edits = readEdits();
  return {
    isRestored: edits.length > 0,
    read(base) {
      if (draftContext === getDraftContext(card)) {
        edits = readEdits();
      } else {
        draftContext = getDraftContext(card);
        deleteTurnDraft(card, draftKey);
        writeEdits();
      }
      return applyEdits(base, edits);
    },
    write(base, before, after) {
      edits = computeEdits(base, applyEdits(base, [...edits, ...computeEdits(before, after)]));
      writeEdits();
    },
    discard() {
      edits = [];
      deleteTurnDraft(card, draftKey);
    },
  };
}
