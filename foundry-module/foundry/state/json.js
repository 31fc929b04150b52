/** Compares plain data. */

/**
 * Returns whether both values serialize to the same JSON. The order of keys matters.
 * @param {unknown} first
 * @param {unknown} second
 */
export const isJsonEqual = (first, second) => JSON.stringify(first) === JSON.stringify(second);
