/** Reads numbers from a game system's data, where NaN means that the sheet has no such value. */

/**
 * Returns a trait's `final`, which in `mta` includes item effects, or else its `value`, or else the field itself.
 * @param {any} field A trait object, a number or a numeric string.
 */
export const readNumber = (field) => Math.trunc(Number.parseFloat(field?.final ?? field?.value ?? field));

/** @param {Record<string, number>} values */
export const filterFinite = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => Number.isFinite(value)));

/**
 * Limits `value` to the range from 0 to `maximum`.
 * @param {number} value
 * @param {number} maximum
 */
export const clampCount = (value, maximum) => Math.max(0, Math.min(value, maximum));

/**
 * @template Value, Result
 * @param {Record<string, Value>} table
 * @param {(value: Value, key: string) => Result} transform
 * @returns {Record<string, Result>}
 */
export const mapValues = (table, transform) =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, transform(value, key)]));

/**
 * Returns the value at a dotted `path`, or undefined.
 * @param {any} root
 * @param {string} path
 * @returns {any}
 */
export const readPath = (root, path) => path.split(".").reduce((parent, key) => parent?.[key], root);

/**
 * Returns the number at each path under `root`.
 * @param {any} root
 * @param {Record<string, string>} paths By trait.
 */
export const readNumbers = (root, paths) => mapValues(paths, (path) => readNumber(readPath(root, path)));
