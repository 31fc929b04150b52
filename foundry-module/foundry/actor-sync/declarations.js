/** Matches the names on a sheet to the fields and conditions that a ruleset declares. */

import { normalizeName } from "../../ui/core/names.js";

/** @import { ConsequenceView, FieldView, Form } from "../../protocol.js" */

const RATING_SUFFIX = /\(.*\)|[\s•]\d+\s*$/g;
const PUNCTUATION = /[^\p{L}\p{N}]/gu;

/**
 * Normalizes an item's name without its rating, as in "Fleet of Foot ••", "Parkour (2)" or "Parkour 2".
 * @param {string} name
 */
const normalizeSheetName = (name) => normalizeName(name.replace(RATING_SUFFIX, "")).replace(PUNCTUATION, "");

/**
 * Returns a function that finds a declaration by its name, label or alias. A name takes precedence over the others.
 * @template {FieldView | ConsequenceView} Declaration
 * @param {Declaration[]} declarations
 * @returns {(sheetName: string) => Declaration | undefined}
 */
export function createDeclarationFinder(declarations) {
  /** @type {Map<string, Declaration>} */
  const index = new Map();
  for (const declaration of declarations) {
    for (const label of [declaration.label, ...declaration.aliases]) index.set(normalizeSheetName(label), declaration);
  }
  for (const declaration of declarations) index.set(normalizeSheetName(declaration.name), declaration);
  return (sheetName) => index.get(normalizeSheetName(sheetName));
}

/**
 * Returns the Conditions and Tilts that a runner can have, without those of the scene.
 * @param {Form} form
 */
export const getRunnerConditions = (form) =>
  form.consequences.filter(({ kind, scene }) => kind !== "consequence" && !scene);

/** @param {{ name: string }[]} items */
export const getUniqueNames = (items) => [...new Set(items.map(({ name }) => name))];
