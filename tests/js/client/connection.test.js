/** The engine client's reconnection, heartbeat and shutdown. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { createTestClient, FIRST_RETRY_DELAY_MS } from "./fake-transport.js";

const IDLE_MS = 8_000;
const PING_TIMEOUT_MS = 10_000;
const TRANSFER_PING_TIMEOUT_MS = 60_000;

/** Asserts that the client closes its latest connection after exactly `durationMs`. */
function assertClosesAfter({ connections, advanceClock }, durationMs) {
  const connection = connections.at(-1);
  advanceClock(durationMs - 100);
  assert.equal(connection.isClosed, false);
  advanceClock(100);
  assert.equal(connection.isClosed, true);
}

test("the retry delay doubles up to 3 seconds, and a handshake resets it", (context) => {
  const { client, connections, advanceClock } = createTestClient(context);
  const states = [];
  client.addEventListener("state", ({ detail }) => states.push(detail));
  function measureRetryDelay() {
    const [startTime, connection] = [Date.now(), connections.at(-1)];
    connection.disconnect();
    while (connections.at(-1) === connection && Date.now() - startTime < 10_000) advanceClock(100);
    return Date.now() - startTime;
  }
  assert.deepEqual(Array.from({ length: 6 }, measureRetryDelay), [200, 400, 800, 1_600, 3_000, 3_000]);
  connections.at(-1).completeHandshake();
  assert.equal(measureRetryDelay(), 200);
  assert.deepEqual(states, ["away", "open", "away"]);
});

test("a connection attempt times out after 10 seconds", (context) => {
  const fixture = createTestClient(context);
  assertClosesAfter(fixture, 10_000);
  fixture.advanceClock(FIRST_RETRY_DELAY_MS);
  assert.equal(fixture.connections.length, 2);
});

test("a ping is sent only after 8 seconds without a message, and any message answers it", (context) => {
  const { connections, advanceClock } = createTestClient(context);
  const connection = connections[0].completeHandshake({ answersPings: false });
  for (const [silenceMs, pingCount] of [
    [IDLE_MS - 100, 0],
    [IDLE_MS, 1],
    [IDLE_MS + PING_TIMEOUT_MS - 100, 2],
    [IDLE_MS - 100, 2],
  ]) {
    advanceClock(silenceMs);
    assert.equal(connection.getSent("ping").length, pingCount);
    connection.deliver({ type: "odds" });
  }
  assert.equal(connection.isClosed, false);
});

test("an unanswered ping closes the connection", (context) => {
  const fixture = createTestClient(context);
  fixture.connections[0].completeHandshake({ answersPings: false });
  assertClosesAfter(fixture, IDLE_MS + PING_TIMEOUT_MS);
  assert.equal(fixture.client.state, "away");
});

test("a pending transfer extends the ping timeout", (context) => {
  const fixture = createTestClient(context);
  fixture.connections[0].completeHandshake({ answersPings: false });
  fixture.client.request("export");
  assertClosesAfter(fixture, IDLE_MS + TRANSFER_PING_TIMEOUT_MS);
});

test("a request that a ping timeout interrupted is resent, and extends the next ping timeout", (context) => {
  const fixture = createTestClient(context);
  fixture.client.request("lobby");
  for (const timeoutMs of [PING_TIMEOUT_MS, TRANSFER_PING_TIMEOUT_MS]) {
    const connection = fixture.connections.at(-1).completeHandshake({ answersPings: false });
    assert.equal(connection.getSent("lobby").length, 1);
    assertClosesAfter(fixture, IDLE_MS + timeoutMs);
    fixture.advanceClock(FIRST_RETRY_DELAY_MS);
  }
});

test("a ping timeout that fires late is extended once", (context) => {
  const fixture = createTestClient(context);
  fixture.connections[0].completeHandshake({ answersPings: false });
  fixture.advanceClock(IDLE_MS);
  fixture.jumpClock(3_600_000);
  assertClosesAfter(fixture, PING_TIMEOUT_MS);
});

test("checkConnection sends one ping when open, and skips the retry delay when away", (context) => {
  const { client, connections } = createTestClient(context);
  const connection = connections[0].completeHandshake({ answersPings: false });
  client.checkConnection();
  client.checkConnection();
  assert.equal(connection.getSent("ping").length, 1);
  connection.disconnect();
  client.checkConnection();
  assert.equal(connections.length, 2);
});

for (const code of ["bad_key", "wrong_protocol", "closed"]) {
  test(`the client stops permanently after "${code}"`, async (context) => {
    const { client, connections, advanceClock } = createTestClient(context);
    const result = client.request("form");
    if (code === "closed") client.close();
    else {
      connections[0].deliver({ type: "refusal", id: null, code, text: "Refused." });
      assert.equal(client.state, code);
    }
    await assert.rejects(result, { code });
    await assert.rejects(client.request("form"), { code: "closed" });
    client.checkConnection();
    advanceClock(60_000);
    assert.equal(client.closeSignal.aborted, true);
    assert.deepEqual(
      connections.map(({ isClosed }) => isClosed),
      [true],
    );
  });
}
