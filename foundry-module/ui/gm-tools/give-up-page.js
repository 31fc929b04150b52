/** Asks for confirmation before a runner gives up, which a player cannot undo. */

import { createButton } from "../components/controls.js";
import { createRow } from "../components/layout.js";
import { getRunnerName } from "../core/card-context.js";
import { createElement } from "../core/dom.js";

/** @import { CardContext } from "../core/card-context.js" */

/**
 * @param {CardContext} card
 * @param {number} runnerId
 * @param {() => void} closeDialog
 */
export function createGiveUpPage(card, runnerId, closeDialog) {
  const { host, view } = card;
  const sendGiveUp = () => host.sendCommand({ do: "give_up", runner: runnerId }).then(closeDialog);
  return [
    createElement("p", null, host.t("lobby.give_up_warning", { name: getRunnerName(card, runnerId) })),
    createRow(
      createButton(view.vocabulary.give_up, sendGiveUp, { class: "hl-danger" }),
      createButton(host.t("lobby.give_up_cancel"), closeDialog),
    ),
  ];
}
