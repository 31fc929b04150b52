/** Keeps a `CardContext` up to date for an element that shows only prompts, without the rest of the chase card. */

import { clearActionErrors } from "../../ui/core/actions.js";
import { createCardContext } from "../../ui/core/card-context.js";
import { notifySubscribers } from "../../ui/core/card-events.js";
import { createPromptResolver } from "../../ui/prompts/private-prompts.js";
import { getDisplayState } from "../display-state.js";
import { createHost } from "../host.js";
import { createChangeDetector, registerRenderer } from "../state/render-scheduler.js";

/** @import { CardContext } from "../../ui/core/card-context.js" */
/** @typedef {ReturnType<typeof createPromptResolver>} PromptResolver */

/**
 * Calls `renderCard` now and after each change of the chase, for as long as `element` is on the page.
 * @param {string} chaseId
 * @param {HTMLElement} element It is emptied when the user's role changes, and while there is no view.
 * @param {(card: CardContext, resolver: PromptResolver) => void} renderCard `card.prompts` has all the user's prompts.
 *   It may be replaced with those that are rendered.
 */
export function bindPromptCard(chaseId, element, renderCard) {
  /** @type {{ card: CardContext, resolver: PromptResolver } | undefined} */
  let current;

  function refreshCard() {
    if (!current) return;
    const { card, resolver } = current;
    const { view, host, version: previousVersion } = card;
    card.prompts = resolver.resolvePrompts(view);
    const isPending = card.prompts.some((prompt) => prompt.isPending);
    card.version = JSON.stringify([view.revision, view.redaction, host.offlineReason, isPending]);
    renderCard(card, resolver);
    if (card.version !== previousVersion) notifySubscribers(card);
  }

  const runIfChanged = createChangeDetector();
  registerRenderer(element, () => {
    const { isGm, view, offlineReason } = getDisplayState(chaseId);
    runIfChanged([isGm, view, offlineReason], () => {
      if (!view || current?.card.host.isGm !== isGm) {
        const host = createHost(chaseId);
        current = view && {
          card: createCardContext(host, element, view),
          resolver: createPromptResolver(host, refreshCard),
        };
        element.replaceChildren();
      }
      if (!current || !view) return;
      if (current.card.view.revision !== view.revision) clearActionErrors(element);
      current.card.view = view;
      refreshCard();
    });
  });
}
