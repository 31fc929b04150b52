/** Converts the engine's rolls to Foundry's. */

/** @import { DieView, RollView } from "../../protocol.js" */
/**
 * @typedef {object} ThrownRoll
 * @property {RollView} roll
 * @property {number} firstIndex The dice before this index were thrown for an earlier card, and are omitted.
 * @property {string[]} players The ids of the users whose dice these are.
 */

/**
 * Dice So Nice starts a new throw for the successors of the dice that are `rerolled` or `exploded`.
 * @param {DieView} die
 */
function buildDieResult({ face, counts, adds, success, rerolled }) {
  return { result: face, active: counts, success, exploded: adds, rerolled, discarded: !counts && !rerolled };
}

/**
 * Returns a serialized `Roll` with the engine's faces and total, and a term for each group and size of dice. It is
 * marked as evaluated, so Foundry rolls no dice.
 * @param {ThrownRoll} thrownRoll
 */
export function buildRollData({ roll: { dice, value: total }, firstIndex, players }) {
  /**
   * Returns the number of throws that precede that of `die`.
   * @param {DieView} die
   * @returns {number}
   */
  const getDepth = ({ source }) => (source === null || source < firstIndex ? 0 : 1 + getDepth(dice[source]));
  const groups = Map.groupBy(dice.slice(firstIndex), ({ group, sides }) => `${group}/${sides}`);
  const dieTerms = [...groups.values()].map((groupDice) => ({
    class: "Die",
    number: groupDice.filter((die) => getDepth(die) === 0).length,
    faces: groupDice[0].sides,
    modifiers: [],
    results: groupDice.toSorted((first, second) => getDepth(first) - getDepth(second)).map(buildDieResult),
    // Dice So Nice can colour dice by their flavor.
    options: { headlongPlayers: players, ...(groupDice[0].group && { flavor: groupDice[0].group }) },
    evaluated: true,
  }));
  const plusTerm = { class: "OperatorTerm", operator: "+", options: {}, evaluated: true };
  return {
    class: "Roll",
    formula: dieTerms.map(({ number, faces }) => `${number}d${faces}`).join(" + "),
    terms: dieTerms.flatMap((term, index) => (index === 0 ? [term] : [plusTerm, term])),
    total,
    options: {},
    evaluated: true,
  };
}

/** @param {ThrownRoll} thrownRoll */
export function createEvaluatedRoll(thrownRoll) {
  // fvtt-types omits `class` and `evaluated`, which `Roll#toJSON` writes.
  return Roll.fromData(/** @type {Roll.Data} */ (/** @type {unknown} */ (buildRollData(thrownRoll))));
}
