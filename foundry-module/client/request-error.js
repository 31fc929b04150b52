/** A request that the engine refused, or that could not be delivered. */
export class RequestError extends Error {
  /**
   * @param {string} code A refusal code of the protocol, or a client's own, such as "timeout" or "closed".
   * @param {string} message The text to show to the user.
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}
