/** Buttons for the offers of a turn. An offer is a complication of the ruleset, as a ready-made declaration. */

import { createButton } from "../components/controls.js";
import { openDialog } from "../components/dialog.js";
import { createFieldset, createRow } from "../components/layout.js";
import { createLiveContent } from "../components/live-content.js";
import { findPrompt, NotApplicableError } from "../core/card-context.js";
import { createElement } from "../core/dom.js";
import { getDraftContext } from "../core/turn-drafts.js";
import { createChanceLegend, createRollPreviewList } from "./dice-preview.js";

/** @import { Offer } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

const INLINE_OFFER_COUNT = 3;

/**
 * Returns buttons for `INLINE_OFFER_COUNT` offers, which rotate with the revision, and one that lists all in a dialog.
 * @param {CardContext} card
 * @param {Offer[]} offers Must not be empty.
 * @param {(offer: Offer) => void} onSelect
 */
export function createOfferPicker(card, offers, onSelect) {
  const { host, view } = card;
  const startIndex = (view.revision * INLINE_OFFER_COUNT) % offers.length;
  const inlineOffers = [...offers.slice(startIndex), ...offers.slice(0, startIndex)].slice(0, INLINE_OFFER_COUNT);
  const draftContext = getDraftContext(card);

  function loadOffers() {
    if (findPrompt(card, "declare") && draftContext === getDraftContext(card)) return host.sendRequest("offers");
    throw new NotApplicableError(host.t("tool.turn_gone"));
  }

  function openOfferDialog() {
    openDialog(host, card.element, view.vocabulary.complication, (closeDialog) => {
      /** @param {Offer} offer */
      function selectOffer(offer) {
        onSelect(offer);
        closeDialog();
      }
      return createLiveContent(card, loadOffers, (currentOffers) => [
        createChanceLegend(host),
        currentOffers.map((offer) => createOfferButton(card, offer, selectOffer)),
      ]);
    });
  }

  return createFieldset(
    view.vocabulary.complication,
    createRow(
      inlineOffers.map((offer) =>
        createButton(offer.complication?.label, () => onSelect(offer), { class: "hl-small hl-idea" }),
      ),
      createButton(host.t("card.all_ideas", { count: offers.length }), openOfferDialog, { class: "hl-small hl-quiet" }),
    ),
  );
}

/**
 * @param {CardContext} card
 * @param {Offer} offer
 * @param {(offer: Offer) => void} onSelect
 */
function createOfferButton(card, offer, onSelect) {
  const { complication, terms: declaration } = offer;
  const details = [
    declaration.pool_label,
    declaration.consequence?.label,
    ...declaration.values.map(({ label, text }) => `${label} ${text}`),
  ];
  const content = [
    createElement("b", null, complication?.label),
    createElement("span", { class: "hl-story" }, complication?.about),
    createElement("span", null, details.filter(Boolean).join(" · ")),
    createRollPreviewList(card, offer.runners),
  ];
  return createButton(content, () => onSelect(offer), { class: "hl-offer" });
}
