/** Orders a log so that each check follows the entry that called for it. */

/** @import { EntryView } from "../../protocol.js" */

/**
 * Returns the entries in display order, each with the number of causes above it. An entry and its effects form a
 * thread. Threads are ordered by their newest entry, newest first, and a thread reads from its cause downwards.
 * @template {Pick<EntryView, "revision" | "cause">} Entry
 * @param {Entry[]} entries Oldest first. An entry whose cause is not among them starts a thread.
 * @returns {{ entry: Entry, depth: number }[]}
 */
export function nestEntries(entries) {
  /** @type {Map<number | null, number>} */
  const rootRevisions = new Map();
  for (const { revision, cause } of entries) rootRevisions.set(revision, rootRevisions.get(cause) ?? revision);
  const entriesByCause = Map.groupBy(entries, ({ cause }) => cause);
  const entriesByRevision = new Map(entries.map((entry) => [entry.revision, entry]));

  /**
   * @param {Entry} entry
   * @param {number} depth
   * @returns {{ entry: Entry, depth: number }[]}
   */
  function listThread(entry, depth) {
    const effects = entriesByCause.get(entry.revision) ?? [];
    return [{ entry, depth }, ...effects.flatMap((effect) => listThread(effect, depth + 1))];
  }

  return [...new Set([...rootRevisions.values()].reverse())].flatMap((revision) => {
    const root = entriesByRevision.get(revision);
    return root ? listThread(root, 0) : [];
  });
}
