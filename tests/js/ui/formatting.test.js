import assert from "node:assert/strict";
import { test } from "node:test";
import {
  formatChance,
  formatInitials,
  formatNames,
  formatPercent,
  formatSigned,
} from "../../../foundry-module/ui/core/formatting.js";
import { checkProperty } from "./fixtures.js";

test("names beyond the fourth are counted", () => {
  const runners = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"].map((name) => ({ name }));
  assert.equal(formatNames([]), "");
  assert.equal(formatNames(runners.slice(0, 4)), "Ann, Bo, Cy, Di");
  assert.equal(formatNames(runners), "Ann, Bo, Cy, Di +2");
});

test("initials come from the first and the last word", () => {
  const names = ["Ann", "Ines de la Cruz", "Guard 12", "Guard 123", "Тёмный лес", "𝒜nn", "!!!", ""];
  assert.deepEqual(names.map(formatInitials), ["A", "IC", "G12", "G1", "Тл", "𝒜", "?", "?"]);
});

test("a negative amount has a minus sign, and any other has a plus", () => {
  assert.deepEqual([-2, 0, 3].map(formatSigned), ["−2", "+0", "+3"]);
});

test("only a certain outcome is 0% or 100%", () => {
  const chances = [0, 1e-12, 0.004, 0.005, 0.994, 0.995, 1 - 1e-12, 1];
  assert.deepEqual(chances.map(formatPercent), ["0%", "0%", "<1%", "1%", "99%", ">99%", "100%", "100%"]);
});

test("a whole percentage is within half a point of an uncertain chance", () => {
  checkProperty((generator) => {
    const chance = (5 + generator.generateInteger(990)) / 1000;
    const percentage = Number.parseInt(formatPercent(chance), 10);
    assert.ok(percentage >= 1 && percentage <= 99);
    assert.ok(Math.abs(percentage - chance * 100) <= 0.5 + 1e-9);
  });
});

test("a chance is a range only if its bounds round differently", () => {
  assert.equal(formatChance({ chance: 0.3, upper: null }), "30%");
  assert.equal(formatChance({ chance: 0.3, upper: 0.302 }), "30%");
  assert.equal(formatChance({ chance: 0.3, upper: 0.62 }), "30–62%");
  assert.equal(formatChance({ chance: 0.001, upper: 0.999 }), "<1–>99%");
});
