/** This tab's connection to the engine. Only a GM's paired tab has one. */

import { connectToEngine } from "../../client/connect.js";
import { RequestError } from "../../client/request-error.js";
import { getLanguage, t } from "../vtt/i18n.js";
import { getPairingCode } from "../vtt/settings.js";
import { getWorldId, isCurrentUserGm } from "../vtt/users.js";
import { isMixedContent } from "./connection-diagnosis.js";
import { parsePairingCode } from "./pairing-code.js";
import { scheduleRender } from "./render-scheduler.js";

/** @import { EngineClient } from "../../client/engine-client.js" */
/** @import { SendRequest } from "../../client/request-types.js" */
/** @import { Lobby } from "../../protocol.js" */

export const engine = {
  /** @type {EngineClient | null} */
  client: null,
  /** The engine has elected this tab, of the world's paired tabs, to serve players and write documents. */
  isRelay: false,
  /** @type {Lobby | null} */
  lobby: null,
};

/** @type {((client: EngineClient) => void)[]} */
const clientListeners = [];
/** @type {(() => void)[]} */
const roleListeners = [];
/** @type {(() => void)[]} */
const lobbyListeners = [];

export const isEngineConnected = () => engine.client?.state === "open";

/** @param {(client: EngineClient) => void} listener Called for each new client, such as after pairing again. */
export const onClientCreated = (listener) => clientListeners.push(listener);

/** @param {() => void} listener Called after each connection, disconnection and relay election. */
export const onRoleChanged = (listener) => roleListeners.push(listener);

/** @param {() => void} listener Called after the engine sends a new `engine.lobby`. */
export const onLobbyChanged = (listener) => lobbyListeners.push(listener);

/** @param {boolean} isRelay */
function setRole(isRelay) {
  engine.isRelay = isRelay;
  for (const listener of roleListeners) listener();
  scheduleRender();
}

/** @param {Lobby} lobby */
function setLobby(lobby) {
  engine.lobby = lobby;
  for (const listener of lobbyListeners) listener();
  scheduleRender();
}

export function disconnectEngine() {
  engine.client?.close();
  Object.assign(engine, { client: null, lobby: null });
  setRole(false);
}

/** Closes the current client, and creates a new one if the user is a GM with a usable pairing code. */
export function connectEngine() {
  disconnectEngine();
  const pairing = isCurrentUserGm() ? parsePairingCode(getPairingCode()) : null;
  if (!pairing || isMixedContent(pairing.url, location)) return;
  const client = connectToEngine({
    ...pairing,
    language: getLanguage(),
    relay: getWorldId(),
    timeoutMessage: t("table.timeout"),
  });
  engine.client = client;
  client.addEventListener("state", () => (isEngineConnected() ? scheduleRender() : setRole(false)));
  client.on("relay", ({ active }) => setRole(active));
  client.on("lobby", setLobby);
  client.on("welcome", () => client.request("lobby").then(setLobby, scheduleRender));
  for (const listener of clientListeners) listener(client);
}

/**
 * Rejects with the code "away" while disconnected. A queued request could otherwise run long after the user's action.
 * @type {SendRequest}
 */
export const sendEngineRequest = async (type, fields, options) => {
  if (!engine.client || !isEngineConnected()) {
    throw new RequestError("away", t(isCurrentUserGm() ? "vtt_off_engine" : "vtt_gm_only"));
  }
  return engine.client.request(type, fields, options);
};

/**
 * Returns whether a request failed only because there is no connection to the engine.
 * @param {unknown} error
 */
export const isDisconnectionError = (error) => error instanceof RequestError && ["away", "closed"].includes(error.code);
