/** The sides of a chase. */

/** @import { Side, Vocabulary } from "../../protocol.js" */

/** The opposing sides, in display order. */
export const SIDES = /** @type {const} */ (["prey", "pursuer"]);
/** `SIDES`, followed by the side of hazards. */
export const ALL_SIDES = /** @type {const} */ ([...SIDES, "neutral"]);

/**
 * @param {Side} side
 * @returns {Side}
 */
export function getOppositeSide(side) {
  return side === "prey" ? "pursuer" : "prey";
}

/**
 * Returns the ruleset's term for one runner of `side`.
 * @param {Vocabulary} vocabulary
 * @param {Side} side
 */
export function getSideLabel(vocabulary, side) {
  return side === "neutral" ? vocabulary.hazard : vocabulary[side];
}

/**
 * Returns the ruleset's plural term for the runners of `side`.
 * @param {Vocabulary} vocabulary
 * @param {Side} side
 */
export function getPluralSideLabel(vocabulary, side) {
  return { prey: vocabulary.all_prey, pursuer: vocabulary.pursuers, neutral: vocabulary.hazards }[side];
}

/**
 * Returns a copy of `runners` in the order of `ALL_SIDES`. The order within each side is unchanged.
 * @template {{ side: Side }} Runner
 * @param {Runner[]} runners
 */
export function sortBySide(runners) {
  return ALL_SIDES.flatMap((side) => runners.filter((runner) => runner.side === side));
}
