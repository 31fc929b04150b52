/** The prompt in which the user declares a turn, or proposes one to the GM. */

import { createButton } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createDisclosure, createNotice, createStack } from "../components/layout.js";
import { findPrompt } from "../core/card-context.js";
import { subscribeToCard } from "../core/card-events.js";
import { preserveFocus } from "../core/focus.js";
import { sendSuggestedCommand } from "../core/host.js";
import { reconcileChildren } from "../core/reconcile.js";
import { getDraftContext, readOutdatedDraft, readTurnDraft, writeTurnDraft } from "../core/turn-drafts.js";
import { createDeclarationEditor } from "./declaration-editor.js";

/** @import { CardContext } from "../core/card-context.js" */
/** @import { DeclarationDraft } from "../forms/declaration-fields.js" */
/** @import { DraftStore } from "../forms/edit-store.js" */

/**
 * @typedef {object} StoredDeclaration
 * @property {DeclarationDraft} terms
 * @property {boolean} submitted Whether `terms` has been sent and not edited since.
 */

const DRAFT_KEY = "declare";

/**
 * Returns the declaration form. While the user's proposal awaits the GM, the form is inside a disclosure. It is
 * also inside one, under a button, if the prompt has a ready command.
 * @param {CardContext} card
 */
export function createDeclarePrompt(card) {
  const { host } = card;
  const getPrompt = () => findPrompt(card, "declare");
  /** @returns {StoredDeclaration | null} */
  const readDeclaration = () => readTurnDraft(card, DRAFT_KEY);
  /** @param {StoredDeclaration | null} stored */
  const writeDeclaration = (stored) => writeTurnDraft(card, DRAFT_KEY, stored);

  /**
   * A story and its pool belong together, so the draft holds the whole declaration and is never merged with a proposal.
   * @type {DraftStore<DeclarationDraft>}
   */
  const store = {
    isRestored: false,
    read(base) {
      const stored = readDeclaration();
      const isSuperseded = stored?.submitted && getPrompt()?.proposed;
      if (stored && !isSuperseded) return stored.terms;
      // A newer save of the ruleset can invalidate any part of a draft except its story.
      /** @type {StoredDeclaration | null} */
      const outdated = getPrompt()?.proposed ? null : readOutdatedDraft(card, DRAFT_KEY);
      return { ...structuredClone(base), story: outdated?.terms.story || base.story };
    },
    write: (_base, _before, declaration) => writeDeclaration({ terms: declaration, submitted: false }),
    discard: () => writeDeclaration(null),
  };

  /**
   * Sends `declaration` and retains it as the draft, so that the form shows it again after a veto or an undo.
   * @param {DeclarationDraft} declaration
   */
  async function sendDeclaration(declaration) {
    const draftContext = getDraftContext(card);
    writeDeclaration({ terms: declaration, submitted: true });
    try {
      await host.sendCommand({ do: "declare", ...declaration });
    } catch (error) {
      if (draftContext === getDraftContext(card)) writeDeclaration({ terms: declaration, submitted: false });
      throw error;
    }
  }

  const editor = createDeclarationEditor(card, store, () => getPrompt()?.start, sendDeclaration);
  const element = createStack();

  /** The disclosure of a ready declaration. While it is open, CSS hides the button in favour of the form's own. */
  function renderReadyDeclaration() {
    const sendReadyCommand = () => sendSuggestedCommand(host, getPrompt()?.command ?? {});
    const label = [createIcon("chevrons"), host.t(host.isGm ? "card.declare" : "card.propose")];
    return createStack(
      createButton(label, sendReadyCommand, { class: "hl-main hl-roll hl-ready", "data-key": "declare" }),
      createDisclosure(host.t("card.change_turn"), editor, { startsOpen: readDeclaration() !== null }),
    );
  }

  function renderLayout() {
    const { main: isRequired = true, veto: vetoReason = null, command = null, proposed } = getPrompt() ?? {};
    const summary = host.t(proposed ? "card.change_proposal" : "card.propose_turn");
    const isEditing = readDeclaration()?.submitted === false;
    const vetoText = vetoReason ? host.t("card.vetoed_because", { reason: vetoReason }) : host.t("card.vetoed");
    preserveFocus(element, () =>
      reconcileChildren(element, [
        vetoReason !== null && [vetoText, () => createNotice(vetoText)],
        isRequired && (command ? ["ready", renderReadyDeclaration] : ["form", () => createStack(editor)]),
        !isRequired && [summary, () => createDisclosure(summary, editor, { startsOpen: isEditing })],
      ]),
    );
  }

  subscribeToCard(card, element, renderLayout);
  renderLayout();
  return element;
}
