/** One invitation: its QR code, its link, and the buttons that copy and replace it. */

import { createButton, createField, createTextInput } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createHint, createRow, createStack, createStatusText } from "../components/layout.js";
import { getErrorText } from "../core/actions.js";
import { copyInputValue } from "../core/clipboard.js";
import { createElement, setChildren } from "../core/dom.js";
import { subscribeToEngineStatus } from "./engine-status.js";

/** @import { Invitation } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/**
 * @param {Host} host
 * @param {string} label
 * @param {Invitation} invitation It is mutated when the GM replaces it, and when the engine's address changes.
 * @param {(fields: { replace: boolean }) => Promise<Invitation>} fetchInvitation
 */
export function createInvitationLink(host, label, invitation, fetchInvitation) {
  const linkInput = createTextInput(invitation.link, { readonly: true });
  const qrContainer = createElement("div");
  const statusText = createStatusText();

  function renderInvitation() {
    const { link, qr } = invitation;
    linkInput.value = link;
    const alt = host.t("engine.qr", { label });
    setChildren(
      qrContainer,
      qr ? createElement("img", { class: "hl-qr", src: qr, alt }) : createHint(host.t("engine.local_link")),
    );
  }

  /** @param {boolean} replace */
  async function updateInvitation(replace) {
    Object.assign(invitation, { qr: undefined }, await fetchInvitation({ replace }));
    renderInvitation();
    setChildren(statusText, replace && host.t("tool.replaced"));
  }

  function copyLink() {
    setChildren(statusText, host.t(copyInputValue(linkInput) ? "tool.copied" : "tool.copy_by_hand"));
  }

  const element = createStack(
    qrContainer,
    createField(label, linkInput),
    createRow(
      createButton([createIcon("copy"), host.t("tool.copy")], copyLink, { class: "hl-main" }),
      createButton(host.t("tool.replace_link"), () => updateInvitation(true), { class: "hl-quiet" }),
      statusText,
    ),
  );
  renderInvitation();
  subscribeToEngineStatus(element, ({ network: { address } }) => {
    const isCurrent = address === null ? invitation.local : invitation.link.includes(`//${address}:`);
    if (!isCurrent) updateInvitation(false).catch((error) => setChildren(statusText, getErrorText(error)));
  });
  return element;
}
