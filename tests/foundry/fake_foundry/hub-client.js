/** The tab's websocket to hub.py. */

export const urlParameters = new URLSearchParams(location.search);

const scheme = location.protocol.replace("http", "ws");
const socket = new WebSocket(
  `${scheme}//${location.hostname}:${urlParameters.get("hub")}/?${urlParameters.get("user")}`,
);
const pendingRequests = new Map();
const handlers = new Map();
/** Messages that arrived before their handler was set. */
const bufferedMessages = [];
let lastRequestId = 0;

export const sendMessage = (message) => socket.send(JSON.stringify(message));
export const setHandler = (type, handler) => handlers.set(type, handler);

/** Send `message`, and return the result in the hub's reply. */
export function sendRequest(message) {
  const request = Promise.withResolvers();
  pendingRequests.set(++lastRequestId, request);
  sendMessage({ ...message, requestId: lastRequestId });
  return request.promise;
}

setHandler("reply", ({ requestId, result, error }) => {
  const { resolve, reject } = pendingRequests.get(requestId);
  if (error) reject(new Error(error));
  else resolve(result);
});

/** The hub's first message: the world's settings, users and documents. */
export const world = await new Promise((resolve) => {
  setHandler("world", resolve);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (handlers.has(message.type)) handlers.get(message.type)(message);
    else bufferedMessages.push(message);
  };
});

/** Call this once every handler is set. */
export function flushBufferedMessages() {
  for (const message of bufferedMessages.splice(0)) handlers.get(message.type)(message);
}
