/** Renders this tab's cards and windows again after its state changes. */

/** How long a new element may stay detached. Foundry attaches a message or window some time after rendering it. */
const ATTACH_TIMEOUT_MS = 30_000;
const WAIT_TIMEOUT_MS = 20_000;

/** @type {Set<{ element: HTMLElement, render(): void, attachDeadline: number }>} */
const renderers = new Set();
/** The checks of pending `waitUntil` calls. @type {Set<() => void>} */
const pendingChecks = new Set();
let isScheduled = false;

/**
 * Calls `render` now, and after each `scheduleRender` until `element` is removed from the page.
 * @param {HTMLElement} element
 * @param {() => void} render
 */
export function registerRenderer(element, render) {
  renderers.add({ element, render, attachDeadline: Date.now() + ATTACH_TIMEOUT_MS });
  render();
}

/** Runs all renderers in a microtask, so that consecutive calls render once. Call it after each change of state. */
export function scheduleRender() {
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => {
    isScheduled = false;
    for (const check of pendingChecks) check();
    for (const renderer of renderers) {
      if (renderer.element.isConnected) renderer.attachDeadline = 0;
      if (renderer.element.isConnected || Date.now() < renderer.attachDeadline) renderer.render();
      else renderers.delete(renderer);
    }
  });
}

/**
 * Returns a function that calls `effect` unless each of `dependencies` is identical to that of the previous call.
 * @returns {(dependencies: unknown[], effect: () => void) => void}
 */
export function createChangeDetector() {
  /** @type {unknown[] | null} */
  let previous = null;
  return (dependencies, effect) => {
    const isUnchanged =
      previous?.length === dependencies.length && dependencies.every((value, index) => value === previous?.[index]);
    if (isUnchanged) return;
    previous = dependencies;
    effect();
  };
}

/**
 * Resolves when `predicate` is true. It is checked now and after each `scheduleRender`.
 * @param {() => boolean} predicate
 * @param {string} timeoutMessage The message of the error that rejects the promise after `WAIT_TIMEOUT_MS`.
 * @returns {Promise<void>}
 */
export function waitUntil(predicate, timeoutMessage) {
  /** @type {PromiseWithResolvers<void>} */
  const { promise, resolve, reject } = Promise.withResolvers();
  const checkPredicate = () => predicate() && resolve();
  const timer = setTimeout(() => reject(new Error(timeoutMessage)), WAIT_TIMEOUT_MS);
  pendingChecks.add(checkPredicate);
  checkPredicate();
  return promise.finally(() => {
    pendingChecks.delete(checkPredicate);
    clearTimeout(timer);
  });
}
