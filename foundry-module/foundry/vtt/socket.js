/** Messages between tabs: Foundry's socket, which is public, and its queries, which are private. */

/** @import { PrivateRequest, RelayResponse, SocketMessage } from "../relay/messages.js" */

const SOCKET_EVENT = "module.headlong";
const QUERY_NAME = "headlong.privateRequest";
export const REQUEST_TIMEOUT_MS = 20_000;
/** Longer than `REQUEST_TIMEOUT_MS`, so that the user sees the request's error and not Foundry's. */
const QUERY_TIMEOUT_MS = REQUEST_TIMEOUT_MS + 1000;

/**
 * Sends `message` to other tabs. The sending tab does not receive it.
 * @param {SocketMessage} message Must hold no secret, because Foundry may ignore `recipientId`.
 * @param {string} [recipientId] A user's id. By default every user receives the message.
 */
export function emitSocketMessage(message, recipientId) {
  if (recipientId) game.socket.emit(SOCKET_EVENT, message, { recipients: [recipientId] });
  else game.socket.emit(SOCKET_EVENT, message);
}

/**
 * Listens for one kind of message. Foundry's server adds `senderId`, so it can be trusted. The message's fields are
 * not validated, and a player can send any values in them.
 * @template {SocketMessage["kind"]} Kind
 * @param {Kind} kind
 * @param {(message: Extract<SocketMessage, { kind: Kind }>, senderId: string) => void} listener
 */
export function onSocketMessage(kind, listener) {
  game.socket.on(
    SOCKET_EVENT,
    (/** @type {Parameters<typeof listener>[0]} */ message, /** @type {unknown} */ senderId) => {
      if (message?.kind === kind && typeof senderId === "string") listener(message, senderId);
    },
  );
}

/**
 * Sends `payload` to one user only, and returns the first result from that user's tabs. The receiver does not learn
 * who sent it.
 * @param {string} userId
 * @param {PrivateRequest} payload
 */
export async function sendQuery(userId, payload) {
  return game.users.get(userId)?.query(QUERY_NAME, payload, { timeout: QUERY_TIMEOUT_MS });
}

/** @type {(payload: PrivateRequest) => Promise<RelayResponse | null>} */
let queryHandler = async () => null;

/** @param {typeof queryHandler} handler Returns the result of a query. */
export function setQueryHandler(handler) {
  queryHandler = handler;
}

/** Every tab must call this, because Foundry does not send a query that the sender has not registered. */
export function registerQuery() {
  CONFIG.queries[QUERY_NAME] = (payload) => queryHandler(payload);
}

/** @param {(userId: string) => void} listener */
export function onUserDisconnected(listener) {
  Hooks.on("userConnected", (user, connected) => {
    if (!connected && user.id) listener(user.id);
  });
}

/** @param {() => void} listener Called when this tab can no longer reach other tabs or write documents. */
export function onSocketDisconnected(listener) {
  game.socket.on("disconnect", listener);
}

/** @param {() => void} listener Called when the socket is back. Messages sent meanwhile are lost. */
export function onSocketReconnected(listener) {
  game.socket.on("connect", listener);
}
