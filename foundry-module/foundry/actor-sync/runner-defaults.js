/** The names and sides that are proposed for new runners. */

import { normalizeName } from "../../ui/core/names.js";

/** @import { Side } from "../../protocol.js" */
/** @import { ActorSnapshot } from "../vtt/actors.js" */

/** Leaves room for a numeric suffix within the engine's limit. */
const MAX_BASE_NAME_LENGTH = 75;
/** Ranks of friendliness. A hostile or secret token has -1. */
const RANK = { neutral: 0, friendly: 1, playerOwned: 2 };

/**
 * Returns a function that makes each name unique by appending a number, as in "Guard 2".
 * @param {string[]} existingNames
 * @returns {(name: string) => string}
 */
export function createNameAllocator(existingNames) {
  const usedNames = new Set(existingNames.map(normalizeName));
  return (name) => {
    const baseName = name.trim().slice(0, MAX_BASE_NAME_LENGTH).trim().toWellFormed() || "?";
    let uniqueName = baseName;
    for (let suffix = 2; usedNames.has(normalizeName(uniqueName)); suffix++) uniqueName = `${baseName} ${suffix}`;
    usedNames.add(normalizeName(uniqueName));
    return uniqueName;
  };
}

/**
 * Players' actors and friendly tokens are the prey.
 * @param {ActorSnapshot[]} actors
 * @param {boolean} needsBothSides If one side would be empty, the actors are split at another rank where possible.
 * @returns {Side[]}
 */
export function proposeSides(actors, needsBothSides) {
  const ranks = actors.map(({ disposition, ownerIds }) =>
    ownerIds.length ? RANK.playerOwned : Math.sign(disposition),
  );
  const canSplitAt = (/** @type {number} */ threshold) =>
    ranks.some((rank) => rank >= threshold) && ranks.some((rank) => rank < threshold);
  const thresholds = needsBothSides ? [RANK.friendly, RANK.playerOwned, RANK.neutral] : [];
  const minimumPreyRank = thresholds.find(canSplitAt) ?? RANK.friendly;
  return ranks.map((rank) => (rank >= minimumPreyRank ? "prey" : "pursuer"));
}
