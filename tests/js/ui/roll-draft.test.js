import assert from "node:assert/strict";
import { mock, test } from "node:test";
import {
  hasRollDraft,
  readRollDraft,
  resolveChoices,
  sendRoll,
  updateRollDraft,
} from "../../../foundry-module/ui/prompts/roll-draft.js";
import { getActionSource, getRollSource } from "../../../foundry-module/ui/prompts/roll-source.js";
import { createHost } from "./fixtures.js";

const RUNNER_ID = 0;
const PROMPT = {
  kind: "roll",
  runner: RUNNER_ID,
  checks: [],
  other_pools: true,
  faces: true,
  plan: {
    choices: [
      { name: "willpower", max_uses: 1 },
      { name: "mana", max_uses: 2 },
    ],
  },
};
const SOURCE = getRollSource({ view: { phase: "roll" } }, PROMPT);
const EMPTY_DRAFT = { pool: null, victim: null, choices: {}, faces: "" };

function createCard(hostOverrides) {
  const view = { phase: "roll", leg: 1, turn: 1, ruleset: { name: "physical" }, digest: "digest" };
  return { host: createHost(hostOverrides), element: new EventTarget(), view };
}

test("choices are limited to their available uses, and the excess is reported by label", async () => {
  const choices = {
    willpower: { label: "Willpower", count: 1 },
    mana: { label: "Mana", count: 5 },
    luck: { label: "Luck", count: 1 },
  };
  assert.deepEqual(await resolveChoices(createCard(), SOURCE, { ...EMPTY_DRAFT, choices }), {
    basePlan: PROMPT.plan,
    choiceNames: ["willpower", "mana", "mana"],
    droppedLabels: ["Mana ×3", "Luck"],
  });
});

test("the choices of another pool come from that pool's plan", async () => {
  const sendRequest = mock.fn(async () => ({ choices: [] }));
  const draft = { ...EMPTY_DRAFT, pool: "wits", choices: { willpower: { label: "Willpower", count: 1 } } };
  const { droppedLabels } = await resolveChoices(createCard({ sendRequest }), SOURCE, draft);
  assert.deepEqual(sendRequest.mock.calls[0].arguments, ["plan", { runner: RUNNER_ID, pool: "wits", use: [] }]);
  assert.deepEqual(droppedLabels, ["Willpower"]);
});

test("a draft omits a pool and faces that the prompt no longer allows", () => {
  const card = createCard();
  updateRollDraft(card, SOURCE, { pool: "wits" });
  updateRollDraft(card, SOURCE, { faces: "8" });
  assert.deepEqual(readRollDraft(card, SOURCE), { ...EMPTY_DRAFT, pool: "wits", faces: "8" });
  assert.deepEqual(
    readRollDraft(card, getRollSource(card, { ...PROMPT, other_pools: false, faces: false })),
    EMPTY_DRAFT,
  );
});

test("a draft belongs to its turn and phase, and returns after an undo", () => {
  const card = createCard();
  const { view } = card;
  updateRollDraft(card, SOURCE, { faces: "8" });
  assert.ok(!hasRollDraft(card, getRollSource({ view: { phase: "contest" } }, PROMPT)));
  card.view = { ...view, turn: 2 };
  assert.ok(!hasRollDraft(card, SOURCE));
  updateRollDraft(card, SOURCE, { faces: "1" });
  card.view = view;
  assert.equal(readRollDraft(card, SOURCE).faces, "8");
});

test("an accepted roll has the typed faces, and deletes its draft", async () => {
  const sendCommand = mock.fn(async () => {});
  const card = createCard({ sendCommand });
  updateRollDraft(card, SOURCE, { faces: " 10, 8;3 " });
  await sendRoll(card, SOURCE, readRollDraft(card, SOURCE), ["willpower"]);
  assert.deepEqual(sendCommand.mock.calls[0].arguments, [
    { do: "roll", runner: RUNNER_ID, use: ["willpower"], faces: [10, 8, 3] },
  ]);
  assert.ok(!hasRollDraft(card, SOURCE));
});

test("invalid faces and a refusal both retain the draft", async () => {
  const card = createCard({ sendCommand: () => Promise.reject(new Error("refused")) });
  for (const [faces, message] of [
    ["8 x", "card.faces_wrong"],
    ["8", "refused"],
  ]) {
    updateRollDraft(card, SOURCE, { faces });
    await assert.rejects(sendRoll(card, SOURCE, readRollDraft(card, SOURCE), []), { message });
    assert.equal(readRollDraft(card, SOURCE).faces, faces);
  }
});

test("an action goes to the selected victim, or to its default once that victim is no longer offered", async () => {
  const sendCommand = mock.fn(async () => {});
  const card = createCard({ sendCommand });
  const command = { do: "act", runner: RUNNER_ID, action: "shoot", victim: 1 };
  const getSource = (victims) => getActionSource(PROMPT, { name: "shoot", command, plan: null, checks: [], victims });
  for (const source of [getSource([1, 2]), getSource([1])]) {
    updateRollDraft(card, source, { victim: 2 });
    await sendRoll(card, source, readRollDraft(card, source), []);
  }
  assert.deepEqual(
    sendCommand.mock.calls.map((call) => call.arguments[0].victim),
    [2, 1],
  );
});
