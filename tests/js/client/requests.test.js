/** The engine client's handshake, requests, resending and request timeouts. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { createTestClient, FIRST_RETRY_DELAY_MS } from "./fake-transport.js";

test("a request waits for the handshake", async (context) => {
  const { client, connections } = createTestClient(context);
  const [connection] = connections;
  const result = client.request("form", { ruleset: "physical" });
  connection.listeners.onOpen();
  assert.deepEqual(connection.sentMessages, [
    { type: "hello", protocol: 1, key: "secret", language: "ru", relay: null },
  ]);
  assert.equal(client.state, "connecting");

  connection.deliver({ type: "welcome" });
  const [request] = connection.getSent("form");
  assert.equal(client.state, "open");
  assert.equal(request.ruleset, "physical");
  connection.answer(request, { digest: "abc" });
  assert.deepEqual(await result, { digest: "abc" });
});

test("a request reports its own progress until it is aborted, and is then cancelled in the engine", async (context) => {
  const { client, connections } = createTestClient(context);
  const connection = connections[0].completeHandshake();
  const [controller, partials] = [new AbortController(), []];
  const onProgress = ({ partial }) => partials.push(partial);
  const result = client.request("compare", { id: "mine" }, { signal: controller.signal, onProgress });
  connection.deliver({ type: "progress", id: "other", partial: 1 });
  connection.deliver({ type: "progress", id: "mine", partial: 2 });
  controller.abort();
  connection.deliver({ type: "progress", id: "mine", partial: 3 });
  await assert.rejects(result, { name: "AbortError" });
  assert.deepEqual(partials, [2]);
  assert.equal(connection.getSent("cancel")[0].request, "mine");
});

test("responses are matched to requests by id, in any order", async (context) => {
  const { client, connections } = createTestClient(context);
  const connection = connections[0].completeHandshake();
  const results = [client.request("form"), client.request("form")];
  const [firstRequest, secondRequest] = connection.getSent("form");
  connection.answer(secondRequest, "second");
  connection.deliver({ type: "refusal", id: firstRequest.id, code: "no_ruleset", text: "No such ruleset." });
  await assert.rejects(results[0], { code: "no_ruleset", message: "No such ruleset." });
  assert.equal(await results[1], "second");
});

test("a request with the id of a pending one is not sent again", async (context) => {
  const { client, connections } = createTestClient(context);
  const connection = connections[0].completeHandshake();
  const results = [client.request("command", { id: "same" }), client.request("command", { id: "same" })];
  assert.equal(connection.getSent("command").length, 1);
  connection.answer({ id: "same" }, 7);
  assert.deepEqual(await Promise.all(results), [7, 7]);
});

test("only unanswered requests are resent after a reconnection, in order and with the same ids", (context) => {
  const { client, connections, advanceClock } = createTestClient(context);
  const firstConnection = connections[0].completeHandshake();
  for (const id of ["a", "b", "c"]) client.request("command", { id });
  firstConnection.answer({ id: "b" }, null);
  firstConnection.disconnect();
  client.request("command", { id: "d" });
  advanceClock(FIRST_RETRY_DELAY_MS);
  const resentIds = connections[1]
    .completeHandshake()
    .getSent("command")
    .map(({ id }) => id);
  assert.deepEqual(resentIds, ["a", "c", "d"]);
});

test("an unanswered request is resent after 30 seconds, and rejected after 30 more", async (context) => {
  const { client, connections, advanceClock } = createTestClient(context);
  const result = client.request("form");
  for (const attempt of [0, 1]) {
    assert.equal(connections[attempt].completeHandshake().getSent("form").length, 1);
    advanceClock(29_900);
    assert.equal(client.state, "open");
    advanceClock(100);
    assert.equal(client.state, "away");
    advanceClock(FIRST_RETRY_DELAY_MS);
  }
  await assert.rejects(result, { code: "timeout", message: "No answer." });
  assert.deepEqual(connections[2].completeHandshake().getSent("form"), []);
});

test("a response restarts the timeout of the requests queued behind it", (context) => {
  const { client, connections, advanceClock } = createTestClient(context);
  const connection = connections[0].completeHandshake();
  for (const id of ["a", "b"]) client.request("form", { id });
  advanceClock(25_000);
  connection.answer({ id: "a" }, null);
  advanceClock(25_000);
  assert.equal(connection.isClosed, false);
  advanceClock(5_000);
  assert.equal(connection.isClosed, true);
});

test("a comparison extends the timeout to 15 minutes", (context) => {
  const { client, connections, advanceClock } = createTestClient(context);
  const connection = connections[0].completeHandshake();
  client.request("form");
  client.request("compare");
  advanceClock(899_900);
  assert.equal(connection.isClosed, false);
  advanceClock(100);
  assert.equal(connection.isClosed, true);
});

test("an oversized request is rejected and not resent", async (context) => {
  const { client, connections, advanceClock } = createTestClient(context);
  const result = client.request("import");
  connections[0].completeHandshake().disconnect(1009, "message too big");
  await assert.rejects(result, { code: "too_big", message: "message too big" });
  advanceClock(FIRST_RETRY_DELAY_MS);
  assert.deepEqual(connections[1].completeHandshake().getSent("import"), []);
});

test("a refusal without an id rejects all pending requests and leaves the connection open", async (context) => {
  const { client, connections } = createTestClient(context);
  const connection = connections[0].completeHandshake();
  const results = [client.request("form"), client.request("sheet")];
  connection.deliver({ type: "refusal", id: null, code: "bad_message", text: "Not JSON." });
  await Promise.all(results.map((result) => assert.rejects(result, { code: "bad_message" })));
  assert.equal(connection.isClosed, false);
});
