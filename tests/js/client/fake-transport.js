/** An in-memory transport for `EngineClient`, with the test in the role of the engine and mock timers as the clock. */

import { EngineClient } from "../../../foundry-module/client/engine-client.js";

const CLOCK_STEP_MS = 100;
export const FIRST_RETRY_DELAY_MS = 200;

class FakeConnection {
  /** Each message from the client, parsed. */
  sentMessages = [];
  isClosed = false;
  answersPings = false;

  constructor(listeners) {
    this.listeners = listeners;
  }

  send(text) {
    const message = JSON.parse(text);
    this.sentMessages.push(message);
    if (message.type === "ping" && this.answersPings) this.answer(message, null);
  }

  close() {
    this.isClosed = true;
  }

  /** Returns the client's messages of `type`. */
  getSent(type) {
    return this.sentMessages.filter((message) => message.type === type);
  }

  /** Delivers `message` to the client. */
  deliver(message) {
    this.listeners.onMessage(JSON.stringify(message));
  }

  answer({ id }, result) {
    this.deliver({ type: "answer", id, result });
  }

  /** Opens the connection and accepts the client's `hello`. */
  completeHandshake({ answersPings = true } = {}) {
    this.answersPings = answersPings;
    this.listeners.onOpen();
    this.deliver({ type: "welcome" });
    return this;
  }

  /** Closes the connection from the engine's side. */
  disconnect(code = 1006, reason = "") {
    this.listeners.onClose({ code, reason });
  }
}

/** Creates a client that is still connecting. `context` is the test's context, whose timers this function mocks. */
export function createTestClient(context) {
  const { timers } = context.mock;
  timers.enable({ apis: ["setTimeout", "Date"] });
  const connections = [];
  const openConnection = (listeners) => {
    connections.push(new FakeConnection(listeners));
    return connections.at(-1);
  };
  const client = new EngineClient(openConnection, { key: "secret", language: "ru", timeoutMessage: "No answer." });
  return {
    client,
    connections,
    /** Advances the clock in small steps, so that each timer fires on time. */
    advanceClock(durationMs) {
      for (let elapsedMs = 0; elapsedMs < durationMs; elapsedMs += CLOCK_STEP_MS) timers.tick(CLOCK_STEP_MS);
    },
    /** Advances the clock at once, so that timers fire late, as they do in a throttled tab or after system sleep. */
    jumpClock(durationMs) {
      timers.setTime(Date.now() + durationMs);
      timers.tick(0);
    },
  };
}
