/** Looks up the actor that a runner's `link` names. */

import { findSnapshot } from "../vtt/actors.js";
import { parseLink } from "./links.js";

/**
 * Returns null if `link` is empty, or if its actor or token was deleted.
 * @param {string | null} [link]
 */
export async function findLinkedActor(link) {
  if (!link) return null;
  const { uuid, sceneId } = parseLink(link);
  return findSnapshot(uuid, sceneId);
}
