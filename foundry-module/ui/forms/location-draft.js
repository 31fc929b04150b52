/** A location while a form edits it, and its conversion from and to the engine's fields. */

import { filterDeclared, findDeclared } from "../core/names.js";

/** @import { Form, LocationFields, LocationSpec } from "../../protocol.js" */

/** @typedef {{ pool: string, difficulty: number | null }} CheckDraft */

/**
 * Its checks are a list, so that a row retains its index while its pool is edited.
 * @typedef {Omit<LocationFields, "checks"> & { checks: CheckDraft[] }} LocationDraft
 */

/**
 * @param {Partial<LocationSpec>} [spec] By default the draft is empty.
 * @returns {LocationDraft}
 */
export function toLocationDraft(spec = {}) {
  const { name = "", about = "", image = null, gm_notes = "", hidden = false } = spec;
  const { pool = null, consequence = null, modifier = 0, story = "" } = spec;
  const checks = Object.entries(spec.checks ?? {}).map(([pool, difficulty]) => ({ pool, difficulty }));
  const circumstances = { ...spec.circumstances };
  return { name, about, image, gm_notes, hidden, circumstances, checks, pool, consequence, modifier, story };
}

/**
 * Returns whether `rules` declares each trait of `pool`, such as "wits + athletics".
 * @param {Form} rules
 * @param {string} pool
 */
export function isDeclaredPool({ fields }, pool) {
  return pool.split("+").every((traitName) => findDeclared(fields, traitName.trim()));
}

/**
 * Returns the fields of the circumstances that a location can set.
 * @param {Form} rules
 */
export function listCircumstanceFields({ location_fields, turn_fields }) {
  return [...location_fields, ...turn_fields];
}

/**
 * @param {Form | undefined} rules The result omits whatever they do not declare. Undefined while they are loading.
 * @param {LocationDraft} draft
 * @returns {LocationFields}
 */
export function toLocationSpec(rules, draft) {
  const { name, about, image, gm_notes, hidden, modifier, story, pool, consequence, circumstances } = draft;
  const isUsablePool = (/** @type {string} */ pool) => !rules || isDeclaredPool(rules, pool);
  const checks = draft.checks.filter(({ pool }) => isUsablePool(pool));
  return {
    ...{ name, about, image, gm_notes, hidden, modifier, story },
    circumstances: rules ? filterDeclared(listCircumstanceFields(rules), circumstances) : circumstances,
    checks: Object.fromEntries(checks.map(({ pool, difficulty }) => [pool, difficulty ?? 0])),
    pool: pool && isUsablePool(pool) ? pool : null,
    consequence: consequence && (!rules || findDeclared(rules.consequences, consequence)) ? consequence : null,
  };
}

/**
 * Describes the checks or else the pool of a location, and its circumstances: "Stealth 15 / Society 13 · Points 3".
 * @param {Form} rules
 * @param {LocationFields} location
 */
export function summarizeLocation(rules, { checks, pool, circumstances }) {
  /** @param {string} pool */
  const formatPool = (pool) =>
    pool
      .split("+")
      .map((traitName) => findDeclared(rules.fields, traitName.trim())?.label ?? traitName)
      .join(" + ");
  const checkTexts = Object.entries(checks).map(([pool, difficulty]) => `${formatPool(pool)} ${difficulty}`);
  const valueTexts = listCircumstanceFields(rules).map(({ name, label, choices, start }) => {
    const value = circumstances[name] ?? false;
    if (value === false || value === start) return "";
    return value === true ? label : `${label}: ${findDeclared(choices, String(value))?.label ?? value}`;
  });
  return [checkTexts.join(" / ") || (pool && formatPool(pool)), ...valueTexts].filter(Boolean).join(" · ");
}
