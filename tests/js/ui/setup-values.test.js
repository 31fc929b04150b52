import assert from "node:assert/strict";
import { test } from "node:test";
import { createSetupDraft } from "../../../foundry-module/ui/setup/setup-draft.js";
import { adaptDraft } from "../../../foundry-module/ui/setup/setup-values.js";
import { checkProperty, createFieldView, createRules } from "./fixtures.js";

const createSpeedRules = (overrides) => createRules({ fields: [createFieldView("speed", overrides)] });
const SMALL_RANGE = createSpeedRules({ least: 0, most: 5 });
const LARGE_RANGE = createSpeedRules({ least: 0, most: 100 });
const CHOICE = createSpeedRules({ type: "choice", choices: [{ name: "fast", label: "Fast" }] });

function createDraftWithTraits(traits) {
  const draft = createSetupDraft({ scene: { runner: [{ name: "Ann", side: "prey", traits }] } });
  return { draft, runner: draft.runners[0] };
}

test("a value carries over to a new domain of its type, but not to another type", () => {
  const { draft, runner } = createDraftWithTraits({ Speed: 3 });
  adaptDraft(draft, SMALL_RANGE);
  adaptDraft(draft, LARGE_RANGE);
  assert.deepEqual(runner.traits, { speed: 3 });
  adaptDraft(draft, CHOICE);
  assert.deepEqual(runner.traits, {});
});

test("a value that the ruleset does not declare is retained", () => {
  const { draft, runner } = createDraftWithTraits({ wits: 2 });
  adaptDraft(draft, CHOICE);
  assert.deepEqual(runner.traits, { wits: 2 });
});

test("each kind of pool has its own flat pool", () => {
  const { draft, runner } = createDraftWithTraits({});
  const otherPoolRules = createRules({ pool_parts: [[{ name: "agility" }]] });
  adaptDraft(draft, createRules());
  runner.pool = 6;
  adaptDraft(draft, otherPoolRules);
  runner.pool = 40;
  adaptDraft(draft, createRules());
  assert.equal(runner.pool, 6);
});

test("after any sequence of rulesets, each shows the value last entered under it", () => {
  checkProperty((generator) => {
    const { draft, runner } = createDraftWithTraits({});
    const expectedValues = new Map();
    for (let step = 0; step < 12; step++) {
      const rules = generator.pickItem([SMALL_RANGE, LARGE_RANGE, CHOICE]);
      adaptDraft(draft, rules);
      if (expectedValues.has(rules)) assert.equal(runner.traits.speed, expectedValues.get(rules));
      const value = generator.pickItem([undefined, rules === CHOICE ? "fast" : generator.generateInteger(6)]);
      runner.traits = value === undefined ? {} : { speed: value };
      expectedValues.set(rules, value);
    }
  });
});
