/** Incremental lobby updates. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { applyLobbyUpdate } from "../../../foundry-module/client/lobby-updates.js";
import { createTestClient } from "./fake-transport.js";

const createSummary = (chase, day) => ({ chase, played: `2030-01-0${day}T12:00:00Z` });
const createUpdate = (fields) => ({
  type: "lobby_update",
  chases: [],
  removed: [],
  scenes: null,
  rulesets: null,
  ...fields,
});
const LOBBY = {
  type: "lobby",
  chases: [createSummary("c", 4), createSummary("b", 3), createSummary("a", 1)],
  scenes: [{ name: "junkyard" }],
  rulesets: [{ name: "physical" }],
};

test("an update adds, replaces and removes chases, most recently played first", () => {
  const original = structuredClone(LOBBY);
  const update = createUpdate({ chases: [createSummary("d", 2), createSummary("a", 5)], removed: ["b"] });
  const expectedChases = [createSummary("a", 5), createSummary("c", 4), createSummary("d", 2)];
  assert.deepEqual(applyLobbyUpdate(LOBBY, update), { ...LOBBY, chases: expectedChases });
  assert.deepEqual(LOBBY, original);
});

test("an empty list replaces the previous one, and null keeps it", () => {
  assert.deepEqual(applyLobbyUpdate(LOBBY, createUpdate({ scenes: [] })), { ...LOBBY, scenes: [] });
  assert.deepEqual(applyLobbyUpdate(LOBBY, createUpdate({ rulesets: [] })), { ...LOBBY, rulesets: [] });
});

test("after a lobby request, the client dispatches each update as a complete lobby", (context) => {
  const { client, connections } = createTestClient(context);
  const connection = connections[0].completeHandshake();
  const dispatchedChaseIds = [];
  client.on("lobby", ({ chases }) => dispatchedChaseIds.push(chases.map(({ chase }) => chase)));
  connection.deliver(createUpdate({ removed: ["c"] }));

  client.request("lobby");
  const [request] = connection.getSent("lobby");
  assert.equal(request.incremental, true);
  connection.answer(request, LOBBY);
  for (const chaseId of ["b", "a"]) connection.deliver(createUpdate({ removed: [chaseId] }));
  assert.deepEqual(dispatchedChaseIds, [["c", "a"], ["c"]]);
});
