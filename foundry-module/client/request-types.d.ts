/** The fields and the result of each request, derived from the generated protocol types. */

import type { ClientMessage, Progress, RequestResults } from "../protocol.js";

/** The `type` of a request, such as "lobby" or "start". */
export type RequestType = keyof RequestResults;

/** What a caller passes to a request of `Type`. The client adds `type`, and generates `id` if it is missing. */
export type RequestFields<Type extends RequestType> = Type extends unknown
  ? Omit<Extract<ClientMessage, { type: Type }>, "type" | "id"> & { id?: string }
  : never;

/** The `result` of the engine's answer to a request of `Type`. */
export type RequestResult<Type extends RequestType> = RequestResults[Type];

/** For a request that waits for a job, such as "compare". */
export interface RequestOptions<Type extends RequestType> {
  /** Aborting it cancels the request in the engine, and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Omit<Progress, "partial"> & { partial: RequestResult<Type> }) => void;
}

/** Sends a request and resolves with its result. Rejects with a `RequestError`. */
export type SendRequest = <Type extends RequestType>(
  type: Type,
  fields?: RequestFields<Type>,
  options?: RequestOptions<Type>,
) => Promise<RequestResult<Type>>;
