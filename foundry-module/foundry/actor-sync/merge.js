/**
 * The three-way merge of a sheet into a runner that is not in a chase yet. In a chase, the engine's `sync` does this.
 *
 * `runner.sheet` is the baseline: the sheet as it was last read. A value that has changed on the sheet since then is
 * applied. Every other value of the runner is kept, and with it the GM's overrides.
 */

import { isJsonEqual } from "../state/json.js";
import { getRunnerConditions } from "./declarations.js";

/** @import { Form, RunnerSpec } from "../../protocol.js" */
/** @import { SheetValues } from "./sheet-reader.js" */
/**
 * A runner, a sheet or one of their tables, accessed by computed keys.
 * @typedef {Record<string, any>} Fields
 */

const TABLE_KEYS = ["traits", "circumstances", "counters", "specialties"];
const SET_KEYS = ["conditions", "rote"];
/** The fields that are merged as a whole, each with the value that it has if a scene omits it. */
const SCALAR_DEFAULTS = { pool: null, portrait: null, players: [], hidden: "no" };

/** @param {string[]} [names] */
const toTable = (names = []) => Object.fromEntries(names.map((name) => [name, true]));

/**
 * @param {string[]} declaredNames Other entries belong to another ruleset, and stay in `values` and in `baseline`.
 * @param {Fields} current The table on the sheet now.
 * @param {Fields} [baseline] The table on the sheet when it was last read.
 * @param {Fields} [values] The runner's table.
 * @returns {Fields[]} The runner's new table, and the new baseline.
 */
function mergeTable(declaredNames, current, baseline = {}, values = {}) {
  const changedNames = declaredNames.filter((name) => !isJsonEqual(baseline[name], current[name]));
  const changes = Object.fromEntries(changedNames.map((name) => [name, current[name]]));
  return [values, baseline].map((table) =>
    Object.fromEntries(Object.entries({ ...table, ...changes }).filter(([, value]) => value !== undefined)),
  );
}

/**
 * If `runner` has no baseline, its values are kept and `sheet` supplies the rest, but a hidden token still hides it.
 * @param {Fields} runner
 * @param {SheetValues} sheet The sheet as it is now.
 * @param {Form} form
 * @returns {Fields} The merged fields, with the new baseline as `sheet`.
 */
export function mergeSheet(runner, sheet, form) {
  const current = /** @type {Fields} */ (sheet);
  /** @type {Fields} */
  const baseline = runner.sheet ?? { ...sheet, hidden: sheet.hidden === "all" ? "traits" : sheet.hidden };
  /** @type {Fields} */
  const values = { ...(runner.sheet ? SCALAR_DEFAULTS : sheet), ...runner };
  const declaredNames = [...form.fields, ...getRunnerConditions(form)].map(({ name }) => name);
  /** @type {Fields} */
  const merged = { sheet: {} };
  for (const key of TABLE_KEYS) {
    // An empty number input means the sheet's value, while an empty list of Specialties is an override.
    const table = key === "specialties" ? values[key] : { ...current[key], ...values[key] };
    [merged[key], merged.sheet[key]] = mergeTable(declaredNames, current[key], baseline[key], table);
  }
  for (const key of SET_KEYS) {
    const tables = mergeTable(declaredNames, toTable(current[key]), toTable(baseline[key]), toTable(values[key]));
    [merged[key], merged.sheet[key]] = tables.map((table) => Object.keys(table));
  }
  for (const [key, defaultValue] of Object.entries(SCALAR_DEFAULTS)) {
    merged[key] = isJsonEqual(baseline[key] ?? defaultValue, current[key]) ? values[key] : current[key];
    merged.sheet[key] = current[key];
  }
  return structuredClone(merged);
}

/**
 * Refreshes a stored runner that has no baseline, whose overrides cannot be distinguished from outdated values. `sheet`
 * replaces its traits, wounds and Conditions. Its pool, players and vehicle are kept, because GMs often type those.
 * @param {RunnerSpec} runner
 * @param {SheetValues} sheet
 * @param {boolean} isCopy A copy of a template keeps all of its values.
 * @returns {RunnerSpec}
 */
export function refreshWithoutBaseline(runner, { traits, counters, conditions, specialties, rote }, isCopy) {
  /** @type {RunnerSpec} */
  const storedRunner = { hidden: "no", ...runner };
  if (isCopy) return storedRunner;
  // An adapter that reads no counters reads only traits.
  const otherValues = Object.keys(counters).length > 0 && { counters, conditions, specialties, rote };
  return { ...storedRunner, ...otherValues, traits: { ...runner.traits, ...traits } };
}
