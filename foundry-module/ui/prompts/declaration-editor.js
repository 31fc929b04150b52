/** The form of a turn's declaration, with the ruleset's complications and a preview of the dice. */

import { createForm, createSubmitButton } from "../components/controls.js";
import { NotApplicableError } from "../core/card-context.js";
import { createElement } from "../core/dom.js";
import { createDeclarationFields, toDeclarationDraft } from "../forms/declaration-fields.js";
import { createEditor } from "../forms/editor.js";
import { createDicePreview } from "./dice-preview.js";
import { createOfferPicker } from "./offer-picker.js";

/** @import { DeclarationView, Offer } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { DeclarationDraft } from "../forms/declaration-fields.js" */
/** @import { DraftStore } from "../forms/edit-store.js" */

/**
 * @param {CardContext} card
 * @param {string | DraftStore<DeclarationDraft>} draftKeyOrStore As in `createEditor`.
 * @param {() => DeclarationView | undefined} getBase Returns the declaration to start from, or undefined if the form no
 *   longer applies.
 * @param {(declaration: DeclarationDraft) => Promise<unknown>} onSubmit
 */
export function createDeclarationEditor(card, draftKeyOrStore, getBase, onSubmit) {
  const { host } = card;
  /** @type {Offer[] | undefined} */
  let offers;

  async function loadValues() {
    offers ??= await host.sendRequest("offers");
    const base = getBase();
    if (!base) throw new NotApplicableError(host.t("tool.proposal_gone"));
    return toDeclarationDraft(base);
  }

  return createEditor(card, draftKeyOrStore, loadValues, (editor) => {
    const { rules, values } = editor;
    // Only the GM may set the modifier.
    const getDeclaration = () => (host.isGm ? values : { ...values, modifier: 0 });
    // On a route, the dice depend on each runner's location.
    const dicePreview = rules.uses_pool && rules.movement !== "route" ? createDicePreview(card, getDeclaration) : null;
    if (dicePreview) editor.onChange(dicePreview.requestUpdate);

    /**
     * Fills the form from `offer`, but retains a story that the user has written.
     * @param {Offer} offer
     */
    function applyOffer(offer) {
      const { story, modifier } = values;
      const isUserStory = story && story !== editor.base.story && !offers?.map(getSuggestedStory).includes(story);
      editor.assignValues({
        ...toDeclarationDraft(offer.terms),
        modifier: offer.terms.modifier || modifier,
        story: isUserStory ? story : getSuggestedStory(offer),
      });
    }

    const inputs = editor.createSection(null, () => createDeclarationFields(host, rules, values));
    inputs.classList.add("hl-declaration");
    const submitButton = createSubmitButton(host.t(host.isGm ? "card.declare" : "card.propose"));
    return createForm(
      () => onSubmit(getDeclaration()),
      offers?.length ? createOfferPicker(card, offers, applyOffer) : null,
      inputs,
      createElement("div", { class: "hl-commit" }, dicePreview?.element ?? createElement("div"), submitButton),
    );
  });
}

/** @param {Offer} offer */
function getSuggestedStory({ terms: declaration, complication }) {
  return declaration.story || complication?.about || complication?.label || "";
}
