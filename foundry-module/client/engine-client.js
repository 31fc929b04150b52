/** The client side of the engine's protocol: handshake, requests, timeouts and reconnection, over any transport. */

import { Heartbeat } from "./heartbeat.js";
import { generateId } from "./ids.js";
import { applyLobbyUpdate } from "./lobby-updates.js";
import { RequestError } from "./request-error.js";
import { startLagTolerantTimeout, startTimer } from "./timers.js";

/** @import { AnswerMessage, Lobby, Progress, RefusalMessage, ServerMessage } from "../protocol.js" */
/** @import { RequestFields, RequestOptions, RequestResult, RequestType } from "./request-types.js" */

/**
 * "connecting" lasts until the first connection attempt ends, and "away" while the client reconnects. "bad_key" and
 * "wrong_protocol" are final. The states are also the last part of the message keys `table.state.*`.
 * @typedef {"connecting" | "open" | "away" | "bad_key" | "wrong_protocol"} ConnectionState
 */

/**
 * @typedef {object} Connection
 * @property {(text: string) => void} send
 * @property {() => void} close Closes the connection. None of its listeners is called afterwards.
 */

/**
 * @typedef {object} ConnectionListeners
 * @property {() => void} onOpen
 * @property {(text: string) => void} onMessage
 * @property {(status: { code: number, reason: string }) => void} onClose Receives the websocket close code and reason.
 */

/**
 * @typedef {object} ClientOptions
 * @property {string} key The GM's token or a player's key.
 * @property {string} language The language of the texts that the engine sends.
 * @property {string | null} [relay] The id of the Foundry world for which this client can act as the relay.
 * @property {string} [timeoutMessage] The localized error message for a request that the engine never answers.
 */

/**
 * @typedef {object} RequestRecord
 * @property {RequestType} type
 * @property {string} text The serialized request.
 * @property {boolean} [hasTimedOut] Whether it has already been resent after a request timeout.
 * @property {boolean} [wasInterrupted] Whether it was pending at a ping timeout.
 * @typedef {RequestRecord & PromiseWithResolvers<unknown>} PendingRequest
 */

const PROTOCOL_VERSION = 1;
const MIN_RETRY_DELAY_MS = 200;
const MAX_RETRY_DELAY_MS = 3_000;
const CONNECT_TIMEOUT_MS = 10_000;
const PING_TIMEOUT_MS = 10_000;
/** A ping waits behind a large message, and a browser reports no progress until the message is complete. */
const TRANSFER_PING_TIMEOUT_MS = 60_000;
const TRANSFER_REQUEST_TYPES = new Set(["export", "export_scene", "export_ruleset", "import"]);
const REQUEST_TIMEOUT_MS = 30_000;
/** Exceeds the engine's own timeout for `compare`, which is its longest request. */
const SLOW_REQUEST_TIMEOUT_MS = 900_000;
const SLOW_REQUEST_TYPES = new Set([
  ...TRANSFER_REQUEST_TYPES,
  "compare",
  "fair_chase",
  "fair_scene",
  "try_scene",
  "check_ruleset",
  "lobby",
]);
const CLOSE_CODE_MESSAGE_TOO_BIG = 1009;
const CLOSED_MESSAGE = "The connection to the engine is closed.";

/**
 * Stays connected to the engine, and resends pending requests after each reconnection, until it is closed.
 *
 * Dispatches "state" when `state` changes, and for each message a `CustomEvent` that is named after the message's
 * `type` and has the message as its `detail`. After a `lobby` request, each `lobby_update` is also dispatched as a
 * complete "lobby".
 */
