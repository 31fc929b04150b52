/** The toolbar of the chase card: undo, redo, invitations and tools for the GM, and the rules for a player. */

import { createButton, createIconButton } from "../components/controls.js";
import { openDialog } from "../components/dialog.js";
import { createIcon } from "../components/icons.js";
import { createElement } from "../core/dom.js";
import { createInvitePage } from "../gm-tools/invite-page.js";
import { openChaseMenu } from "../gm-tools/menus.js";
import { createRulesReference } from "../gm-tools/rules-reference.js";

/** @import { IconName } from "../components/icons.js" */
/** @import { CardContext } from "../core/card-context.js" */

/** @param {CardContext} card */
export function createToolbar(card) {
  const { host, element } = card;
  const gmView = card.view.gm;

  /**
   * @param {IconName} iconName
   * @param {string} messageKey The key of the label, and the button's `data-key`.
   * @param {() => unknown} onClick
   * @param {boolean} [isEnabled]
   */
  function createToolButton(iconName, messageKey, onClick, isEnabled = true) {
    const label = [createIcon(iconName), createElement("span", null, host.t(messageKey))];
    return createButton(label, onClick, { class: "hl-quiet", "data-key": messageKey, disabled: !isEnabled });
  }

  const sendUndo = () => host.sendCommand({ do: "undo" });
  const sendRedo = () => host.sendCommand({ do: "redo" });
  const openInvitePage = () => openDialog(host, element, host.t("tool.invite"), () => createInvitePage(card));
  const openRulesReference = () => openDialog(host, element, host.t("card.rules"), () => createRulesReference(card));
  return createElement(
    "div",
    { class: "hl-toolbar" },
    gmView && createToolButton("undo", "card.undo", sendUndo, gmView.undo),
    gmView?.redo && createIconButton("redo", host.t("card.redo"), sendRedo, { "data-key": "redo" }),
    createElement("span", { class: "hl-gap" }),
    gmView && !host.playerNames && createToolButton("link", "card.invite", openInvitePage),
    gmView
      ? createToolButton("tools", "card.tools", () => openChaseMenu(card))
      : createToolButton("book", "card.rules", openRulesReference),
  );
}
