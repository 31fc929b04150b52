import assert from "node:assert/strict";
import { test } from "node:test";

import { buildRollData } from "../../../foundry-module/foundry/vtt/rolls.js";

const DIE = { sides: 10, group: "", counts: true, success: false, adds: false, rerolled: false, source: null };

function buildData(dice, firstIndex = 0) {
  return buildRollData({ roll: { dice: dice.map((die) => ({ ...DIE, ...die })), value: 0 }, firstIndex, players: [] });
}

const listFaces = ({ terms }) => terms.map(({ results, operator }) => operator ?? results.map(({ result }) => result));

test("a rerolled die is flagged as rerolled, and one that is not kept as discarded", () => {
  const { terms } = buildData([
    { face: 2, counts: false, rerolled: true },
    { face: 8, counts: false },
    { face: 9, source: 0 },
  ]);
  assert.deepEqual(
    terms[0].results.map(({ active, rerolled, discarded }) => [active, rerolled, discarded]),
    [
      [false, true, false],
      [false, false, true],
      [true, false, false],
    ],
  );
});

test("each group and size is a term, whose dice are in the order of their throws", () => {
  const data = buildData([
    { face: 8, sides: 8, group: "trait", adds: true },
    { face: 8, sides: 8, group: "trait", adds: true, source: 0 },
    { face: 1, sides: 8, group: "trait", source: 1 },
    { face: 3, sides: 8, group: "trait" },
    { face: 5, sides: 6, group: "wild" },
  ]);
  assert.equal(data.formula, "2d8 + 1d6");
  assert.deepEqual(listFaces(data), [[8, 3, 8, 1], "+", [5]]);
});

test("a reroll throws only its new dice", () => {
  const data = buildData(
    [{ face: 2, rerolled: true }, { face: 7 }, { face: 10, source: 0, adds: true }, { face: 4, source: 2 }],
    2,
  );
  assert.deepEqual([data.formula, listFaces(data)], ["1d10", [[10, 4]]]);
});
