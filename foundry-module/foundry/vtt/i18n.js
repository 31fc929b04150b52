/** Foundry's localization, and the choice among stored translations of a view. */

import { LANGUAGES as LANGUAGE_NAMES } from "../../ui/core/messages.js";

/** @import { Translate } from "../../ui/core/messages.js" */
/**
 * One value for each language code.
 * @template Value
 * @typedef {Record<string, Value>} Translated
 */

/** The codes of the languages that views and entries are published in. The first is the default. */
export const LANGUAGES = Object.keys(LANGUAGE_NAMES);

/** @type {Translate} */
export function t(key, parameters = {}) {
  return game.i18n.localize(`HEADLONG.${key}`).replace(/\{(\w+)\}/g, (_, name) => String(parameters[name] ?? ""));
}

/** Returns the user's Foundry language if it is in `LANGUAGES`, or else the default. */
export const getLanguage = () => LANGUAGES.find((code) => code === game.i18n.lang) ?? LANGUAGES[0];

/**
 * Returns the value in the user's language, or the first value if `translated` was stored before that language existed.
 * @template Value
 * @param {Translated<Value>} translated
 */
export const selectTranslation = (translated) => translated[getLanguage()] ?? Object.values(translated)[0];
