/** Finds the revisions of a log that an undo has struck out. */

/** @import { EntryView } from "../../protocol.js" */

/**
 * Returns the revisions that have been undone and not redone.
 * @param {Pick<EntryView, "strikes" | "restores">[]} entries Oldest first.
 */
export function findStruckRevisions(entries) {
  /** @type {Set<number>} */
  const struckRevisions = new Set();
  for (const { strikes, restores } of entries) {
    for (const revision of strikes) struckRevisions.add(revision);
    for (const revision of restores) struckRevisions.delete(revision);
  }
  return struckRevisions;
}