export class EngineClient extends EventTarget {
  /** @type {ConnectionState} */
  state = "connecting";
  /** By request id, the oldest first. @type {Map<string, PendingRequest>} */
  #pendingRequests = new Map();
  /** Null between connection attempts. @type {Connection | null} */
  #connection = null;
  /** @type {Lobby | null} */
  #lobby = null;
  #lifetime = new AbortController();
  #retryDelayMs = MIN_RETRY_DELAY_MS;
  /** Cancels the timeout of the current connection attempt, or the delay before the next one. */
  #cancelConnectionTimer = () => {};
  #cancelRequestTimer = () => {};
  #heartbeat = new Heartbeat({
    sendPing: () => this.#connection?.send(JSON.stringify({ id: "ping", type: "ping" })),
    getTimeoutMs: () => this.#getPingTimeoutMs(),
    onTimeout: () => this.#handlePingTimeout(),
  });
  #openConnection;
  #helloText;
  #timeoutMessage;

  /**
   * Starts connecting immediately.
   * @param {(listeners: ConnectionListeners) => Connection} openConnection The transport, called for each attempt.
   * @param {ClientOptions} options
   */
  constructor(
    openConnection,
    { key, language, relay = null, timeoutMessage = "The engine did not answer the request." },
  ) {
    super();
    this.#openConnection = openConnection;
    this.#helloText = JSON.stringify({ type: "hello", protocol: PROTOCOL_VERSION, key, language, relay });
    this.#timeoutMessage = timeoutMessage;
    this.#connect();
  }

  /** Aborts when the client stops for good: on `close()`, or when the engine rejects its key or protocol version. */
  get closeSignal() {
    return this.#lifetime.signal;
  }

  /**
   * Sends a request and waits for its result across reconnections. A resent request has the same id, so the engine
   * executes it only once.
   * @template {RequestType} Type
   * @param {Type} type
   * @param {RequestFields<Type>} [fields] If `fields.id` is that of a pending request, the two share one result.
   * @param {RequestOptions<Type>} [options]
   * @returns {Promise<RequestResult<Type>>} Rejects with a `RequestError`.
   */
  request(type, fields, { signal, onProgress } = {}) {
    if (signal?.aborted) return Promise.reject(signal.reason);
    if (this.closeSignal.aborted) return Promise.reject(new RequestError("closed", CLOSED_MESSAGE));
    const message = { id: generateId(), ...(type === "lobby" && { incremental: true }), ...fields, type };
    const { promise } = this.#pendingRequests.get(message.id) ?? this.#addRequest(message);
    if (signal || onProgress) {
      const listenerLifetime = new AbortController();
      const listenerOptions = { signal: listenerLifetime.signal };
      /** @param {Progress} progress */
      const handleProgress = ({ partial, ...progress }) =>
        progress.id === message.id &&
        !signal?.aborted &&
        onProgress?.({ ...progress, partial: /** @type {RequestResult<Type>} */ (partial) });
      this.on("progress", handleProgress, listenerOptions);
      signal?.addEventListener("abort", () => this.#cancelRequest(message.id, signal.reason), listenerOptions);
      promise.catch(() => {}).then(() => listenerLifetime.abort());
    }
    return /** @type {Promise<RequestResult<Type>>} */ (promise);
  }

  /**
   * Calls `listener` with each message of `type`.
   * @template {ServerMessage["type"]} Type
   * @param {Type} type
   * @param {(message: Extract<ServerMessage, { type: Type }>) => void} listener
   * @param {AddEventListenerOptions} [options]
   */
  on(type, listener, options) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), options);
  }

  /** Pings an open connection, or else reconnects without waiting for the retry delay. */
  checkConnection() {
    if (this.closeSignal.aborted) return;
    if (this.state === "open") this.#heartbeat.sendPingIfIdle();
    else this.#connect();
  }

  /** Disconnects, and rejects all pending and later requests with the code "closed". */
  close() {
    this.#stop(new RequestError("closed", CLOSED_MESSAGE));
  }

  #connect() {
    this.#discardConnection();
    this.#connection = this.#openConnection({
      onOpen: () => this.#connection?.send(this.#helloText),
      onMessage: (text) => this.#handleMessage(JSON.parse(text)),
      onClose: ({ code, reason }) => {
        // Resending the oversized request would close the next connection too.
        if (code === CLOSE_CODE_MESSAGE_TOO_BIG) this.#rejectAllRequests(new RequestError("too_big", reason));
        this.#scheduleReconnect();
      },
    });
    this.#cancelConnectionTimer = startLagTolerantTimeout(CONNECT_TIMEOUT_MS, () => this.#scheduleReconnect());
  }

  /** Does not wait for `onClose`, which a dropped connection may never call. */
  #discardConnection() {
    this.#cancelConnectionTimer();
    this.#cancelRequestTimer();
    this.#heartbeat.stop();
    this.#connection?.close();
    this.#connection = null;
  }

  #scheduleReconnect() {
    this.#discardConnection();
    this.#cancelConnectionTimer = startTimer(this.#retryDelayMs, () => this.#connect());
    this.#retryDelayMs = Math.min(this.#retryDelayMs * 2, MAX_RETRY_DELAY_MS);
    this.#setState("away");
  }

  /** @param {RequestError} error The rejection of the pending requests. */
  #stop(error) {
    this.#lifetime.abort();
    this.#discardConnection();
    this.#rejectAllRequests(error);
  }

  /** @param {ConnectionState} state */
  #setState(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new CustomEvent("state", { detail: state }));
  }

  /** An interrupted request counts as a transfer, because a large response may have caused the ping timeout. */
  #getPingTimeoutMs() {
    const isTransferring = this.#pendingRequests
      .values()
      .some(({ type, wasInterrupted }) => wasInterrupted || TRANSFER_REQUEST_TYPES.has(type));
    return isTransferring ? TRANSFER_PING_TIMEOUT_MS : PING_TIMEOUT_MS;
  }

  #handlePingTimeout() {
    for (const request of this.#pendingRequests.values()) request.wasInterrupted = true;
    this.#scheduleReconnect();
  }

  /** Registers `message` as pending, and sends it if the connection is open. @param {{ id: string, type: RequestType }} message */
  #addRequest(message) {
    const { id, type } = message;
    /** @type {PendingRequest} */
    const request = { type, text: JSON.stringify(message), ...Promise.withResolvers() };
    this.#pendingRequests.set(id, request);
    if (this.state === "open") {
      this.#connection?.send(request.text);
      if (this.#pendingRequests.size === 1 || SLOW_REQUEST_TYPES.has(type)) this.#restartRequestTimer();
    }
    return request;
  }

  /** Removes the pending request `id`, and returns it if there was one. @param {string} id */
  #removeRequest(id) {
    const request = this.#pendingRequests.get(id);
    if (this.#pendingRequests.delete(id)) this.#restartRequestTimer();
    return request;
  }

  /**
   * A closed connection has no requests, so the engine is told only while it is open.
   * @param {string} id
   * @param {unknown} reason
   */
  #cancelRequest(id, reason) {
    this.#removeRequest(id)?.reject(reason);
    if (this.state === "open")
      this.#connection?.send(JSON.stringify({ id: generateId(), type: "cancel", request: id }));
  }

  /** @param {RequestError} error */
  #rejectAllRequests(error) {
    for (const { reject } of this.#pendingRequests.values()) reject(error);
    this.#pendingRequests.clear();
    this.#cancelRequestTimer();
  }

  /** Requests may queue behind one another, so one timer measures the time since the last response to any of them. */
  #restartRequestTimer() {
    this.#cancelRequestTimer();
    if (!this.#pendingRequests.size) return;
    const hasSlowRequest = this.#pendingRequests.values().some(({ type }) => SLOW_REQUEST_TYPES.has(type));
    const timeoutMs = hasSlowRequest ? SLOW_REQUEST_TIMEOUT_MS : REQUEST_TIMEOUT_MS;
    this.#cancelRequestTimer = startLagTolerantTimeout(timeoutMs, () => this.#handleRequestTimeout());
  }

  /** Reconnects, which resends the pending requests. The oldest request is rejected at its second timeout. */
  #handleRequestTimeout() {
    const [[id, oldestRequest]] = this.#pendingRequests;
    if (oldestRequest.hasTimedOut) this.#removeRequest(id)?.reject(new RequestError("timeout", this.#timeoutMessage));
    oldestRequest.hasTimedOut = true;
    this.#scheduleReconnect();
  }

  /** @param {ServerMessage} message */
  #handleMessage(message) {
    this.#heartbeat.recordMessage();
    if (message.type === "welcome") this.#handleWelcome();
    else if (message.type === "answer") this.#handleAnswer(message);
    else if (message.type === "refusal") this.#handleRefusal(message);
    else if (message.type === "lobby_update" && this.#lobby) {
      this.#lobby = applyLobbyUpdate(this.#lobby, message);
      this.dispatchEvent(new CustomEvent("lobby", { detail: this.#lobby }));
    }
    this.dispatchEvent(new CustomEvent(message.type, { detail: message }));
  }

  #handleWelcome() {
    this.#cancelConnectionTimer();
    this.#retryDelayMs = MIN_RETRY_DELAY_MS;
    for (const { text } of this.#pendingRequests.values()) this.#connection?.send(text);
    this.#restartRequestTimer();
    this.#setState("open");
  }

  /** @param {AnswerMessage} answer */
  #handleAnswer({ id, result }) {
    const request = this.#removeRequest(id);
    if (request?.type === "lobby") this.#lobby = /** @type {Lobby} */ (result);
    request?.resolve(result);
  }

  /** A refusal whose `id` is null concerns the whole connection. @param {RefusalMessage} refusal */
  #handleRefusal({ id, code, text }) {
    const error = new RequestError(code, text);
    if (id !== null) this.#removeRequest(id)?.reject(error);
    else if (code === "bad_key" || code === "wrong_protocol") {
      this.#stop(error);
      this.#setState(code);
    } else this.#rejectAllRequests(error);
  }
}
