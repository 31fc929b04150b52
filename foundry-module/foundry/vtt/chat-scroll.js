/** Foundry scrolls the chat log when a message is added, but not when one grows, as this module's cards do. */

/** A log that was this close to its end counts as scrolled to the end. */
const TOLERANCE_PIXELS = 60;

/** @type {WeakMap<Element, number>} */
const previousHeights = new WeakMap();

/**
 * Returns the nearest ancestor of `element` that scrolls vertically.
 * @param {Element} element
 * @returns {Element | null}
 */
function findScrollParent({ parentElement: parent }) {
  return !parent || /auto|scroll/.test(getComputedStyle(parent).overflowY) ? parent : findScrollParent(parent);
}

/**
 * A new element counts as growth only in the last message, because Foundry prepends old ones as the reader scrolls up.
 * @param {ResizeObserverEntry} entry
 */
function measureGrowth({ target, contentRect: { height } }) {
  const initialHeight = target.closest(".chat-message")?.nextElementSibling ? height : 0;
  const growth = height - (previousHeights.get(target) ?? initialHeight);
  previousHeights.set(target, height);
  return Math.max(growth, 0);
}

const observer = new ResizeObserver((entries) => {
  for (const [log, logEntries] of Map.groupBy(entries, ({ target }) => findScrollParent(target))) {
    const growth = logEntries.reduce((sum, entry) => sum + measureGrowth(entry), 0);
    if (log && growth > 0 && log.scrollHeight - log.scrollTop - log.clientHeight <= growth + TOLERANCE_PIXELS) {
      log.scrollTop = log.scrollHeight;
    }
  }
});

/**
 * Keeps the log at its end when `element` grows, unless the reader has scrolled up. Returns `element`.
 * @param {HTMLElement} element
 */
export function keepLogAtEnd(element) {
  observer.observe(element);
  return element;
}
