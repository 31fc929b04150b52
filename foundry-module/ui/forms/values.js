/** Filters and compares the values of a ruleset's fields: its traits, circumstances and counters. */

import { filterDeclared } from "../core/names.js";
import { findChangedKeys } from "./edits.js";

/** @import { FieldView, Form, Value } from "../../protocol.js" */

/**
 * Field values by field name.
 * @typedef {Record<string, Value>} Values
 */

/**
 * @param {FieldView[]} fields
 * @param {FieldView["kind"]} kind
 */
export function filterFieldsByKind(fields, kind) {
  return fields.filter((field) => field.kind === kind);
}

/**
 * Returns the entries of `values` whose field is of `kind`.
 * @param {FieldView[]} fields
 * @param {FieldView["kind"]} kind
 * @param {Values} [values]
 */
export function filterValuesByKind(fields, kind, values) {
  return filterDeclared(filterFieldsByKind(fields, kind), values);
}

/**
 * Returns the values of `fields` that differ between `before` and `after`. A field that was emptied gets its start
 * value, or keeps its previous value if it has none.
 * @param {FieldView[]} fields
 * @param {Values} [before]
 * @param {Values} [after]
 * @returns {Values}
 */
export function getChangedValues(fields, before = {}, after = {}) {
  const changedKeys = findChangedKeys(before, after);
  const changedFields = fields.filter(({ name }) => changedKeys.has(name));
  return Object.fromEntries(changedFields.map(({ name, start }) => [name, after[name] ?? start ?? before[name]]));
}

/**
 * Returns the trait fields that can be part of a pool.
 * @param {Form} rules
 */
export function getPoolTraits({ fields, pool_parts }) {
  const names = new Set(pool_parts.flat().map(({ name }) => name));
  return fields.filter(({ name }) => names.has(name));
}
