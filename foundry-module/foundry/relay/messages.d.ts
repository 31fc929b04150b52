/** The messages that tabs exchange through Foundry's socket and queries. */

import type { RequestType } from "../../client/request-types.js";
import type { Command, OddsView } from "../../protocol.js";

/** A player's request to the engine. The relay forwards only the fields that its `type` allows. */
export interface RelayRequest {
  type: RequestType;
  /** Chosen by the player's tab, and the same each time that the request is resent. */
  id: string;
  chase: string;
  language: string;
  command?: Command;
  [field: string]: unknown;
}

export interface RelayResponse {
  result?: unknown;
  /** A refusal from the relay itself has no `message`; the player's tab shows the message `vtt_CODE`. */
  refusal?: { code: string; message?: string };
}

/** The payload of a query. private-requests.js describes the exchange. */
export interface PrivateRequest {
  /** The user id that the sender claims. It is verified by the "claim" message. */
  player: string;
  ticket: string;
  request: RelayRequest;
}

/** The chases that a relay serves, by id, each with the odds that the GM shares, by language. */
export type ServedChases = Record<string, Record<string, OddsView | null>>;

export type SocketMessage =
  /** From any tab: every relay must send its "relay_status". */
  | { kind: "discover_relays" }
  /** From a relay to all tabs. `servedChases` is empty when it stops being the relay. */
  | { kind: "relay_status"; tabId: string; servedChases: ServedChases }
  /** From a GM's tab to the relay. */
  | { kind: "activate"; chase: string; isNew: boolean }
  | { kind: "archive"; chase: string }
  /** From a player's tab to the relay, and back to the user `to`. */
  | { kind: "request"; request: RelayRequest }
  | ({ kind: "response"; to: string; id: string } & RelayResponse)
  /** Steps 2 and 3 of a private request. */
  | { kind: "receipt"; ticket: string; receipt: string }
  | { kind: "claim"; receipt: string };
