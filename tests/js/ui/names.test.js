import assert from "node:assert/strict";
import { test } from "node:test";
import { getRulesetName } from "../../../foundry-module/ui/core/files.js";
import {
  canonicalizeValues,
  filterDeclared,
  findDeclared,
  isSameName,
  normalizeName,
} from "../../../foundry-module/ui/core/names.js";
import sharedCases from "../normalized-names.json" with { type: "json" };
import { checkProperty, createFieldView } from "./fixtures.js";

const FIELDS = [
  createFieldView("animal_ken", { label: "Animal Ken", aliases: ["Знание животных"] }),
  createFieldView("light", { type: "choice", choices: [{ name: "dark", label: "Dark", aliases: ["Тёмный"] }] }),
];

test("normalizeName gives the results that test_normalized_names.py expects of the engine", () => {
  assert.deepEqual(
    sharedCases.map(([name]) => [name, normalizeName(name)]),
    sharedCases,
  );
});

test("case, separators and surrounding spaces never distinguish two names", () => {
  checkProperty((generator) => {
    const words = Array.from({ length: 3 }, () => generator.pickItem(["Ann", "тёмный", "Straße", "οδός", "2"]));
    const variant = words
      .map((word) => generator.pickItem([word, word.toUpperCase(), word.toLowerCase()]))
      .join(generator.pickItem([" ", "_", "-", " - "]));
    assert.ok(isSameName(words.join(" "), ` ${variant} `));
    assert.ok(!isSameName(words.join(""), variant));
  });
});

test("an exact name takes precedence over another item's label", () => {
  const items = [createFieldView("pace", { label: "Speed" }), createFieldView("speed", { label: "Velocity" })];
  assert.equal(findDeclared(items, "speed"), items[1]);
  assert.equal(findDeclared(items, "VELOCITY"), items[1]);
  assert.equal(findDeclared(items, "size"), undefined);
});

test("labels and aliases become declared names, and unknown names are unchanged", () => {
  const values = { "знание животных": 2, Light: "темный", Other: "Dark" };
  assert.deepEqual(canonicalizeValues(FIELDS, values), { animal_ken: 2, light: "dark", Other: "Dark" });
});

test("filterDeclared removes only the undeclared keys", () => {
  assert.deepEqual(filterDeclared(FIELDS, { "Animal Ken": 2, other: 1 }), { "Animal Ken": 2 });
});

test("a ruleset's name omits the extensions and the copy number of its file", () => {
  for (const name of ["night.chase", "night (2).chase.txt", "night(1).CHASE"]) {
    assert.equal(getRulesetName({ name }), "night");
  }
});
