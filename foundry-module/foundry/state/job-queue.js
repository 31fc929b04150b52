/** Serializes jobs that must not overlap, such as writes to one document. */

import { reportError } from "../vtt/notifications.js";
import { engine, isDisconnectionError, onRoleChanged } from "./engine-connection.js";

/**
 * Returns a function that runs a job after all earlier ones. A job's error is reported, and later jobs still run.
 * @returns {(job: () => unknown) => Promise<unknown>}
 */
export function createJobQueue() {
  /** @type {Promise<unknown>} */
  let tail = Promise.resolve();
  // A write that is pending when Foundry's socket disconnects never resolves, and would block the queue forever.
  onRoleChanged(() => {
    if (!engine.client) tail = Promise.resolve();
  });
  return (job) => {
    tail = tail.then(job).catch((error) => isDisconnectionError(error) || reportError(error));
    return tail;
  };
}
