/** Debounces the requests that follow typing. */

const DEBOUNCE_MS = 150;

/**
 * Returns a function that schedules `sendRequest` as `createDebouncedRequest` does, but cancels the previous request
 * instead of waiting for it.
 * @param {(signal: AbortSignal) => Promise<unknown>} sendRequest Must also handle its errors.
 */
export function createSupersedingRequest(sendRequest) {
  /** @type {AbortController | undefined} */
  let controller;
  return () => {
    const delayMs = controller ? DEBOUNCE_MS : 0;
    controller?.abort();
    controller = new AbortController();
    const { signal } = controller;
    setTimeout(() => signal.aborted || sendRequest(signal), delayMs);
  };
}

/**
 * Returns a function that schedules `sendRequest`: without delay at its first call, and after `DEBOUNCE_MS` at later
 * ones. At most one request is in flight, and each call discards the outcome of all earlier calls.
 * @template Result
 * @param {() => Promise<Result>} sendRequest
 * @param {(result: Result) => void} onResult
 * @param {(error: unknown) => void} onError Receives the errors of both `sendRequest` and `onResult`.
 */
export function createDebouncedRequest(sendRequest, onResult, onError) {
  let callCount = 0;
  let queue = Promise.resolve();

  /** @param {number} callNumber */
  async function sendIfLatest(callNumber) {
    if (callNumber !== callCount) return;
    try {
      const result = await sendRequest();
      if (callNumber === callCount) onResult(result);
    } catch (error) {
      if (callNumber === callCount) onError(error);
    }
  }

  return () => {
    const callNumber = ++callCount;
    function enqueueRequest() {
      queue = queue.then(() => sendIfLatest(callNumber));
    }
    setTimeout(enqueueRequest, callNumber === 1 ? 0 : DEBOUNCE_MS);
  };
}
