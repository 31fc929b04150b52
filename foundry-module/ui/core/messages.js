/** Loads the message catalogs of the user interface. The ruleset's terms arrive in each view's `vocabulary` instead. */

/**
 * @callback Translate
 * @param {string} key A message key, without the prefix `HEADLONG.`.
 * @param {Record<string, string | number>} [parameters] The value of each `{placeholder}` in the message.
 * @returns {string}
 */

/** The native name of each language, by language code. */
export const LANGUAGES = { en: "English", ru: "Русский" };

/**
 * Fetches `lang/CATALOG.LANGUAGE.json` for each catalog. The returned function returns an unknown key unchanged.
 * @param {string} language A key of `LANGUAGES`.
 * @param {string[]} catalogNames Such as "cards" and "lobby".
 * @returns {Promise<Translate>}
 */
export async function loadMessages(language, catalogNames) {
  const catalogs = catalogNames.map(async (catalogName) => {
    const response = await fetch(new URL(`../../lang/${catalogName}.${language}.json`, import.meta.url));
    return response.json();
  });
  /** @type {Record<string, string>} */
  const messages = Object.assign({}, ...(await Promise.all(catalogs)));
  return (key, parameters = {}) =>
    (messages[`HEADLONG.${key}`] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(parameters[name] ?? ""));
}
