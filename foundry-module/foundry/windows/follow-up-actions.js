/** The GM's buttons after a catch or an ending: start a combat with those runners, and write a journal entry. */

import { createButton } from "../../ui/components/controls.js";
import { createElement } from "../../ui/core/dom.js";
import { reconcileChildren } from "../../ui/core/reconcile.js";
import { findStruckRevisions } from "../../ui/log/struck-revisions.js";
import { parseLink } from "../actor-sync/links.js";
import { syncVisibility } from "../actor-sync/visibility.js";
import { getDisplayState } from "../display-state.js";
import { isChaseActive } from "../state/active-chases.js";
import { getCurrentCatches } from "../state/catches.js";
import { isHeld } from "../state/dice-holds.js";
import { engine, isEngineConnected } from "../state/engine-connection.js";
import { fetchArchivedViews, fetchLog } from "../state/log-queries.js";
import { registerRenderer } from "../state/render-scheduler.js";
import { startCombat } from "../vtt/combat.js";
import { selectTranslation, t } from "../vtt/i18n.js";
import { createJournalEntry } from "../vtt/journal.js";

/** @import { Catch, EntryView } from "../../protocol.js" */

/**
 * @param {string} chaseId
 * @param {Catch[]} catches
 */
function startCombatFromCatches(chaseId, catches) {
  const runnerIds = catches.flatMap(({ pursuer, prey }) => [pursuer, prey]);
  const allRunners = getDisplayState(chaseId).view?.runners ?? [];
  const namedRunners = allRunners.filter(({ id }) => runnerIds.includes(id));
  // A team shares the catch, except for the members who had left the chase before it.
  const runners = allRunners.filter((runner) =>
    namedRunners.some(
      ({ id, team, status }) => id === runner.id || (team && team === runner.team && status === runner.status),
    ),
  );
  return startCombat(
    runners.map(({ name, hidden, changes }) => ({
      name,
      hidden: hidden === "all",
      ...(changes && parseLink(changes.link)),
    })),
  );
}

/** @param {EntryView} entry */
const toJournalBlocks = ({ kind, text, terms, lines, ending }) => [
  { tag: kind === "declare" ? "h3" : "p", text },
  { tag: "blockquote", text: terms?.story ?? "" },
  ...lines.map((text) => ({ tag: "p", text })),
  { tag: "h2", text: ending?.label ?? "" },
  ...(ending?.lines ?? []).map((text) => ({ tag: "p", text })),
];

/**
 * Every player's browser receives the journal entry, so it is built from the players' log.
 * @param {string} chaseId
 */
async function writeJournalEntry(chaseId) {
  const isActive = isChaseActive(chaseId);
  if (isActive) await syncVisibility(chaseId);
  const view = isActive ? getDisplayState(chaseId).view : selectTranslation(await fetchArchivedViews(chaseId));
  if (!view) return;
  const entries = await fetchLog({ chase: chaseId, audience: "players" }, -1, view.revision);
  const struckRevisions = findStruckRevisions(entries);
  const effectiveEntries = entries.filter(
    ({ kind, revision }) => kind !== "undo" && kind !== "redo" && !struckRevisions.has(revision),
  );
  const blocks = [{ tag: "p", text: view.about }, ...effectiveEntries.flatMap(toJournalBlocks)].filter(
    ({ text }) => text,
  );
  await createJournalEntry(view.name, blocks);
}

/**
 * True also for an archived chase, for as long as the engine stores it.
 * @param {string} chaseId
 */
const canWriteJournal = (chaseId) =>
  getDisplayState(chaseId).isGm ||
  (isEngineConnected() && Boolean(engine.lobby?.chases.some(({ chase }) => chase === chaseId)));

/**
 * Returns a bar that updates itself, and is hidden while it has no button.
 * @param {string} chaseId
 * @param {EntryView} [entry] Limits the buttons to this entry's catches and ending.
 */
export function createFollowUpActions(chaseId, entry) {
  const element = createElement("div", { class: "hl-card hl-strip hl-aftermath hl-scope" });
  registerRenderer(element, () => {
    const { isGm, view } = getDisplayState(chaseId);
    const catches = (isGm ? getCurrentCatches(chaseId) : []).filter(
      ({ revision }) => !isHeld(chaseId, revision) && (!entry || revision === entry.revision),
    );
    const hasJournalButton = Boolean((entry ?? view)?.ending) && canWriteJournal(chaseId);
    element.hidden = !catches.length && !hasJournalButton;
    reconcileChildren(element, [
      catches.length > 0 && [
        catches,
        () => createButton(t("vtt_combat"), () => startCombatFromCatches(chaseId, catches), { class: "hl-strong" }),
      ],
      hasJournalButton && ["journal", () => createButton(t("vtt_journal"), () => writeJournalEntry(chaseId))],
    ]);
  });
  return element;
}
