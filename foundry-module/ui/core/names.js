/** Matches typed names as the engine does. A scene may use any label or alias; inputs use the declared name. */

/** @import { FieldView } from "../../protocol.js" */

/** @typedef {{ name: string, label: string, aliases?: string[] }} DeclaredItem */

/**
 * Returns the form in which names are compared. It must give the same result as the engine's `normalize_name`.
 * @param {string} name
 */
export function normalizeName(name) {
  return foldCase(name.normalize("NFKC"))
    .trim()
    .replace(/[\s_-]+/g, "_")
    .replaceAll("ё", "е");
}

/**
 * Approximates Unicode case folding, which JavaScript lacks. The round trip through upper case expands "ß" and "ẞ" to
 * "ss". It skips the dotless "ı", which it would turn into "i".
 * @param {string} text
 */
function foldCase(text) {
  return text.replace(/[^ı]+/g, (run) => run.toLowerCase().toUpperCase().toLowerCase()).replaceAll("ς", "σ");
}

/**
 * @param {string} first
 * @param {string} second
 */
export function isSameName(first, second) {
  return normalizeName(first) === normalizeName(second);
}

/**
 * Finds an item by its exact name, or else by its normalized name, label or alias.
 * @template {DeclaredItem} Item
 * @param {Item[]} items
 * @param {string} typedName
 */
export function findDeclared(items, typedName) {
  const normalized = normalizeName(typedName);
  return (
    items.find(({ name }) => name === typedName) ??
    items.find(({ name, label, aliases = [] }) => [name, label, ...aliases].map(normalizeName).includes(normalized))
  );
}

/**
 * Replaces each of `names` that matches an item with that item's declared name.
 * @param {DeclaredItem[]} items
 * @param {Iterable<string>} [names]
 */
export function canonicalizeNames(items, names = []) {
  return new Set([...names].map((name) => findDeclared(items, name)?.name ?? name));
}

/**
 * Returns a copy of `values` that uses the declared names of fields and choices. Unknown names are unchanged.
 * @template Value
 * @param {FieldView[]} fields
 * @param {Record<string, Value>} [values]
 */
export function canonicalizeValues(fields, values = {}) {
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => {
      const field = findDeclared(fields, key);
      const choice = typeof value === "string" && field && findDeclared(field.choices, value);
      return [field?.name ?? key, choice ? /** @type {Value} */ (choice.name) : value];
    }),
  );
}

/**
 * Returns the entries of `values` whose key matches one of `fields`.
 * @template Value
 * @param {FieldView[]} fields
 * @param {Record<string, Value>} [values]
 */
export function filterDeclared(fields, values = {}) {
  return Object.fromEntries(Object.entries(values).filter(([key]) => findDeclared(fields, key)));
}
