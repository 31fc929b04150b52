/** Content that is loaded asynchronously, with a retry button if loading fails. */

import { createErrorMessage } from "../core/actions.js";
import { NotApplicableError } from "../core/card-context.js";
import { setChildren } from "../core/dom.js";
import { createButton } from "./controls.js";
import { createNotice, createStack } from "./layout.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */

/**
 * @param {Host} host
 * @param {unknown} error
 * @param {() => unknown} onRetry
 */
export function createRetryMessage(host, error, onRetry) {
  return [createErrorMessage(error), createButton(host.t("card.try_again"), onRetry)];
}

/**
 * Returns a function that calls `load` and reports its outcome, unless a later call has started by then.
 * @template Data
 * @param {Host} host
 * @param {object} options
 * @param {() => Data | Promise<Data>} options.load
 * @param {(data: Data) => void} options.onLoad
 * @param {(message: Child) => void} options.onError Displays `message`, which describes an error of `load` or `onLoad`.
 * @param {() => boolean} [options.canLoad] While this returns false, calls have no effect.
 */
export function createLoadFunction(host, { load, onLoad, onError, canLoad = () => true }) {
  let callCount = 0;
  return async function runLoad() {
    if (!canLoad()) return;
    const callNumber = ++callCount;
    try {
      const data = await load();
      if (callNumber === callCount) onLoad(data);
    } catch (error) {
      if (callNumber !== callCount) return;
      onError(
        error instanceof NotApplicableError ? createNotice(error.message) : createRetryMessage(host, error, runLoad),
      );
    }
  };
}

/**
 * Returns an element that is empty until `render` settles, and then displays its result or its error.
 * @param {Host} host
 * @param {() => Promise<Child> | Child} render
 */
export function renderAsync(host, render) {
  const element = createStack();
  const showContent = (/** @type {Child} */ content) => setChildren(element, content);
  const loadContent = createLoadFunction(host, { load: render, onLoad: showContent, onError: showContent });
  loadContent();
  return element;
}
