/** Renders the module's chat messages in the user's language. */

import { createButton } from "../../ui/components/controls.js";
import { createElement } from "../../ui/core/dom.js";
import { createEntryCard } from "../../ui/log/entry-card.js";
import { createHost } from "../host.js";
import { isChaseActive } from "../state/active-chases.js";
import { registerRenderer } from "../state/render-scheduler.js";
import { completeEntry, completeView } from "../state/stored-views.js";
import { selectTranslation, t } from "../vtt/i18n.js";
import { createFollowUpActions } from "./follow-up-actions.js";
import { createLiveCard } from "./live-card.js";
import { createNewestCardFooter } from "./newest-card.js";
import { openTracker } from "./tracker.js";

/** @import { Card, EntryCard, LiveCard, RedactedCard } from "../vtt/chat.js" */

/** @param {LiveCard} card */
function renderLiveCard({ chase: chaseId, last }) {
  const openButton = createButton(t("vtt_open_tracker"), () => openTracker(chaseId), { class: "hl-quiet hl-small" });
  const toolbar = createElement("div", { class: "hl-card hl-strip" }, openButton);
  registerRenderer(toolbar, () => {
    toolbar.hidden = !isChaseActive(chaseId);
  });
  return createElement(
    "div",
    null,
    createLiveCard(chaseId, last ? completeView(selectTranslation(last)) : undefined),
    toolbar,
  );
}

/** @param {EntryCard} card */
function renderEntryCard({ chase: chaseId, entry: translatedEntry, struck }) {
  const entry = completeEntry(selectTranslation(translatedEntry));
  const actions = !struck && (entry.ending || entry.catches.length > 0) && createFollowUpActions(chaseId, entry);
  return createElement(
    "div",
    null,
    createEntryCard(createHost(chaseId), entry, { struck }),
    actions,
    createNewestCardFooter(chaseId, entry.revision),
  );
}

/** @param {RedactedCard} card */
function renderRedactedCard({ chase: chaseId, revision }) {
  const placeholder = createElement("p", { class: "hl-card hl-page" }, t("vtt_redacted"));
  return createElement("div", null, placeholder, createNewestCardFooter(chaseId, revision));
}

/** @param {Card} card */
export function renderChatCard(card) {
  if (card.kind === "chase") return renderLiveCard(card);
  if (card.kind === "redacted") return renderRedactedCard(card);
  return renderEntryCard(card);
}
