/** The odds panel of a chase in play, with the GM's "Make it fair". */

import { createOddsPanel } from "../components/odds-panel.js";
import { findRunner } from "../core/card-context.js";
import { sendSuggestedCommand } from "../core/host.js";
import { createFairPanel } from "./fair-panel.js";

/** @import { OddsView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/** @param {CardContext} card */
export function createChaseOdds(card) {
  const { host } = card;
  const fairPanel = host.isGm
    ? createFairPanel(host, {
        requestChanges: (fields, options) => host.sendRequest("fair_chase", fields, options),
        applyChange: ({ command }) => command && sendSuggestedCommand(host, command),
      })
    : undefined;
  const { element, showOdds } = createOddsPanel(host, { card, footer: fairPanel?.element });
  let { revision } = card.view;

  return {
    element,
    /** Call it with each view. @param {OddsView | null | undefined} odds */
    updateOdds(odds) {
      if (revision !== card.view.revision) fairPanel?.invalidateChanges();
      revision = card.view.revision;
      if (!odds) return;
      showOdds(odds);
      fairPanel?.setPrey(odds.prey.filter(({ runner }) => findRunner(card, runner)?.status === "running"));
    },
  };
}
