/** Binds an `EngineClient` to the browser: its websockets, its network status and the page's visibility. */

import { EngineClient } from "./engine-client.js";
import { openWebSocket } from "./websocket-transport.js";

/** @import { ClientOptions } from "./engine-client.js" */

/**
 * Creates a client that checks its connection whenever the network changes or the tab becomes visible.
 * @param {ClientOptions & { url: string }} options `url` is the engine's websocket address.
 */
export function connectToEngine({ url, ...options }) {
  const client = new EngineClient((listeners) => openWebSocket(url, listeners), options);
  const signal = client.closeSignal;
  for (const type of ["online", "offline"]) addEventListener(type, () => client.checkConnection(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || client.checkConnection(), { signal });
  return client;
}
