/** The log of a chase, newest first with checks under their causes, with a button that loads the previous page. */

import { createButton } from "../components/controls.js";
import { createElement } from "../core/dom.js";
import { reconcileChildren } from "../core/reconcile.js";
import { createEntryCard } from "./entry-card.js";
import { nestEntries } from "./nesting.js";
import { findStruckRevisions } from "./struck-revisions.js";

/** @import { ChaseView, EntryView } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/** @param {Host} host */
export function createLogPanel(host) {
  /**
   * Oldest first.
   * @type {EntryView[]}
   */
  let entries = [];
  /** @type {Set<number>} */
  let struckRevisions = new Set();
  /**
   * The `ChaseView.redaction` under which `entries` were built.
   * @type {string | undefined}
   */
  let currentRedaction;
  /** Incremented whenever the entries are cleared, which invalidates the requests in flight. */
  let generation = 0;
  const entryList = createElement("div", { class: "hl-log-entries" });
  const earlierButton = createButton(host.t("card.earlier"), loadEarlierEntries, { hidden: true });

  /**
   * Returns the page of entries that precedes `revision`, or null if the entries were cleared during the request.
   * @param {number} revision
   */
  async function fetchPageBefore(revision) {
    const requestGeneration = generation;
    const page = await host.sendRequest("log", { before: revision });
    return requestGeneration === generation ? page : null;
  }

  async function loadEarlierEntries() {
    const page = await fetchPageBefore(entries[0]?.revision);
    if (page) addEntries(page, page.length > 0);
  }

  /**
   * Requests the entries up to `view.revision`, for a host that receives views without entries.
   * @param {Pick<ChaseView, "revision" | "redaction">} view
   */
  async function loadLatestEntries(view) {
    setRedaction(view.redaction);
    const page = await fetchPageBefore(view.revision + 1);
    if (!page?.length) return;
    const isContiguous = page[0].revision <= (entries.at(-1)?.revision ?? -1);
    if (!isContiguous) entries = [];
    addEntries(page, isContiguous ? undefined : page[0].revision > 1);
  }

  /**
   * @param {EntryView[]} newEntries Each replaces any existing entry of the same revision.
   * @param {boolean} [hasEarlier] Whether a page precedes the oldest entry. The default leaves this unchanged.
   */
  function addEntries(newEntries, hasEarlier = !earlierButton.hidden) {
    const entriesByRevision = new Map([...entries, ...newEntries].map((entry) => [entry.revision, entry]));
    entries = [...entriesByRevision.values()].sort((first, second) => first.revision - second.revision);
    struckRevisions = findStruckRevisions(entries);
    earlierButton.hidden = !hasEarlier;
    reconcileChildren(
      entryList,
      nestEntries(entries).map(({ entry, depth }) => {
        const struck = struckRevisions.has(entry.revision);
        return [[entry, struck, depth], () => createEntryCard(host, entry, { struck, depth })];
      }),
    );
  }

  function clearEntries() {
    generation++;
    entries = [];
    addEntries([], false);
  }

  /**
   * Clears a player's entries if they were built under another redaction. The GM's entries do not depend on it.
   * @param {string} redaction
   */
  function setRedaction(redaction) {
    if (redaction !== currentRedaction && !host.isGm) clearEntries();
    currentRedaction = redaction;
  }

  /** Returns the entry of the latest roll that has not been undone, or null if a turn has been declared since. */
  function getLatestRoll() {
    const entry = entries.findLast(
      ({ revision, kind }) => !struckRevisions.has(revision) && (kind === "roll" || kind === "declare"),
    );
    return entry?.roll ? entry : null;
  }

  return {
    element: createElement("div", { class: "hl-card hl-log hl-scope" }, entryList, earlierButton),
    addEntries,
    clearEntries,
    setRedaction,
    loadLatestEntries,
    getLatestRoll,
  };
}
