/** The websocket implementation of the engine client's transport. */

/** @import { Connection, ConnectionListeners } from "./engine-client.js" */

/**
 * @param {string} url The engine's `ws:` or `wss:` address.
 * @param {ConnectionListeners} listeners
 * @returns {Connection}
 */
export function openWebSocket(url, { onOpen, onMessage, onClose }) {
  const socket = new WebSocket(url);
  const listenerLifetime = new AbortController();
  const { signal } = listenerLifetime;
  socket.addEventListener("open", () => onOpen(), { signal });
  socket.addEventListener("message", ({ data }) => onMessage(data), { signal });
  socket.addEventListener("close", ({ code, reason }) => onClose({ code, reason }), { signal });
  return {
    send: (text) => socket.send(text),
    close() {
      listenerLifetime.abort();
      socket.close();
    },
  };
}
