/** Differences between JSON objects, leaf by leaf. An array is one leaf. */

/**
 * @typedef {object} Edit
 * @property {string[]} path The keys from the root to the leaf.
 * @property {unknown} [value] The new value. Without it, the edit deletes the leaf.
 */

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown> | undefined}
 */
function isRecordOrUndefined(value) {
  return value === undefined || (typeof value === "object" && value !== null && !Array.isArray(value));
}

/**
 * Returns the edits that turn `before` into `after`. A missing object is equivalent to an empty one.
 * @param {unknown} before
 * @param {unknown} after
 * @param {string[]} [path] The prefix of each edit's path.
 * @returns {Edit[]}
 */
export function computeEdits(before, after, path = []) {
  if (!isRecordOrUndefined(before) || !isRecordOrUndefined(after)) {
    return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, value: after }];
  }
  const keys = Object.keys({ ...before, ...after });
  return keys.flatMap((key) => computeEdits(before?.[key], after?.[key], [...path, key]));
}

/**
 * Returns the top-level keys under which `before` and `after` differ.
 * @param {object} before
 * @param {object} after
 */
export function findChangedKeys(before, after) {
  return new Set(computeEdits(before, after).map(({ path }) => path[0]));
}

/**
 * Returns a deep copy of `base` with `edits` applied in order.
 * @template {object} Target
 * @param {Target} base
 * @param {Edit[]} edits
 */
export function applyEdits(base, edits) {
  const result = structuredClone(base);
  for (const { path, value } of edits) {
    let parent = /** @type {Record<string, unknown>} */ (result);
    for (const key of path.slice(0, -1)) {
      parent[key] ??= {};
      parent = /** @type {Record<string, unknown>} */ (parent[key]);
    }
    const leafKey = path[path.length - 1];
    if (value === undefined) delete parent[leafKey];
    else parent[leafKey] = structuredClone(value);
  }
  return result;
}
