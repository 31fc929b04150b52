/** The GM's controls for spectators: their link, and the chase that it shows. */

import { createButton, createItemButton } from "../components/controls.js";
import { createHint, createRow, createStack } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { createStatusView } from "./engine-status.js";
import { createInvitationLink } from "./invitation-link.js";

/** @import { Host } from "../core/host.js" */

/**
 * @param {Host} host
 * @param {string} chaseId The chase whose page is open.
 */
export function createSpectatorSection(host, chaseId) {
  const { t } = host;
  const linkContainer = createStack();
  const selectChase = (/** @type {string | null} */ spectated) => host.sendRequest("spectate", { spectated });
  const fetchInvitation = (fields = { replace: false }) => host.sendRequest("invite_spectators", fields);
  const linkButton = createItemButton(t("tool.get_link"), t("engine.spectators.title"), async () => {
    await selectChase(chaseId);
    const link = createInvitationLink(host, t("engine.spectators.link"), await fetchInvitation(), fetchInvitation);
    setChildren(linkContainer, link);
    link.querySelector("button")?.focus();
    linkButton.remove();
  });
  const selection = createStatusView(
    ({ spectated }) => spectated,
    (spectatedId) => {
      const isShown = spectatedId === chaseId;
      const state = isShown ? "this" : spectatedId === null ? "none" : "other";
      return [
        createElement("span", { class: "hl-gap" }, t(`engine.spectators.showing.${state}`)),
        !isShown && createButton(t("engine.spectators.show"), () => selectChase(chaseId)),
        spectatedId !== null && createButton(t("engine.spectators.hide"), () => selectChase(null)),
      ];
    },
    "hl-row",
  );
  return createElement(
    "div",
    { class: "hl-seat hl-stack hl-scope" },
    createRow(createElement("b", { class: "hl-name hl-gap" }, t("engine.spectators.title")), linkButton),
    createHint(t("engine.spectators.hint")),
    linkContainer,
    selection,
  );
}
