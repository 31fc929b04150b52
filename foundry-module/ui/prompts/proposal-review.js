/** The prompt in which the GM accepts, amends or vetoes a player's proposal. */

import { createButton, createField, createForm, createSubmitButton, createTextInput } from "../components/controls.js";
import { openDialog } from "../components/dialog.js";
import { createDisclosure, createRow, createStack } from "../components/layout.js";
import { findPrompt } from "../core/card-context.js";
import { bindInputToDraft, getDraftContext, writeTurnDraft } from "../core/turn-drafts.js";
import { toDeclarationDraft } from "../forms/declaration-fields.js";
import { createEditStore } from "../forms/edit-store.js";
import { createDeclarationEditor } from "./declaration-editor.js";
import { createDicePreview } from "./dice-preview.js";

/** @import { DeclarationView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { DeclarationDraft } from "../forms/declaration-fields.js" */
/** @import { DraftStore } from "../forms/edit-store.js" */

const VETO_DRAFT_KEY = "veto";
const AMENDMENT_DRAFT_KEY = "amend-proposal";

/**
 * @param {CardContext} card
 * @param {DeclarationView} proposal
 */
export function createProposalReview(card, proposal) {
  const { host } = card;
  const draftContext = getDraftContext(card);
  const reasonInput = bindInputToDraft(card, VETO_DRAFT_KEY, createTextInput(""));
  /** @param {DeclarationDraft} declaration */
  const declareTurn = (declaration) => host.sendCommand({ do: "declare", ...declaration });
  const acceptProposal = () => declareTurn(toDeclarationDraft(proposal));

  /** Returns the latest proposal for the same turn, which may be newer than `proposal`. */
  function getCurrentProposal() {
    const prompt = findPrompt(card, "declare");
    return prompt?.proposed && draftContext === getDraftContext(card) ? prompt.start : undefined;
  }

  function openAmendDialog() {
    /** @type {DraftStore<DeclarationDraft>} */
    const editStore = createEditStore(card, AMENDMENT_DRAFT_KEY);
    let isDeclared = false;
    // Closing the dialog discards its draft. A declared one is retained, so that it is restored after an undo.
    const store = { ...editStore, discard: () => isDeclared || editStore.discard() };
    openDialog(host, card.element, host.t("card.amend"), (closeDialog) =>
      createDeclarationEditor(card, store, getCurrentProposal, async (declaration) => {
        await declareTurn(declaration);
        isDeclared = true;
        closeDialog();
      }),
    );
  }

  async function sendVeto() {
    await host.sendCommand({ do: "veto", reason: reasonInput.value });
    writeTurnDraft(card, VETO_DRAFT_KEY, null);
  }

  const vetoForm = createForm(
    sendVeto,
    createField(host.t("card.veto_reason"), reasonInput),
    createSubmitButton(host.t("card.send_back"), false),
  );
  return createStack(
    createDicePreview(card, () => toDeclarationDraft(proposal)).element,
    createRow(
      createButton(host.t("card.accept"), acceptProposal, { class: "hl-main hl-gap" }),
      createButton(host.t("card.amend"), openAmendDialog),
    ),
    createDisclosure(host.t("card.veto"), vetoForm, { startsOpen: reasonInput.value !== "" }),
  );
}
