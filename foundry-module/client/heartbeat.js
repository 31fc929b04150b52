/** Detects a connection that was dropped without being closed. */

import { startLagTolerantTimeout, startTimer } from "./timers.js";

/**
 * @typedef {object} HeartbeatCallbacks
 * @property {() => void} sendPing
 * @property {() => number} getTimeoutMs Returns the timeout of the ping that is about to be sent.
 * @property {() => void} onTimeout Called when no message has followed a ping within its timeout.
 */

const IDLE_MS = 8_000;

/** Sends a ping after `IDLE_MS` without a message. Any message counts as the ping's response. */
export class Heartbeat {
  /** @type {"stopped" | "idle" | "probing"} */
  #state = "stopped";
  #cancelTimer = () => {};
  #callbacks;

  /** @param {HeartbeatCallbacks} callbacks */
  constructor(callbacks) {
    this.#callbacks = callbacks;
  }

  /** Starts or restarts the idle period. */
  recordMessage() {
    this.#cancelTimer();
    this.#state = "idle";
    this.#cancelTimer = startTimer(IDLE_MS, () => this.sendPingIfIdle());
  }

  /** Sends a ping immediately, unless one is outstanding or the heartbeat is stopped. */
  sendPingIfIdle() {
    if (this.#state !== "idle") return;
    this.#cancelTimer();
    this.#state = "probing";
    this.#cancelTimer = startLagTolerantTimeout(this.#callbacks.getTimeoutMs(), this.#callbacks.onTimeout);
    this.#callbacks.sendPing();
  }

  stop() {
    this.#cancelTimer();
    this.#state = "stopped";
  }
}
