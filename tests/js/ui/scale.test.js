import assert from "node:assert/strict";
import { test } from "node:test";
import { listScaleTicks } from "../../../foundry-module/ui/chase/route/scale.js";
import { checkProperty } from "./fixtures.js";

test("the ticks are round numbers that follow the runners", () => {
  assert.deepEqual(listScaleTicks([0, 60]), [0, 20, 40, 60, 80]);
  assert.deepEqual(listScaleTicks([300, 335]), [290, 300, 310, 320, 330, 340]);
  assert.deepEqual(listScaleTicks([0]), [0, 1, 2, 3, 4]);
});

test("five to seven whole-numbered ticks enclose any positions", () => {
  checkProperty(({ generateInteger }) => {
    const limit = 10 ** generateInteger(7);
    const positions = Array.from({ length: 1 + generateInteger(4) }, () => generateInteger(2 * limit) - limit);
    const ticks = listScaleTicks(positions);
    assert.ok(ticks.length >= 5 && ticks.length <= 7 && ticks.every(Number.isInteger), String(ticks));
    assert.ok(positions.every((position) => ticks[0] <= position && position < ticks.at(-1)));
  });
});
