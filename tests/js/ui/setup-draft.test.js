import assert from "node:assert/strict";
import { test } from "node:test";
import { duplicateRunner, insertRunners } from "../../../foundry-module/ui/setup/runner-drafts.js";
import { convertDraftToScene } from "../../../foundry-module/ui/setup/scene-builder.js";
import {
  createSetupDraft,
  deleteSetupDraft,
  findUnsavedSetup,
  readSetupDraft,
  writeSetupDraft,
} from "../../../foundry-module/ui/setup/setup-draft.js";
import { checkProperty, createHost, createRules } from "./fixtures.js";

const SCENE = {
  ruleset: "physical",
  edge: "темный",
  options: ["undeclared"],
  runner: [
    { name: "Guard", side: "pursuer", mark: "ТЕМНЫЙ" },
    { name: "Тёмный", side: "prey", traits: { wits: 2, undeclared: 1 }, hostData: "local" },
  ],
};

const getNames = (runners) => runners.map(({ name }) => name);

test("the Edge and marks of a scene match runner names as the engine does", () => {
  const { runners, edge, marks } = createSetupDraft({ scene: SCENE });
  assert.equal(edge, runners[1]);
  assert.equal(marks.get(runners[0]), runners[1]);
});

test("a stored draft restores its references to runners", () => {
  const host = createHost();
  const origin = { scene: SCENE };
  const draft = createSetupDraft(origin);
  writeSetupDraft(host, origin, draft);
  const restored = readSetupDraft(host, origin);
  assert.deepEqual(restored, draft);
  assert.equal(restored.edge, restored.runners[1]);
  assert.equal(restored.marks.get(restored.runners[0]), restored.runners[1]);
  assert.equal(readSetupDraft(host, {}), null);
});

test("only a modified draft that still exists is an unsaved set-up", () => {
  const host = createHost();
  const origin = { scene: SCENE };
  writeSetupDraft(host, origin, createSetupDraft(origin));
  assert.equal(findUnsavedSetup(host), null);
  writeSetupDraft(host, origin, { ...createSetupDraft(origin), modified: true });
  assert.deepEqual(findUnsavedSetup(host), origin);
  deleteSetupDraft(host, origin);
  assert.equal(findUnsavedSetup(host), null);
});

test("a scene follows a renamed runner, and omits undeclared and local data", () => {
  const draft = createSetupDraft({ scene: SCENE });
  draft.runners[1].name = " Ann ";
  const {
    name,
    edge,
    options,
    runner: [prey, pursuer],
  } = convertDraftToScene(draft, createRules(), "Untitled");
  assert.deepEqual([name, edge, options, pursuer.mark], ["Untitled", "Ann", [], "Ann"]);
  assert.deepEqual(prey.traits, { wits: 2 });
  assert.ok(!("hostData" in prey));
});

test("a removed runner is neither the Edge nor a mark", () => {
  const draft = createSetupDraft({ scene: SCENE });
  draft.runners.pop();
  const scene = convertDraftToScene(draft, createRules(), "Untitled");
  assert.deepEqual([scene.edge, scene.runner[0].mark], [null, null]);
});

test("unnamed runners are named after their side", () => {
  const draft = createSetupDraft({});
  duplicateRunner(draft.runners, draft.runners[1]);
  assert.deepEqual(getNames(convertDraftToScene(draft, createRules(), "").runner), ["Prey", "Pursuer 1", "Pursuer 2"]);
});

test("a duplicate is numbered, follows its original and has no link", () => {
  const runners = [
    { name: "Guard", side: "pursuer", link: "Actor.1" },
    { name: "Dog", side: "pursuer" },
  ];
  duplicateRunner(runners, runners[0]);
  assert.deepEqual(getNames(runners), ["Guard 1", "Guard 2", "Dog"]);
  assert.deepEqual([runners[0].link, runners[1].link], ["Actor.1", null]);
});

test("an inserted runner replaces an empty one of its side, and a link is inserted once", () => {
  const { runners } = createSetupDraft({});
  const guard = { name: "Guard", side: "pursuer", link: "Actor.1" };
  insertRunners(runners, [guard, guard]);
  assert.deepEqual(getNames(runners), ["", "Guard"]);
});

test("insertions and duplications never produce two names that the engine treats as equal", () => {
  checkProperty((generator) => {
    const runners = [];
    for (let step = 0; step < 8; step++) {
      const name = generator.pickItem(["Guard", "guard", "guard-2", "Guard 1", "Тёмный", "темный"]);
      insertRunners(runners, [{ name, side: "pursuer" }]);
      if (generator.generateInteger(2)) duplicateRunner(runners, generator.pickItem(runners));
    }
    const distinctNames = new Set(runners.map(({ name }) => name.toLowerCase().replaceAll("-", " ").replace("ё", "е")));
    assert.equal(distinctNames.size, runners.length);
  });
});
