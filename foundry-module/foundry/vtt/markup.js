/** Formats plain text as HTML for a document, where Foundry would enrich inline rolls, references and URLs. */

const WORD_JOINER = "\u2060";

/**
 * Returns the HTML of an element that holds `text`. An invisible word joiner is inserted into `[[1d6]]`, `@UUID[...]`,
 * `&Reference[...]` and URLs, so that no enricher matches them.
 * @param {string} tag
 * @param {string} text
 */
export function formatTextElement(tag, text) {
  const unenrichableText = text.replace(/[[@&]|:(?=\/)|www(?=\.)/gi, `$&${WORD_JOINER}`);
  return `<${tag}>${foundry.utils.escapeHTML(unenrichableText)}</${tag}>`;
}
